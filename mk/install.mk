# make install | uninstall [PREFIX=/usr/local] [DESTDIR=]; see scripts/install.sh.

PREFIX = /usr/local

dispatcher := $(BUILD)/dispatch/ranger.so
installer = PREFIX=$(call quote,$(PREFIX)) DESTDIR=$(call quote,$(DESTDIR)) scripts/install.sh

# Builds a plugin that is one C file.
small_plugin = $(call say,CC) mkdir -p $(@D); $(CC) $(c_language) $(shared_code) $(CFLAGS) \
	-shared -Wl,-soname,ranger.so $(LDFLAGS) $< -ldl -o $@

$(dispatcher): plugin/dispatch/dispatch.c plugin/dispatch/forward.h | toolchain
	$(small_plugin)

# So that `sudo make install` has nothing left to build.
all: $(dispatcher)

.PHONY: install uninstall
install: $(plugin) $(dispatcher)
	@$(installer) install $(gcc) $^

uninstall:
	@$(installer) uninstall $(gcc)
