#!/usr/bin/env bats

load helpers

rules() {
    { printf '%s\n' "$1" rules: && cat; } >../rules.yaml
}

migrate() {
    cushift apply --no-verify -q --rules ../rules.yaml --select t
}

# A rule whose fix needs a block in the pack's header.
with_support_header() {
    rules 'pack: t
params: {header: {default: support.h, path: true}}
header: {path: "{{header}}", generated: true}
blocks: {one: "#define NEW_ONE 1", two: "#define NEW_TWO 2"}' <<'END'
  - {id: t/one, message: m, pattern: OLD_ONE, fix: NEW_ONE, blocks: [one]}
  - {id: t/two, message: m, pattern: OLD_TWO, fix: NEW_TWO, blocks: [two]}
END
}

@test "an include that another fix writes is not added again" {
    rules "" <<'END'
  - {id: t/header, message: m, include: old/a.h, fix: new/a.h}
  - {id: t/call, message: m, pattern: old_f(), fix: new_f(), includes: [<new/a.h>]}
END
    printf '#include <old/a.h>\nint x = old_f();\n' >a.cu
    echo '#include <old/a.h>' >z.h
    printf '#include "z.h"\nint x = old_f();\n' >b.cu
    printf 'int x = old_f();\n#include <old/a.h>\n' >late.cu
    migrate
    holds a.cu <<<$'#include <new/a.h>\nint x = new_f();'
    holds b.cu <<<$'#include "z.h"\nint x = new_f();'
    holds late.cu <<<$'#include <new/a.h>\n\nint x = new_f();\n#include <new/a.h>'
}

@test "an include is added when the one that brought its header in is taken out" {
    rules "" <<'END'
  - {id: t/header, message: m, include: old.h, fix: new.h}
  - {id: t/call, message: m, pattern: old_f(), fix: abs(1), includes: [<stdlib.h>]}
END
    echo '#include <stdlib.h>' >old.h
    echo >new.h
    echo '#include "old.h"' >front.h
    printf '#include "old.h"\nint x = old_f();\n' >a.cpp
    printf '#include "front.h"\nint x = old_f();\n' >b.cpp
    migrate
    g++ -fsyntax-only a.cpp b.cpp
}

@test "a support header lands among the public headers that need it, and is found there again" {
    with_support_header
    echo 'int a = OLD_ONE;' | put include/geo/detail/a.h
    echo 'int b = OLD_ONE;' | put src/b.c
    migrate
    echo 'int c = OLD_TWO;' >src/c.c
    migrate
    equal "$(find . -name support.h -not -path './.cushift/*')" ./include/geo/support.h
    gcc -fsyntax-only src/b.c src/c.c
    mv include ../installed
    gcc -fsyntax-only ../installed/geo/detail/a.h
}

@test "CMake's install and a library's own includes tell public headers too" {
    with_support_header
    echo 'int a = OLD_ONE;' | put api/a.h
    echo 'install(DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/api/" DESTINATION include)' >CMakeLists.txt
    migrate
    [[ -e api/support.h ]]
    rm -r api
    echo 'int a = OLD_ONE;' | put geo/core/a.h
    echo '#include <geo/core/a.h>' | put test/t.c
    migrate
    [[ -e geo/support.h ]]
}

@test "a place that the user set is kept, and its cost is named" {
    with_support_header
    echo 'int a = OLD_ONE;' | put include/geo/a.h
    run -0 cushift apply --no-verify --rules ../rules.yaml --select t --set t.header=mine.h
    has "$output" "include/geo/a.h includes mine.h, which will not be there if include is installed alone"
    [[ -e mine.h ]]
}

@test "a header that is also reached through a link finds the support header either way" {
    with_support_header
    echo 'int a = OLD_ONE;' | put lib/gpu/deep/a.h
    ln -s lib/gpu/deep/a.h a.h
    echo '#include "a.h"' >a.c
    echo '#include "gpu/deep/a.h"' >lib/b.c
    migrate
    gcc -fsyntax-only a.c lib/b.c
}

