# What irscope is built from, away from Debian 12 or with no root. packaging/setup.sh uses it.
name: irscope
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cmake
  - ninja
  - clangxx=22
  - lld=22
  - mlir=22
  - llvmdev=22
  - qt6-main
  - graphviz
  - zstd
  - zlib
  - libxml2-devel
  - libgl-devel
  - flatbuffers
  - cli11
  - nlohmann_json
  - cereal
  - libseccomp
  - fonts-conda-ecosystem
  - clang-tools=22
  - shellcheck
  - mypy
  - python
  - jq
  - lit
  - poppler
