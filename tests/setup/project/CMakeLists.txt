# Has farol's shape, and needs no compiler.
cmake_minimum_required(VERSION 3.25)
project(tiny NONE)

add_custom_command(OUTPUT copied DEPENDS farol.sh VERBATIM
  COMMAND "${CMAKE_COMMAND}" -E copy "${PROJECT_SOURCE_DIR}/farol.sh" bin/farol
  COMMAND "${CMAKE_COMMAND}" -E touch copied)
add_custom_target(farol DEPENDS copied)
add_custom_target(rest ALL "${CMAKE_COMMAND}" -E touch extra)

enable_testing()
add_test(NAME finds_extra COMMAND "${CMAKE_COMMAND}" -E cat extra)
add_test(NAME fails COMMAND "${CMAKE_COMMAND}" -E false)
