farol_add_library(scene
  animation.cpp box_tree.cpp camera.cpp checks.cpp find_named.cpp inside_view.cpp keyframes.cpp material_checks.cpp
  self_overlap.cpp pose.cpp ray_caster.cpp scatter.cpp scene_bounds.cpp studio.cpp threads.cpp
  bvh/quads.cpp bvh/shells.cpp bvh/split_quads.cpp bvh/wide_tree.cpp)
target_link_libraries(farol_scene PUBLIC farol::core)
if(NOT EMSCRIPTEN)
  target_link_libraries(farol_scene PRIVATE Threads::Threads)
endif()
