# The optimiser for WebAssembly, in .deps/binaryen: Emscripten's package pins one too old for its compiler.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - binaryen=121
