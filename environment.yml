# Everything the native build needs. ./run creates it in .deps/env.
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Build
  - gxx=15.3.0
  - sysroot_linux-64=2.28
  - cmake=4.4.4
  - ninja=1.13.2
  # WebGPU, and a software adapter for machines without a GPU
  - wgpu-native=27.0.4.0
  - webgpu-headers=0.0.0.2024.11.12.bac5208
  - libvulkan-loader=1.4.341.0
  - libvulkan-headers=1.4.341.0
  - mesa-lavapipe=26.2.3
  # Basics
  - glm=1.0.3
  - cli11=2.7.2
  - indicators=2.3
  - rapidjson=1.1.0.post20250205
  # Codecs
  - meshoptimizer=1.0.1
  - draco=1.5.7
  - libpng=1.6.59
  - zlib=1.3.2
  - libjpeg-turbo=3.2.0
  - libwebp=1.6.0
  - openexr=3.4.15
  # The viewer
  - glfw=3.5.1
  - xorg-xorgproto=2025.1
  - imgui=1.92.8
  # Tests
  - gtest=1.17.0
