find_package(RapidJSON CONFIG REQUIRED)

farol_add_library(io
  failure.cpp hdr_image.cpp json.cpp radiance.cpp read_file.cpp uri.cpp
  gltf/load.cpp
  gltf/animation/animator.cpp
  gltf/data/accessor.cpp gltf/data/buffers.cpp gltf/data/container.cpp gltf/data/document.cpp
  gltf/material/images.cpp gltf/material/material_animation.cpp gltf/material/materials.cpp gltf/material/variants.cpp
  gltf/mesh/primitive.cpp gltf/mesh/tangents.cpp gltf/mesh/topology.cpp
  gltf/scene/cameras.cpp gltf/scene/lights.cpp gltf/scene/node_pose.cpp gltf/scene/nodes.cpp gltf/scene/objects.cpp
  gltf/scene/origin.cpp)
target_link_libraries(farol_io PUBLIC farol::scene PRIVATE RapidJSON)

# Files, threads and codecs have one implementation for the browser and another for native builds.
if(EMSCRIPTEN)
  target_sources(farol_io PRIVATE browser/codecs.cpp browser/files.cpp browser/parallel.cpp)
  target_link_libraries(farol_io PRIVATE embind)
  # Only two files have hot loops. The rest are optimised for size.
  target_compile_options(farol_io PRIVATE -Oz)
  set_source_files_properties(json.cpp gltf/data/accessor.cpp PROPERTIES COMPILE_OPTIONS -Os)
  return()
endif()

find_package(draco CONFIG REQUIRED)
find_package(libjpeg-turbo CONFIG REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)
find_package(OpenEXR CONFIG REQUIRED)
find_package(PNG REQUIRED)
find_package(WebP CONFIG REQUIRED)
target_sources(farol_io PRIVATE
  codecs/draco.cpp codecs/jpeg.cpp codecs/meshopt.cpp codecs/png.cpp codecs/webp.cpp
  codecs/exr/cube_map.cpp codecs/exr/decode.cpp codecs/exr/layers.cpp codecs/exr/primaries.cpp
  files.cpp parallel.cpp write_exr.cpp write_file.cpp write_png.cpp)
target_link_libraries(farol_io PRIVATE
  draco::draco libjpeg-turbo::jpeg meshoptimizer::meshoptimizer OpenEXR::OpenEXR PNG::PNG WebP::webp)
