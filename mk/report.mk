# $(BUILD)/ranger-report, its tests and its measurements; see docs/report.md.

# The Python that runs it.  Debian's Jinja2 and Pygments are installed for this one.
REPORT_PYTHON = $(or $(wildcard /usr/bin/python3),/usr/bin/env python3)
report_tool := $(BUILD)/ranger-report
report_sources := $(sort $(shell find tools -type f ! -name '*.pyc'))

$(BUILD)/report.flags: FORCE
	@$(call record,$(REPORT_PYTHON) $(report_sources))

$(report_tool): $(report_sources) $(BUILD)/report.flags
	@$(prerequisites) require python
	$(call say,ZIP) $(PYTHON) -m zipapp tools --python $(call quote,$(REPORT_PYTHON)) --output $@

# The plugin does not need it, so a machine without Python builds the rest.
optional_report_tool := $(if $(shell command -v $(PYTHON)),$(report_tool))
all: $(optional_report_tool)

report_tests = PYTHONPATH=bench:testsuite/report $(REPORT_PYTHON) testsuite/report/run_report_tests.py \
	$(under_test) --tool $(report_tool)

.PHONY: check-report check-browser bench-report bench-report-objects bench-report-profile \
	bench-report-advice bench-report-scale
check-report: $(plugin) $(report_tool)
	@$(prerequisites) install report
	@$(report_tests) $(or $(TESTS),findings advice command)

check-browser: $(plugin) $(report_tool)
	@$(prerequisites) install report browser
	@$(report_tests) browser

bench-report:
	@$(MAKE) -j1 bench-report-objects bench-report-profile bench-report-advice bench-report-scale

bench-report-objects: $(BUILD)/corpus.list $(plugin)
	@$(prerequisites) install symbolizer
	@$(python) bench/report_objects.py $(on_corpus) --jobs $(JOBS) --output $(BUILD)/report/objects \
		$(if $(HANDLERS),--handlers)

bench-report-profile: $(plugin) $(report_tool)
	@$(prerequisites) install build corpus valgrind symbolizer report
	@$(python) bench/report_profile.py $(under_test) --jobs $(JOBS) --tool $(report_tool) \
		--cache $(call quote,$(CACHE)) --filter=$(call quote,$(FILTER)) --output $(BUILD)/report/profile

bench-report-advice: $(plugin) $(report_tool)
	@$(prerequisites) install build corpus valgrind report
	@$(python) bench/report_advice.py $(under_test) --tool $(report_tool) \
		--cache $(call quote,$(CACHE)) --output $(BUILD)/report/advice

# Multiplies the records of the real programs.
bench-report-scale: $(report_tool)
	@$(prerequisites) install report
	@[ -d $(BUILD)/report/profile ] || $(MAKE) bench-report-profile
	@$(python) bench/report_scale.py --tool $(report_tool) $(BUILD)/report/profile/*/report.jsonl
