#!/usr/bin/env bats

load helpers
load verify

statuses() {
    run --separate-stderr cushift check --rules ../rules.yaml --select t --output-format json
    output=$(jq -r '[.findings[] | "\(.line)=\(.status)"] | join(" ")' <<<"$output")
}

pools() {
    rule r '$P.size()' '$P.bytes()' 'where: {P: {type: acme::Pool}}'
    put a.cpp <<'END'
namespace acme { struct Pool { int bytes() const; }; }
struct Pool { int size() const; };
typedef acme::Pool Alias;
int a(const Alias &p) { return p.size(); }
int b(Pool p) { return p.size(); }
int c(acme::Pool *p) { return p[1].size(); }
#ifdef OTHER_BUILD
int d(Alias p) { return p.size(); }
#endif
template <class T> int e(T p) { return p.size(); }
END
}

@test "a type is judged through typedefs, in skipped branches too, and a doubt is reported" {
    pools
    statuses
    equal "$output" "4=fixable 6=fixable 8=fixable 10=manual"
}

@test "a fragment is parsed through the file that includes it" {
    rule r '$P.size()' '$P.bytes()' 'where: {P: {type: Pool}}'
    printf 'struct Pool {};\nusing Mine = Pool;\n#if OLD\n#include "part.inc"\n#endif\n' >a.cpp
    echo 'int f(Mine p) { return p.size(); }' >part.inc
    statuses
    equal "$output" "1=fixable"
}

@test "a name is judged by its declaration, and a place by where it runs" {
    rule r '$F($X)' 'fast($X)' 'where: {F: {in: slow, refers-to: lib::slow}, space: device}'
    put a.cu <<'END'
#define DEVICE __device__
namespace lib { __host__ __device__ int slow(int); }
namespace mine { __device__ int slow(int); __device__ int a() { return slow(1); } }
using namespace lib;
DEVICE int b() { return slow(2); }
int c() { return slow(3); }
END
    statuses
    equal "$output" "5=fixable"
}

@test "a second apply does not parse an unchanged file again, whatever the number of rules" {
    pools
    rule s '$P.size()' '$P.count()' 'where: {P: {type: Absent}}'
    sed -i '4,9d' a.cpp
    run -1 cushift apply --no-verify -v --rules ../rules.yaml --select t
    equal "$(grep -c 'with libclang' <<<"$output")" 1
    run -1 cushift apply --no-verify -v --rules ../rules.yaml --select t
    lacks "$output" "with libclang"
}

@test "a question that another test makes needless starts no parse" {
    pools
    rule s '$P.size()' '$P.count()' 'where: {any: [{P: {type: Absent}}, {P: {regex: .}}]}'
    run -1 cushift check -v --rules ../rules.yaml --select t/s
    lacks "$output" "with libclang"
}

@test "a field of the project's own struct needs no parse to be told from the toolkit's" {
    printf '%s\n' '#include <cuda_runtime.h>' 'cudaDeviceProp other;' 'struct Limits { int clockRate; };' \
        'Limits limits;' 'int *rate() { return &limits.clockRate; }' >a.cu
    run -0 cushift check -v --select cuda13
    lacks "$output" "with libclang"
}

@test "a libclang that is too old or missing gets a clear message" {
    pools
    mkdir -p ../old/clang/14/include
    touch ../old/libclang-14.so.1 ../old/clang/14/include/stddef.h
    CUSHIFT_LIBCLANG=../old/libclang-14.so.1 run -2 cushift check --rules ../rules.yaml
    has "$output" "too old for the headers of CUDA"
    CUSHIFT_LIBCLANG=../absent.so run -2 cushift check --rules ../rules.yaml
    has "$output" "does not exist"
}

