find_package(X11 REQUIRED)

farol_add_test(viewer screen.cpp viewer_test.cpp ../cli/program.cpp ../io/gltf_builder.cpp LINK farol::io X11::X11)
target_compile_definitions(viewer_test PRIVATE FAROL_PROGRAM="$<TARGET_FILE:farol>")
add_dependencies(viewer_test farol)

# Only the cases that need a screen can be skipped.
set_property(TEST viewer PROPERTY ENVIRONMENT "GTEST_FILTER=Viewer.*")
set_property(TEST viewer PROPERTY SKIP_REGULAR_EXPRESSION "Xvfb or xdotool is missing")
add_test(NAME viewer_without_display COMMAND viewer_test --gtest_brief=1 --gtest_filter=-Viewer.*)