@test "what a source, a build file or the database reads is migrated, whatever its ending" {
    rules "" <<'END'
  - {id: t/code, message: m, pattern: OLD, fix: NEW}
  - {id: t/make, message: m, language: make, regex: sm_50, fix: sm_75}
  - {id: t/cmake, message: m, language: cmake, regex: sm_50, fix: sm_75}
END
    echo '#include "a.impl"' >a.cu
    printf '#include "sub/b.def"\nint a = OLD;\n' >a.impl
    echo 'int b = OLD;' | tee kernel.gpu listed.src unread.impl | put sub/b.def
    printf 'include $(TOP)/mk/config.inc\nk.o: kernel.gpu\n\tnvcc -x cu -c $<\n' >Makefile
    echo 'ARCH = sm_50' | tee unread.dat | put mk/config.inc
    echo 'include(${CMAKE_CURRENT_LIST_DIR}/arch.txt)' >CMakeLists.txt
    echo 'set(ARCH sm_50)' >arch.txt
    echo '[{"directory": ".", "file": "listed.src", "command": "gcc -x c -c listed.src"}]' >compile_commands.json
    commit_all
    run -1 cushift check --rules ../rules.yaml --select t a.impl
    has "$output" "a.impl:2"
    run -1 cushift check --rules ../rules.yaml --select t sub mk
    has "$output" "sub/b.def:1"
    has "$output" "mk/config.inc:1"
    migrate
    equal "$(git diff --name-only | xargs)" "a.impl arch.txt kernel.gpu listed.src mk/config.inc sub/b.def"
}

# The same, for a pack whose header needs a library that some builds lack.
with_guarded_header() {
    rules 'pack: t
header: {path: support.h, generated: true, guard-blocks: true}
include-in-branch: true
blocks: {one: "#ifndef GPU\n#error no GPU here\n#endif\n#define NEW_ONE 1"}' <<'END'
  - {id: t/one, message: m, pattern: OLD_ONE, fix: NEW_ONE, blocks: [one]}
END
}

headers() {
    find . -name support.h -not -path './.cushift/*' | sort | xargs
}

