# The Emscripten build's replacements for the native dependencies, and its function for making a module.

if(NOT TARGET glm::glm-header-only)
  # glm is header-only, but its CMake package claims to be for one platform.
  find_path(GLM_INCLUDE_DIR glm/glm.hpp REQUIRED)
  add_library(glm::glm-header-only INTERFACE IMPORTED)
  target_include_directories(glm::glm-header-only INTERFACE "${GLM_INCLUDE_DIR}")
endif()
if(NOT TARGET ${FAROL_WEBGPU_TARGET})
  add_subdirectory(src/browser)
endif()

# farol_add_wasm_module(NAME SOURCES...) makes the target NAME_wasm: the ES module wasm/NAME.js of the build tree, which
# loads wasm/NAME.wasm. Its sources give it an interface with embind.
function(farol_add_wasm_module name)
  add_executable(${name}_wasm ${ARGN})
  farol_configure_target(${name}_wasm)
  set_target_properties(${name}_wasm PROPERTIES OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/wasm")
  target_link_libraries(${name}_wasm PRIVATE embind)
  target_link_options(${name}_wasm PRIVATE
    -Oz --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sFILESYSTEM=0
    -sINCOMING_MODULE_JS_API=instantiateWasm,locateFile -sEXPORTED_RUNTIME_METHODS=stackSave,stackRestore
    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=1MB
    # So that a page's content security policy need not allow eval.
    -sDYNAMIC_EXECUTION=0
    # conda-forge has no Binaryen as new as this Emscripten expects.
    -Wno-version-check)
endfunction()
