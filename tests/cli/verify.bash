# For the tests of verifying.

# rule NAME PATTERN FIX [KEY...]: adds a rule to rules.yaml, beside the tree.
rule() {
    local file=$BATS_TEST_TMPDIR/rules.yaml
    [[ -e $file ]] || echo "rules:" >"$file"
    printf "  - id: t/%s\n    message: m\n    pattern: '%s'\n    fix: '%s'\n" "$1" "$2" "$3" >>"$file"
    shift 3
    (($# == 0)) || printf '    %s\n' "$@" >>"$file"
}

# verified STATUS COMMAND [ARG...]: runs the rules, and leaves the JSON in $output.
verified() {
    local status=$1
    shift
    run "-$status" --separate-stderr cushift "$@" --rules "$BATS_TEST_TMPDIR/rules.yaml" --select t \
        --output-format json
}

verdicts() {
    jq -r '[.units[] | "\(.path)=\(.verdict)"] | join(" ")' <<<"$output"
}

# lines_with STATUS
lines_with() {
    jq -r --arg s "$1" '[.findings[] | select(.status == $s) | .line] | join(" ")' <<<"$output"
}

# fake_nvcc SCRIPT: an nvcc that runs the script on every compile, and then the real one.
fake_nvcc() {
    FAKE=$BATS_TEST_TMPDIR/nvcc
    printf '#!/bin/sh\nif [ "$1" != --version ]; then\n%s\nfi\nexec %s "$@"\n' "$1" "$(command -v nvcc)" >"$FAKE"
    chmod +x "$FAKE"
}

counting_nvcc() {
    : >"$BATS_TEST_TMPDIR/compiles"
    fake_nvcc "echo >>'$BATS_TEST_TMPDIR/compiles'"
}

# Prints how often that one ran since the last call.
compiles() {
    wc -l <"$BATS_TEST_TMPDIR/compiles"
    : >"$BATS_TEST_TMPDIR/compiles"
}
