# shellcheck shell=bash
# Finds or installs the web page's tools, and builds it. Source it from the repository's root.

wasm_target=wasm32-unknown-unknown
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

need_node() {
  local recent='const [major, minor] = process.versions.node.split(".").map(Number);
    process.exit(major > 22 || (major === 22 && minor >= 13) || (major === 20 && minor >= 19) ? 0 : 1)'
  if ! { has npm && has node && node -e "$recent"; }; then
    conda_prefix node-22 nodejs=22 || fail "the web page needs Node.js 20.19 or 22.13 and later, with npm: install it from nodejs.org"
    PATH=$tool_cache/node-22/bin:$PATH
  fi
  if [ ! web/node_modules/.package-lock.json -nt web/package-lock.json ]; then
    (cd web && npm ci --no-audit --no-fund)
  fi
}

# Sets wasm_path to a PATH whose cargo builds WebAssembly.
need_wasm_rust() {
  has cargo || fail "the web page needs Rust: install it from rustup.rs"
  wasm_path=$PATH
  [ ! -d "$(rustc --print target-libdir --target $wasm_target)" ] || return 0
  local version=1.96.0
  if [ ! -e "$tool_cache/rust-$version/.complete" ] && has rustup; then
    rustup target add $wasm_target && return 0
    echo "rustup couldn't add $wasm_target, so conda-forge's Rust is tried instead." >&2
  fi
  conda_prefix rust-$version rust=$version rust-std-$wasm_target=$version ||
    fail "Rust's $wasm_target target is missing: run 'rustup target add $wasm_target', or install micromamba and run this again"
  wasm_path=$tool_cache/rust-$version/bin:$PATH
}

# Exports CHROMIUM, the browser's full path.
need_chromium() {
  local name
  if [ -n "${CHROMIUM:-}" ]; then
    name=$(command -v "$CHROMIUM") || fail "CHROMIUM is '$CHROMIUM', which is not a program"
    export CHROMIUM=$name
    return
  fi
  for name in chromium chromium-browser google-chrome google-chrome-stable \
    /Applications/Chromium.app/Contents/MacOS/Chromium \
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
    if CHROMIUM=$(command -v "$name"); then
      export CHROMIUM
      return
    fi
  done
  [ "$(id -u)" = 0 ] && grep -qs '^ID=debian' /etc/os-release ||
    fail "Chromium is missing: install it (on Debian, 'sudo apt-get install chromium'), or set CHROMIUM to the path of Chromium or Chrome"
  echo "Installing Chromium" >&2
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends chromium >/dev/null
  CHROMIUM=$(command -v chromium)
  export CHROMIUM
}

build_page() {
  need_node
  need_wasm_rust
  PATH=$wasm_path cargo build --locked --profile web --target $wasm_target -p parlour-wasm
  cargo run --locked --profile tool -p parlour-bindgen -- \
    "${CARGO_TARGET_DIR:-target}/$wasm_target/web/parlour_wasm.wasm" web/generated
  (cd web && npm run --silent build)
}
