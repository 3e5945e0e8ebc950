cmake_minimum_required(VERSION 3.25)
project(farol VERSION 0.1.0 DESCRIPTION "A forward renderer on WebGPU for very many lights" LANGUAGES C CXX)

option(FAROL_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(FAROL_WARNINGS_AS_ERRORS "Fail on a compiler warning" OFF)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
include(FarolTargets)

# Where an installed program keeps the libraries that it brings along.
set(FAROL_RUNTIME_DIR lib/farol)

find_package(glm CONFIG REQUIRED)
find_package(Threads REQUIRED)
find_package(WebGPU REQUIRED)

# The layers. Each uses only those before it.
add_subdirectory(src/core)
add_subdirectory(src/gpu)
add_subdirectory(src/lights)
add_subdirectory(src/scene)
add_subdirectory(src/render)
add_subdirectory(src/io)
add_subdirectory(src/native)
add_subdirectory(apps/demos)
add_subdirectory(apps/cli)

if(FAROL_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
