add_executable(example_materials main.cpp shapes.cpp)
target_include_directories(example_materials PRIVATE ..)
target_link_libraries(example_materials PRIVATE farol::render farol::io farol::native)
# The shaders are read when it runs, so an edit to one needs no build.
target_compile_definitions(example_materials PRIVATE "SHADER_FOLDER=\"${CMAKE_CURRENT_SOURCE_DIR}\"")
add_test(NAME example_materials COMMAND example_materials materials.png 160)
