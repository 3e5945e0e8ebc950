add_library(farol_demos STATIC
  demos.cpp lamps.cpp materials.cpp shapes.cpp sky.cpp stage.cpp textures.cpp
  atrium/atrium.cpp atrium/furnishings.cpp atrium/hall.cpp
  city/buildings.cpp city/city.cpp city/palette.cpp city/river.cpp city/streets.cpp
  corridor/corridor.cpp corridor/grove.cpp)
farol_configure_target(farol_demos)
target_include_directories(farol_demos PUBLIC "${PROJECT_SOURCE_DIR}/apps")
target_link_libraries(farol_demos PUBLIC farol::render)
