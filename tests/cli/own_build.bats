#!/usr/bin/env bats
# --build: finding the build, running it, and what is said of it.
# shellcheck disable=SC2016,SC2154

load helpers
load verify
load own_build

@test "a Makefile is found, named and run, and leaves nothing in the tree" {
    rule good 41 42
    small_project
    commit_all
    verified 0 apply --build
    equal "$(build_says)" "make -k: finishes, finishes"
    equal "$(verdicts)" answer.c=compiles
    has "$stderr" "building a copy with: make -k"
    equal "$(git status --porcelain --ignored)" $' M answer.c\n!! .cushift/'
}

@test "a build that fails is no success, even with no finding" {
    rule good 51 52
    small_project
    verified 1 apply --verify-cmd false
    equal "$(build_errors)" "Makefile:1: false exited with status 1"
    echo 'int broken = ;' >>answer.c
    for command in check apply; do
        verified 1 "$command" --build
        equal "$(build_says)" "make -k: fails, fails"
        equal "$(build_errors)" "answer.c:2: expected expression before ';' token"
    done
    verified 1 diff --build
}

@test "errors that remain are findings in every format, at their original lines" {
    rule longer 41 41 'includes: [<stddef.h>]'
    small_project
    echo 'int broken = absent;' >>answer.c
    for format in full concise json sarif github gitlab; do
        run -1 cushift check --build --rules "$BATS_TEST_TMPDIR/rules.yaml" --output-format "$format"
        has "$output" cushift/build-error
        has "$output" undeclared
    done
    verified 1 check --build
    has "$(build_errors)" answer.c:2:
}

@test "a missing header, library, program or package is named as a dependency" {
    rule good 41 42
    echo '#include <acme/acme.h>' >a.c
    echo 'int main(void) { return 0; }' >b.c
    makefile 'all: a.o b table' 'b: b.c' '> cc b.c -lacme -o b' 'table:' '> acme-gen'
    verified 1 check --build
    has "$(build_errors)" "a.c:1: missing dependency: acme/acme.h"
    has "$(build_errors)" "missing dependency: -lacme"
    has "$(build_errors)" "Makefile:5: missing dependency: acme-gen"
    rm Makefile
    printf 'cmake_minimum_required(VERSION 3.10)\nproject(a NONE)\nfind_package(Acme REQUIRED)\n' >CMakeLists.txt
    verified 1 check --build
    has "$(build_errors)" "CMakeLists.txt:3: missing dependency: Acme"
    verified 1 check --verify-cmd "echo \"CMake Error: Failed to clone repository: 'acme.git'\"; false"
    has "$(build_errors)" "missing dependency: acme.git"
    verified 1 check --verify-cmd "echo \"error: invalid command 'bdist_wheel'\"; false"
    has "$(build_errors)" "missing dependency: wheel"
}

@test "what the project itself should supply is no dependency to install" {
    rule good 41 42
    echo '#include "../moved.h"' >a.c
    echo '#include <direct.h>' >windows.c
    echo 'int main(void) { return 0; }' >b.c
    makefile 'all: a.o windows.o b' 'b: b.c' '> cc b.c -lown -o b' 'libown.so:' '> cc -shared b.c -o $@'
    verified 1 check --build
    has "$(build_errors)" "a.c:1: ../moved.h: No such file"
    has "$(build_errors)" "cannot find -lown"
    has "$(build_errors)" "windows.c:1: direct.h: No such file"
    lacks "$(build_errors)" "missing dependency"
}

@test "an option that is run for want of a compiler is no dependency" {
    rule good 41 42
    echo 'int a;' >a.c
    makefile 'FLAGS=-O3' 'all: a b c' 'a:' '> $(NONE) $(FLAGS) -c a.c' 'b:' '> $(NONE) -I$(CURDIR) -c a.c' 'c:' '> acme-cc -O3 a.c'
    verified 1 check --build
    has "$(build_errors)" "missing dependency: acme-cc"
    has "$(build_errors)" "O3: No such file"
    lacks "$(build_errors)" "missing dependency: O3"
    lacks "$(build_errors)" "missing dependency: I"
}

@test "a header in a submodule that is not checked out names the submodule" {
    rule good 41 42
    mkdir -p src/helpers generated
    printf '[submodule "helpers"]\n\tpath = src/helpers\n\turl = ../helpers\n' >.gitmodules
    echo '#include "helpers/include/timer.h"' >src/a.c
    echo '#include "generated/table.h"' >b.c
    makefile 'all: src/a.o b.o'
    verified 1 check --build
    has "$(build_errors)" "src/a.c:1: missing dependency: the submodule src/helpers ("
    has "$(build_errors)" "b.c:1: missing dependency: generated/table.h ("
}

