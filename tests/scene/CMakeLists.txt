farol_add_test(scene camera_test.cpp inside_view_test.cpp self_overlap_test.cpp pose_test.cpp scene_test.cpp LINK farol::scene farol_demos)
