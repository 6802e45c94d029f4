#!/usr/bin/env bats
# For other files than CI's: PROPERTY_SEED=7 bats tests/cli/properties.bats

load helpers
load ../fixtures/safety/helpers

ALIAS=(--select alias --set alias.prefix=ACME)

generate() {
    LC_ALL=C awk -v seed="${PROPERTY_SEED:-1}" -v count=300 -f "$FIXTURES/safety/generate.awk"
}

@test "diff then git apply equals apply, twice equals once, and undo equals the start" {
    generate
    routes_agree "${ALIAS[@]}"
    (($(grep -la 'new_call' ./*.cu | wc -l) > 100))
    run -0 cushift check "${RULES[@]}" "${ALIAS[@]}"
}

@test "a fix inside text that another fix adds is made once" {
    printf '%s\n' 'both(old_call(1, 2));' 'x = old_call(a /* 1 */ + b, c /* 2 */ + d);' >a.cu
    run -0 apply
    holds a.cu <<'END'
first(new_call(2, 1));
second(new_call(2, 1));
x = new_call(c /* 2 */ + d, a /* 1 */ + b);
END
}

@test "a CRLF tree gets the edits of the LF one" {
    export LC_ALL=C
    mkdir lf crlf
    (cd lf && generate && sed -i 's/\r$//' ./*.cu && for f in ./*.cu; do echo >>"$f"; done)
    cp lf/* crlf
    sed -i 's/$/\r/' crlf/*
    apply "${ALIAS[@]}" >/dev/null
    sed -i 's/$/\r/' lf/*
    grep -qa new_call lf/*
    diff -ra lf crlf
}

@test "the patches of --split add up to apply" {
    generate
    commit_all
    cushift diff -q "${RULES[@]}" "${ALIAS[@]}" --split ../patches || (($? == 1))
    git am -q --whitespace=nowarn --quoted-cr=nowarn ../patches/*
    patched=$(snapshot)
    git reset -q --hard "$(git rev-list --max-parents=0 HEAD)"
    apply "${ALIAS[@]}" >/dev/null
    diff <(snapshot) - <<<"$patched"
}
