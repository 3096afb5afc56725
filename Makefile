# make [GCC=gcc] [BUILD=build] leaves $(BUILD)/ranger.so for that compiler.
# The other targets are in mk/; docs/install.md and docs/internals/testing.md describe them.

# The compiler that loads the plugin.  CC and CXX are the ones that build it.
GCC = gcc
BUILD = build
ifeq ($(origin CXX),default)
CXX = c++
endif
CFLAGS ?= -O2 -g
CXXFLAGS ?= $(CFLAGS)
LTO = -flto -flto-partition=one
# SANITIZE=1 builds the plugin with ASan and UBSan.
SANITIZE =
PYTHON = python3

ifneq ($(words $(BUILD)),1)
$(error BUILD must be one path without white space; a path relative to this folder will do)
endif

MAKEFLAGS += --no-builtin-rules --no-print-directory
.DELETE_ON_ERROR:
.PHONY: all clean FORCE

# $(call quote,TEXT) is TEXT as one shell word.
quote = '$(subst ','\'',$1)'
# $(call say,WHAT) abbreviates the command that follows, unless V=1.
say = $(if $(V),,@echo '  $1 $@';)
# $(call record,TEXT) touches the target only when TEXT changes.
record = text=$(call quote,$1); $(write_if_changed)
write_if_changed = mkdir -p $(@D); \
	[ "$$text" = "$$(cat $@ 2>/dev/null)" ] || printf '%s\n' "$$text" >$@
# $(call objects,FOLDER,SOURCES)
objects = $(patsubst %,$(BUILD)/$1/%.o,$2)

gcc = $(call quote,$(GCC))
prerequisites = CC=$(call quote,$(CC)) CXX=$(call quote,$(CXX)) scripts/prerequisites.sh $(gcc)

engine_sources := $(sort $(shell find range-ops ir gori cache passes -name '*.c'))
plugin_sources := $(sort $(shell find plugin -name '*.cc'))
plugin := $(BUILD)/ranger.so

warnings = -Wall -Wextra
sanitizers = -fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all \
	-fno-omit-frame-pointer
c_language = -std=c11 -I. $(warnings) $(CPPFLAGS)
cxx_language = -std=gnu++14 -fno-rtti -fno-exceptions -I. $(warnings) $(CPPFLAGS) \
	-isystem "$$($(gcc) -print-file-name=plugin)/include"
# $(call may_guess,SOURCE): without this, including the warnings' guesses is an error.
may_guess = $(if $(filter passes/warnings/% plugin/warnings/%,$1),-DRANGER_MAY_GUESS)
dependencies = -MD -MP
shared_code = -fPIC -fvisibility=hidden
plugin_code = $(shared_code) $(if $(SANITIZE),$(sanitizers),$(LTO))
libraries = -Wl,--as-needed -lmpfr -lgmp -lm $(LDLIBS)

# The compiler is not instrumented, so ASan has to be loaded ahead of it.
asan_wrapper = -wrapper env,LD_PRELOAD=$(shell $(CC) -print-file-name=libasan.so),$(asan_options)
asan_options = ASAN_OPTIONS=detect_leaks=0
# $(call loading,FILE): what makes $(GCC) load that plugin.
loading = $(call quote,-fplugin=$(abspath $1)) $(if $(SANITIZE),$(asan_wrapper))

all: $(plugin)

# $(call flavour,FOLDER,C FLAGS,C++ FLAGS) compiles sources into $(BUILD)/FOLDER, and again
# whenever a compiler or a flag changes.  Without -MT, ccache may spell the target another way.
define flavour
$(BUILD)/$1/%.c.o: %.c $(BUILD)/$1/c.flags
	@mkdir -p $$(@D)
	$$(call say,CC) $$(CC) $$(c_language) $$(call may_guess,$$<) $2 \
		$$(dependencies) -MT $$@ -c $$< -o $$@
$(BUILD)/$1/%.cc.o: %.cc $(BUILD)/$1/c++.flags
	@mkdir -p $$(@D)
	$$(call say,CXX) $$(CXX) $$(cxx_language) $$(call may_guess,$$<) $3 \
		$$(dependencies) -MT $$@ -c $$< -o $$@
$(BUILD)/$1/c.flags: FORCE | toolchain
	@$$(call record,$$(CC) $$(c_language) $2 $$(dependencies))
$(BUILD)/$1/c++.flags: FORCE | toolchain
	@$$(call record,$$(CXX) $$(cxx_language) $3 $$(dependencies) $$(shell $$(gcc) --version))
-include $$(wildcard $(addprefix $(BUILD)/$1/,*/*.d */*/*.d */*/*/*.d))
endef

.PHONY: toolchain
toolchain:
	@$(prerequisites) require build

$(eval $(call flavour,obj,$$(plugin_code) $$(CFLAGS),$$(plugin_code) $$(CXXFLAGS)))
plugin_objects := $(call objects,obj,$(engine_sources) $(plugin_sources))

# Every program and library depends on this, so that removing a source file also relinks.
$(BUILD)/link.flags: FORCE
	@$(call record,$(LDFLAGS) $(libraries) $(engine_sources) $(plugin_sources))

# The C driver links, as the compiler already holds the little of libstdc++ that is needed.
# The trial load reports any symbol that is missing.
$(BUILD)/obj/ranger.so: $(plugin_objects) $(BUILD)/link.flags
	$(call say,LINK) $(CC) -shared $(plugin_code) $(CFLAGS) $(LDFLAGS) $(plugin_objects) \
		$(libraries) -o $@
	@$(gcc) $(call loading,$@) -fsyntax-only -x c /dev/null

# With weak imports, another GCC gets as far as the plugin's version check.  The rename leaves
# running compilers undisturbed.
$(plugin): $(BUILD)/obj/ranger.so $(BUILD)/weaken-imports
	$(call say,WEAKEN) cp $< $@.new && $(BUILD)/weaken-imports $@.new && mv $@.new $@

$(BUILD)/weaken-imports: scripts/weaken-imports.c | toolchain
	@mkdir -p $(@D)
	$(call say,CC) $(CC) $(c_language) $(CFLAGS) $(LDFLAGS) $< -o $@

clean:
	rm -rf $(BUILD)

include mk/report.mk mk/install.mk mk/unit.mk mk/check.mk mk/prove.mk mk/bench.mk mk/kernel.mk \
	mk/same-code.mk mk/lint.mk
