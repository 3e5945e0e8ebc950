#include "browser/json.hpp"
#include "farol/browser.hpp"

// In webgpu.js.
extern "C" {
void* farol_borrow(emscripten::EM_VAL object);
emscripten::EM_VAL farol_object(const void* handle);
emscripten::EM_VAL farol_parse(const char* json);
}

namespace farol::browser {

using emscripten::val;

void* borrow_object(const val& object) {
  return object.isUndefined() || object.isNull() ? nullptr : farol_borrow(object.as_handle());
}

val to_js(const void* handle) { return val::take_ownership(farol_object(handle)); }

val to_js(const WGPUBindGroupLayoutEntry& entry) {
  return val::take_ownership(farol_parse(Json(entry).text().c_str()));
}

val to_js(const WGPUBindGroupEntry& entry) { return val::take_ownership(farol_parse(Json(entry).text().c_str())); }

}  // namespace farol::browser