@test "a sentence of CMake's that a path interrupts is given whole" {
    rule good 41 42
    mkdir eigen
    touch eigen/README
    printf '%s\n' 'cmake_minimum_required(VERSION 3.10)' 'project(a NONE)' 'add_subdirectory(eigen)' >CMakeLists.txt
    verified 1 check --build
    has "$(build_errors)" "CMakeLists.txt:3: missing dependency: eigen (The source directory"
    printf '%s\n' 'project(a NONE)' 'if(a b c)' 'endif()' >CMakeLists.txt
    verified 1 check --build
    has "$(build_errors)" 'CMakeLists.txt:2: if given arguments: "a" "b" "c" Unknown arguments specified'
}

@test "a header that a rule reports is no dependency to install" {
    printf '%s\n' 'rules:' '  - {id: t/gone, message: it is gone, include: gone.h}' >"$BATS_TEST_TMPDIR/rules.yaml"
    echo '#include <gone.h>' >a.c
    makefile 'all: a.o'
    verified 1 check --build
    has "$(build_errors)" "a.c:1: gone.h: No such file"
}

@test "a build in a subfolder is found, and one for the documents is passed over" {
    rule good 41 42
    mkdir "my src" docs
    (cd "my src" && small_project && echo 'NVCC = nvcc' >>Makefile)
    (cd docs && makefile 'all:' '> false')
    verified 0 apply --build
    equal "$(build_says)" "cd 'my src' && make -k: finishes, finishes"
}

@test "with two builds, or none, it asks for the command and writes nothing" {
    rule good 41 42
    echo 'int a = 41;' >a.c
    commit_all
    verified 2 apply --build
    has "$stderr" "finds no Makefile"
    mkdir one two
    touch one/Makefile two/setup.py
    verified 2 apply --build
    has "$stderr" "--verify-cmd"
    has "$stderr" "cd two && python3 setup.py build"
    holds a.c <<<'int a = 41;'
}

@test "CMake builds from the copy, whatever build folder the tree has" {
    rule bad 41 absent
    rule good 40 39
    small_project
    rm Makefile
    printf 'cmake_minimum_required(VERSION 3.10)\nset(CMAKE_C_COMPILER_FORCED ON)\nproject(a C)\nadd_executable(app main.c answer.c)\n' >CMakeLists.txt
    cmake -S . -B build >/dev/null
    echo build >.gitignore
    verified 1 apply --build
    has "$(build_says)" "cmake --build build -- -k: finishes, finishes"
    equal "$(lines_with held-back)/$(lines_with fixed)" 1/2
    [[ ! -e build/app ]]
}

@test "setup.py is run" {
    rule good 41 42
    echo 'int answer(void) { return 41; }' >answer.c
    printf 'from setuptools import Extension, setup\nsetup(name="a", ext_modules=[Extension("a", ["answer.c"])])\n' >setup.py
    verified 0 apply --build
    equal "$(build_says)" "python3 setup.py build: finishes, finishes"
    equal "$(verdicts)" answer.c=compiles
    [[ ! -e build ]]
}

