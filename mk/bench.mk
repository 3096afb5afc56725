# make bench [BENCH=...] [SET=second] [FILTER=REGEX] [EARLY=1], and the other targets that build real
# programs: corpus, census, warning-census, kernel-warnings and packages.

BENCH = bench-programs bench-cost bench-cost-variants bench-leftovers bench-scale bench-warnings \
	bench-compare bench-engine bench-kernels bench-checks bench-assertions bench-failing-guards
CORPUS = $(CACHE)/corpus
SET = open

on_corpus = $(under_test) --cache $(call quote,$(CACHE)) --filter=$(call quote,$(FILTER)) \
	$(BUILD)/corpus.list

.PHONY: bench bench-leftovers bench-scale bench-compare bench-engine corpus

bench:
	@$(MAKE) -j1 $(BENCH)

$(BUILD)/corpus.list: FORCE
	@$(prerequisites) install build corpus
	@mkdir -p $(@D)
	@bench/corpus.sh $(SET) $(call quote,$(CORPUS)) >$@

CENSUS_LEVELS = -O2 -O3
.PHONY: census
census:
	@$(MAKE) $(BUILD)/corpus.list SET=census
	@$(MAKE) all
	@$(python) bench/census.py $(on_corpus) --jobs $(JOBS) --corpus $(call quote,$(CORPUS)) \
		--levels=$(call quote,$(CENSUS_LEVELS))

# LISTED=1 compiles only the units that are known to differ.
WARNING_SET = strings
.PHONY: warning-census
warning-census:
	@$(MAKE) $(BUILD)/corpus.list SET=$(WARNING_SET)
	@$(MAKE) all
	@$(python) bench/warning_census.py $(on_corpus) --jobs $(JOBS) --corpus $(call quote,$(CORPUS)) \
		$(if $(LISTED),--listed) $(if $(BOUNDS),--bounds)

.PHONY: kernel-warnings
kernel-warnings:
	@$(prerequisites) install build linux
	@$(MAKE) all
	@bench/kernel/units.sh $(call quote,$(CACHE)/linux) >$(BUILD)/corpus.list
	@$(python) bench/warning_census.py $(on_corpus) --jobs $(JOBS) --bounds \
		--corpus $(call quote,$(CACHE)/linux) $(if $(LISTED),--listed)

$(eval $(call flavour,meter,,-fPIC $$(CXXFLAGS)))
$(BUILD)/passmeter.so: $(BUILD)/meter/bench/passmeter.cc.o
	$(call say,LINK) $(CXX) -shared $(LDFLAGS) $< -o $@

bench-leftovers: $(BUILD)/corpus.list $(plugin) $(BUILD)/passmeter.so
	@$(python) bench/leftovers.py $(on_corpus) --meter $(BUILD)/passmeter.so

bench-scale: $(plugin) $(BUILD)/passmeter.so
	@$(prerequisites) install plot
	@$(python) bench/scale.py $(under_test) --meter $(BUILD)/passmeter.so \
		--filter=$(call quote,$(FILTER)) --plot $(BUILD)/scale.png

.PHONY: bench-warnings
bench-warnings: $(BUILD)/corpus.list $(plugin) $(BUILD)/passmeter.so
	@$(python) bench/corpus_warnings.py $(on_corpus) --meter $(BUILD)/passmeter.so \
		--same-code=$(call quote,$(FILTER))

bench-compare: $(BUILD)/corpus.list $(plugin)
	@$(python) bench/compare.py $(on_corpus) --jobs $(JOBS) $(if $(EARLY),--early)

bench-cost-variants:
	@$(MAKE) bench-cost SET=second WITH=-O2
	@$(MAKE) bench-cost WITH='-O2 -Wall -Wextra' WORKLOADS=
	@$(MAKE) bench-cost WITH='-O0 -Wall' WORKLOADS=
	@$(MAKE) bench-cost WITH='hardened -Wall' WORKLOADS=

