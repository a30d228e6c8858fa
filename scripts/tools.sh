# shellcheck shell=bash
# Finds or installs compilers and other programs. Source it from the repository's root.

tool_cache=${XDG_CACHE_HOME:-$HOME/.cache}/parlour-tools

fail() {
  echo "error: $*" >&2
  exit 2
}

has() { command -v "$1" >/dev/null; }

# conda_prefix NAME PACKAGE...: installs the packages, once, in $tool_cache/NAME.
conda_prefix() {
  local prefix=$tool_cache/$1
  shift
  [ ! -e "$prefix/.complete" ] || return 0
  has micromamba || return 1
  echo "Installing $* from conda-forge in $prefix" >&2
  rm -rf "$prefix"
  micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2 &&
    touch "$prefix/.complete"
}

# debian_packages PACKAGE...: installs them, if this is root on Debian.
debian_packages() {
  [ "$(id -u)" = 0 ] && grep -qs '^ID=debian' /etc/os-release || return 1
  echo "Installing $*" >&2
  apt-get update -qq &&
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "$@" >/dev/null
}

wasm_target=wasm32-unknown-unknown

# cargo_for TARGET COMMAND ARGUMENT...: runs a cargo that has TARGET's standard library. That comes
# from rustup, or else from conda-forge, or else is built from conda-forge's copy of its source.
cargo_for() {
  local target=$1 version=1.96.0 arguments=("$2" --locked --target "$1" "${@:3}")
  local ready=rust-$version-$target source=rust-$version-source
  has cargo || fail "Rust is missing: install it from rustup.rs"
  # Every browser that runs the page has these vectors.
  [ "$target" != $wasm_target ] || local -x RUSTFLAGS="${RUSTFLAGS:-} -C target-feature=+simd128"
  if [ -d "$(rustc --print target-libdir --target "$target")" ] ||
    { [ ! -e "$tool_cache/$ready/.complete" ] && has rustup && rustup target add "$target"; }; then
    cargo "${arguments[@]}"
  elif conda_prefix "$ready" rust=$version "rust-std-$target=$version"; then
    PATH=$tool_cache/$ready/bin:$PATH cargo "${arguments[@]}"
  elif conda_prefix $source rust=$version rust-src=$version; then
    PATH=$tool_cache/$source/bin:$PATH RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std cargo "${arguments[@]}"
  else
    fail "Rust's $target target is missing: run 'rustup target add $target', or install micromamba and run this again"
  fi
}
