# make unit [TESTS='irange ops']: the engine's own tests, under ASan and UBSan.

unit_code = -O1 -g $(sanitizers)
$(eval $(call flavour,unit,$$(unit_code)))

unit_mains := $(sort $(wildcard testsuite/unit/*-test.c))
unit_helpers := $(filter-out $(unit_mains),$(sort $(wildcard testsuite/unit/*.c)))
unit_programs := $(unit_mains:testsuite/%.c=$(BUILD)/%)
chosen_unit_programs = $(if $(TESTS),$(TESTS:%=$(BUILD)/unit/%-test),$(unit_programs))

# $(archive) makes the target from the objects among its prerequisites.
archive = rm -f $@; $(AR) rcs $@ $(filter %.o,$^)

$(BUILD)/unit/engine.a: $(call objects,unit,$(engine_sources) $(unit_helpers)) $(BUILD)/link.flags
	@$(archive)

$(unit_programs): $(BUILD)/unit/%: $(BUILD)/unit/testsuite/unit/%.c.o $(BUILD)/unit/engine.a
	$(call say,LINK) $(CC) $(unit_code) $(LDFLAGS) $^ $(libraries) -o $@

.PHONY: unit
unit: $(chosen_unit_programs)
	@scripts/tally.sh env -- $^
