# The scripts are for Linux, and drive Ninja.
if(NOT LINUX OR NOT CMAKE_GENERATOR STREQUAL "Ninja")
  return()
endif()

add_executable(file_server file_server.cpp)
farol_configure_target(file_server)

add_test(NAME setup COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/run_test.sh"
  $<TARGET_FILE:file_server> "${CMAKE_COMMAND}" "${CMAKE_CTEST_COMMAND}" "${CMAKE_MAKE_PROGRAM}")
add_test(NAME layers COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/layers_test.sh")
