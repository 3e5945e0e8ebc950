#!/usr/bin/env bash
# Stands in for micromamba, mamba and conda. It logs its call, and "installs" the tools of the build that runs the tests.
set -euo pipefail

echo "$(basename "$0") $*" >>"$FAKE_LOG"
echo "noise on standard output"
while [[ $1 != --prefix ]]; do shift; done
prefix=$2
mkdir "$prefix" # Fails on what an earlier attempt left, as the real ones do.
mkdir -p "$prefix/bin" "$prefix/lib/gcc/target/1"
if [[ -v FAKE_INTERRUPT ]]; then kill -KILL $$; fi
ln -s "$FAKE_CMAKE" "$prefix/bin/cmake"
ln -s "$FAKE_CTEST" "$prefix/bin/ctest"
ln -s "$FAKE_NINJA" "$prefix/bin/ninja"
echo "-isystem $prefix/include" >"$prefix/lib/gcc/target/1/specs"
