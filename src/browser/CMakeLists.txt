# The standard webgpu.h over the browser's WebGPU. Any other implementation can take its place as FAROL_WEBGPU_TARGET.
find_path(WebGPU_INCLUDE_DIR webgpu.h REQUIRED)

farol_add_library(browser descriptors.cpp enums.cpp json.cpp objects.cpp passes.cpp webgpu.cpp)
# A copy, since Emscripten's own, older <webgpu/webgpu.h> would be found first.
configure_file("${WebGPU_INCLUDE_DIR}/webgpu.h" include/webgpu/webgpu.h COPYONLY)
target_include_directories(farol_browser SYSTEM PUBLIC "${CMAKE_CURRENT_BINARY_DIR}/include")
target_link_libraries(farol_browser PUBLIC embind)
target_link_options(farol_browser INTERFACE "--js-library=${CMAKE_CURRENT_SOURCE_DIR}/webgpu.js")
set_property(TARGET farol_browser PROPERTY INTERFACE_LINK_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/webgpu.js")
add_library(WebGPU::WebGPU ALIAS farol_browser)
