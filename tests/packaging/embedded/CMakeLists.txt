# A host that builds farol with its own sources, from a folder or from a git URL.
cmake_minimum_required(VERSION 3.25)
project(host LANGUAGES C CXX)

if(FAROL_URL)
  include(FetchContent)
  FetchContent_Declare(farol GIT_REPOSITORY "${FAROL_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(farol)
else()
  add_subdirectory("${FAROL_FOLDER}" farol)
endif()

add_executable(host "${EXAMPLES}/first_picture/main.cpp")
target_include_directories(host PRIVATE "${EXAMPLES}")
target_link_libraries(host PRIVATE farol::render farol::io farol::native)
