# shellcheck shell=bash
# Runs every function named test_* in a shell and an empty folder of its own.

set -euo pipefail

fail() {
  printf '%s\n' "$*" >&2
  exit 1
}

expect_equal() { [[ $1 == "$2" ]] || fail "expected '$2', found '$1'"; }

# expect_failure MESSAGE COMMAND...
expect_failure() {
  local output
  if output=$("${@:2}" 2>&1); then fail "expected '${*:2}' to fail"; fi
  [[ $output == *"$1"* ]] || fail "expected '$1' in '$output'"
}

# run_tests SCRATCH_FOLDER
run_tests() {
  local name status failures=0
  # Inside a condition a test would lose `set -e`, so its status is read afterwards.
  set +e
  for name in $(compgen -A function test_); do
    (
      set -e
      mkdir "$1/$name"
      cd "$1/$name"
      "$name"
    ) >"$1/$name.log" 2>&1
    status=$?
    if ((status != 0)); then
      echo "FAILED $name"
      cat "$1/$name.log"
      failures=$((failures + 1))
    fi
  done
  ((failures == 0))
}