@test "a member counts through a base class and a smart pointer, unless it is hidden" {
    rule dot '$P.size()' '$P.bytes()' 'where: {P: {type: Pool}}'
    rule arrow '$P->size()' '$P->bytes()' 'where: {P: {type: {points-to: Pool}}}'
    put a.cpp <<'END'
struct Pool { int size(), bytes(); };
struct Heir : Pool {};
struct Rebel : Pool { int size(); };
template <class T> struct Smart { T *operator->(); };
int f(Heir h, Rebel r, Heir *p, Smart<Pool> s, Smart<Rebel> t) {
    return h.size() + r.size() + p->size() + s->size() + t->size();
}
END
    run -0 cushift apply --no-verify --rules ../rules.yaml --select t
    has "$(cat a.cpp)" 'h.bytes() + r.size() + p->bytes() + s->bytes() + t->size();'
}

@test "initialisers and a body after an #endif run where their function does" {
    rule r 'go($X)' 'on_device($X)' 'where: {space: device}'
    put a.cu <<'END'
__host__ __device__ int go(int);
struct S { __device__ S() : x(go(1)) {} S(int) : x(go(2)) {} int x; };
__device__ int f()
#ifdef QUIET
    noexcept
#endif
{ return go(3); }
END
    run -0 cushift apply --no-verify --rules ../rules.yaml --select t
    equal "$(grep -o 'on_device(.)' a.cu | xargs)" "on_device(1) on_device(3)"
}

@test "a body that a macro opens runs where the macro says" {
    rule r 'slow()' 'fast()' 'where: {space: device}'
    printf '#define KERNEL(name) __global__ void name()\n__device__ void slow();\nKERNEL(k) { slow(); }\n' >a.cu
    statuses
    equal "$output" "3=fixable"
}

@test "a plain check keeps answers outside the tree, until a header changes or is shadowed" {
    rule r '$P.size()' '$P.bytes()' 'where: {P: {type: Pool}}'
    mkdir ../first
    put ../second/lib.h <<<'struct Pool { int size(); }; struct Other { int size(); }; typedef Pool Mine;'
    printf '#include <lib.h>\nint f(Mine p) { return p.size(); }\n' >a.cpp
    commit_all
    check() {
        run "-$1" cushift check -v --rules ../rules.yaml --select t --extra-arg=-I../first --extra-arg=-I../second "${@:2}"
    }
    check 1
    has "$output" "with libclang"
    check 1
    lacks "$output" "with libclang"
    equal "$(git status --porcelain --ignored)" ""
    check 1 --no-cache
    has "$output" "with libclang"
    sed 's/typedef Pool/typedef Other/' ../second/lib.h >../first/lib.h
    check 0
    sed -i 's/typedef Other/typedef Pool/' ../first/lib.h
    check 1
}

@test "units share the headers that they start with, unless something comes before those" {
    rule r '$P.size()' '$P.bytes()' 'where: {P: {type: Pool}}'
    put ../outside/lib.h <<'END'
#pragma once
struct Pool { int size(); }; struct Other { int size(); };
#ifdef OTHER
typedef Other Mine;
#else
typedef Pool Mine;
#endif
END
    printf '#pragma once\n#include <lib.h>\nint own(Mine p) { return p.size(); }\n' >own.h
    body='int f(Mine p) { return p.size(); }'
    printf '#include <lib.h>\n%s\n' "$body" | tee a.cpp >b.cpp
    printf '#include "own.h"\n%s\n' "$body" >c.cpp
    printf '#define OTHER\n#include <lib.h>\n%s\n' "$body" >d.cpp
    mkdir ../tmp
    TMPDIR=$PWD/../tmp run -1 cushift check -v --rules ../rules.yaml --select t --extra-arg=-I../outside --output-format concise
    has "$output" "precompiled the headers that 3 parses share"
    equal "$(grep -o '^[a-z.]*:[0-9:]* fixable' <<<"$output" | cut -d: -f1 | xargs)" "a.cpp b.cpp c.cpp own.h"
    lacks "$output" "d.cpp:"
    equal "$(ls ../tmp)" ""
}
