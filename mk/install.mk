# make install | uninstall [PREFIX=/usr/local] [DESTDIR=]; see scripts/install.sh.
# make deb leaves a Debian package in $(BUILD); see scripts/deb.sh.

PREFIX = /usr/local
DEB_VERSION = 1.0

dispatcher := $(BUILD)/dispatch/ranger.so
installer = PREFIX=$(call quote,$(PREFIX)) DESTDIR=$(call quote,$(DESTDIR)) scripts/install.sh

# Builds a plugin that is one C file.
small_plugin = $(call say,CC) mkdir -p $(@D); $(CC) $(c_language) $(shared_code) $(CFLAGS) \
	-shared -Wl,-soname,ranger.so $(LDFLAGS) $< -ldl -o $@

$(dispatcher): plugin/dispatch/dispatch.c plugin/dispatch/forward.h | toolchain
	$(small_plugin)

# So that `sudo make install` has nothing left to build.
all: $(dispatcher)

.PHONY: install uninstall deb
install: $(plugin) $(dispatcher) $(optional_report_tool)
	@$(installer) install $(gcc) $^

uninstall:
	@$(installer) uninstall $(gcc)

deb: $(plugin) $(dispatcher) $(report_tool)
	@$(prerequisites) require deb
	@scripts/deb.sh $(gcc) $^ $(call quote,$(DEB_VERSION)) $(BUILD)
