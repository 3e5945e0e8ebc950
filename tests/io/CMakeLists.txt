# The tests encode their own files.
foreach(package draco libjpeg-turbo meshoptimizer OpenEXR WebP)
  find_package(${package} CONFIG REQUIRED)
endforeach()
find_package(PNG REQUIRED)

farol_add_test(io
  animation_test.cpp compression_test.cpp exr_test.cpp file_test.cpp geometry_test.cpp gltf_builder.cpp hdr_test.cpp
  image_test.cpp material_layers_test.cpp material_test.cpp memory_test.cpp node_test.cpp origin_test.cpp
  sample_models_test.cpp tangents_test.cpp write_test.cpp
  LINK farol::io draco::draco libjpeg-turbo::turbojpeg meshoptimizer::meshoptimizer OpenEXR::OpenEXR PNG::PNG
       WebP::webp)

add_executable(load_bench load_bench.cpp)
farol_configure_target(load_bench)
target_include_directories(load_bench PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(load_bench PRIVATE farol::io)
