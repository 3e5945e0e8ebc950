find_package(OpenEXR CONFIG REQUIRED)
find_package(PNG REQUIRED)

farol_add_library(io write_exr.cpp write_file.cpp write_png.cpp)
target_link_libraries(farol_io PUBLIC farol::scene PRIVATE OpenEXR::OpenEXR PNG::PNG)