@test "an added include stands under the condition of its uses" {
    with_guarded_header
    printf '#ifdef WANT_GPU\n#define GPU\n#endif\n' >config.h
    local body='int f(void) {\n#%s\n  return OLD_ONE;\n#endif\n  return 0;\n}\n'
    # shellcheck disable=SC2059
    {
        printf "#include \"config.h\"\n$body" 'ifdef GPU' >plain.c
        printf "#ifndef NO_CONFIG\n#include \"config.h\"\n#endif\n$body" $'if !defined(GPU) // host\n#else' >late.c
        printf "#include \"config.h\"\n#if defined(GPU)\n#include <stdio.h>\n#endif\n$body" 'ifdef GPU' >beside.c
        printf "#include \"config.h\"\n#define FAST 1\n$body" $'ifdef GPU\n#if !FAST\n#else\nreturn OLD_ONE;\n#endif' >nested.c
    }
    migrate
    gcc -fsyntax-only ./*.c
    gcc -fsyntax-only -DWANT_GPU ./*.c
    has "$(cat plain.c)" $'"config.h"\n#ifdef GPU\n#include "support.h"\n#endif\nint f'
    has "$(cat beside.c)" $'<stdio.h>\n#include "support.h"\n#endif'
    printf '#ifdef GPU\nint more = OLD_ONE;\n#endif\n' >>plain.c
    migrate
    equal "$(grep -c support.h plain.c)" 1
}

@test "an include goes where one of several switches leads, also in a file for nvcc" {
    with_guarded_header
    local uses='int f(void) {\n#if A || B\n  return OLD_ONE;\n#endif\n#if A\n  return OLD_ONE;\n#endif\n}\n'
    # shellcheck disable=SC2059
    printf "#include <stdio.h>\n$uses" >a.cu
    # shellcheck disable=SC2059
    printf "#if A || B\n#include <stdio.h>\n#endif\n$uses" >b.cuh
    migrate
    has "$(cat a.cu)" $'<stdio.h>\n#if A || B\n#include "support.h"\n#endif\nint f'
    has "$(cat b.cuh)" $'<stdio.h>\n#include "support.h"\n#endif\nint f'
}

@test "an include whose uses stand in both arms of an #if gets no condition" {
    with_guarded_header
    printf '#include <stdio.h>\nint f(void) {\n#if A || B\n  return OLD_ONE;\n#else\n  return -OLD_ONE;\n#endif\n}\n' >a.cu
    migrate
    has "$(cat a.cu)" $'<stdio.h>\n#include "support.h"\nint f'
}

@test "a library's header joins the others of its folder, in their order" {
    rules "" <<<'  - {id: t/one, message: m, pattern: OLD, fix: NEW, includes: [<lib/pair.h>]}'
    printf '#include <%s>\n' vector lib/copy.h lib/sort.h zlib.h >a.c
    printf '#include <%s>\n' lib/sort.h zlib.h >b.c
    printf '#include <%s>\n' library/a.h zlib.h >c.c
    echo 'int a = OLD;' | tee -a a.c b.c c.c
    migrate
    equal "$(grep -oh '<.*>' a.c b.c c.c | xargs)" \
        "<vector> <lib/copy.h> <lib/pair.h> <lib/sort.h> <zlib.h> <lib/pair.h> <lib/sort.h> <zlib.h> <library/a.h> <zlib.h> <lib/pair.h>"
}

@test "an include in an outer #if still gets the conditions that its uses have inside" {
    with_guarded_header
    echo '#define OTHER_VENDOR 1' >vendor.h
    put a.c <<'END'
#ifdef ANY_DEVICE
#ifndef GPU
#include "vendor.h"
#endif
int f(void) {
#if defined(OTHER_VENDOR)
  return 0;
#else
  return OLD_ONE;
#endif
}
#endif
END
    migrate
    has "$(cat a.c)" $'#endif\n#ifndef OTHER_VENDOR\n#include "support.h"\n#endif\nint f'
    gcc -fsyntax-only -DANY_DEVICE a.c
    gcc -fsyntax-only -DANY_DEVICE -DGPU a.c
}

@test "a condition that the file sets further down is not tested above" {
    with_guarded_header
    printf '#include <stdio.h>\n#define FAST 1\nint f(void) {\n#if FAST\n  return OLD_ONE;\n#endif\n}\n' >a.c
    migrate
    gcc -fsyntax-only -DGPU a.c
}

@test "each part of a tree that ships alone gets a header of its own" {
    with_guarded_header
    touch setup.py
    for file in native/a.c native/deep/b.c tools/c.c ops/chamfer/d.c; do echo 'int a = OLD_ONE;' | put $file; done
    touch ops/chamfer/setup.py
    migrate
    equal "$(headers)" "./native/support.h ./ops/chamfer/support.h ./tools/support.h"
    for part in native ops/chamfer; do mv $part ..; done
    gcc -fsyntax-only -DGPU ../native/a.c ../native/deep/b.c ../chamfer/d.c
}

@test "an include is spelt from the folder that the file's own includes start at" {
    with_guarded_header
    echo | put include/geo/point.h
    printf '#include <geo/point.h>\nint a = OLD_ONE;\n' | tee ../user.c | put include/geo/detail/a.h
    put src/b.c <../user.c
    echo 'int c = OLD_ONE;' >src/alone.c
    migrate
    has "$(cat include/geo/detail/a.h)" '#include <geo/support.h>'
    has "$(cat src/b.c)" '#include <geo/support.h>'
    gcc -fsyntax-only -DGPU -Iinclude src/b.c
    gcc -fsyntax-only -DGPU src/alone.c
}

@test "a file that names its neighbours bare gets the header beside it the same way" {
    with_guarded_header
    echo | put lib/geo/point.h
    echo | put lib/test/util.h
    printf '#include <geo/point.h>\n#include "util.h"\nint a = OLD_ONE;\n' | put lib/test/a.c
    migrate
    equal "$(headers)" ./lib/test/support.h
    has "$(cat lib/test/a.c)" '#include "support.h"'
}

@test "a link into a submodule that is not checked out is no error even when it is named, unlike any other dead link" {
    mkdir -p extern/tiny
    ln -s extern/tiny/include/tiny.h tiny.h
    cushift check
    cushift check tiny.h
    ln -s gone.h dead.h
    run -2 cushift check dead.h
    has "$output" "cannot read"
}

@test "a generated file is left for its template, and without one its fix is unsafe" {
    rules "" <<<'  - {id: t/one, message: m, pattern: OLD, fix: NEW}'
    printf '/* Generated by configure.\n * Do not edit. */\nint a = OLD;\n' | tee config.h config.h.in >table.h
    printf '// Generates the mesh.\nint a = OLD; // do not edit\n' >mesh.h
    commit_all
    run -1 cushift apply --no-verify --rules ../rules.yaml --select t
    has "$output" "config.h is generated, as its line 1 says; change config.h.in"
    equal "$(git diff --name-only | xargs)" "config.h.in mesh.h"
    run -1 cushift apply --no-verify --unsafe-fixes --rules ../rules.yaml --select t
    equal "$(git diff --name-only | xargs)" "config.h.in mesh.h table.h"
}

@test "a submodule is left alone, and holds no header of the project's" {
    with_guarded_header
    git init -q deps/probe
    printf '[submodule "probe"]\n\tpath = deps/probe\n' >.gitmodules
    echo 'int a = OLD_ONE;' | tee a.c | put deps/probe/include/probe/b.h
    run -1 cushift apply --no-verify --unsafe-fixes --rules ../rules.yaml --select t
    has "$output" "deps/probe is a submodule; move it"
    equal "$(headers)" ./support.h
    holds deps/probe/include/probe/b.h <<<'int a = OLD_ONE;'
}

@test "what a submodule only does in a deprecated way fails no run" {
    git init -q deps/probe
    printf '[submodule "probe"]\n\tpath = deps/probe\n' >.gitmodules
    echo '#include <host_defines.h>' >deps/probe/a.cu
    echo 'int own;' >own.cu
    run -0 cushift check --output-format json --quiet
    equal "$(jq -c '[.findings[] | [.status, .warning]]' <<<"$output")" '[["manual",true]]'
}
