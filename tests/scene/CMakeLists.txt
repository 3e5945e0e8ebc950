farol_add_test(scene camera_test.cpp inside_view_test.cpp mesh_layers_test.cpp pose_test.cpp scene_test.cpp LINK farol::scene farol_demos)
