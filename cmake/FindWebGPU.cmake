# Finds wgpu-native and makes the target WebGPU::WebGPU.

find_path(WebGPU_INCLUDE_DIR webgpu.h PATH_SUFFIXES webgpu)
find_library(WebGPU_LIBRARY wgpu_native)
include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(WebGPU REQUIRED_VARS WebGPU_LIBRARY WebGPU_INCLUDE_DIR)

if(WebGPU_FOUND AND NOT TARGET WebGPU::WebGPU)
  add_library(WebGPU::WebGPU SHARED IMPORTED)
  set_target_properties(WebGPU::WebGPU PROPERTIES
    IMPORTED_LOCATION "${WebGPU_LIBRARY}"
    IMPORTED_NO_SONAME ON
    INTERFACE_INCLUDE_DIRECTORIES "${WebGPU_INCLUDE_DIR}")
endif()
