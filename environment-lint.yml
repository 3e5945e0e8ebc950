# The linters. scripts/lint creates it in .deps/lint.
channels:
  - conda-forge
  - nodefaults
dependencies:
  # C++
  - clang-tools=22.1.0
  - clang-22=22.1.0
  # Shell
  - shellcheck=0.11.0
  # JavaScript
  - biome=2.4.10
  # Python, and the libraries whose types mypy reads
  - python=3.11.17
  - ruff=0.16.9
  - mypy=2.3.0
  - matplotlib-base=3.11.2
