farol_add_test(render
  blending_test.cpp
  deform_test.cpp
  display_test.cpp
  layers_test.cpp
  light_probe_test.cpp
  renderer_test.cpp
  shader_test.cpp
  shading_test.cpp
  surroundings_test.cpp
  tangle_test.cpp
  LINK farol_test_support)
