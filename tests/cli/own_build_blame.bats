#!/usr/bin/env bats
# --build: rules that wait for errors, and holding back only what is to blame.
# shellcheck disable=SC2016,SC2154

load helpers
load verify
load own_build

# A project whose build fails until the rule t/flag has fixed its Makefile.
broken_project() {
    small_project
    sed -i '1i CFLAGS = -fno-such-flag -Werror=implicit-function-declaration' Makefile
    put "$BATS_TEST_TMPDIR/rules.yaml" <<'YAML'
rules:
  - {id: t/flag, message: m, language: make, regex: -fno-such-flag, fix: -O1}
YAML
}

@test "a user's rule waits for an error, binds a part of it, and is planned in a later round" {
    broken_project
    echo 'double root(double v) { return __builtin_cbrt(v); }' >>answer.c
    cat >>"$BATS_TEST_TMPDIR/rules.yaml" <<'YAML'
  - id: t/library
    message: $SYMBOL needs $LIBRARY
    language: make
    error: {from: linker, regex: "undefined reference to `(?<SYMBOL>\\w+)'", at: build-file}
    regex: '-o \$@'
    where: {SYMBOL: {in: {cbrt: -lm}, as: LIBRARY}}
    fix: $MATCH $LIBRARY
YAML
    verified 1 check
    lacks "$output" t/library
    verified 0 apply --build
    has "$output" "cbrt needs -lm"
    equal "$(build_says)" "make -k: fails, finishes"
    make -s
    verified 0 check --build
}

@test "a fix for an error that stays with it is held back" {
    small_project
    echo 'int lost(void); int call(void) { return lost(); }' >>answer.c
    put "$BATS_TEST_TMPDIR/rules.yaml" <<'YAML'
rules:
  - {id: t/library, message: m, language: make, error: undefined reference, regex: '-o \$@', fix: $MATCH -lm}
YAML
    commit_all
    verified 1 apply --build
    has "$output" "the build's error stays with it"
    unchanged
}

@test "an error key with no regex, or an unknown source, is refused" {
    put rules.yaml <<<'rules: [{id: t/a, pattern: a, error: {from: linker}}]'
    run -2 cushift check --rules rules.yaml
    has "$output" "needs a regex"
    put rules.yaml <<<'rules: [{id: t/a, pattern: a, error: {regex: a, from: lnker}}]'
    run -2 cushift check --rules rules.yaml
    has "$output" linker
}

@test "in a build that failed before, only the edits that break a unit or the link are held back" {
    broken_project
    rule good 41 42
    rule unit 51 absent
    rule link 'defined_here()' 'declared_only()'
    printf 'int b = 51;\nint declared_only(void), defined_here(void);\nint c(void) { return defined_here(); }\n' >>answer.c
    echo 'int defined_here(void) { return 41; }' >>main.c
    verified 1 apply --build
    equal "$(build_says)" "make -k: fails, finishes"
    equal "$(lines_with held-back)" "2 4"
    equal "$(grep -c 42 answer.c main.c | xargs)" "answer.c:1 main.c:1"
    make -s
}

@test "an edit that breaks a line which it does not touch is found" {
    broken_project
    rule rename 'int shared_value' 'int other_value'
    rule good 41 42
    printf 'static int shared_value;\nint get(void) { return shared_value; }\n' >>answer.c
    verified 1 apply --build
    equal "$(lines_with held-back)" 2
    equal "$(build_says)" "make -k: fails, finishes"
}

@test "an error that the fixes only uncover holds nothing back" {
    broken_project
    rule good 41 42
    echo 'int b = 41 + absent;' >>answer.c
    verified 1 apply --build
    equal "$(lines_with held-back)" ""
    has "$(build_errors)" "answer.c:2: 'absent' undeclared"
}

