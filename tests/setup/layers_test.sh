#!/usr/bin/env bash
# Tries scripts/check-layers on files of one line.

here=$(dirname -- "$(readlink -f -- "$0")")
# shellcheck source=tests/setup/harness.sh
source "$here/harness.sh"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# includes FILE HEADER
includes() {
  mkdir -p "$(dirname "$1")"
  echo "#include $2" >"$1"
  "$here/../../scripts/check-layers" "$1"
}

test_allows_what_lies_below() {
  includes src/render/a.cpp '"lights/tree.hpp"'
  includes src/lights/a.cpp '<webgpu.h>'
  includes src/io/gltf/a.cpp '"farol/scene.hpp"'
  includes src/core/a.cpp '<glm/glm.hpp>'
  includes apps/cli/a.cpp '"demos/demos.hpp"'
  includes tests/io/a.cpp '"gpu/buffer.hpp"'
}

test_refuses_what_lies_above_or_beside() {
  expect_failure 'gpu may not use lights' includes src/gpu/a.cpp '"lights/tree.hpp"'
  expect_failure 'lights may not use scene' includes src/lights/a.cpp '"farol/mesh.hpp"'
  expect_failure 'render may not use io' includes src/render/a.cpp '"farol/io.hpp"'
  expect_failure 'scene may not use webgpu' includes include/farol/mesh.hpp '<webgpu.h>'
  expect_failure 'leaves its folder' includes src/io/a.cpp '"../gpu/buffer.hpp"'
}

test_orders_the_features_of_a_layer() {
  includes src/render/shadows/a.cpp '"render/draw/batches.hpp"'
  includes src/render/shadows/a.cpp '"render/shadow_maps/atlas.hpp"'
  includes src/render/a.cpp '"render/post/bloom.hpp"'
  includes src/render/common/a.cpp '"lights/lighting.hpp"'
  expect_failure 'render/draw may not use render/shadows' includes src/render/draw/a.cpp '"render/shadows/atlas.hpp"'
  expect_failure 'render/post may not use render/top' includes src/render/post/a.cpp '"render/frame.hpp"'
  expect_failure 'lights/tree may not use lights/lists' includes src/lights/tree/a.cpp '"lights/lists/a.wgsl.hpp"'
  expect_failure 'is no feature of render' includes src/render/novel/a.cpp '<vector>'
}

test_refuses_a_crowded_folder() {
  mkdir -p src/io/crowded
  touch src/io/crowded/{1..31}.wgsl
  includes src/io/crowded/a.cpp '<vector>'
  expect_failure 'has 33 files' includes src/io/crowded/b.cpp '<vector>'
}

test_keeps_private_headers_private() {
  expect_failure 'not a public header' includes apps/cli/a.cpp '"core/checks.hpp"'
  expect_failure 'not a public header' includes include/farol/light.hpp '"core/checks.hpp"'
}

test_refuses_a_file_without_a_layer() {
  expect_failure 'has no layer' includes include/farol/novel.hpp '<vector>'
  expect_failure 'has no layer' includes src/novel/a.cpp '<vector>'
}

run_tests "$scratch"
