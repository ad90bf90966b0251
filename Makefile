# `make serve` and `make test` install what they lack into the user's cache; docs/building.md has the details.
# PROFILE=dev builds without optimisation, in seconds instead of minutes.
PROFILE ?= wasm
PORT ?= 8080
SEED ?= 1

export TOOLCHAIN ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/crd-playground/toolchain
export PATH := $(CURDIR)/node_modules/.bin:$(TOOLCHAIN)/bin:$(TOOLCHAIN)/conda/bin:$(PATH)
SHELL := /bin/bash

WASM := wasm32-unknown-unknown
BUILT := target/$(WASM)/$(patsubst dev,debug,$(PROFILE))
NATIVE := --workspace $(addprefix --exclude crd-playground-,js worker fuzz)
CORPUS := ../shared/conformance/corpus

PYTHON := bench fuzz/seed.py tests/conformance/harness tests/conformance/conform tests/differential

# Optimised wasm is built against a standard library that is compiled for size and has no panic messages.
ifneq ($(PROFILE),dev)
SMALL := RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std,panic_abort CARGO_UNSTABLE_BUILD_STD_FEATURES=optimize_for_size \
	CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS="-Zunstable-options -Cpanic=immediate-abort -Zinline-mir=no -Cllvm-args=-inline-max-stacksize=32 -Ctarget-feature=+simd128"
endif

.PHONY: serve dist pkg cli test lint test-native test-wasm test-js conformance differential bench fuzz \
	assets tools test-tools FORCE
.DELETE_ON_ERROR:
.NOTPARALLEL:

serve: dist
	node scripts/serve.js dist $(PORT)

# Trunk calls `make assets` first.
dist: tools
	$(SMALL) trunk build $(if $(SMALL),--release --cargo-profile $(PROFILE))
	$(if $(SMALL),node scripts/shrink.js dist/crd-playground-web_bg.wasm)
	node scripts/offline.js
	$(if $(SMALL),node scripts/size.js dist)

pkg: $(BUILT)/js/engine_bg.wasm
	rm -rf pkg js/package/generated
	cp -R $(<D) js/package/generated
	node scripts/bundle.js pkg
	tsc -p js/package
	ln -sfn ../pkg node_modules/crd-playground
	$(if $(SMALL),node scripts/size.js pkg)

cli: tools
	cargo build --locked --release -p crd-playground

assets: $(BUILT)/worker/engine_bg.wasm
	rm -rf worker/generated
	cp -R $(<D) worker/generated
	node scripts/bundle.js site

.PRECIOUS: $(BUILT)/crd_playground_%.wasm
$(BUILT)/crd_playground_%.wasm: FORCE | tools
	$(SMALL) cargo build --locked -p crd-playground-$* --target $(WASM) --profile $(PROFILE)

$(BUILT)/%/engine_bg.wasm: $(BUILT)/crd_playground_%.wasm
	wasm-bindgen --target web --omit-default-module-path --out-name engine --out-dir $(@D) $<
	$(if $(SMALL),node scripts/shrink.js $@)

test: lint test-native test-wasm test-js

lint: pkg assets test-tools
	cargo fmt --all --check
	cargo clippy --locked --workspace --all-targets -- -D warnings
	biome ci --error-on-warnings
	tsc
	ruff check --config tests/conformance/pyproject.toml $(PYTHON)
	mypy --config-file tests/conformance/pyproject.toml $(PYTHON)

test-native: tools
	@scripts/install.sh clients
	cargo test --locked $(NATIVE)

test-wasm: test-tools
	CHROMEDRIVER="$${CHROMEDRIVER:-$$(command -v chromedriver)}" \
		cargo test --locked -p crd-playground-js --target $(WASM) --test '*'

test-js: pkg dist test-tools
	cargo test --locked $(NATIVE) --no-run
	node --test --test-concurrency=1 --test-reporter=spec js/tests/*.test.js tests/browser/*.test.js

conformance: pkg
	tests/conformance/conform check --wasm pkg --jobs 2 --min 99 tests/transcripts $(wildcard $(CORPUS))

# The first run with a seed asks real Kubernetes, and takes a while.
differential: tools
	cargo build --locked --example bridge
	PYTHONPATH=tests:tests/conformance python3 -m differential --native target/debug/examples/bridge --seed $(SEED)

bench: pkg dist cli test-tools
	PYTHONPATH=tests/conformance python3 -B bench/compare.py
	for script in growth week load page; do node bench/$$script.js; done

# FUZZ is the seconds for each target, and then any targets to keep to.
fuzz: tools
	fuzz/run.sh $(or $(FUZZ),600)

tools:
	@scripts/install.sh build

test-tools: tools
	@scripts/install.sh test
