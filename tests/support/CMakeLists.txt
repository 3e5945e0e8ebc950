add_library(farol_test_support STATIC pictures.cpp reference.cpp shapes.cpp)
farol_configure_target(farol_test_support)
target_include_directories(farol_test_support PUBLIC "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(farol_test_support PUBLIC farol::render farol::native GTest::gtest)
