#!/bin/bash
# Installs into $TOOLCHAIN what is missing, or there in a version that won't do:
# `install.sh build` for building, `install.sh test` for testing, `install.sh clients` for the tests with kubectl, Helm and controller-gen.
# The Makefile calls it, with $TOOLCHAIN/bin and $TOOLCHAIN/conda/bin first on the PATH.
set -euo pipefail
cd "$(dirname "$0")/.."

NODE=20.16
RUST=1.96.0
TRUNK=0.21.14
WASM_PACK=0.14.0
BINARYEN=121
WASM_BINDGEN=$(sed -n 's/^wasm-bindgen = "=\(.*\)"/\1/p' Cargo.toml)
GO=1.26
CONTROLLER_GEN=0.19.0
RUFF=0.14.0
MYPY=1.18.2
MKDOCS_MATERIAL=9.6.21
KUBECTL=1.34.3
HELM=4.2.0

has() { command -v "$1" >/dev/null; }

fail() {
  echo "$1" >&2
  exit 1
}

# The first number that a command prints, such as 1.96.0. Empty if the command is missing.
version() {
  { "$@" 2>/dev/null || true; } | { grep -oE '[0-9]+(\.[0-9]+)*' || true; } | sed -n 1p
}

# `is 1.2 tool --version`
is() { [ "$(version "${@:2}")" = "$1" ]; }

# `at_least 1.2 tool --version`
at_least() {
  local found
  found=$(version "${@:2}")
  [ -n "$found" ] && printf '%s\n' "$1" "$found" | sort -V -C
}

# An environment can only be created where no folder is, so it has one of its own.
conda_install() {
  has micromamba || return
  local verb=create
  [ -d "$TOOLCHAIN/conda/conda-meta" ] && verb=install
  micromamba "$verb" -y -q -p "$TOOLCHAIN/conda" -c conda-forge "$@" && hash -r
}

# These tools run for a second or two, so optimising them would cost more than it saves.
cargo_install() {
  cargo install "$@" --root "$TOOLCHAIN" --force --debug \
    --config profile.dev.debug=false --config profile.dev.debug-assertions=false && hash -r
}

