# make install | uninstall [PREFIX=/usr/local] [DESTDIR=]; see scripts/install.sh.
# make deb leaves a Debian package in $(BUILD); see scripts/deb.sh.

PREFIX = /usr/local
RELEASE = 1.0
DEB_VERSION = $(RELEASE)

dispatcher := $(BUILD)/dispatch/ranger.so
installer = PREFIX=$(call quote,$(PREFIX)) DESTDIR=$(call quote,$(DESTDIR)) RELEASE=$(RELEASE) \
	scripts/install.sh

# Builds a plugin that is one C file.
small_plugin = $(call say,CC) mkdir -p $(@D); $(CC) $(c_language) $(shared_code) $(CFLAGS) \
	-shared -Wl,-soname,ranger.so $(LDFLAGS) $< -ldl -o $@

$(dispatcher): plugin/dispatch/dispatch.c plugin/dispatch/forward.h | toolchain
	$(small_plugin)

# For PKG_CONFIG_PATH=$(BUILD), without installing.
uninstalled_pc := $(BUILD)/ranger-uninstalled.pc
$(uninstalled_pc): FORCE
	@text=$$(scripts/pc-file.sh $(call quote,$(abspath $(plugin))) $(RELEASE)); $(write_if_changed)

# With the dispatcher, `sudo make install` has nothing left to build.
all: $(dispatcher) $(uninstalled_pc)

.PHONY: install uninstall deb
install: $(plugin) $(dispatcher) $(optional_report_tool)
	@$(installer) install $(gcc) $^

uninstall:
	@$(installer) uninstall $(gcc)

deb: $(plugin) $(dispatcher) $(report_tool)
	@$(prerequisites) require deb
	@scripts/deb.sh $(gcc) $^ $(call quote,$(DEB_VERSION)) $(BUILD)
