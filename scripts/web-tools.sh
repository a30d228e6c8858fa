# shellcheck shell=bash
# Finds or installs the web page's tools, and builds it. Source it from the repository's root.

. scripts/tools.sh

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
  debian_packages chromium ||
    fail "Chromium is missing: install it (on Debian, 'sudo apt-get install chromium'), or set CHROMIUM to the path of Chromium or Chrome"
  CHROMIUM=$(command -v chromium)
  export CHROMIUM
}

build_page() {
  need_node
  cargo_for $wasm_target build --profile web -p parlour-wasm
  cargo run --locked --profile tool -p parlour-bindgen -- \
    "${CARGO_TARGET_DIR:-target}/$wasm_target/web/parlour_wasm.wasm" web/generated
  (cd web && npm run --silent build)
}
