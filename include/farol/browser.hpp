#pragma once
// In a build for the browser: WebGPU's objects on their way between JavaScript and C++.

#include <emscripten/val.h>

#include "farol/webgpu.hpp"

namespace farol::browser {

/// A new reference to one of the page's objects, or null for `undefined`. `borrow` gives it a type.
void* borrow_object(const emscripten::val& object);

/// A handle for one of the page's objects, as in `borrow<WGPUDevice>(device)`. The object stays the page's to destroy.
///
/// What C++ made is destroyed after the task in which its last handle goes. So submit an encoder before awaiting.
template <class Handle>
Owned<Handle> borrow(const emscripten::val& object) {
  return Owned<Handle>(static_cast<Handle>(borrow_object(object)));
}

/// The object behind any handle.
emscripten::val to_js(const void* handle);

emscripten::val to_js(const WGPUBindGroupLayoutEntry& entry);
emscripten::val to_js(const WGPUBindGroupEntry& entry);

}  // namespace farol::browser
