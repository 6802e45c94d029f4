UNIT_TESTS := $(patsubst tests/unit/%.c,$(BUILD)/tests/%,$(wildcard tests/unit/*_test.c))
ENGINE_OBJECTS := $(filter-out %/cli/main.o,$(OBJECTS)) $(BUILD)/obj/shipped_rules.o
C_FILES := $(wildcard src/*/*.c tests/unit/*.c tests/fuzz/*.c)
SANITIZE := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer

.PHONY: setup test sanitize lint format tidy

setup: ## install what building and testing need
	@scripts/setup

$(BUILD)/engine.a: $(ENGINE_OBJECTS)
	rm -f $@ && $(AR) rcs $@ $^

$(BUILD)/tests/%: tests/unit/%.c $(BUILD)/engine.a
	@mkdir -p $(@D)
	$(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS) -lcmocka

# A second make sees what `make setup test` has just installed.
test: ## run the unit tests, the rules' examples and the command-line tests
	@$(MAKE) -s -j$(JOBS) all $(UNIT_TESTS)
	@scripts/run-tests $(BUILD) $(UNIT_TESTS)

sanitize: ## run the tests under ASan and UBSan
	@$(MAKE) -s test BUILD=$(BUILD)/sanitize CFLAGS='$(SANITIZE)'

format: ## format the C code
	clang-format -i $(C_FILES) $(wildcard include/*/*.h tests/*/*.h)

tidy: $(C_FILES:%=tidy/%)

tidy/%:
	@clang-tidy --quiet $* -- $(ALL_CPPFLAGS) 2>/dev/null

lint: ## run clang-format, clang-tidy and shellcheck
	clang-format --dry-run -Werror $(C_FILES) $(wildcard include/*/*.h tests/*/*.h)
	shellcheck -x $$(grep -rlE '^#!.*(sh|bats)$$' .ci scripts tests) tests/cli/*.bash
	@$(MAKE) -s -k -j$(JOBS) tidy