@test "an edit that fails the tests is held back, also where the build failed before" {
    broken_project
    rule bad 41 14
    rule good 51 52
    echo 'int b = 51;' >>answer.c
    verified 1 apply --test-cmd ./app
    equal "$(lines_with held-back)" 1
    has "$output" "the tests fail with it"
    make -s && ./app
    has "$(cat answer.c)" 52
}

@test "an edit that makes the tests hang is held back" {
    rule hang 'return 41' 'for (;;)'
    small_project
    verified 1 apply --test-cmd ./app --timeout 5
    equal "$(lines_with held-back)" 1
}

@test "tests that fail whatever is edited are a finding, and blame no edit" {
    rule good 41 42
    small_project
    verified 1 apply --test-cmd 'echo no device; false'
    equal "$(lines_with fixed)" 1
    has "$output" "no device"
}

@test "a library is added only to the link that needs it" {
    small_project
    echo 'double root(double v) { return __builtin_cbrt(v); }' >>answer.c
    echo 'int main(void) { return 0; }' >tool.c
    makefile 'all: app tool' 'app: main.o answer.o' '> cc $^ -o $@' 'tool: tool.o' '> cc $^ -o $@'
    cushift apply --build
    equal "$(grep -n -e -lm Makefile | cut -d: -f1)" 3
}

@test "an architecture under a test that only the build can decide is raised where it is taken" {
    touch a.cu
    makefile 'ifeq ($(shell echo $(CUDA_VERSION) | wc -c),1)' 'ARCH = -arch=sm_35' else 'ARCH = -O2 -arch=sm_35' endif \
        'a.ptx: a.cu' '> nvcc $(ARCH) -ptx a.cu'
    run cushift apply --build --unsafe-fixes --output-format json
    has "$output" '"after": "finishes"'
    equal "$(grep -o 'sm_..' Makefile | xargs)" "sm_75 sm_35"
}

@test "objects that would spoil the user's next build get a warning" {
    broken_project
    echo old >main.o
    verified 0 apply --build
    has "$stderr" "1 product of an earlier build, such as main.o"
}

@test "each --verify-cmd must finish" {
    rule full-only 41 FULL
    rule good 40 39
    small_project
    verified 1 apply --verify-cmd 'make CFLAGS=-DFULL=41' --verify-cmd make
    equal "$(lines_with held-back)/$(lines_with fixed)" 1/2
}

@test "an edit after which the shell cannot parse a recipe is held back, though the build fails anyway" {
    small_project
    echo 'int broken = ;' >>main.c
    makefile 'all: answer.o main.o' 'answer.o:' '> cc -DMODE="fast" -c answer.c'
    put ../rules.yaml <<<"rules: [{id: t/mode, message: m, language: make, regex: '\"fast', fix: exact}]"
    verified 1 apply --build
    equal "$(lines_with held-back)" 3
}

@test "a failure that comes only once blames no edit" {
    rule good 41 42
    small_project
    makefile 'app: main.o answer.o' "> grep -q 41 answer.c || ! mkdir $BATS_TEST_TMPDIR/once"
    verified 0 apply --build -j 1
    has "$stderr" "failed once and then finished"
}

@test "one wrong rule in many files costs a few builds" {
    rule bad 41 absent
    for number in $(seq 12); do echo 'int a = 41;' >"f$number.c"; done
    makefile "\$(shell echo >>$BATS_TEST_TMPDIR/builds)" 'all: $(patsubst %.c,%.o,$(wildcard *.c))'
    verified 1 apply --build
    equal "$(lines_with fixed)" ""
    (($(wc -l <../builds) <= 5))
}

@test "a copied library's example, which the build leaves out, holds back no fix" {
    rule cure gone_t float
    echo 'gone_t size;' | put external/lib/size.h
    printf '#include "size.h"\nint rest(void) { gone_t one = 1; return size %% 2 + one; }\n' >external/lib/demo.c
    echo '#include "external/lib/size.h"' >a.c
    makefile 'a.o:'
    verified 0 apply --build
    holds external/lib/size.h <<<'float size;'
}
