# `make serve` and `make test` install what they lack into the user's cache; docs/building.md has the details.
# PROFILE=dev builds without optimisation, in seconds instead of minutes.
PROFILE ?= wasm
PORT ?= 8080
SEED ?= 1

export TOOLCHAIN ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/crd-playground/toolchain
export PATH := $(CURDIR)/node_modules/.bin:$(TOOLCHAIN)/bin:$(PATH)
SHELL := /bin/bash

WASM := wasm32-unknown-unknown
BUILT := target/$(WASM)/$(patsubst dev,debug,$(PROFILE))
CORPUS := ../shared/conformance/corpus

.PHONY: serve dist pkg cli test lint test-native test-wasm test-js conformance differential assets tools test-tools FORCE
.DELETE_ON_ERROR:
.NOTPARALLEL:

serve: dist
	node scripts/serve.js dist $(PORT)

# Trunk calls `make assets` first.
dist: tools
	trunk build $(if $(filter dev,$(PROFILE)),,--release --cargo-profile $(PROFILE))
	$(if $(filter dev,$(PROFILE)),,node scripts/size.js dist)

pkg: $(BUILT)/engine/engine_bg.wasm
	rm -rf pkg js/package/generated
	cp -R $(BUILT)/engine js/package/generated
	node scripts/bundle.js pkg
	tsc -p js/package
	ln -sfn ../pkg node_modules/crd-playground
	$(if $(filter dev,$(PROFILE)),,node scripts/size.js pkg)

cli: tools
	cargo build --locked --release -p crd-playground

assets: pkg
	node scripts/bundle.js site

$(BUILT)/crd_playground_js.wasm: FORCE | tools
	cargo build --locked -p crd-playground-js --target $(WASM) --profile $(PROFILE)

$(BUILT)/engine/engine_bg.wasm: $(BUILT)/crd_playground_js.wasm
	wasm-bindgen --target web --omit-default-module-path --out-name engine --out-dir $(@D) $<
	$(if $(filter dev,$(PROFILE)),,wasm-opt -Oz --strip-debug --strip-producers $@ -o $@)

test: lint test-native test-wasm test-js

lint: pkg test-tools
	cargo fmt --all --check
	cargo clippy --locked --workspace --all-targets -- -D warnings
	biome ci --error-on-warnings
	tsc
	ruff check --config tests/conformance/pyproject.toml tests/conformance tests/conformance/conform tests/differential
	mypy --config-file tests/conformance/pyproject.toml tests/conformance/harness tests/conformance/conform \
		tests/differential

test-native: tools
	@scripts/install.sh clients
	cargo test --locked --workspace --exclude crd-playground-js

test-wasm: test-tools
	CHROMEDRIVER="$${CHROMEDRIVER:-$$(command -v chromedriver)}" \
		cargo test --locked -p crd-playground-js --target $(WASM) --test '*'

test-js: dist test-tools
	node --test --test-concurrency=1 --test-reporter=spec js/tests/*.test.js tests/browser/*.test.js

conformance: pkg
	tests/conformance/conform check --wasm pkg --jobs 2 --min 99 tests/transcripts $(wildcard $(CORPUS))

# The first run with a seed asks real Kubernetes, and takes a while.
differential: tools
	cargo build --locked --example bridge
	PYTHONPATH=tests:tests/conformance python3 -m differential --native target/debug/examples/bridge --seed $(SEED)

tools:
	@scripts/install.sh build

test-tools: tools
	@scripts/install.sh test
