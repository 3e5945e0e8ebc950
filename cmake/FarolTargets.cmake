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
  set_target_properties(farol_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  target_include_directories(farol_${name}
    PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
    PRIVATE "${PROJECT_SOURCE_DIR}/src")
endfunction()
