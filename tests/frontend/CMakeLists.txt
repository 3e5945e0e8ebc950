farol_add_test(frontend camera_controls_test.cpp session_test.cpp settings_test.cpp ../io/gltf_builder.cpp
  LINK farol_frontend farol_test_support)
