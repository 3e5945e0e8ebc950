# A host that takes the culling alone, and has nothing but glm and WebGPU: from sources with a WebGPU target of its
# own, or from the installed package.
cmake_minimum_required(VERSION 3.25)
project(host LANGUAGES C CXX)

foreach(package draco libjpeg-turbo meshoptimizer OpenEXR PNG RapidJSON WebP CLI11 indicators GTest)
  set(CMAKE_DISABLE_FIND_PACKAGE_${package} ON)
endforeach()

if(FAROL_FOLDER)
  set(CMAKE_DISABLE_FIND_PACKAGE_WebGPU ON)
  find_library(library wgpu_native REQUIRED)
  add_library(my_webgpu INTERFACE)
  target_link_libraries(my_webgpu INTERFACE "${library}")
  set(FAROL_WEBGPU_TARGET my_webgpu)
  set(FAROL_BUILD_RENDER OFF)
  add_subdirectory("${FAROL_FOLDER}" farol)
else()
  find_package(farol REQUIRED COMPONENTS lights native)
endif()

add_executable(host main.cpp)
target_link_libraries(host PRIVATE farol::lights farol::native)
