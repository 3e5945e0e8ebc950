farol_add_test(shadows
  accuracy_test.cpp
  atlas_test.cpp
  bulbs_test.cpp
  cache_test.cpp
  casters_test.cpp
  rays_test.cpp
  yard.cpp
  LINK farol_test_support)