# WITH is what both builds get, and WORKLOADS= leaves out running the programs.
WITH = -O2
WORKLOADS = 1
.PHONY: bench-cost bench-cost-variants
bench-cost: $(BUILD)/corpus.list $(plugin) $(BUILD)/passmeter.so
	@$(prerequisites) install build corpus valgrind
	@$(python) bench/cost.py $(on_corpus) --meter $(BUILD)/passmeter.so --output $(BUILD)/cost \
		--with=$(call quote,$(WITH)) $(if $(WORKLOADS),,--no-workloads)

corpus: $(BUILD)/corpus.list $(plugin)
	@$(python) bench/workloads.py $(on_corpus) --jobs $(JOBS) --output $(BUILD)/workloads

VARIANTS = plain verify hardened profile
.PHONY: packages
packages: $(plugin)
	@$(prerequisites) install build corpus packages
	@bench/corpus.sh packages $(call quote,$(CORPUS))
	@JOBS=$(JOBS) bench/packages.sh $(gcc) $(plugin) $(call quote,$(CORPUS)) $(BUILD)/packages \
		$(call quote,$(FILTER)) $(VARIANTS)

# Each bench/*.c is a program over the engine and the unit tests' helpers, built as the plugin is.
engine_benchmarks := $(patsubst %.c,$(BUILD)/%,$(sort $(wildcard bench/*.c)))
$(engine_benchmarks): $(BUILD)/%: $(call objects,obj,%.c $(engine_sources) $(unit_helpers))
	@mkdir -p $(@D)
	$(call say,LINK) $(CC) $(plugin_code) $(CFLAGS) $(LDFLAGS) $^ $(libraries) -o $@

bench-engine: $(engine_benchmarks)
	@set -e; for program in $^; do echo "$$program:"; $$program; done

# ONLY=plain or ONLY=hardened makes half of the builds, and TIME= leaves the timing out.
LEVEL = -O2
TIME = 1
.PHONY: bench-programs
bench-programs: $(plugin)
	@$(prerequisites) install build corpus valgrind plot
	@$(python) bench/programs.py $(under_test) --jobs $(JOBS) --cache $(call quote,$(CACHE)) \
		--output $(BUILD)/programs --level=$(call quote,$(LEVEL)) --filter=$(call quote,$(FILTER)) \
		$(if $(ONLY),--only $(ONLY)) $(if $(CHECKS),--checks $(CHECKS)) $(if $(TIME),--time) \
		--chart $(BUILD)/programs.png

.PHONY: bench-kernels bench-checks
kernels = $(python) bench/kernels.py $(under_test) --cache $(call quote,$(CACHE)) \
	--filter=$(call quote,$(FILTER))
bench-kernels: $(plugin)
	@$(prerequisites) install build valgrind
	@echo 'The open set at -O2'; $(kernels) testsuite/cases
	@echo 'The open set at -O3'; $(kernels) --no-time --level=-O3 testsuite/cases
	@echo 'The open set with disable=loops'; $(kernels) --no-time --disable=loops testsuite/cases
	@echo 'The later set at -O2'; $(kernels) testsuite/cases/later

bench-checks: $(BUILD)/corpus.list $(plugin)
	@$(prerequisites) install build corpus valgrind
	@$(python) bench/checks.py $(on_corpus) --jobs $(JOBS) --output $(BUILD)/checks

# ASSERTION_FLAGS is what both builds get, such as a distribution's flags.
.PHONY: bench-assertions
bench-assertions: $(plugin)
	@$(MAKE) $(BUILD)/corpus.list SET=assertions
	@$(python) bench/assertions.py $(on_corpus) --jobs $(JOBS) --corpus $(call quote,$(CORPUS)) \
		--output $(BUILD)/assertions --with=$(call quote,$(ASSERTION_FLAGS))

.PHONY: bench-failing-guards
bench-failing-guards: $(plugin)
	@$(prerequisites) install build valgrind
	@$(python) bench/failing_guards.py $(under_test) --level=$(call quote,$(LEVEL))