apt_install() {
  has apt-get && [ "$(id -u)" = 0 ] && apt-get update -qq &&
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

has_wasm_target() {
  has rustc && [ -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ]
}

# Clippy's lints and the size of the wasm depend on the release, so ours goes beside any that the user has.
rustup_install() (
  has rustup || return
  export RUSTUP_HOME=$TOOLCHAIN/rustup
  rustup toolchain install "$RUST" --no-self-update --profile minimal --target wasm32-unknown-unknown \
    --component clippy,rustfmt || return
  ln -sf "$(dirname "$(rustup which --toolchain "$RUST" rustc)")"/* "$TOOLCHAIN/bin"
)

install_rust() {
  has_wasm_target && is "$RUST" rustc --version && return
  rustup_install || conda_install "rust=$RUST" "rust-std-wasm32-unknown-unknown=$RUST" || true
  hash -r
  local oldest
  oldest=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
  has_wasm_target && at_least "$oldest" rustc --version ||
    fail "Rust $oldest or later, with the wasm32-unknown-unknown target, is missing. Install rustup or micromamba."
}

# Binaryen's npm package lacks wasm-split.
download_binaryen() {
  local system=linux
  [ "$(uname -s)" = Darwin ] && system=macos
  local release=https://github.com/WebAssembly/binaryen/releases/download/version_$BINARYEN
  curl -fsSL "$release/binaryen-version_$BINARYEN-$(uname -m)-$system.tar.gz" |
    tar -xz -C "$TOOLCHAIN" --strip-components 1 && hash -r
}

install_build_tools() {
  at_least "$NODE" node --version && has npm || fail "Node.js $NODE or later, with npm, is missing."
  install_rust
  at_least "$TRUNK" trunk --version || conda_install "trunk=$TRUNK" ||
    cargo_install trunk --version "$TRUNK" --locked
  at_least "$WASM_PACK" wasm-pack --version || conda_install "wasm-pack=$WASM_PACK" ||
    cargo_install wasm-pack --version "$WASM_PACK" --locked
  # An older wasm-opt can't read what Rust writes, and says so only after the long compile. The page's worker relies on
  # the names that this wasm-split gives its imports.
  { is "$BINARYEN" wasm-opt --version && is "$BINARYEN" wasm-split --version; } ||
    conda_install "binaryen=$BINARYEN" || download_binaryen ||
    fail "Binaryen $BINARYEN, with wasm-opt and wasm-split, is missing. Install it, or micromamba."
  is "$WASM_BINDGEN" wasm-bindgen --version || cargo_install wasm-bindgen-cli --version "$WASM_BINDGEN"
  [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --ignore-scripts
}

install_go() {
  at_least "$GO" go version || conda_install "go-nocgo>=$GO" || { has brew && brew install go; } ||
    fail "The tests need Go $GO or later on the PATH, or micromamba to install it."
}

# The tests give it the markers that we write.
install_controller_gen() {
  install_go
  is "$CONTROLLER_GEN" controller-gen --version ||
    GOBIN=$TOOLCHAIN/bin go install "sigs.k8s.io/controller-tools/cmd/controller-gen@v$CONTROLLER_GEN"
}

install_python_tools() {
  is "$RUFF" ruff --version && is "$MYPY" mypy --version && [ -x "$TOOLCHAIN/bin/mkdocs" ] && return
  if at_least 3.11 python3 --version && python3 -m venv "$TOOLCHAIN/python"; then
    "$TOOLCHAIN/python/bin/pip" install --quiet --disable-pip-version-check "ruff==$RUFF" "mypy==$MYPY" \
      "mkdocs-material==$MKDOCS_MATERIAL"
    ln -sf ../python/bin/ruff ../python/bin/mypy ../python/bin/mkdocs "$TOOLCHAIN/bin"
  else
    conda_install "ruff=$RUFF" "mypy=$MYPY" "mkdocs-material=$MKDOCS_MATERIAL" ||
      fail "Python 3.11 or later, with its venv module, is missing."
    ln -sf ../conda/bin/ruff ../conda/bin/mypy ../conda/bin/mkdocs "$TOOLCHAIN/bin"
  fi
}

browser_version() {
  local browser
  browser=$(node scripts/chromium.js 2>/dev/null) && version "$browser" --version
}

# ChromeDriver drives only the browser of its own major version.
has_driver() {
  local browser driver
  browser=$(browser_version) && driver=$(version "${CHROMEDRIVER:-chromedriver}" --version) &&
    [ "${browser%%.*}" = "${driver%%.*}" ]
}

# Takes the driver that Chrome for Testing publishes for the installed browser.
download_driver() {
  local browser path
  browser=$(browser_version) &&
    path=$(npx --yes @puppeteer/browsers@2 install "chromedriver@${browser%%.*}" \
      --path "$TOOLCHAIN/browsers" --format '{{path}}') &&
    ln -sf "$path" "$TOOLCHAIN/bin/chromedriver" && hash -r
}

install_browser() {
  has_driver && return
  apt_install chromium chromium-driver fonts-dejavu-core fonts-noto-cjk && has_driver && return
  if ! browser_version >/dev/null && has brew; then
    brew install --cask google-chrome
  fi
  download_driver && has_driver ||
    fail "The tests need Chromium, and ChromeDriver of the same version: on Debian, sudo apt-get install chromium chromium-driver.
If they are installed outside the PATH, set CHROMIUM and CHROMEDRIVER."
}

# Without it, the one test that needs it says that it is skipped.
install_firefox() {
  has "${FIREFOX:-firefox}" || apt_install firefox-esr || true
}

# The tests compare what the clients print, so their versions count.
install_clients() {
  [[ $(version kubectl version --client) = "${KUBECTL%.*}".* ]] && at_least "${HELM%%.*}" helm version --short && return
  if has micromamba; then
    micromamba create -y -q -p "$TOOLCHAIN/clients" -c conda-forge "kubernetes-client=$KUBECTL" "kubernetes-helm=$HELM"
    ln -sf ../clients/bin/kubectl ../clients/bin/helm "$TOOLCHAIN/bin"
  elif has brew; then
    brew install kubernetes-cli helm
  else
    fail "The tests of the server need kubectl ${KUBECTL%.*} and Helm ${HELM%%.*} on the PATH, or micromamba to install them."
  fi
}

mkdir -p "$TOOLCHAIN/bin"
case "${1:-}" in
  build) install_build_tools ;;
  test)
    install_go
    install_python_tools
    install_browser
    install_firefox
    ;;
  clients)
    install_clients
    install_controller_gen
    ;;
  *) fail "usage: install.sh build|test|clients" ;;
esac
