#!/bin/bash
# Installs what is missing into $TOOLCHAIN: `install.sh build` for building, `install.sh test` for testing,
# `install.sh clients` for the tests with kubectl and Helm.
# The Makefile calls it, with $TOOLCHAIN/bin and $TOOLCHAIN/conda/bin first on the PATH.
set -euo pipefail
cd "$(dirname "$0")/.."

RUST=1.96.0
TRUNK=0.21.14
BINARYEN=121
RUFF=0.14.0
MYPY=1.18.2
MKDOCS_MATERIAL=9.6.21
KUBECTL=1.34.3
HELM=4.2.0
WASM_BINDGEN=$(sed -n 's/^wasm-bindgen = "=\(.*\)"/\1/p' Cargo.toml)

has() { command -v "$1" >/dev/null; }

fail() {
  echo "$1" >&2
  exit 1
}

# An environment can only be created where no folder is, so it has one of its own.
conda_install() {
  local verb=create
  [ -d "$TOOLCHAIN/conda/conda-meta" ] && verb=install
  micromamba "$verb" -y -q -p "$TOOLCHAIN/conda" -c conda-forge "$@"
  hash -r
}

# These tools run for a second or two, so optimising them would cost more than it saves.
cargo_install() {
  cargo install "$@" --root "$TOOLCHAIN" --debug \
    --config profile.dev.debug=false --config profile.dev.debug-assertions=false
}

has_wasm_target() {
  has rustc && [ -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ]
}

# Sizes, lints and unstable flags all depend on the release, so ours goes beside any that the user has.
rustup_install() {
  export RUSTUP_HOME=$TOOLCHAIN/rustup
  rustup toolchain install "$RUST" --no-self-update --profile minimal --target wasm32-unknown-unknown \
    --component rust-src,clippy,rustfmt || return
  ln -sf "$(dirname "$(rustup which --toolchain "$RUST" rustc)")"/* "$TOOLCHAIN/bin"
}

install_rust() {
  has_wasm_target && [[ $(rustc --version) = "rustc $RUST "* ]] && return
  if has rustup && (rustup_install); then
    hash -r
  elif has micromamba; then
    conda_install "rust=$RUST" "rust-std-wasm32-unknown-unknown=$RUST" "rust-src=$RUST"
  else
    has_wasm_target || { has rustup && rustup target add wasm32-unknown-unknown && rustup component add rust-src; } ||
      fail "Rust with the wasm32-unknown-unknown target is missing. Install rustup or micromamba."
  fi
}

install_build_tools() {
  has npm || fail "Node.js 20.16 or later is missing."
  install_rust
  if has micromamba && ! { has trunk && has wasm-opt; }; then
    conda_install "trunk=$TRUNK" "binaryen=$BINARYEN"
  fi
  has trunk || cargo_install trunk --version "$TRUNK" --locked
  has wasm-opt || npm install --global --prefix "$TOOLCHAIN" "binaryen@$BINARYEN"
  [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $WASM_BINDGEN" ] ||
    cargo_install wasm-bindgen-cli --version "$WASM_BINDGEN" --force
  [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --ignore-scripts
}

install_python_tools() {
  [ -x "$TOOLCHAIN/bin/ruff" ] && [ -x "$TOOLCHAIN/bin/mypy" ] && [ -x "$TOOLCHAIN/bin/mkdocs" ] && return
  if python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' && python3 -m venv "$TOOLCHAIN/python"; then
    "$TOOLCHAIN/python/bin/pip" install --quiet --disable-pip-version-check "ruff==$RUFF" "mypy==$MYPY" \
      "mkdocs-material==$MKDOCS_MATERIAL"
    ln -sf ../python/bin/ruff ../python/bin/mypy ../python/bin/mkdocs "$TOOLCHAIN/bin"
  else
    has micromamba || fail "Python 3.11 or later, with its venv module, is missing."
    conda_install "ruff=$RUFF" "mypy=$MYPY" "mkdocs-material=$MKDOCS_MATERIAL"
    ln -sf ../conda/bin/ruff ../conda/bin/mypy ../conda/bin/mkdocs "$TOOLCHAIN/bin"
  fi
}

install_browser() {
  node scripts/chromium.js >/dev/null 2>&1 && { has chromedriver || [ -n "${CHROMEDRIVER:-}" ]; } && return
  if has apt-get && [ "$(id -u)" = 0 ]; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
      chromium chromium-driver fonts-dejavu-core >/dev/null
  elif has brew; then
    brew install --cask google-chrome chromedriver
  else
    fail "The tests need Chromium and ChromeDriver: on Debian, sudo apt-get install chromium chromium-driver.
If they are installed outside the PATH, set CHROMIUM and CHROMEDRIVER."
  fi
}

# Elsewhere the one test that needs it is skipped.
install_firefox() {
  if ! has "${FIREFOX:-firefox}" && has apt-get && [ "$(id -u)" = 0 ]; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends firefox-esr >/dev/null
  fi
}

install_clients() {
  has kubectl && has helm && return
  if has micromamba; then
    micromamba create -y -q -p "$TOOLCHAIN/clients" -c conda-forge "kubernetes-client=$KUBECTL" "kubernetes-helm=$HELM"
    ln -sf ../clients/bin/kubectl ../clients/bin/helm "$TOOLCHAIN/bin"
  elif has brew; then
    brew install kubernetes-cli helm
  else
    fail "The tests of the server need kubectl and helm on the PATH, or micromamba to install them."
  fi
}

mkdir -p "$TOOLCHAIN/bin"
case "${1:-}" in
  build) install_build_tools ;;
  test)
    install_python_tools
    install_browser
    install_firefox
    ;;
  clients) install_clients ;;
  *) fail "usage: install.sh build|test|clients" ;;
esac
