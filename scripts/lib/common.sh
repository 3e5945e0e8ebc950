# shellcheck shell=bash
# What every script starts from: strict mode, the checkout's place, messages and locks.

set -euo pipefail

root=$(CDPATH='' cd -P -- "$(dirname -- "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck disable=SC2034 # It is for the scripts that source this one.
readonly root

say() { printf 'farol: %s\n' "$*" >&2; }

die() {
  say "$@"
  exit 1
}

have() { command -v -- "$1" >/dev/null; }

# with_lock FOLDER COMMAND... runs a set-up step, one process at a time for each folder. The kernel drops the lock with
# the last process that holds it, so none goes stale. Standard input and output are left for the program itself.
with_lock() {
  local folder=$1
  shift
  have flock || die "flock is missing; it is part of util-linux"
  mkdir -p -- "$folder"
  (
    if ! flock --wait 1 9; then
      say "waiting for another run that is busy in $folder"
      flock 9
    fi
    "$@"
  ) 9>>"$folder/.lock" </dev/null >&2
}

# file_says FILE TEXT
file_says() { [[ -f $1 && $(<"$1") == "$2" ]]; }

find_chromium() { command -v -- "${FAROL_CHROMIUM:-chromium}"; }
