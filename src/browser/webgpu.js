// An Emscripten library: the table of WebGPU objects that C++ holds, and the functions of webgpu.h that take only
// numbers and objects. A handle is an index into that table. 64-bit integers arrive as BigInt.

const library = {
  $gpu__deps: ['$UTF8ToString'],
  $gpu__postset: 'Module.settled = () => Promise.all(gpu.pending);',
  $gpu: {
    objects: [null],
    entries: [null],
    vacant: [],
    /** The handles of the host's objects, so that each has only one. */
    borrowed: new Map(),
    toDestroy: [],
    pending: new Set(),
    shapes: new WeakMap(),
    /** The descriptor that passes.cpp is filling in. */
    pass: null,
    loadOps: [undefined, 'load', 'clear'],
    storeOps: [undefined, 'store', 'discard'],

    add(object, held = []) {
      const handle = gpu.vacant.pop() ?? gpu.objects.length;
      gpu.objects[handle] = object;
      gpu.entries[handle] = { references: 1, held, mapped: [] };
      held.forEach(gpu.retain);
      return handle;
    },
    borrow(object) {
      if (gpu.borrowed.has(object)) gpu.retain(gpu.borrowed.get(object));
      else gpu.borrowed.set(object, gpu.add(object));
      return gpu.borrowed.get(object);
    },
    retain(handle) {
      gpu.entries[handle].references++;
    },
    /** Keeps `held` alive for as long as `holder` is. */
    hold(holder, held) {
      gpu.retain(held);
      gpu.entries[holder].held.push(held);
    },
    release(handle) {
      const entry = gpu.entries[handle];
      if (--entry.references > 0) return;
      const object = gpu.objects[handle];
      if (!gpu.borrowed.delete(object) && object.destroy) gpu.destroyLater(object);
      gpu.objects[handle] = gpu.entries[handle] = undefined;
      gpu.vacant.push(handle);
      entry.held.forEach(gpu.release);
    },
    /** The garbage collector ignores GPU memory, so it is freed explicitly, once this task's encoders are submitted. */
    destroyLater(object) {
      if (gpu.toDestroy.push(object) > 1) return;
      setTimeout(() => {
        for (const unused of gpu.toDestroy.splice(0)) unused.destroy();
      });
    },

    /** Parses the JSON of json.hpp, and adds the handles in it to `handles`. */
    parse(text, handles) {
      const revive = (value) => {
        if (value === null || typeof value !== 'object') return value;
        if (Array.isArray(value)) return value.map(revive);
        if (value.$) {
          handles?.push(value.$);
          return gpu.objects[value.$];
        }
        for (const key in value) value[key] = revive(value[key]);
        return value;
      };
      return revive(JSON.parse(text));
    },
    call(handle, method, json, size, held) {
      const result = gpu.objects[handle][UTF8ToString(method)](...gpu.parse(UTF8ToString(json, size), held));
      return result ? gpu.add(result, held) : 0;
    },
    /** Caches a texture's attributes, since they never change and reading each is a call into the browser. */
    shape(handle) {
      const texture = gpu.objects[handle];
      if (!gpu.shapes.has(texture)) {
        const { width, height, mipLevelCount, sampleCount, format, usage } = texture;
        gpu.shapes.set(texture, { width, height, mipLevelCount, sampleCount, format, usage });
      }
      return gpu.shapes.get(texture);
    },
    bytes: (pointer, size) => HEAPU8.subarray(pointer >>> 0, (pointer >>> 0) + (size >>> 0)),
    words: (pointer, count) => HEAPU32.subarray(pointer >>> 2, (pointer >>> 2) + count),
    list: (handles, count) => [...gpu.words(handles, count)].map((handle) => gpu.objects[handle]),
    size: (size) => (size < 0 ? undefined : Number(size)),
    index: (index) => (index < 0 ? undefined : index),
    optional: (handle) => (handle ? gpu.objects[handle] : undefined),
  },

  farol_borrow__deps: ['$Emval'],
  farol_borrow: (value) => gpu.borrow(Emval.toValue(value)),
  farol_object__deps: ['$Emval'],
  farol_object: (handle) => Emval.toHandle(gpu.objects[handle]),
  farol_parse__deps: ['$Emval'],
  farol_parse: (json) => Emval.toHandle(gpu.parse(UTF8ToString(json))),
  farol_retain: (handle) => gpu.retain(handle),
  farol_release: (handle) => gpu.release(handle),

  farol_call: (handle, method, json, size) => gpu.call(handle, method, json, size),
  /** For creating an object that must keep alive the objects in its descriptor. */
  farol_call_holding: (handle, method, json, size) => gpu.call(handle, method, json, size, [handle]),

  farol_await__deps: ['$getWasmTableEntry', '$stringToNewUTF8'],
  farol_await: (handle, settle, userdata) => {
    const answer = (result) => {
      gpu.pending.delete(answered);
      const failed = result?.message !== undefined;
      const object = result && !failed ? gpu.add(result) : 0;
      getWasmTableEntry(settle)(userdata, object, failed ? stringToNewUTF8(result.message) : 0);
    };
    const answered = gpu.objects[handle].then(answer, answer);
    gpu.pending.add(answered);
    gpu.release(handle);
  },

  farol_limit: (device, name) => gpu.objects[device].limits[UTF8ToString(name)],
  farol_has_feature: (device, name) => gpu.objects[device].features.has(JSON.parse(UTF8ToString(name))),
  farol_texture_format__deps: ['$stringToUTF8'],
  farol_texture_format: (texture, name, capacity) => stringToUTF8(gpu.shape(texture).format, name, capacity),
  farol_write_texture: (queue, json, data, size) => {
    const [destination, layout, extent] = gpu.parse(UTF8ToString(json));
    gpu.objects[queue].writeTexture(destination, gpu.bytes(data, size), layout, extent);
  },
  farol_copy_texture_to_buffer: (encoder, json, buffer) => {
    const [source, layout, extent] = gpu.parse(UTF8ToString(json));
    gpu.objects[encoder].copyTextureToBuffer(source, { ...layout, buffer: gpu.objects[buffer] }, extent);
  },

  farol_describe_pass: (label, size, occlusion) => {
    gpu.pass = {
      label: UTF8ToString(label, size),
      colorAttachments: [],
      depthStencilAttachment: undefined,
      occlusionQuerySet: gpu.optional(occlusion),
      timestampWrites: undefined,
    };
  },
  farol_time_pass: (queries, beginning, end) => {
    gpu.pass.timestampWrites = {
      querySet: gpu.objects[queries],
      beginningOfPassWriteIndex: gpu.index(beginning),
      endOfPassWriteIndex: gpu.index(end),
    };
  },
  farol_attach_color: (view, depthSlice, resolveTarget, load, store, r, g, b, a) => {
    gpu.pass.colorAttachments.push({
      view: gpu.objects[view],
      depthSlice: gpu.index(depthSlice),
      resolveTarget: gpu.optional(resolveTarget),
      loadOp: gpu.loadOps[load],
      storeOp: gpu.storeOps[store],
      clearValue: r || g || b || a ? { r, g, b, a } : undefined,
    });
  },
  farol_attach_depth: (view, load, store, depthClearValue, readOnly) => {
    gpu.pass.depthStencilAttachment = {
      view: gpu.objects[view],
      depthLoadOp: gpu.loadOps[load],
      depthStoreOp: gpu.storeOps[store],
      depthClearValue,
      depthReadOnly: readOnly !== 0,
    };
  },
  farol_begin_compute_pass: (encoder) => gpu.add(gpu.objects[encoder].beginComputePass(gpu.pass)),
  farol_begin_render_pass: (encoder) => gpu.add(gpu.objects[encoder].beginRenderPass(gpu.pass)),

  wgpuDeviceGetQueue: (device) => gpu.borrow(gpu.objects[device].queue),
  wgpuDeviceCreateCommandEncoder: (device, _descriptor) => gpu.add(gpu.objects[device].createCommandEncoder()),
  wgpuQueueSubmit: (queue, count, commands) => gpu.objects[queue].submit(gpu.list(commands, count)),
  wgpuQueueWriteBuffer: (queue, buffer, offset, data, size) =>
    gpu.objects[queue].writeBuffer(gpu.objects[buffer], Number(offset), gpu.bytes(data, size)),

  wgpuComputePipelineGetBindGroupLayout: (pipeline, index) => gpu.add(gpu.objects[pipeline].getBindGroupLayout(index)),

  wgpuBufferGetSize: (buffer) => BigInt(gpu.objects[buffer].size),
  wgpuBufferGetUsage: (buffer) => BigInt(gpu.objects[buffer].usage),
  wgpuBufferGetConstMappedRange__deps: ['malloc'],
  wgpuBufferGetConstMappedRange: (buffer, offset, size) => {
    const copy = _malloc(size);
    gpu.bytes(copy, size).set(new Uint8Array(gpu.objects[buffer].getMappedRange(offset, size)));
    gpu.entries[buffer].mapped.push(copy);
    return copy;
  },
  wgpuBufferUnmap__deps: ['free'],
  wgpuBufferUnmap: (buffer) => {
    for (const copy of gpu.entries[buffer].mapped.splice(0)) _free(copy);
    gpu.objects[buffer].unmap();
  },

  wgpuTextureGetWidth: (texture) => gpu.shape(texture).width,
  wgpuTextureGetHeight: (texture) => gpu.shape(texture).height,
  wgpuTextureGetMipLevelCount: (texture) => gpu.shape(texture).mipLevelCount,
  wgpuTextureGetSampleCount: (texture) => gpu.shape(texture).sampleCount,
  wgpuTextureGetUsage: (texture) => BigInt(gpu.shape(texture).usage),

  wgpuCommandEncoderClearBuffer: (encoder, buffer, offset, size) =>
    gpu.objects[encoder].clearBuffer(gpu.objects[buffer], Number(offset), gpu.size(size)),
  wgpuCommandEncoderCopyBufferToBuffer: (encoder, from, fromOffset, to, toOffset, size) =>
    gpu.objects[encoder].copyBufferToBuffer(
      gpu.objects[from],
      Number(fromOffset),
      gpu.objects[to],
      Number(toOffset),
      Number(size),
    ),
  wgpuCommandEncoderResolveQuerySet: (encoder, queries, first, count, to, offset) =>
    gpu.objects[encoder].resolveQuerySet(gpu.objects[queries], first, count, gpu.objects[to], Number(offset)),
  wgpuCommandEncoderFinish: (encoder, _descriptor) => gpu.add(gpu.objects[encoder].finish()),

  wgpuComputePassEncoderSetPipeline: 'wgpuRenderPassEncoderSetPipeline',
  wgpuComputePassEncoderSetBindGroup: 'wgpuRenderPassEncoderSetBindGroup',
  wgpuComputePassEncoderEnd: 'wgpuRenderPassEncoderEnd',
  wgpuComputePassEncoderDispatchWorkgroups: (pass, x, y, z) => gpu.objects[pass].dispatchWorkgroups(x, y, z),

  wgpuRenderPassEncoderSetPipeline: (pass, pipeline) => gpu.objects[pass].setPipeline(gpu.objects[pipeline]),
  wgpuRenderPassEncoderSetBindGroup: (pass, index, group, offsetCount, offsets) => {
    if (offsetCount === 0) gpu.objects[pass].setBindGroup(index, gpu.objects[group]);
    else gpu.objects[pass].setBindGroup(index, gpu.objects[group], [...gpu.words(offsets, offsetCount)]);
  },
  wgpuRenderPassEncoderSetVertexBuffer: (pass, slot, buffer, offset, size) =>
    gpu.objects[pass].setVertexBuffer(slot, gpu.objects[buffer], Number(offset), gpu.size(size)),
  wgpuRenderPassEncoderSetIndexBuffer: (pass, buffer, format, offset, size) =>
    gpu.objects[pass].setIndexBuffer(
      gpu.objects[buffer],
      format === 1 ? 'uint16' : 'uint32',
      Number(offset),
      gpu.size(size),
    ),
  wgpuRenderPassEncoderSetViewport: (pass, x, y, width, height, nearest, farthest) =>
    gpu.objects[pass].setViewport(x, y, width, height, nearest, farthest),
  wgpuRenderPassEncoderSetScissorRect: (pass, x, y, width, height) =>
    gpu.objects[pass].setScissorRect(x, y, width, height),
  wgpuRenderPassEncoderDraw: (pass, vertices, instances, firstVertex, firstInstance) =>
    gpu.objects[pass].draw(vertices, instances, firstVertex, firstInstance),
  wgpuRenderPassEncoderDrawIndexed: (pass, indices, instances, firstIndex, baseVertex, firstInstance) =>
    gpu.objects[pass].drawIndexed(indices, instances, firstIndex, baseVertex, firstInstance),
  wgpuRenderPassEncoderExecuteBundles: (pass, count, bundles) =>
    gpu.objects[pass].executeBundles(gpu.list(bundles, count)),
  wgpuRenderPassEncoderEnd: (pass) => gpu.objects[pass].end(),

  wgpuRenderBundleEncoderSetPipeline: 'wgpuRenderPassEncoderSetPipeline',
  wgpuRenderBundleEncoderDraw: 'wgpuRenderPassEncoderDraw',
  wgpuRenderBundleEncoderDrawIndexed: 'wgpuRenderPassEncoderDrawIndexed',
  wgpuRenderBundleEncoderSetBindGroup__deps: ['wgpuRenderPassEncoderSetBindGroup'],
  wgpuRenderBundleEncoderSetBindGroup: (encoder, index, group, offsetCount, offsets) => {
    gpu.hold(encoder, group);
    _wgpuRenderPassEncoderSetBindGroup(encoder, index, group, offsetCount, offsets);
  },
  wgpuRenderBundleEncoderSetVertexBuffer__deps: ['wgpuRenderPassEncoderSetVertexBuffer'],
  wgpuRenderBundleEncoderSetVertexBuffer: (encoder, slot, buffer, offset, size) => {
    gpu.hold(encoder, buffer);
    _wgpuRenderPassEncoderSetVertexBuffer(encoder, slot, buffer, offset, size);
  },
  wgpuRenderBundleEncoderSetIndexBuffer__deps: ['wgpuRenderPassEncoderSetIndexBuffer'],
  wgpuRenderBundleEncoderSetIndexBuffer: (encoder, buffer, format, offset, size) => {
    gpu.hold(encoder, buffer);
    _wgpuRenderPassEncoderSetIndexBuffer(encoder, buffer, format, offset, size);
  },
  wgpuRenderBundleEncoderFinish: (encoder, _descriptor) => gpu.add(gpu.objects[encoder].finish(), [encoder]),
};

const kinds = `Adapter BindGroup BindGroupLayout Buffer CommandBuffer CommandEncoder ComputePassEncoder ComputePipeline
  Device Instance PipelineLayout QuerySet Queue RenderBundle RenderBundleEncoder RenderPassEncoder RenderPipeline Sampler
  ShaderModule Texture TextureView`;
for (const kind of kinds.split(/\s+/)) {
  library[`wgpu${kind}AddRef`] = 'farol_retain';
  library[`wgpu${kind}Release`] = 'farol_release';
}

autoAddDeps(library, '$gpu');
addToLibrary(library);
