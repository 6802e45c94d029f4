#!/usr/bin/env bats
# The formats on a verified run with units that end well and badly. The tests share one cache.

load helpers

setup_file() {
    cp -R "$FIXTURES/report/solver" "$BATS_FILE_TMPDIR"
    git init -q "$BATS_FILE_TMPDIR/solver"
}

setup() {
    cd "$BATS_FILE_TMPDIR/solver" || return
}

verified() {
    cushift "$@" --verify --rules "$FIXTURES/report/rules.yaml"
}

@test "the summary tells breaks, missing dependencies and unchecked edits apart" {
    run -1 --separate-stderr verified diff
    has "${stderr:?}" $'Edits held back (1):\n  - src/halo.cpp:6 (acme/pool-grow): '
    has "$stderr" $'Regressed units (1):\n  - src/halo.cpp (compiles without the edits at fault): '
    has "$stderr" $'Errors left in the code (1):\n  - src/residual.cpp:5 (blocks 1 unit): '
    has "$stderr" $'Missing dependencies (1):\n  - src/exchange.cpp:2 (blocks 1 unit): '
    has "$stderr" $'Unverified units (1):\n  - src/exchange.cpp: '
    has "$stderr" '  - src/grid.cpp:11 (acme/pool-bytes)'
    has "$stderr" '4 units checked: 1 fixed, 1 still-failing, 1 unverified, 1 regressed. 1 compiled before, 2 after.'
}

@test "the compiler's error stands beside the edit that was held back" {
    run -1 verified check -q
    has "$(grep -A1 '+     pool_grow' <<<"$output")" 'too many arguments'
    run -1 verified check -q --output-format concise --report ../r.md
    has "$(grep held-back <<<"$output")" 'too many arguments'
    has "$(grep -A1 '^+    pool_grow' ../r.md)" 'too many arguments'
}

@test "JSON has each unit's errors, the causes and each fix's verdict" {
    run -1 verified check -q --output-format json
    equal "$(jq -c '[.units[] | [.path, .verdict, .remaining, .errors[].line]]' <<<"$output")" \
        '[["src/exchange.cpp","unverified","unverified",2],["src/grid.cpp","fixed","fixed"],["src/halo.cpp","regressed","compiles"],["src/residual.cpp","still-failing","still-failing",5]]'
    equal "$(jq -c '[.causes[] | [.path, .units, .missing_dependency, .missing]] | sort' <<<"$output")" \
        '[["src/exchange.cpp",1,true,"acme_fabric.h"],["src/residual.cpp",1,false,null]]'
    equal "$(jq -c '[.findings[] | select(.path == "src/grid.cpp") | [.verdict, .not_compiled]]' <<<"$output")" \
        '[["fixed",false],[null,true]]'
}

@test "the CI formats name the units that do not pass" {
    run -1 verified check -q --output-format github
    has "$output" '::error title=acme/pool-grow (held-back),file=src/halo.cpp,line=6,'
    has "$output" '::error title=cushift (still-failing),file=src/residual.cpp::src/residual.cpp:5: '
    run -1 verified check -q --output-format sarif
    equal "$(jq -r '.runs[0].invocations[0].toolExecutionNotifications[].message.text | split(":")[0]' <<<"$output")" \
        $'src/exchange.cpp (unverified)\nsrc/halo.cpp (regressed)\nsrc/residual.cpp (still-failing)'
}
