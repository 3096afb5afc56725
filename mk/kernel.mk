# make kernel [FILTER='stock|plugin|verify'] builds and boots a small Linux; see bench/kernel/boot.py.

.PHONY: kernel
kernel:
	@$(prerequisites) install build linux boot
	@$(MAKE) all
	@$(python) bench/kernel/boot.py $(under_test) --jobs $(JOBS) --cache $(call quote,$(CACHE)) \
		--output $(BUILD)/kernel --filter=$(call quote,$(FILTER))
