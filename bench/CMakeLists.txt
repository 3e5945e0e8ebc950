add_executable(farol_library_bench library_bench.cpp)
farol_configure_target(farol_library_bench)
set_target_properties(farol_library_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
target_link_libraries(farol_library_bench PRIVATE farol::render farol::io farol::native)
