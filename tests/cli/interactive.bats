#!/usr/bin/env bats

load helpers
load acme

sample() {
    put a.cu <<<$'old_size(1);\nold_take(2);\nold_size(3);'
    put b.cu <<<$'old_size(4);\nold_take(5);'
}

# answer STATUS WORD...: applies with these answers.
answer() {
    run "-$1" --separate-stderr acme apply --no-verify --interactive < <(printf '%s\n' "${@:2}")
}

fixed() {
    grep -h pool_ a.cu b.cu | tr -dc 0-9
}

@test "each fix is taken or skipped, and a skipped one remains a finding" {
    sample
    answer 1 y n $'Y\r' no yes
    has "$stderr" "a.cu:2:1"
    has "$stderr" "(5/5) Make this fix [y,n,a,d,r,p,q,?]?"
    equal "$(fixed)" 135
    answer 0 y y
    equal "$(fixed)" 12345
}

@test "a and d decide the rest of the file, and r the rest of the rule" {
    sample
    answer 1 n a d
    equal "$(fixed)" 23
    sample
    answer 1 r n n
    equal "$(fixed)" 134
}

@test "q and the end of the input keep what was taken, and take no more" {
    sample
    answer 1 y q y y
    equal "$(fixed)" 1
    sample
    run -1 acme apply --no-verify -i </dev/null
    equal "$(fixed)" ""
    sample
    answer 1 n y
    equal "$(fixed)" 2
}

@test "an unknown answer gets the help and the question again" {
    sample
    answer 1 what '' y q
    has "$stderr" "n - skip this fix"
    equal "$(fixed)" 1
}

@test "a fix that builds on a skipped one is not offered" {
    put a.cu <<<$'clear(old_take(1));\nclear(old_take(2));'
    answer 1 n y y
    equal "$(grep -c 'Make this fix' <<<"$stderr")" 3
    holds a.cu <<<$'clear(old_take(1));\npool_zeroed(2);'
}

@test "includes and blocks come only with the fixes taken, and p shows them" {
    put a.cu <<<'int a = __CUDACC__;'
    put b.cu <<<'int b = __CUDA_ARCH__;'
    run -1 --separate-stderr cushift apply -i --no-verify --select alias --set alias.prefix=A \
        --output-format json <<<$'n\np\ny'
    has "$stderr" '+#include "cuda_alias.h"'
    equal "$(jq -c '[.findings[].status]' <<<"$output")" '["fixable","fixed"]'
    holds a.cu <<<'int a = __CUDACC__;'
    has "$(cat cuda_alias.h)" "#define A_CUDA_ARCH"
    lacks "$(cat cuda_alias.h)" "A_CUDACC"
}

@test "what is taken is still verified" {
    put a.cu <<<$'int old_size(), pool_bytes(), old_take(int);\nint a = old_size();\nint b = old_take(1);'
    run -1 --separate-stderr acme apply -i --output-format json <<<$'n\nn\ny\ny'
    equal "$(jq -c '[.findings[].status]' <<<"$output")" '["fixable","fixable","fixed","held-back"]'
    equal "$(tail -n 2 a.cu)" $'int a = pool_bytes();\nint b = old_take(1);'
}
