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

@test "what a fix brings about is fixed in the same run, and endless rules are stopped" {
    rule first 'one($X)' 'two($X)'
    rule second 'two($X)' 'three($X)'
    echo 'int x = one(1);' >a.cu
    fix
    holds a.cu <<<'int x = three(1);'
    rule back 'three($X)' 'one($X)'
    run cushift apply --no-verify --rules ../rules.yaml --select t
    ((status != 0))
    holds a.cu <<<'int x = three(1);'
}

@test "every usual ending is read in any letter case, and so is a header with none" {
    rule r old_name new_name
    local names=(a.cu b.CU c.cu.cc d.inc e.inl f.HPP g.cuh h.c i.cxx j.C lib/Core)
    for name in "${names[@]}" notes.txt; do
        printf '// A comment\n#include <x.h>\nint old_name;\n' | put "$name"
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

@test "a fix inside another's operand gets its parentheses, in any order of the rules" {
    local rules=('neg($X)|-$X' 'id($X)|$X' 'add($A, $B)|$A + $B')
    for order in 012 021 102 120 201 210; do
        rm -f ../rules.yaml
        for i in "${order:0:1}" "${order:1:1}" "${order:2:1}"; do
            rule "r$i" "${rules[i]%|*}" "${rules[i]#*|}"
        done
        echo 'x = neg(add(a, b)), y = neg(id(add(a, b))), z = id(add(a, b)) * 2, w = id(add(a, b));' >a.cu
        fix
        holds a.cu <<<'x = -(a + b), y = -(a + b), z = (a + b) * 2, w = a + b;'
    done
}

@test "casts, braced values, conditionals and macro parameters keep their meaning" {
    rule member 'len($X)' '$X.length()'
    rule call '$X.size()' 'size_of($X)'
    rule null '$X == NULL' 'is_null($X)'
    rule pick 'pick($C, $A, $B)' '$C ? $A : $B'
    rule more 'more($A, $B)' '$A > $B'
    put a.cu <<'END'
a = len((Foo *)&x) + len((float)-x) + len(new Foo);
b = (Foo)(x).size() + Foo{1, 2}.size() + [&] { return v; }().size();
c = (char *)p == NULL || (handle)p == NULL;
d = pick(x ? y : z, 1, 2), e = pick(a < b, c > -d, 0);
Foo<more(a, b)> f;
#define L(x) len(x) + len(y)
END
    fix
    holds a.cu <<'END'
a = ((Foo *)&x).length() + ((float)-x).length() + (new Foo).length();
b = (Foo)size_of((x)) + size_of(Foo{1, 2}) + size_of([&] { return v; }());
c = is_null((char *)p) || is_null((handle)p);
d = (x ? y : z) ? 1 : 2, e = a < b ? c > -d : 0;
Foo<(a > b)> f;
#define L(x) (x).length() + y.length()
END
}

@test "the lone statement under an if stays one statement" {
    rule gone 'gone();' ''
    rule two 'two($X);' 'one($X); one($X);'
    put a.cu <<'END'
if (x) gone();
next();
if (x) two(1); else two(2);
two(3);
END
    fix
    holds a.cu <<'END'
if (x) {}
next();
if (x) { one(1); one(1); } else { one(2); one(2); }
one(3); one(3);
END
}

@test "a fix that cannot stand in the place of its match is left to a person" {
    rule gone 'gone();' ''
    rule pair 'lock(); work();' 'locked_work();'
    rule sum WIDTH 'w + 1'
    put a.cu <<'END'
int r = gone();
if (x) lock(); work();
#define PASTE(x) x##WIDTH
#ifdef WIDTH
#endif
END
    run -1 --separate-stderr cushift check --rules ../rules.yaml --select t --output-format json
    equal "$(lines_with manual)" "1 2 3 4"
}

@test "an argument that a macro pastes is left, also among several or through other macros" {
    rule r red crimson
    put a.cu <<'END'
#define JOIN(a, b) a ## /* and */ b
#define LATER(a, b) JOIN(a, b)
#define FIRST(x, ...) light_##x(__VA_ARGS__)
#define ALL(...) LATER(__VA_ARGS__)
#define SAY(x, ...) print("##x", x, ##__VA_ARGS__)
#define OTHER_NAME FURTHER
JOIN(dark_, red);
LATER(dark_, red);
FIRST(red, 1);
ALL(red, _light);
OTHER_NAME(red, _light);
LATER(dark_, red + 1);
JOIN(dark_, 1 + red);
FIRST(green, red);
SAY(red, red);
#define FURTHER(a, b) FARTHEST(a, b)
#define FARTHEST(a, b) ALL(a, b)
END
    run -1 --separate-stderr cushift check --rules ../rules.yaml --select t --output-format json
    equal "$(lines_with manual)" "7 8 9 10 11 12"
    equal "$(lines_with fixable)" "13 14 15 15"
    echo 'LATER(sm_, __CUDA_ARCH__);' >>a.cu
    run -1 --separate-stderr cushift check --select alias --set alias.prefix=P --output-format json
    equal "$(lines_with fixable)" 18
}

@test "a grouped fix that another fix brings about is reported" {
    rule first 'one($X)' 'two($X)'
    rule second 'two($X)' 'three($X)' 'group: g'
    echo 'int x = one(1);' >a.cu
    fix 1
    has "$output" "run cushift again"
    fix
    holds a.cu <<<'int x = three(1);'
}
