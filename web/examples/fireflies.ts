// A floor from arrays, with a material of its own, under 10,000 lights that move.

import { init, Renderer, Scene } from 'farol';
import { canvas, device } from './page.ts';

await init();
const scene = new Scene();

const mesh = scene.meshes.add({
  positions: new Float32Array([-30, 0, -30, -30, 0, 30, 30, 0, 30, 30, 0, -30]),
  indices: new Uint16Array([0, 1, 2, 0, 2, 3]),
});
const wgsl = `
  struct Uniforms { seconds: f32 }

  fn material_surface(point: SurfacePoint, given: Surface) -> Surface {
    let slope = 0.1 * cos(5.0 * point.position.xz + 2.0 * uniforms.seconds);
    var surface = given;
    surface.normal = vec3f(slope.x, 1.0, slope.y);
    return surface;
  }`;
const material = scene.materials.add({ baseColor: [0.3, 0.4, 0.5, 1], roughness: 0.3, shader: { wgsl } });
scene.objects.add({ mesh, material });

const count = 10_000;
const homes = Float32Array.from({ length: 3 * count }, (_, i) => (i % 3 === 1 ? 0.4 : 60 * Math.random() - 30));
const intensities = Float32Array.from(homes, () => Math.random() ** 3);
const { first } = scene.lights.append({ positions: homes, intensities }, { range: 1 });

const renderer = new Renderer(device);
await renderer.warm(scene); // Rejects if the WGSL has an error.

const positions = new Float32Array(3 * count);
requestAnimationFrame(function frame(milliseconds) {
  const seconds = milliseconds / 1000;
  for (let i = 0; i < positions.length; i++) positions[i] = homes[i] + 0.2 * Math.sin(seconds + i * i);
  scene.lights.write(first, { positions });
  scene.materials.update(material, { shader: { uniforms: new Float32Array([seconds]) } });
  renderer.draw(scene, { eye: [0, 5, 12], target: [0, 0, 4] }, canvas, { bloom: 0.05 });
  requestAnimationFrame(frame);
});
