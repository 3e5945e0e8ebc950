find_package(CLI11 CONFIG REQUIRED)
find_package(indicators CONFIG REQUIRED)
find_path(RapidJSON_INCLUDE_DIR rapidjson/writer.h REQUIRED)

add_executable(farol
  arguments.cpp
  bench_command.cpp
  info_command.cpp
  light_costs.cpp
  main.cpp
  painter.cpp
  progress.cpp
  radiance.cpp
  render_command.cpp
  report.cpp)
farol_configure_target(farol)
set_target_properties(farol PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
target_compile_definitions(farol PRIVATE FAROL_VERSION="${PROJECT_VERSION}")
target_include_directories(farol SYSTEM PRIVATE "${RapidJSON_INCLUDE_DIR}")
target_link_libraries(farol PRIVATE farol_frontend farol::native CLI11::CLI11 indicators::indicators)
if(NOT MSVC)
  # Parsing a command line is not worth half a minute of optimising.
  set_source_files_properties(arguments.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()
