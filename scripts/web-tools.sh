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

# need_browser VARIABLE PACKAGE NAME...: exports the full path of the browser that the variable
# names, or else of the first of the names that is installed, or else of Debian's package.
need_browser() {
  local variable=$1 package=$2 name path
  if [ -n "${!variable:-}" ]; then
    path=$(command -v "${!variable}") || fail "$variable is '${!variable}', which is not a program"
  else
    for name in "${@:2}"; do
      if path=$(command -v "$name"); then break; fi
    done
    [ -n "$path" ] || { debian_packages "$package" && path=$(command -v "$package"); } ||
      fail "a browser is missing: install it (on Debian, 'sudo apt-get install $package'), or set $variable to its path"
  fi
  export "$variable=$path"
}

need_chromium() {
  need_browser CHROMIUM chromium chromium-browser google-chrome google-chrome-stable \
    /Applications/Chromium.app/Contents/MacOS/Chromium \
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
}

need_firefox() {
  need_browser FIREFOX firefox-esr firefox /Applications/Firefox.app/Contents/MacOS/firefox
}

build_page() {
  need_node
  cargo_for $wasm_target build --profile web -p parlour-wasm
  cargo run --locked --profile tool -p parlour-bindgen -- \
    "${CARGO_TARGET_DIR:-target}/$wasm_target/web/"{tiles,numbers,pictures}.wasm web/generated
  (cd web && npm run --silent build)
}
