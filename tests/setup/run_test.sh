#!/usr/bin/env bash
# run_test.sh FILE_SERVER CMAKE CTEST NINJA tries ./run and ./run-tests on a tiny project, with a fake package manager.

here=$(dirname -- "$(readlink -f -- "$0")")
# shellcheck source=tests/setup/harness.sh
source "$here/harness.sh"

export FAKE_CMAKE=$2 FAKE_CTEST=$3 FAKE_NINJA=$4
scratch=$(readlink -f "$(mktemp -d)")
mkdir "$scratch/site" "$scratch/bin"
cp "$here/fake_manager.sh" "$scratch/site/micromamba"
exec {server_output}< <(cd "$scratch/site" && exec "$1")
server=$!
trap 'kill "$server"; rm -rf "$scratch"' EXIT
read -r -u "$server_output" port

# A PATH with the basic tools and no package manager.
for tool in basename bash cat chmod cp curl cut dirname env flock ln mkdir mv readlink realpath rm sed sh sha256sum tr \
  uname wc wget; do
  if path=$(command -v "$tool"); then ln -s "$path" "$scratch/bin/"; fi
done
export no_proxy=127.0.0.1 FAROL_MICROMAMBA_URL=http://127.0.0.1:$port/micromamba
FAROL_MICROMAMBA_SHA256=$(sha256sum <"$here/fake_manager.sh" | cut -d ' ' -f 1)
export FAROL_MICROMAMBA_SHA256

# check_out [MANAGERS...] makes the project in "a b", with these package managers on the PATH.
check_out() {
  mkdir 'a b' bin
  export HOME=$PWD FAKE_LOG=$PWD/calls PATH=$PWD/bin:$scratch/bin
  for manager in "$@"; do cp "$here/fake_manager.sh" "bin/$manager"; done
  cp -r "$here"/../../{run,run-tests,scripts,CMakePresets.json} "$here"/project/. 'a b'
}

expect_runs() { expect_equal "$("${1:-a b}/run" one 'two three' <<<input)" "$PWD|one|two three|input"; }
expect_installs() { expect_equal "$(wc -l <calls)" "$1"; }

test_fetches_micromamba_when_there_is_no_manager() {
  check_out
  expect_runs
  expect_equal "$(<calls)" \
    "micromamba create --yes --quiet --prefix $PWD/a b/.deps/env --override-channels --channel conda-forge one=1 two=2.0"
}

test_refuses_a_download_with_the_wrong_checksum() {
  check_out
  expect_failure "its SHA-256 is $FAROL_MICROMAMBA_SHA256, but should be 0123" \
    env FAROL_MICROMAMBA_SHA256=0123 'a b/run'
  [[ ! -e calls ]] || fail "the download was run"
  expect_equal "$(compgen -G 'a b/.deps/micromamba*')" ''
}

test_reports_a_failed_download() {
  check_out
  expect_failure 'could not fetch micromamba' env FAROL_MICROMAMBA_URL="http://127.0.0.1:$port/absent" 'a b/run'
}

test_prefers_a_manager_on_the_path() {
  check_out conda
  expect_runs
  expect_equal "$(cut -d ' ' -f 1 calls)" conda
}

test_is_silent_with_nothing_to_do() {
  check_out mamba
  expect_runs
  echo '# A comment changes no package.' >>'a b/environment.yml'
  expect_runs 2>messages
  expect_equal "$(<messages)" ''
  expect_installs 1
}

test_builds_a_changed_source_and_passes_on_the_exit_status() {
  check_out micromamba
  expect_runs
  printf '#!/bin/sh\nexit 2\n' >'a b/farol.sh'
  local status=0
  'a b/run' || status=$?
  expect_equal "$status" 2
}

test_escapes_spaces_in_the_compilers_specs() {
  check_out micromamba
  expect_runs
  expect_equal "$(<'a b/.deps/env/lib/gcc/target/1/specs')" "-isystem ${PWD// /\\ }/a\\ b/.deps/env/include"
}

test_recovers_from_an_interrupted_set_up() {
  check_out micromamba
  expect_failure 'creating .deps/env' env FAKE_INTERRUPT=1 'a b/run'
  expect_runs
  expect_installs 2
}

test_sets_up_once_for_two_runs_at_a_time() {
  check_out
  expect_runs &
  expect_runs
  wait $!
  expect_installs 1
}

test_follows_a_moved_checkout() {
  check_out micromamba
  expect_runs
  mv 'a b' moved
  expect_runs moved
  expect_installs 2
}

test_starts_afresh_after_a_change_of_packages() {
  check_out micromamba
  expect_runs
  : >'a b/build/release/stale.o'
  sed -i 's/two=2.0/two=2.1/' 'a b/environment.yml'
  expect_runs
  expect_installs 2
  [[ ! -e 'a b/build/release/stale.o' ]] || fail "the old build was kept"
}

test_only_run_tests_builds_everything_and_it_passes_on_arguments() {
  check_out micromamba
  expect_runs
  [[ ! -e 'a b/build/release/extra' ]] || fail "./run built more than the program"
  'a b/run-tests' -R finds_extra
  expect_failure '1 tests failed out of 2' 'a b/run-tests'
}

test_run_tests_goes_on_to_the_browser_or_says_why_not() {
  unset FAROL_CHROMIUM
  check_out micromamba
  sed -i '/NAME fails/d' 'a b/CMakeLists.txt'
  printf '#!/bin/sh\necho in the browser\nexit 1\n' >'a b/scripts/test-web'
  local output
  output=$('a b/run-tests' 2>&1)
  [[ $output == *"skipped the browser's tests"* ]] || fail "the skip is not mentioned in '$output'"
  cp 'a b/farol.sh' bin/chromium
  expect_failure 'in the browser' 'a b/run-tests'
  'a b/run-tests' -R finds_extra
}

run_tests "$scratch"
