farol_add_test(demos demos_test.cpp shapes_test.cpp stage_test.cpp LINK farol_demos)
