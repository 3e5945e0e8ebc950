# What every target of the project shares.

function(farol_configure_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF COMPILE_WARNING_AS_ERROR ${FAROL_WARNINGS_AS_ERRORS})
  if(NOT MSVC)
    # Descriptors are written with designated initialisers that leave most fields out.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
  endif()
endfunction()

# farol_add_library(NAME SOURCES...) makes the layer farol::NAME.
function(farol_add_library name)
  add_library(farol_${name} STATIC ${ARGN})
  add_library(farol::${name} ALIAS farol_${name})
  farol_configure_target(farol_${name})
  set_target_properties(farol_${name} PROPERTIES EXPORT_NAME ${name})
  if(NOT EMSCRIPTEN)
    set_target_properties(farol_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()
  target_include_directories(farol_${name}
    PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
    PRIVATE "${PROJECT_SOURCE_DIR}/src")
endfunction()

# farol_embed_wgsl(TARGET FILES...) lets the target include "FOLDER/NAME.wgsl.hpp" for the string farol::wgsl::NAME.
function(farol_embed_wgsl target)
  set(script "${PROJECT_SOURCE_DIR}/cmake/EmbedWgsl.cmake")
  set(root "${PROJECT_BINARY_DIR}/wgsl")
  get_filename_component(folder "${CMAKE_CURRENT_SOURCE_DIR}" NAME)
  foreach(file IN LISTS ARGN)
    set(header "${root}/${folder}/${file}.hpp")
    add_custom_command(
      OUTPUT "${header}"
      COMMAND "${CMAKE_COMMAND}" "-DINPUT=${CMAKE_CURRENT_SOURCE_DIR}/${file}" "-DOUTPUT=${header}"
        "-DCOMPACT=${EMSCRIPTEN}" -P "${script}"
      DEPENDS "${file}" "${script}"
      VERBATIM)
    target_sources(${target} PRIVATE "${header}")
  endforeach()
  target_include_directories(${target} PRIVATE "${root}")
endfunction()
