#!/usr/bin/env bats
# -e, -r and --where.

load helpers

@test "a rewrite needs no rule file, is made once for each site, and can be undone" {
    echo 'void f() { launch(a, launch(b)); launch(); cudaThreadSynchronize(); }' >a.cu
    printf 'select: [cuda13]\n' >.cushift.yaml
    commit_all
    run -1 cushift check -e 'launch($$$ARGS)' --output-format concise
    has "$output" "launch(b) matches the pattern"
    run -0 cushift apply --no-verify -e 'launch($$$ARGS)' -r 'launch(ctx, $$$ARGS)'
    holds a.cu <<<'void f() { launch(ctx, a, launch(ctx, b)); launch(ctx); cudaThreadSynchronize(); }'
    has "$output" "matches its own fix"
    run -0 cushift check -e 'launch($$$ARGS)' -r 'launch(ctx, $$$ARGS)' --where 'unless: launch(ctx, $$$_)'
    cushift undo
    unchanged
}

@test "--where asks for a type, through . and ->, and the result is verified" {
    put a.cu <<'END'
struct Pool { int size(), bytes(); };
struct List { int size(); };
int f(Pool a, Pool *b, List c) { return a.size() + b->size() + c.size(); }
END
    run -1 cushift apply -e '$P?.size()' -r '$P?.bytes()'
    has "$output" "held"
    cushift undo
    run -0 cushift apply --no-verify -e '$P?.size()' -r '$P?.bytes()' --where 'P: {type: Pool}'
    has "$(cat a.cu)" 'return a.bytes() + b->bytes() + c.size();'
}

@test "an empty rewrite removes the match, and --where can name a language" {
    printf 'void f() {\n  trace(1);\n  g();\n}\n' >a.cu
    run -0 cushift apply --no-verify -e 'trace($$$_);' -r ''
    holds a.cu <<<$'void f() {\n  g();\n}'
    echo 'cuda_add_library(a a.cu)' >CMakeLists.txt
    run -0 cushift apply --no-verify -e 'cuda_add_library($$$A)' -r 'add_library($$$A)' --where 'language: cmake'
    holds CMakeLists.txt <<<'add_library(a a.cu)'
}

@test "a mistake names the option that holds it" {
    run -2 cushift check -e 'foo(...)'
    has "$output" '--pattern'
    has "$output" '$$$ARGS'
    run -2 cushift check -e 'foo($A)' -r 'bar($B)'
    has "$output" '--rewrite'
    run -2 cushift check -e 'foo($A)' --where 'A: {typ: int}'
    has "$output" '--where:1:5'
    run -2 cushift check -e 'foo($A)' --where int
    has "$output" 'takes conditions'
    run -2 cushift check -r 'bar()'
    has "$output" '-e'
    # Only a long process id is told from a number, and ids start again at a short one.
    status=99
    while ((status == 99)); do
        run bash -c '(($$ > 999)) || exit 99; "$CUSHIFT" check -e "foo($$$ARGS)"; exit'
    done
    equal "$status" 2
    has "$output" 'single quotes'
}
