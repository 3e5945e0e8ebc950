farol_add_library(scene
  animation.cpp box_tree.cpp camera.cpp checks.cpp find_named.cpp inside_view.cpp keyframes.cpp material_checks.cpp
  self_overlap.cpp pose.cpp ray_caster.cpp scatter.cpp scene_bounds.cpp studio.cpp)
target_link_libraries(farol_scene PUBLIC farol::core)
