# make check [PARTS=...]: the tests that every change must pass.  Each part is also a target.
# The demo and the campaigns, which take longer, follow them.

PARTS = unit dejagnu cases twin-cases links regressions warning-cases bounds-cases traps layers \
	check-report check-install
JOBS = $(shell nproc)
# Downloads and results that do not depend on the plugin.
CACHE = $(BUILD)/cache
# A GCC of another version, for the tests that need two.
OTHER_GCC =
# The command that runs a cross compiler's programs.
export EMULATOR =

python = PYTHONPATH=bench $(PYTHON)
# What every Python harness is told about the compiler under test.
under_test = --cc $(call located,$(GCC)) \
	--flags=$(call quote,$(call loading,$(plugin)))

.PHONY: check dejagnu cases twin-cases traps check-install demo torture fuzz

check:
	@$(prerequisites) install build check locales report flag
	@$(MAKE) all
	@scripts/tally.sh $(MAKE) -- $(PARTS)

# The same for each version, in a build folder of its own.  GCC_14=... names a compiler that
# scripts/find-gcc.sh would not find.  The unit tests do not depend on the compiler.
VERSIONS = 11 12 13 14 15 16
.PHONY: check-versions
check-versions:
	@scripts/tally.sh $(MAKE) -- $(filter unit,$(PARTS)) $(VERSIONS:%=check-gcc-%)

check-gcc-%: FORCE
	@gcc=$(if $(GCC_$*),$(call quote,$(GCC_$*)),$$(scripts/find-gcc.sh $*)) && \
		$(MAKE) check GCC="$$gcc" BUILD=$(BUILD)/gcc-$* PARTS='$(filter-out unit,$(PARTS))'

# 32-bit code, and a machine with an unsigned char and a wider long double.
CROSS_GCC = aarch64-linux-gnu-gcc-12
CROSS_EMULATOR = qemu-aarch64 -L /usr/aarch64-linux-gnu
check_target = $(MAKE) check PARTS='$(filter dejagnu cases twin-cases traps,$(PARTS))'
.PHONY: check-m32 check-cross
check-m32: $(BUILD)/m32/gcc $(BUILD)/m32/g++
	@$(prerequisites) install m32
	+@$(check_target) GCC=$(call quote,$(abspath $<)) BUILD=$(BUILD)/m32 CACHE=$(BUILD)/m32/cache

# The drivers, with -m32 built in.  The cases expect doubles to be rounded as doubles, which x87
# code does not do.
$(BUILD)/m32/gcc $(BUILD)/m32/g++: FORCE
	@mkdir -p $(@D)
	@printf '#!/bin/sh\nexec "%s" -m32 -msse2 -mfpmath=sse "$$@"\n' \
		"$$(command -v $(gcc) | sed -E 's|gcc([^/]*)$$|$(@F)\1|' | xargs -d '\n' realpath -s)" >$@
	@chmod +x $@

check-cross:
	+@$(check_target) GCC=$(call quote,$(CROSS_GCC)) EMULATOR=$(call quote,$(CROSS_EMULATOR)) \
		BUILD=$(BUILD)/cross

# A copy of the plugin whose additions are off by one, which `verify` has to catch.  The linker
# can only redirect op_fold without link-time optimisation.
$(eval $(call flavour,planted,$$(shared_code),$$(shared_code)))
$(BUILD)/planted/ranger.so: $(call objects,planted,$(engine_sources) $(plugin_sources) \
		testsuite/support/planted-fault.c) $(BUILD)/link.flags
	$(call say,LINK) $(CC) -shared -Wl,--wrap=op_fold $(LDFLAGS) $(filter %.o,$^) $(libraries) -o $@

# Plugins that use the API.
$(eval $(call flavour,clients,,$$(shared_code)))
clients = $(BUILD)/clients/lossy-conversion.so $(BUILD)/clients/api-client.so
$(BUILD)/clients/lossy-conversion.so: $(BUILD)/clients/api/lossy-conversion.cc.o
$(BUILD)/clients/api-client.so: $(BUILD)/clients/testsuite/support/api-client.cc.o
$(clients):
	$(call say,LINK) $(CC) -shared $(LDFLAGS) $< -ldl -o $@

# With TESTS, only the source files of those names run, and they need no planted fault.
dejagnu: $(plugin) $(if $(TESTS),,$(BUILD)/planted/ranger.so $(BUILD)/impostor/ranger.so $(clients))
	@RANGER_GCC=$(call located,$(GCC)) RANGER_OTHER_GCC=$(call located,$(OTHER_GCC)) \
		RANGER_BUILD=$(call quote,$(abspath $(BUILD))) \
		RANGER_WRAPPER=$(call quote,$(if $(SANITIZE),$(asan_wrapper))) \
		testsuite/dejagnu.sh $(foreach name,$(TESTS),$(call quote,$(name)))

