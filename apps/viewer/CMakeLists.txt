find_package(glfw3 3.4 CONFIG REQUIRED)
find_package(imgui CONFIG REQUIRED)

# A separate executable, which `farol view` starts, so that the other commands need no windowing libraries.
add_executable(farol-view gui_renderer.cpp input.cpp main.cpp panel.cpp viewer.cpp window.cpp)
farol_configure_target(farol-view)
farol_embed_wgsl(farol-view gui.wgsl)
set_target_properties(farol-view PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
target_compile_definitions(farol-view PRIVATE GLFW_INCLUDE_NONE)
target_link_libraries(farol-view PRIVATE farol_cli glfw imgui::imgui Threads::Threads)
add_dependencies(farol farol-view)
