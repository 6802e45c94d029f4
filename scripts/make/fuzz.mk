FUZZ_SECONDS ?= 600
FUZZ_TARGETS ?= $(notdir $(wildcard tests/fuzz/corpus/*))
FUZZ_CC ?= clang
FUZZ_CHECKS := $(filter-out %/entry.c,$(wildcard tests/fuzz/*.c))

.PHONY: fuzz

# What a run learns stays in build/fuzz/corpus, and an input that fails lands beside that folder.
fuzz: ## run libFuzzer on each of FUZZ_TARGETS for FUZZ_SECONDS
	@$(MAKE) -s -j$(JOBS) $(BUILD)/fuzz/fuzzer BUILD=$(BUILD)/fuzz CC=$(FUZZ_CC) \
		CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link -D__SANITIZE_ADDRESS__'
	@for target in $(FUZZ_TARGETS); do \
		mkdir -p $(BUILD)/fuzz/corpus/$$target && \
		FUZZ_TARGET=$$target $(BUILD)/fuzz/fuzzer -max_total_time=$(FUZZ_SECONDS) -max_len=600 \
			-timeout=60 -verbosity=0 -print_funcs=0 -print_final_stats=1 \
			-dict=tests/fuzz/tokens.dict -artifact_prefix=$(BUILD)/fuzz/$$target- \
			$(BUILD)/fuzz/corpus/$$target tests/fuzz/corpus/$$target || exit; \
	done

$(BUILD)/fuzzer: tests/fuzz/entry.c $(FUZZ_CHECKS) $(BUILD)/engine.a
	$(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) -fsanitize=fuzzer $(LDFLAGS) -o $@ $^ $(LIBS)

$(BUILD)/tests/fuzz_test: tests/unit/fuzz_test.c $(FUZZ_CHECKS) $(BUILD)/engine.a
	@mkdir -p $(@D)
	$(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS) -lcmocka
