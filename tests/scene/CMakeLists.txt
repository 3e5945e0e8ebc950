farol_add_test(scene camera_test.cpp scene_test.cpp LINK farol::scene)
