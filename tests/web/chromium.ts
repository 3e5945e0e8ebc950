import { type Browser, chromium } from 'playwright-core';

/** Without any one of these flags, WebGPU is missing or its canvas is blank. */
const webGpuFlags = [
  '--enable-unsafe-webgpu',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--use-angle=swiftshader',
];
const offlineFlags = [
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

/** Headless, with WebGPU on its own software adapter. */
export function launchChromium(executablePath = process.env.FAROL_CHROMIUM): Promise<Browser> {
  return chromium.launch({ executablePath, args: [...webGpuFlags, ...offlineFlags] });
}
