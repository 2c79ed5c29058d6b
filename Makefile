# Each target installs what it needs into .tools/, unless that is on PATH already. `make` alone lists them.

SHELL := bash
export PATH := $(CURDIR)/.tools/bin:$(CURDIR)/.tools/env/bin:$(CURDIR)/node_modules/.bin:$(PATH)
export TRUNK_OFFLINE := true
export TRUNK_SKIP_VERSION_CHECK := true

PORT := 8080
NATIVE := --workspace --exclude rubik-scanner --exclude rubik-worker
WASM := --package rubik-page --package rubik-scanner --package rubik-worker --target wasm32-unknown-unknown
need := scripts/install-tools

.PHONY: help serve site dev solver npm test test-shared test-engines test-training lint sizes bench prove
.NOTPARALLEL:

help:
	@sed -n 's/^\([a-z-]*\):.*## \(.*\)/\1\t\2/p' Makefile | expand -t 16

serve: site ## Build the app and serve it on this machine
	@node scripts/serve.js $(PORT)

site: ## Build the app into dist/, which works under any sub-path
	@$(need) wasm trunk node
	trunk build --release

dev: ## The same, quicker to build but larger and slower
	@$(need) wasm trunk node
	trunk build

solver: ## Build the solver as WebAssembly, into target/solver/release/
	@$(need) wasm node
	scripts/build-solver release

npm: solver ## Pack that as an npm package, in target/
	npm pack ./target/solver/release --pack-destination target

test: site ## Test the crates, the npm package, and the app in Chromium
	@$(need) chromium
	cargo test $(NATIVE)
	playwright test --grep-invert '@shared|@engines'

test-shared: site ## Run the tests that read the cubes and photos in ../shared/data
	@$(need) chromium
	cargo test $(NATIVE) --tests -- --ignored
	playwright test --grep @shared

test-engines: site ## Follow the whole journey in Firefox and in WebKit (Linux only)
	@$(need) engines
	xvfb-run -a playwright test --grep @engines

test-training: ## Lint the trainer of the network, and train for under a minute
	$(MAKE) -C training check

lint: ## Check the Rust, the JavaScript, the CSS and the workflow
	@$(need) wasm node linters
	cargo fmt --all --check
	cargo clippy $(NATIVE) --all-targets -- -D warnings
	cargo clippy $(WASM) -- -D warnings
	eslint .
	node scripts/check-css.js
	scripts/build-solver release
	scripts/build-scanner release
	tsc
	actionlint

sizes: site ## Check the gzipped size of what a first answer needs
	node scripts/check-sizes.js

bench: site ## Run every benchmark, natively and in Node
	@$(need) chromium
	cargo bench --package rubik --package rubik-cube --package rubik-scan --bench '*'
	for benchmark in benches/*.js; do node "$$benchmark" || exit; done

prove: ## Check the Coq proofs, and that the certified Rust is what they produce
	@$(need) coq
	$(MAKE) -C proofs
