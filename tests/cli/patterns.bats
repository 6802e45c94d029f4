#!/usr/bin/env bats

load helpers
load verify

fix() {
    run "-${1:-0}" cushift apply --no-verify --rules ../rules.yaml --select t
}

@test "patterns reach every branch, macro and launch, but no comment or string" {
    rule r 'old($X)' 'new_one($X)'
    put a.cu <<'END'
#if 0
int a = old ( 1 );
#elif X
#define M(x) old(x) + \
    old(2)
#endif
// old(3)
const char *s = "old(4)", *t = R"(old(5))";
void f() { k<<<old(6), 1>>>(CHECK(old(7))); thing.old(8); bold(9); }
END
    fix
    holds a.cu <<'END'
#if 0
int a = new_one ( 1 );
#elif X
#define M(x) new_one(x) + \
    new_one(2)
#endif
// old(3)
const char *s = "old(4)", *t = R"(old(5))";
void f() { k<<<new_one(6), 1>>>(CHECK(new_one(7))); thing.old(8); bold(9); }
END
}

@test "a launch is part of the pattern language" {
    rule r '$K<<<$G, $B>>>($$$ARGS)' 'launch($K, $G, $B, $$$ARGS)'
    echo 'void f() { ns::k<int, 2><<<dim3(1, 2), n >> 1>>>(a, g(b, c)); }' >a.cu
    fix
    holds a.cu <<<'void f() { launch(ns::k<int, 2>, dim3(1, 2), n >> 1, a, g(b, c)); }'
}

@test "comments inside a match survive, also where their argument goes" {
    rule r 'old($A, $B, $C)' 'fresh($C, $A)'
    printf 'int x = old(a /* first */, b /* second */, // why\n    c);\n' >a.cu
    fix
    for comment in '/* first */' '/* second */' '// why'; do
        has "$(cat a.cu)" "$comment"
    done
    equal "$(cpp -P a.cu | tr -d ' \n')" 'intx=fresh(c,a);'
}

@test "nested matches finish in one run, with the parentheses that they need" {
    rule r 'twice($X)' '$X * 2'
    echo 'int x = twice(twice(a + b)), y = 8 / twice(c);' >a.cu
    fix
    equal "$(cat a.cu)" 'int x = (a + b) * 2 * 2, y = 8 / (c * 2);'
}

@test "a repeated capture must take the same tokens, and an empty run drops its comma" {
    rule same 'max($X, $X)' '$X'
    rule more 'call($$$ARGS)' 'call_on(stream, $$$ARGS)'
    echo 'int x = max(a [1], a[1]) + max(a, b) + call() + call(1, 2);' >a.cu
    fix
    holds a.cu <<<'int x = a[1] + max(a, b) + call_on(stream) + call_on(stream, 1, 2);'
}

@test "of two overlapping fixes one is made and the other reported" {
    rule left 'static const' 'constexpr'
    rule right 'const int' 'constant'
    echo 'static const int x = 1;' >a.cu
    run -1 cushift check --rules ../rules.yaml --select t --output-format json --quiet
    equal "$(jq -r '[.findings[].status] | join(" ")' <<<"$output")" "fixable manual"
    run cushift apply --no-verify --rules ../rules.yaml --select t
    holds a.cu <<<'constexpr int x = 1;'
}

@test "what a fix brings about is fixed in the same run, and an endless rule is stopped" {
    rule first 'one($X)' 'two($X)'
    rule second 'two($X)' 'three($X)'
    echo 'int x = one(1);' >a.cu
    fix
    holds a.cu <<<'int x = three(1);'
    rule endless 'three($X)' 'three($X + 1)'
    run cushift apply --no-verify --rules ../rules.yaml --select t
    ((status != 0))
    holds a.cu <<<'int x = three(1);'
}

@test "every usual ending is read in any letter case, and so is a header with none" {
    rule r old_name new_name
    local names=(a.cu b.CU c.cu.cc d.inc e.inl f.HPP g.cuh h.c i.cxx j.C lib/Core)
    for name in "${names[@]}" notes.txt; do
        printf '// GENERATED, DO NOT EDIT\n#include <x.h>\nint old_name;\n' | put "$name"
    done
    echo 'old_name is prose here' >LICENSE
    fix
    equal "$(grep -rl --exclude-dir=.cushift old_name . | sort | xargs)" "./LICENSE ./notes.txt"
}

@test "an include goes in once, at file level, outside any #if but the guard" {
    rule r 'old()' 'fresh()' 'includes: [<fresh.h>]'
    put a.h <<'END'
/* Licence. */
#ifndef A_H
#define A_H
#include <first.h>
#ifdef FEATURE
#include <second.h>
int a = old(), b = old();
#endif
#endif
END
    fix
    equal "$(sed -n 4,6p a.h)" $'#include <first.h>\n#include <fresh.h>\n#ifdef FEATURE'
    equal "$(grep -c fresh.h a.h)" 1
}
