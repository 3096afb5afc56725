# make lint [LINTERS=...]: each linter is also a target.

LINTERS = lint-format lint-includes lint-warnings lint-tidy lint-shell lint-python

source_folders = $(wildcard range-ops ir gori cache passes plugin api tools scripts testsuite bench demo .ci)
# The cases are data: their layout, and often their faults, are the point.
sources_named = $(sort $(shell find $(source_folders) -path testsuite/cases -prune \
	-o -path testsuite/ranger.dg -prune -o -name '$1' -print))
# The drivers of the real programs, and the kernel's planted faults, compile only with those sources.
drivers := $(wildcard bench/programs/*/driver.*) bench/kernel/planted.c
c_files := $(filter-out $(drivers),$(call sources_named,*.c))
cxx_files := $(filter-out $(drivers),$(call sources_named,*.cc))
python_files = $(call sources_named,*.py)

.PHONY: lint lint-format lint-includes lint-warnings lint-tidy lint-shell lint-python

lint:
	@$(prerequisites) require build lint
	@scripts/tally.sh $(MAKE) --keep-going -- $(LINTERS)

lint-format:
	@clang-format --dry-run -Werror $(c_files) $(cxx_files) $(drivers) $(call sources_named,*.h)

lint-includes:
	@$(PYTHON) scripts/lint_includes.py

# The lint and the build must both catch an include that is planted in a copy of the sources.
.PHONY: layers
layers:
	@$(python) testsuite/layers.py --cc $(call located,$(GCC))

# Some warnings come from the optimisers, so this compiles in full.
$(eval $(call flavour,lint,-O2 -Werror,-O2 -Werror))
lint-warnings: $(call objects,lint,$(c_files) $(cxx_files))

# The object stands for the source, its headers and its flags.
$(BUILD)/lint/%.tidy: $(BUILD)/lint/%.o .clang-tidy
	@clang-tidy --quiet $* -- $(if $(filter %.c,$*),$(c_language),$(cxx_language)) \
		$(call may_guess,$*) >$@.log 2>&1 || { cat $@.log; exit 1; }
	@touch $@
lint-tidy: $(patsubst %,$(BUILD)/lint/%.tidy,$(c_files) $(cxx_files))

lint-shell:
	@shellcheck --external-sources $(call sources_named,*.sh) .ci/run

lint-python:
	@flake8 $(python_files)
	@mypy --cache-dir $(BUILD)/lint/mypy $(python_files)
