farol_add_test(culling light_cases_test.cpp lists_test.cpp random_scenes_test.cpp view_cases_test.cpp
  LINK farol_test_support)
