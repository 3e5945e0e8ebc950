find_package(draco CONFIG REQUIRED)
find_package(libjpeg-turbo CONFIG REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)
find_package(OpenEXR CONFIG REQUIRED)
find_package(PNG REQUIRED)
find_package(RapidJSON CONFIG REQUIRED)
find_package(WebP CONFIG REQUIRED)

farol_add_library(io
  failure.cpp hdr_image.cpp json.cpp parallel.cpp radiance.cpp read_file.cpp uri.cpp
  gltf/accessor.cpp gltf/animations.cpp gltf/buffers.cpp gltf/cameras.cpp gltf/container.cpp gltf/document.cpp
  gltf/images.cpp gltf/lights.cpp gltf/load.cpp gltf/material_animation.cpp gltf/materials.cpp gltf/node_pose.cpp
  gltf/nodes.cpp gltf/objects.cpp gltf/primitive.cpp gltf/topology.cpp gltf/variants.cpp)
target_link_libraries(farol_io PUBLIC farol::scene PRIVATE RapidJSON Threads::Threads)

# All that needs a native library. A platform without them defines the functions of codecs.hpp in its own way.
target_sources(farol_io PRIVATE
  codecs/draco.cpp codecs/exr.cpp codecs/jpeg.cpp codecs/meshopt.cpp codecs/png.cpp codecs/webp.cpp
  write_exr.cpp write_file.cpp write_png.cpp)
target_link_libraries(farol_io PRIVATE
  draco::draco libjpeg-turbo::turbojpeg meshoptimizer::meshoptimizer OpenEXR::OpenEXR PNG::PNG WebP::webp)
