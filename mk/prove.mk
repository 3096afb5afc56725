# make prove [FILTER=implied/] [LIST=1]: the proofs of docs/internals/proofs.md.

.PHONY: prove
prove:
	@$(prerequisites) install prove
	@PYTHONPATH=bench:testsuite/campaigns $(PYTHON) testsuite/proofs/prove.py --jobs $(JOBS) \
		--cache $(BUILD)/proofs --filter $(call quote,$(FILTER)) $(if $(LIST),--verbose)
