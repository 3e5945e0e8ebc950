# shellcheck shell=bash
# Creates conda-forge environments under .deps, with whichever package manager there is.

# shellcheck source=scripts/lib/common.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/common.sh"

readonly deps=$root/.deps

# The checksum is the one published beside the binary, in micromamba-linux-64.sha256. It is kept here so that a mirror
# need not be trusted.
readonly micromamba_release=https://github.com/mamba-org/micromamba-releases/releases/download/2.3.3-0
readonly micromamba_url=${FAROL_MICROMAMBA_URL:-$micromamba_release/micromamba-linux-64}
readonly micromamba_sha256=${FAROL_MICROMAMBA_SHA256:-9496f94a8b78c536573c93d946ec9bba74bd9ff79ee55aaa4b546e30db8f511b}

# download URL FILE
download() {
  if have curl; then
    curl --fail --location --silent --show-error --retry 2 --connect-timeout 20 --output "$2" -- "$1"
  elif have wget; then
    wget --no-verbose --no-hsts --tries 3 --timeout 20 --output-document "$2" -- "$1"
  else
    die "install curl or wget, or put micromamba, mamba or conda on the PATH"
  fi
}

sha256_of() { sha256sum <"$1" | cut -d ' ' -f 1; }

# fetch_micromamba FILE
fetch_micromamba() {
  local partial=$1.partial found
  if [[ -x $1 && $(sha256_of "$1") == "$micromamba_sha256" ]]; then return; fi
  say "fetching $micromamba_url"
  if ! download "$micromamba_url" "$partial"; then
    rm -f -- "$partial"
    die "could not fetch micromamba; set FAROL_MICROMAMBA_URL to a mirror, or put micromamba, mamba or conda on the PATH"
  fi
  found=$(sha256_of "$partial")
  if [[ $found != "$micromamba_sha256" ]]; then
    rm -f -- "$partial"
    die "$micromamba_url: its SHA-256 is $found, but should be $micromamba_sha256"
  fi
  chmod +x -- "$partial"
  mv -- "$partial" "$1"
}

package_manager() {
  local manager
  for manager in micromamba mamba conda; do
    if have "$manager"; then
      CONDA_REGISTER_ENVS=false "$manager" "$@"
      return
    fi
  done
  fetch_micromamba "$deps/micromamba"
  # A home of its own, so that deleting .deps leaves no trace. The user's proxies and mirrors still apply.
  mkdir -p -- "$deps/mamba"
  if [[ -f ~/.condarc ]]; then ln -sf -- ~/.condarc "$deps/mamba/"; fi
  HOME=$deps/mamba MAMBA_ROOT_PREFIX=$deps/mamba "$deps/micromamba" "$@"
}

# The dependencies of an environment file, one a line.
packages_in() { sed -n '/^dependencies:/,/^[a-z]/s/^ *- *\([^ #]*\).*/\1/p' -- "$1" | tr -d '\r'; }

# GCC's specs and clang's configuration hold the prefix unquoted, so that a space in it splits their arguments.
escape_prefix_in_specs() {
  local prefix=$1 specs text
  [[ $prefix == *' '* ]] || return 0
  for specs in "$prefix"/lib/gcc/*/*/{specs,conda.specs} "$prefix"/bin/*.cfg; do
    [[ -f $specs ]] || continue
    IFS= read -r -d '' text <"$specs" || true
    rm -- "$specs" # It may be a link into the package cache.
    printf '%s' "${text//"$prefix"/"${prefix// /\\ }"}" >"$specs"
  done
}

refresh_environment() {
  local name=$1 prefix packages contents
  prefix=$(readlink -f -- "$deps")/$name
  mapfile -t packages < <(packages_in "$root/$2")
  ((${#packages[@]} > 0)) || die "$2 lists no dependencies"
  # Packages have their prefix built in, so an environment that was moved is as stale as one with other packages.
  contents=$(printf '%s\n' "$prefix" "${packages[@]}")
  if file_says "$prefix/.contents" "$contents"; then return; fi

  [[ $(uname -sm) == 'Linux x86_64' ]] ||
    die "the packages of $2 are for Linux x86_64, not $(uname -sm); install your system's own and use CMake directly"
  say "creating .deps/$name from $2"
  rm -f -- "$prefix/.contents"
  rm -rf -- "$prefix"
  package_manager create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "${packages[@]}"
  escape_prefix_in_specs "$prefix"
  # Written last, so that an interrupted set-up starts again.
  printf '%s\n' "$contents" >"$prefix/.contents"
}

# ensure_environment NAME FILE makes .deps/NAME hold what the environment file lists.
ensure_environment() { with_lock "$deps" refresh_environment "$@"; }
