# shellcheck shell=bash
# Keeps the release build in step with the sources, the environment and the checkout's place.

# shellcheck source=scripts/lib/environment.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/environment.sh"

readonly tools=$deps/env/bin
readonly build_tree=$root/build/release

# Ninja cannot see either change: paths are absolute, and a package's headers keep the dates they were packed with.
build_tree_is_foreign() {
  [[ -f $build_tree/CMakeCache.txt ]] || return 1
  [[ $(sed -n 's/^CMAKE_HOME_DIRECTORY:INTERNAL=//p' "$build_tree/CMakeCache.txt") -ef $root ]] || return 0
  [[ -f $build_tree/.environment ]] && ! file_says "$build_tree/.environment" "$(<"$deps/env/.contents")"
}

refresh_configuration() {
  local options=("$@")
  if build_tree_is_foreign; then
    say "starting build/release afresh, as the checkout has moved or its environment has changed"
    rm -rf -- "$build_tree"
  fi
  # A first configuration that did not finish may have cached its failures.
  [[ -f $build_tree/build.ninja ]] || options+=(--fresh)
  if ((${#options[@]} > 0)) || [[ $root/CMakePresets.json -nt $build_tree/.environment ]]; then
    cd -- "$root" || exit
    "$tools/cmake" --preset release --log-level=WARNING "${options[@]}"
    cp -- "$deps/env/.contents" "$build_tree/.environment"
  fi
}

refresh_target() {
  # Asked first, so that a run with nothing to do says nothing.
  if [[ $("$tools/ninja" -C "$build_tree" -n "$1" 2>&1) == *'no work to do'* ]]; then return; fi
  cd -- "$root" || exit
  "$tools/cmake" --build --preset release --target "$1"
}

# configure [CMAKE_OPTIONS...]
configure() {
  ensure_environment env environment.yml
  with_lock "$root/build" refresh_configuration "$@"
}

# build TARGET [CMAKE_OPTIONS...]
build() {
  configure "${@:2}"
  with_lock "$root/build" refresh_target "$1"
}
