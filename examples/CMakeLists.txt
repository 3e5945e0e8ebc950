cmake_minimum_required(VERSION 3.25)
project(farol_examples LANGUAGES C CXX)

# Inside farol's own build the targets exist already.
if(NOT TARGET farol::render)
  find_package(farol 0.1 REQUIRED COMPONENTS lights render io native)
endif()
enable_testing()

# Each example takes the path of the picture to write, and is a test.
function(add_example name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LINK;ARGUMENTS")
  add_executable(example_${name} ${name}/main.cpp)
  target_include_directories(example_${name} PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
  target_link_libraries(example_${name} PRIVATE ${arg_LINK} farol::io farol::native)
  add_test(NAME example_${name} COMMAND example_${name} ${name}.png ${arg_ARGUMENTS})
endfunction()

add_example(first_picture LINK farol::render ARGUMENTS "${CMAKE_CURRENT_SOURCE_DIR}/first_picture/steps.gltf")
add_example(host_frame LINK farol::render)
add_example(culling_alone LINK farol::lights)
if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/materials")
  add_subdirectory(materials)
endif()
