# `make serve` and `make test` install what they lack into the user's cache; docs/building.md has the details.
# PROFILE=dev builds without optimisation, in seconds instead of minutes. Trunk calls `make assets` with its own profile.
PROFILE ?= $(if $(filter debug,$(TRUNK_PROFILE)),dev,release)
PORT ?= 8080
SEED ?= 1

export TOOLCHAIN ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/crd-playground/toolchain
export PATH := $(CURDIR)/node_modules/.bin:$(TOOLCHAIN)/bin:$(TOOLCHAIN)/conda/bin:$(PATH)
SHELL := /bin/bash

RELEASE := $(if $(filter dev,$(PROFILE)),,--release)
ENGINE := js/pkg/.$(PROFILE)
ENGINE_SOURCE := target/wasm32-unknown-unknown/$(if $(RELEASE),release,debug)/engine.wasm
SITE_ENGINE := target/engine.$(PROFILE)
EXTRAS := js/extras/pkg/.$(PROFILE)
EXTRAS_SOURCE := $(dir $(ENGINE_SOURCE))programs.wasm
PYTHON := tests/acceptance tests/bench tests/fuzz/seed.py tests/conformance/harness tests/conformance/conform tests/differential
# Compiling controller-runtime is most of the time that tests/operator takes, and is quicker without inlining and DWARF.
OPERATOR_FLAGS := -gcflags='all=-dwarf=false -l'

.PHONY: serve dist pkg cli test lint test-native test-operator test-wasm test-js conformance differential bench fuzz \
	assets tools test-tools FORCE
.DELETE_ON_ERROR:
.NOTPARALLEL:

serve: dist
	node scripts/serve.js dist $(PORT)

dist: tools
	trunk build $(RELEASE)
	$(if $(RELEASE),node scripts/size.js)

pkg: $(ENGINE) $(EXTRAS)
	rm -rf pkg
	node scripts/bundle.js pkg
	tsc -p js/package
	ln -sfn ../pkg node_modules/crd-playground

cli: tools
	cargo build --locked --release -p crd-playground

assets: $(SITE_ENGINE) $(EXTRAS)
	node scripts/bundle.js site

# wasm-pack runs wasm-opt each time, which is slow, so Cargo is asked first whether anything changed.
$(ENGINE_SOURCE): FORCE | tools
	cd js && cargo build --locked --lib $(RELEASE) --target wasm32-unknown-unknown

$(ENGINE): $(ENGINE_SOURCE)
	rm -rf js/pkg
	wasm-pack --quiet build js $(or $(RELEASE),--dev) --target web --no-pack --mode no-install
	touch $@

# A release of the site has the engine in two parts, so that the first answer waits for only one.
$(SITE_ENGINE): $(ENGINE) messages/examples/first_visit.rs scripts/split-engine.js
	rm -rf target/engine target/engine.*
ifdef RELEASE
	set -o pipefail; cargo run --quiet --locked -p crd-playground-messages --example first_visit | \
		node scripts/split-engine.js target/engine
else
	mkdir target/engine && cp js/pkg/engine_bg.wasm target/engine/engine.wasm
endif
	touch $@

$(EXTRAS_SOURCE): FORCE | tools
	cd js/extras && cargo build --locked --lib $(RELEASE) --target wasm32-unknown-unknown

$(EXTRAS): $(EXTRAS_SOURCE)
	rm -rf js/extras/pkg
	wasm-pack --quiet build js/extras $(or $(RELEASE),--dev) --target web --no-pack --mode no-install
	touch $@

test: lint test-native test-operator test-wasm test-js

lint: pkg assets test-tools
	cargo fmt --all --check
	cargo clippy --locked --workspace --all-targets -- -D warnings
	cd scripts/generate-types && [ -z "$$(gofmt -l . | tee /dev/stderr)" ] && go vet .
	cd tests/operator && [ -z "$$(gofmt -l . | tee /dev/stderr)" ] && CGO_ENABLED=0 go vet $(OPERATOR_FLAGS) ./...
	[ -z "$$(gofmt -l tests/releases | tee /dev/stderr)" ]
	biome ci --error-on-warnings
	tsc
	ruff check --config tests/conformance/pyproject.toml $(PYTHON)
	mypy --config-file tests/conformance/pyproject.toml $(PYTHON)

test-native: tools
	@scripts/install.sh clients
	cargo test --locked
	cd scripts/generate-types && go test -count=1 .

# The tests' build has the program too, and spares compiling it with other features.
test-operator: tools
	@scripts/install.sh clients
	cargo test --locked --no-run
	assets=$$(target/debug/crd-playground envtest target/envtest) && cd tests/operator && \
		KUBEBUILDER_ASSETS=$$assets CGO_ENABLED=0 go test $(OPERATOR_FLAGS) -vet=off -count=1 ./...

test-wasm: test-tools
	for crate in js web; do \
		WASM_BINDGEN_TEST_TIMEOUT=900 wasm-pack test --headless --chrome --chromedriver "$${CHROMEDRIVER:-$$(command -v chromedriver)}" \
			--mode no-install $$crate --locked || exit; \
	done

test-js: pkg dist test-tools
	cargo test --locked --no-run
	node --test --test-concurrency=2 --test-reporter=spec js/tests/*.test.js tests/browser/*.test.js

conformance: pkg
	@[ -n "$(CRD_CORPUS)" ] || echo "CRD_CORPUS names no folder, so only the transcripts are played."
	tests/conformance/conform check --wasm pkg --jobs 2 --min 99 tests/transcripts $(CRD_CORPUS)

# The first run with a seed asks real Kubernetes, and takes a while.
differential: tools
	cargo build --locked --example bridge
	PYTHONPATH=tests:tests/conformance python3 -m differential --native target/debug/examples/bridge --seed $(SEED) $(KUBERNETES:%=--kubernetes %)

bench: pkg dist cli test-tools
	for script in compare validate definitions envtest; do PYTHONPATH=tests/conformance python3 -B tests/bench/$$script.py || exit; done
	for script in growth week load page; do node tests/bench/$$script.js; done

# FUZZ is the seconds for each target, and then any targets to keep to.
fuzz: tools
	tests/fuzz/run.sh $(or $(FUZZ),600)

tools:
	@scripts/install.sh build

test-tools: tools
	@scripts/install.sh test
