farol_add_test(render
  bindings_test.cpp
  blending_test.cpp
  deform_test.cpp
  display_test.cpp
  environment_test.cpp
  exposure_test.cpp
  extensions_test.cpp
  glass_order_test.cpp
  light_probe_test.cpp
  order_independent_test.cpp
  renderer_test.cpp
  shader_test.cpp
  shading_test.cpp
  views_test.cpp
  LINK farol_test_support)