@test "objects of an earlier build do not pass for up to date" {
    rule good 51 52
    small_project
    make -s
    echo 'int broken = ;' >>answer.c
    touch -d yesterday ./*.c
    verified 1 check --build
    equal "$(build_says)" "make -k: fails, fails"
}

@test "a loop over folders does not hide a part that fails" {
    rule good 51 52
    mkdir one two
    (cd one && small_project && echo 'int broken = ;' >>answer.c)
    (cd two && small_project)
    makefile 'all:' '> for d in one two; do $(MAKE) -C $$d; done'
    verified 1 check --build
    has "$(build_errors)" one/answer.c:2:
}

@test "a Makefile that works with one job only still finishes" {
    rule good 41 42
    printf '#include "made.h"\nint main(void) { return MADE - 41; }\n' >main.c
    makefile 'all: made.h main' 'made.h:' '> sleep 0.5; echo "#define MADE 1" >$@'
    verified 0 apply --build -j 2
}

@test "a Makefile that works with several jobs only does not finish" {
    rule good 41 42
    echo 'int main(void) { return 41 - 41; }' >main.c
    makefile 'all: late early' 'late:' '> sleep 0.5; cc main.c -o out/app' 'early:' '> mkdir out'
    verified 1 apply --build -j 2
    has "$output" 'The build fails'
}

@test "nor does a CMake project" {
    rule good 41 42
    echo 'int main(void) { return 41 - 41; }' >main.c
    # With one job, Make takes the targets in this order.
    printf '%s\n' 'cmake_minimum_required(VERSION 3.10)' 'project(a NONE)' \
        'add_custom_target(late ALL COMMAND sleep 2 COMMAND cc ${CMAKE_SOURCE_DIR}/main.c -o out/app)' \
        'add_custom_target(early ALL COMMAND mkdir out)' >CMakeLists.txt
    verified 1 apply --build -j 2
    has "$output" 'The build fails'
}

@test "the run with one job does not compile again what was linked in the same call" {
    echo 'int main(void) { return 0; }' >main.c
    makefile 'app: main.c' '> cc $(CFLAGS) main.c -o app'
    counting_cc
    rule good 41 42
    verified 0 apply --build -j 2
    equal "$(grep -vc -e '^-E ' "$BATS_TEST_TMPDIR/compiles")" 1
}

@test "later rounds compile only what changed, headers without a dependency too" {
    rule good 41 42
    small_project
    echo 'enum { ANSWER = 41 };' >answer.h
    printf '#include "answer.h"\nint answer(void) { return ANSWER; }\n' >answer.c
    counting_cc
    verified 0 apply --build --test-cmd './app'
    # Both sources as they were, and one of them again; the rest only preprocess.
    equal "$(grep -vc -e '^-E ' "$BATS_TEST_TMPDIR/compiles")" 3
}

@test "types are asked with the build's own flags and generated headers" {
    rule size '$P.size()' '$P.bytes()' 'where: {P: {type: Pool}}'
    printf '#include "made.h"\nint used(CHOSEN &p) { return p.size(); }\n' >a.cpp
    makefile 'a.o: a.cpp' '> mkdir gen; echo "struct Pool { int size(), bytes(); };" >gen/made.h' \
        '> c++ -Igen -DCHOSEN=Pool -c a.cpp'
    verified 0 apply --build
    has "$(cat a.cpp)" 'p.bytes()'
}

@test "a file that the build does not read is shown apart, and not fixed on a guess" {
    rule good 41 42
    small_project
    printf '#include <windows.h>\nint port = 41;\n' >windows.c
    echo 'int extra = 41;' | tee extra.c | put third_party/lib/example.c
    verified 0 apply --build
    equal "$(jq -r '[.findings[] | "\(.path)=\(.status)/\(.unread // false)"] | join(" ")' <<<"$output")" \
        "answer.c=fixed/false extra.c=fixed/true third_party/lib/example.c=manual/true windows.c=manual/true"
    has "$(cat windows.c)" 41
}

@test "a hook with no finding runs no build, and the config alone runs none for a plain check" {
    rule good 41 42
    small_project
    makefile 'all:' "> touch $BATS_TEST_TMPDIR/ran"
    verified 0 check --build main.c
    echo 'build: true' >.cushift.yaml
    verified 1 check
    verified 1 diff
    verified 1 check --verify --build=false
    verified 0 apply --no-verify
    [[ ! -e $BATS_TEST_TMPDIR/ran ]]
    verified 0 apply
    [[ -e $BATS_TEST_TMPDIR/ran ]]
}

@test "a build that compiles nothing gets a warning, and the units are verified instead" {
    rule good 41 42
    echo 'int a = 41 + absent;' >a.c
    makefile 'help:' '> echo make a.o'
    verified 1 apply --build
    has "$stderr" "was not seen to compile a source"
    equal "$(verdicts)" a.c=still-failing
}

@test "a source that moves is built at its new place" {
    small_project
    makefile 'app: main.c answer.c' '> cc $^ -o $@'
    put "$BATS_TEST_TMPDIR/rules.yaml" <<<'rules: [{id: t/move, message: m, file: $NAME.c, fix: src/$NAME.c}]'
    verified 0 apply --build
    equal "$(build_says)" "make -k: finishes, finishes"
    lacks "$stderr" "was not seen"
    make -s
    [[ -e src/main.c ]]
}

@test "a failure in words that are not known is placed at its recipe, with what it printed" {
    rule good 41 42
    makefile 'all: table other' 'table:' '> @echo the generator gave up; false' 'other:' '> @seq 20'
    verified 1 check --build -j 1
    equal "$(build_errors)" "Makefile:3: make -k exited with status 2"
    has "$output" "the generator gave up"
}
