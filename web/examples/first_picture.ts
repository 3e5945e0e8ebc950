// Opens a glTF file, adds a lamp, and draws it.

import { init, loadGltf, Renderer } from 'farol';
import { canvas, device } from './page.ts';

await init();
const scene = await loadGltf(device, 'steps.gltf');
scene.lights.add({ position: [2, 3, 0], candela: 120, range: 12 });

const renderer = new Renderer(device, { samples: 4 });
renderer.draw(scene, { eye: [4, 4, 6], target: [0, 0, 0] }, canvas);
