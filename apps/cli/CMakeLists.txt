find_package(CLI11 CONFIG REQUIRED)
find_package(indicators CONFIG REQUIRED)
find_path(RapidJSON_INCLUDE_DIR rapidjson/writer.h REQUIRED)

# The code that the viewer's executable shares with this one.
add_library(farol_cli STATIC
  arguments.cpp
  console.cpp
  ineffective_options.cpp
  output_paths.cpp
  program.cpp
  report.cpp
  scene_files.cpp
  signals.cpp)
farol_configure_target(farol_cli)
target_compile_definitions(farol_cli PRIVATE FAROL_VERSION="${PROJECT_VERSION}")
target_include_directories(farol_cli SYSTEM PRIVATE "${RapidJSON_INCLUDE_DIR}")
target_link_libraries(farol_cli PUBLIC farol_frontend farol::native PRIVATE CLI11::CLI11)

add_executable(farol
  bench_command.cpp
  info_command.cpp
  lights/light_costs.cpp
  lights/light_text.cpp
  main.cpp
  offscreen.cpp
  progress.cpp
  radiance.cpp
  render_command.cpp
  sequence/exposure.cpp)
farol_configure_target(farol)
set_target_properties(farol PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
target_link_libraries(farol PRIVATE farol_cli indicators::indicators)
if(NOT MSVC)
  # Parsing a command line is not worth half a minute of optimising.
  set_source_files_properties(arguments.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()
