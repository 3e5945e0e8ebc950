find_package(RapidJSON CONFIG REQUIRED)

farol_add_test(cli commands_test.cpp options_test.cpp output_test.cpp picture_test.cpp program.cpp sequence_test.cpp
  signals_test.cpp ../io/gltf_builder.cpp
  LINK farol_cli RapidJSON)
target_compile_definitions(cli_test PRIVATE FAROL_PROGRAM="$<TARGET_FILE:farol>")
add_dependencies(cli_test farol)
