farol_add_test(render
  display_test.cpp
  renderer_test.cpp
  shading_test.cpp
  LINK farol_test_support)
