# `make` checks the proofs, and that the committed generated files are what they yield.
# `make update` generates those files again. Both need Coq 8.16 and Cargo.

BUILD := ../target/proofs
SHIPPED := ../cube/src/certified.rs
GENERATE := cargo run --quiet --package rubik-proofs --

# Each depends only on those before it.
MODULES := Specification Grid Sift Goals Words Soundness GoalSoundness Schreier Completeness Chain Guarantees Extract

.PHONY: check update build

check: build
	grep -qx 'Closed under the global context' $(BUILD)/assumptions.out || { cat $(BUILD)/assumptions.out; false; }
	coqchk -silent -o -bytecode-compiler yes -Q $(BUILD) Rubik Rubik.Extract > $(BUILD)/context.out 2>&1 \
		|| { cat $(BUILD)/context.out; false; }
	test "$$(grep -c ': <none>$$' $(BUILD)/context.out)" = 4 || { cat $(BUILD)/context.out; false; }
	diff $(SHIPPED) $(BUILD)/certified.rs || { echo '$(SHIPPED) is stale: run make -C proofs update'; false; }
	$(GENERATE) chain > $(BUILD)/Chain.fresh
	diff Chain.v $(BUILD)/Chain.fresh || { echo 'Chain.v is stale: run make -C proofs update'; false; }
	@echo 'Proved with no axioms, and the generated files are up to date.'

update:
	mkdir -p $(BUILD)
	$(GENERATE) chain > $(BUILD)/Chain.fresh
	cp $(BUILD)/Chain.fresh Chain.v
	$(MAKE) build
	cp $(BUILD)/certified.rs $(SHIPPED)

build:
	rm -rf $(BUILD) && mkdir -p $(BUILD) && cp *.v $(BUILD)
	cd $(BUILD) && for module in $(MODULES); do coqc -Q . Rubik $$module.v || exit; done
	$(GENERATE) rust $(BUILD)/certify.json > $(BUILD)/certified.rs
	rustfmt --edition 2024 --config-path ../rustfmt.toml $(BUILD)/certified.rs
