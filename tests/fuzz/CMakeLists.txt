# With -fsanitize=fuzzer-no-link in CMAKE_CXX_FLAGS these are libFuzzer programs; see docs/files.md. Otherwise they are
# only compiled, so that they keep up with the code.
foreach(reader gltf hdr)
  if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
    add_executable(${reader}_fuzzer ${reader}_fuzzer.cpp)
    target_link_options(${reader}_fuzzer PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${reader}_fuzzer OBJECT ${reader}_fuzzer.cpp)
  endif()
  farol_configure_target(${reader}_fuzzer)
  target_include_directories(${reader}_fuzzer PRIVATE "${PROJECT_SOURCE_DIR}/src")
  target_link_libraries(${reader}_fuzzer PRIVATE farol::io)
endforeach()
