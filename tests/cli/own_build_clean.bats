#!/usr/bin/env bats
# --build: the verdict is that of a clean build, and the user's own build is left alone.
# For other projects than CI's: PROPERTY_SEED=7 PROPERTY_COUNT=100 bats -f random THIS_FILE
# shellcheck disable=SC2016,SC2154

load helpers
load verify
load own_build

pick() {
    local choices=("$@")
    picked=${choices[RANDOM % $#]}
}

# A program that compiled once, with -DGONE=0. The rule turns its old_f() into new_f().
random_program() {
    local name=$1 definition='int new_f(void) { return 0; }' result='call()'
    pick sound sound sound broken compile link
    case $picked in
    broken) result='call() + GONE' ;;
    compile) definition= ;;
    link) definition='int new_f(void);' ;;
    esac
    printf '%s\n' 'int old_f(void) { return 0; }' "$definition" \
        'static int call(void) { return old_f(); }' >"$name.h"
    printf '#include "%s.h"\nint main(void) { return %s; }\n' "$name" "$result" >"$name.c"
}

random_rule() {
    local name=$1 cc='cc -Werror=implicit-function-declaration $(OLD)'
    pick plain object no-inputs stamp log loop listed
    case $picked in
    plain) printf '%s\n' "$name: $name.c" "> $cc \$< -o \$@" ;;
    object) printf '%s\n' "$name: $name.o" '> cc $< -o $@' "$name.o: $name.c" "> $cc -c \$<" ;;
    no-inputs) printf '%s\n' "$name:" "> $cc $name.c -o \$@" ;;
    stamp) printf '%s\n' "$name: .$name.done ;" ".$name.done:" "> $cc $name.c -o $name && touch \$@" ;;
    log) printf '%s\n' "$name:" "> $cc $name.c -o \$@ 2>>build.log; true" ;;
    loop) printf '%s\n' "$name:" "> for g in $name-part; do \$(MAKE) \$\$g; done; true" \
        "$name-part:" "> $cc $name.c -o $name" ;;
    listed) printf '%s\n' "-include $name.d" "$name: $name.c" "> $cc -MD -MF $name.d \$< -o \$@" ;;
    esac
}

random_cmake_step() {
    local name=$1 cc='cc -Werror=implicit-function-declaration ${OLD}'
    pick '' "DEPENDS $name.c"
    echo "add_custom_command(OUTPUT $name $picked COMMAND $cc \${CMAKE_SOURCE_DIR}/$name.c -o $name)"
    echo "add_custom_target(make_$name ALL DEPENDS $name)"
}

random_project() {
    random_program one
    random_program two
    pick make make make make make cmake
    if [[ $picked == make ]]; then
        { echo 'all: one two' && random_rule one && random_rule two; } >rules
        sed 's/^> /\t/' rules >Makefile
    else
        printf 'cmake_minimum_required(VERSION 3.10)\nproject(p NONE)\n' >CMakeLists.txt
        { random_cmake_step one && random_cmake_step two; } >>CMakeLists.txt
    fi
    git init -q && git add -A
    pick ignored untracked
    [[ $picked == untracked ]] || printf '%s\n' one two '*.o' '*.d' '.*.done' build >.gitignore
    pick built built fresh
    [[ $picked == fresh ]] || build_here OLD=-DGONE=0
}

build_here() {
    if [[ -e Makefile ]]; then
        make -k "$@"
    else
        cmake -B build "${@/#/-D}" && make -k -C build && cp build/{one,two} .
    fi >/dev/null 2>&1
}

# A loop or a log hides a status, but not that a program is missing.
clean_verdict() {
    local clean
    clean=$(mktemp -d -p "$BATS_TEST_TMPDIR")
    git ls-files | xargs cp -t "$clean"
    (cd "$clean" && build_here && [[ -e one && -e two ]]) && echo finishes || echo fails
}

