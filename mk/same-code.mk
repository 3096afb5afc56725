# make same-code OTHER=path/ranger.so [SET=second] [FILTER=REGEX]: this build of the plugin must
# give the same objects and diagnostics as the other one.

SAME_CODE_CASES = testsuite/cases/warnings testsuite/cases/later/warnings testsuite/ranger.dg/warnings

.PHONY: same-code
same-code: $(BUILD)/corpus.list $(plugin)
	$(if $(OTHER),,$(error OTHER must name the build of the plugin to compare with))
	@$(python) bench/same_code.py --cc $(gcc) --jobs $(JOBS) --cache $(call quote,$(CACHE)) \
		--filter=$(call quote,$(FILTER)) $(BUILD)/corpus.list $(call quote,$(OTHER)) $(plugin) \
		--cases $(SAME_CODE_CASES)
