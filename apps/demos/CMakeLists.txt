add_library(farol_demos STATIC demos.cpp)
farol_configure_target(farol_demos)
target_include_directories(farol_demos PUBLIC "${PROJECT_SOURCE_DIR}/apps")
target_link_libraries(farol_demos PUBLIC farol_core farol_scene)
