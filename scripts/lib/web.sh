# shellcheck shell=bash
# Keeps the browser's build in step: Emscripten, Node and its packages, and the tree build/web.

# shellcheck source=scripts/lib/build.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/build.sh"

readonly web_tree=$root/build/web

refresh_node_modules() {
  cd -- "$root" || exit
  if cmp -s package-lock.json node_modules/.installed; then return; fi
  say "installing node_modules from package-lock.json"
  npm ci --silent
  cp package-lock.json node_modules/.installed
}

# Puts Emscripten, node, npm and the packages' programs on the PATH, after installing what is missing.
use_web_tools() {
  ensure_environment env environment.yml
  ensure_environment web environment-web.yml
  ensure_environment binaryen environment-binaryen.yml
  export PATH=$root/node_modules/.bin:$deps/web/bin:$PATH EM_BINARYEN_ROOT=$deps/binaryen
  with_lock "$web_tree" refresh_node_modules
}

refresh_web_configuration() {
  local contents
  cd -- "$root" || exit
  contents=$(printf '%s\n' "$root" && cat -- "$deps"/{env,web,binaryen}/.contents CMakePresets.json)
  if ! file_says "$web_tree/.environment" "$contents"; then
    rm -rf -- "${web_tree:?}"/*
    "$tools/cmake" --preset web --log-level=WARNING
    printf '%s\n' "$contents" >"$web_tree/.environment"
  fi
}

configure_web() {
  use_web_tools
  with_lock "$web_tree" refresh_web_configuration
}

# build_wasm TARGETS...
build_wasm() {
  configure_web
  with_lock "$web_tree" "$tools/cmake" --build "$web_tree" --target "$@"
}

# bundle MODULE FOLDER ENTRY [ESBUILD_OPTIONS...] writes a script with its wasm and the decoders, which it loads when a
# file needs them. The script imports that module of farol_add_wasm_module as 'farol-wasm'.
bundle() {
  local module=$1 folder=$2
  shift 2
  (
    cd -- "$root" || exit
    # Draco's script would otherwise look for Node's files.
    esbuild --bundle --splitting --format=esm --target=es2023 --log-level=warning --outdir="$folder" \
      --alias:farol-wasm="./build/web/wasm/$module.js" --define:process=undefined --external:node:fs "$@"
    cp -- "$web_tree/wasm/$module.wasm" node_modules/draco3dgltf/draco_decoder_gltf.wasm "$folder"
  )
}
