farol_add_test(render
  deform_test.cpp
  display_test.cpp
  renderer_test.cpp
  shading_test.cpp
  LINK farol_test_support)
