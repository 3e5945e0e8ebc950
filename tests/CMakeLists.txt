find_package(GTest CONFIG REQUIRED)

# farol_add_test(NAME SOURCES... [LINK LIBRARIES...]) makes the program NAME_test, which is one CTest test: its cases
# share a device and its compiled shaders.
function(farol_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" LINK)
  add_executable(${name}_test ${arg_UNPARSED_ARGUMENTS})
  farol_configure_target(${name}_test)
  target_include_directories(${name}_test PRIVATE
    "${PROJECT_SOURCE_DIR}/src" "${PROJECT_BINARY_DIR}/wgsl" "${PROJECT_SOURCE_DIR}/tests")
  target_link_libraries(${name}_test PRIVATE GTest::gmock GTest::gtest_main ${arg_LINK})
  if(NOT MSVC)
    # Tests take longer to optimise than to run.
    target_compile_options(${name}_test PRIVATE -O1)
  endif()
  add_test(NAME ${name} COMMAND ${name}_test --gtest_brief=1)
endfunction()

foreach(suite support core scene io fuzz culling lights render shadows demos frontend cli setup)
  add_subdirectory(${suite})
endforeach()
if(FAROL_BUILD_VIEWER)
  add_subdirectory(viewer)
endif()
