# Build, test and install cushift. `make help` lists the targets.

BUILD ?= build
accepted = $(shell $(CC) $1 -Werror -E - </dev/null >/dev/null 2>&1 && echo $1)
# Small helpers of other files lie on every hot path, so by default the program is optimised as a
# whole. That takes long, so tests and tools link the objects as they are.
ifeq ($(origin CFLAGS),undefined)
LTO := $(call accepted,-flto=auto -ffat-lto-objects)
CFLAGS = -O3 -g $(LTO)
LDFLAGS += $(if $(filter $(BUILD)/cushift,$@),,$(if $(LTO),-fno-lto))
endif
JOBS ?= $(shell nproc)
LIBCLANG_INCLUDE ?= $(patsubst %/clang-c/Index.h,%,$(lastword $(shell \
	ls -v /usr/include/clang-c/Index.h $(CONDA_PREFIX)/include/clang-c/Index.h \
	      /usr/lib/llvm-*/include/clang-c/Index.h 2>/dev/null | grep -v '^/include')))
ALL_CPPFLAGS = -std=c11 -D_GNU_SOURCE -Iinclude $(addprefix -idirafter ,$(LIBCLANG_INCLUDE)) $(CPPFLAGS)
# gcc copies a struct with x86's string instructions, which are slow to start.
TUNING := $(call accepted,-mstringop-strategy=libcall)
ALL_CFLAGS = -Wall -Wextra -pthread $(TUNING) $(CFLAGS) $(WERROR)
LIBS = -lpcre2-8 -lyaml -ljansson -ldl

ALL_SOURCES := $(wildcard src/*/*.c src/*/*/*.c)
SOURCES := $(filter-out src/cli/generate/% src/validate/preload/%,$(ALL_SOURCES))
OBJECTS := $(SOURCES:src/%.c=$(BUILD)/obj/%.o)
RULE_FILES := $(sort $(wildcard rules/*.yaml rules/*/*.yaml))
RULE_HEADERS := $(wildcard rules/*/*.h rules/*/*/*.h)

.PHONY: all clean help
.DELETE_ON_ERROR:

all: $(BUILD)/cushift ## build build/cushift

$(BUILD)/cushift: $(OBJECTS) $(BUILD)/obj/shipped_rules.o
	$(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

$(BUILD)/obj/%.o: src/%.c
	@mkdir -p $(@D)
	$(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/embed: $(BUILD)/obj/cli/generate/embed.o $(BUILD)/obj/rules/rule_file.o \
		$(filter $(BUILD)/obj/base/%,$(OBJECTS))
	$(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

# The folders are prerequisites so that a deleted rule file counts as a change.
$(BUILD)/shipped_rules.c: $(BUILD)/embed $(RULE_FILES) $(RULE_HEADERS) $(sort $(dir $(RULE_FILES)))
	$(BUILD)/embed $(filter-out %.test.yaml,$(RULE_FILES)) > $@

$(BUILD)/obj/shipped_rules.o: $(BUILD)/shipped_rules.c
	$(CC) $(ALL_CPPFLAGS) -c -o $@ $<

# It is loaded into other programs, so it takes none of the flags that instrument this one.
$(BUILD)/watch.so: src/validate/preload/watch.c include/validate/build/watch.h
	@mkdir -p $(@D)
	$(CC) $(ALL_CPPFLAGS) -U_FORTIFY_SOURCE -Wall -Wextra $(WERROR) -O2 -s -shared -fPIC -o $@ $< -ldl

$(BUILD)/obj/validate/build/watch.o: $(BUILD)/watch.so
$(BUILD)/obj/validate/build/watch.o: private ALL_CFLAGS += -Wa,-I$(BUILD) -fno-lto

clean: ## remove everything that was built
	rm -rf $(BUILD)

help: ## list these targets
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' Makefile scripts/make/*.mk | expand -t 12

-include $(wildcard $(BUILD)/obj/*/*.d $(BUILD)/obj/*/*/*.d)
-include $(wildcard scripts/make/*.mk)
