# Generated while configuring, so that clang-tidy finds the header without a build.
find_program(FAROL_NODE node REQUIRED NO_CMAKE_FIND_ROOT_PATH)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS generate_fields.ts structs.ts ../src/types.ts)
execute_process(COMMAND "${FAROL_NODE}" "${CMAKE_CURRENT_SOURCE_DIR}/generate_fields.ts"
  OUTPUT_VARIABLE generated_fields COMMAND_ERROR_IS_FATAL ANY)
file(CONFIGURE OUTPUT generated_fields.hpp CONTENT "${generated_fields}" @ONLY)

farol_add_wasm_module(farol convert.cpp lights.cpp renderer.cpp scene.cpp)
target_include_directories(farol_wasm PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(farol_wasm PRIVATE farol::browser farol::io farol::render)
target_compile_options(farol_wasm PRIVATE -Oz)
