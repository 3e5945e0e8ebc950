add_library(farol_frontend STATIC
  camera_controls.cpp
  controls.cpp
  frame_loop.cpp
  light_motion.cpp
  live_scene.cpp
  parse.cpp
  readout.cpp
  session.cpp
  settings.cpp
  subject.cpp
  timeline.cpp
  workload.cpp)
farol_configure_target(farol_frontend)
farol_embed_wgsl(farol_frontend light_motion.wgsl)
target_link_libraries(farol_frontend PUBLIC farol::render farol::io farol_demos)
