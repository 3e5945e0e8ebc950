farol_add_library(scene camera.cpp checks.cpp find_camera.cpp scatter.cpp scene_bounds.cpp studio.cpp)
target_link_libraries(farol_scene PUBLIC farol::core)