@test "on random projects with traps, the verdicts are those of plain clean builds" {
    rule call 'return old_f();' 'return new_f();'
    local number before after
    for ((number = 0; number < ${PROPERTY_COUNT:-6}; number++)); do
        RANDOM=$((${PROPERTY_SEED:-1} * 1000 + number))
        mkdir "$BATS_TEST_TMPDIR/$number" && cd "$BATS_TEST_TMPDIR/$number"
        random_project
        before=$(clean_verdict)
        run --separate-stderr cushift apply --build --rules ../rules.yaml --select t --output-format json
        after=$(clean_verdict)
        equal "project $number: $(jq -r '.build | .before + " " + .after' <<<"$output")" \
            "project $number: $before $after"
        [[ $after == finishes ]] || equal "project $number: $before $status" "project $number: fails 1"
    done
}

@test "a test program of an earlier build shows nothing" {
    rule good 41 42
    small_project
    make -s
    makefile 'all: answer.o' 'app: main.o answer.o' '> cc $^ -o $@'
    verified 1 apply --test-cmd ./app
    has "$(build_errors)" "the tests fail"
}

@test "a dry run writes neither through a linked folder nor into the repository of a worktree" {
    rule good 41 42
    small_project
    makefile 'obj/answer.o: answer.c' '> cc -c $< -o $@' '> git add -A && git tag built'
    commit_all
    git worktree add -q ../other
    mkdir ../objects && cd ../other && ln -s ../objects obj
    verified 1 check --build
    equal "$(build_says)" "make -k: finishes, finishes"
    is_empty ../objects
    equal "$(git tag)$(git status --porcelain)" "?? obj"
}

@test "holes stay holes in the copy" {
    rule good 51 52
    truncate -s 64M sparse.bin
    makefile 'all:' '> test "$$(du -k sparse.bin | cut -f1)" -lt 1024'
    verified 0 check --build
}

@test "a header that is saved during the build makes it start again" {
    rule bad 41 VALUE
    echo 'enum { VALUE };' >value.h
    printf '#include "value.h"\nint a = 41;\n' >a.c
    mkfifo ../asked ../saved
    makefile 'a.o: a.c' '> cc -c a.c' \
        "> if grep -q VALUE a.c && mkdir $BATS_TEST_TMPDIR/once; then echo >$BATS_TEST_TMPDIR/asked; cat $BATS_TEST_TMPDIR/saved; fi"
    (timeout 60 cat ../asked && echo >value.h && echo >../saved) 3>&- &
    verified 1 apply --build
    has "$stderr" "value.h changed while it was built"
    equal "$(lines_with held-back)" 2
}

@test "a disk that fills up in a hidden step is a fault" {
    rule good 41 42
    small_project
    makefile 'all:' '> cc -c main.c' '> cc -S answer.c -o /dev/full 2>log; true'
    commit_all
    verified 2 apply --build
    has "$stderr" "ran out of space"
    unchanged
}

@test "tens of thousands of errors are read" {
    rule good 51 52
    touch Makefile
    verified 1 check --verify-cmd 'seq -f "/opt/include/op.h:%g:1: error: no optional" 64000; false'
    equal "$(build_errors)" "Makefile:1: no optional"
}

@test "compiles that keep their intermediate files take turns" {
    rule good 41 42
    echo 'int answer(void) { return 41; }' >a.c
    mkdir ../slow
    printf '#!/bin/sh\nmkdir ../busy || { echo "a.c:1:1: error: spoilt" >&2; exit 1; }\nsleep 0.3\nrmdir ../busy\nexec %s "$@"\n' \
        "$(cc -print-prog-name=cc1)" | sed "s|\.\./busy|$BATS_TEST_TMPDIR/busy|" >../slow/cc1
    chmod +x ../slow/cc1
    makefile 'all: one.o two.o' 'one.o two.o: a.c' "> cc -B$BATS_TEST_TMPDIR/slow -save-temps -c a.c -o \$@"
    verified 0 apply --build -j 2
}