# $(call located,COMMAND) still finds the command from another folder.
located = $(if $(findstring /,$1),"$$(realpath -s $(call quote,$1))",$(call quote,$1))

$(BUILD)/impostor/ranger.so: testsuite/support/impostor.c plugin/dispatch/forward.h | toolchain
	$(small_plugin)

cases twin-cases: $(plugin)
	@$(python) bench/folds.py $(under_test) --jobs $(JOBS) \
		--known-misses testsuite/cases/known-misses testsuite/cases$(if $(filter twin%,$@),/later)

.PHONY: links regressions
links: $(plugin)
	@$(python) bench/links.py $(under_test) --jobs $(JOBS) --filter=$(call quote,$(FILTER)) \
		testsuite/cases/links

regressions: $(plugin)
	@$(prerequisites) install locales
	@$(python) bench/regressions.py $(under_test) --jobs $(JOBS) --cache $(call quote,$(CACHE)) \
		testsuite/cases/regressions

WARNING_LEVELS = -O0 -O2
.PHONY: warning-cases bounds-cases gcc-warnings
warning-cases: $(plugin)
	@$(python) bench/verdicts.py $(under_test) --jobs $(JOBS) --levels=$(call quote,$(WARNING_LEVELS)) \
		--known-misses testsuite/cases/known-misses testsuite/cases/warnings \
		testsuite/cases/reported testsuite/cases/later/warnings testsuite/cases/later/reported

bounds-cases: $(plugin)
	@$(python) bench/bounds.py $(under_test) --jobs $(JOBS) --levels=$(call quote,$(WARNING_LEVELS)) \
		--known-misses testsuite/cases/known-misses testsuite/cases/bounds testsuite/cases/later/bounds

gcc-warnings:
	@$(prerequisites) install build torture
	@$(MAKE) all
	@$(python) testsuite/campaigns/gcc_warnings.py $(under_test) --jobs $(JOBS) \
		--cache $(call quote,$(CACHE)) --filter=$(call quote,$(FILTER)) $(if $(LIST),--list) \
		$(if $(BOUNDS),--bounds)

check-install: $(plugin) $(dispatcher) $(report_tool) | $(uninstalled_pc)
	@$(prerequisites) install flag
	@testsuite/install.sh $(call located,$(GCC)) $^

demo:
	@$(prerequisites) install build
	@$(MAKE) all
	@demo/show.sh $(gcc) $(call loading,$(plugin))

LEVELS = -O2
COUNT = 1000
SEED = 1
campaign = $(under_test) --jobs $(JOBS) --cache $(call quote,$(CACHE)) --keep $(BUILD)/failures \
	--levels=$(call quote,$(LEVELS)) --extra=$(call quote,$(EXTRA)) --filter=$(call quote,$(FILTER)) \
	$(if $(MIX),--mix)

torture:
	@$(prerequisites) install build torture
	@$(MAKE) all
	@$(python) testsuite/campaigns/torture.py $(campaign) $(if $(VERIFY),--verify)

# Whatever is right with the stock compiler must be right with the plugin.
.PHONY: against-stock
against-stock:
	@$(prerequisites) install build torture corpus locales
	@$(MAKE) all
	@scripts/tally.sh $(MAKE) -- regressions torture census

fuzz:
	@$(prerequisites) install build fuzz $(if $(MIX),m32)
	@$(MAKE) all
	@$(python) testsuite/campaigns/fuzz.py $(campaign) --count $(COUNT) --seed $(or $(SEED),1)
	@$(trap_campaign) --count $(TRAP_COUNT) --verify

.PHONY: mutants
mutants:
	@$(prerequisites) install build check
	@$(python) testsuite/campaigns/mutants.py --cc $(call located,$(GCC)) --jobs $(JOBS) \
		--output $(BUILD)/mutants --filter=$(call quote,$(FILTER))

# Everything that is too long for CI, for one compiler.
.PHONY: campaign
campaign:
	@$(MAKE) torture VERIFY=1 LEVELS='-O1 -O2 -O3 -Os'
	@$(MAKE) fuzz MIX=1 COUNT=5000 TRAP_COUNT=20000
	@$(MAKE) corpus SANITIZE=1 BUILD=$(BUILD)/sanitized CACHE=$(call quote,$(CACHE))
	@$(MAKE) mutants

# Programs of our own, such as hardened ones whose checks often fail: a sample for `make check`,
# and all for `make fuzz`.
TRAP_COUNT = $(COUNT)0
TRAP_SAMPLE = 900
trap_campaign = $(python) testsuite/campaigns/traps.py $(campaign) --seed $(or $(SEED),1) \
	--modes=$(call quote,$(MODES))

traps: $(plugin)
	@$(trap_campaign) --count $(TRAP_SAMPLE)
