# What the browser's build needs beside environment.yml. ./run-web creates it in .deps/web.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - emscripten=4.0.9
  - clang=21.1.8
  - nodejs=26.10.0
