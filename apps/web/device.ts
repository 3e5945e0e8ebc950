export interface Gpu {
  device: GPUDevice;
  name: string;
  software: boolean;
}

/** Rejects with a message for the visitor. */
export async function openGpu(): Promise<Gpu> {
  if (!navigator.gpu) {
    throw new Error(
      isSecureContext
        ? 'This browser has no WebGPU, which farol needs. A current Chrome, Edge, Safari or Firefox has it on most systems.'
        : 'Browsers offer WebGPU only to pages served over HTTPS or from this computer, and farol needs it.',
    );
  }
  const adapter = await navigator.gpu.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) {
    throw new Error('This browser knows WebGPU, but has no GPU to offer. Its hardware acceleration may be turned off.');
  }
  const wanted: GPUFeatureName[] = ['timestamp-query'];
  const device = await adapter.requestDevice({
    requiredFeatures: wanted.filter((name) => adapter.features.has(name)),
    // For the shadows of millions of triangles.
    requiredLimits: {
      maxBufferSize: adapter.limits.maxBufferSize,
      maxStorageBufferBindingSize: adapter.limits.maxStorageBufferBindingSize,
    },
  });
  const { description, vendor, architecture, isFallbackAdapter } = adapter.info;
  return { device, name: description || `${vendor} ${architecture}`, software: isFallbackAdapter };
}
