#!/usr/bin/env bats
# The ulimits are many times what linear work needs, and far below what quadratic work would.

load helpers
load ../fixtures/safety/helpers

RULES+=(--rules "$FIXTURES/safety/limits.yaml")

# limited MEGABYTES COMMAND...
limited() (
    # AddressSanitizer reserves terabytes of addresses, and is several times slower.
    if grep -q __asan_init "$CUSHIFT"; then
        ulimit -t 200
    else
        ulimit -t 20 -v $(($1 * 1024))
    fi
    "${@:2}"
)

# repeat COUNT TEXT
repeat() {
    awk -v count="$1" -v text="$2" 'BEGIN { while (count-- > 0) printf "%s", text }'
}

# refused MESSAGE: bad.cu is refused with it and left alone, while a good file is done.
refused() {
    local before
    before=$(stat -c %i bad.cu)
    old good.cu
    run -2 limited 300 apply -j1
    has "$output" "$1"
    is_new good.cu
    equal "$(stat -c %i bad.cu)" "$before"
}

@test "a 50 MB file is migrated" {
    filler() { repeat 500000 "int some_function(int argument); // $(repeat 63 -)\n"; }
    { filler && echo "$OLD"; } >a.cu
    limited 1000 apply -j1
    { filler && echo "$NEW"; } | cmp - a.cu
}

@test "100,000 matches in one file give a patch that applies" {
    repeat 100000 'old_call(a, b);\n' >a.cu
    limited 1000 print_patch -j1 >../patch || (($? == 1))
    git apply ../patch
    repeat 100000 'new_call(b, a);\n' | cmp - a.cu
}

@test "a 5 MB line with 50,000 matches is migrated and reported" {
    name=$(repeat 92 a)
    { repeat 50000 "both($name); " && printf '\r\n'; } >a.cu
    limited 1000 apply -j1 >../findings
    equal "$(grep -c '^a.cu:1:' ../findings)" 50000
    { repeat 50000 "first($name);\r\nsecond($name); " && printf '\r\n'; } | cmp - a.cu
}

@test "a file above the size limit is refused unread" {
    truncate -s 257M bad.cu
    refused "cannot read bad.cu: larger than the limit of 256 MiB"
}

@test "nesting works up to the limit, and is refused past it" {
    { repeat 2000 'old_call(1, ' && echo 2 && repeat 2000 ')'; } >a.cu
    limited 300 apply -j1 --output-format concise >/dev/null
    equal "$(grep -o 'new_call(' a.cu | wc -l) $(grep -o ', 1)' a.cu | wc -l)" "2000 2000"
    repeat 100000 'old_call(1, ' >bad.cu
    refused "bad.cu:1: brackets nest deeper than the limit of 2000"
    { repeat 100000 '#if A\n' && echo "$OLD"; } >bad.cu
    refused "bad.cu:2001: #if nests deeper than the limit of 2000"
}

@test "stray closers cost no more than other tokens" {
    { echo "$OLD" && repeat 1999 '(' && repeat 3000000 '}'; } >a.cu
    limited 1000 apply -j1
    equal "$(head -1 a.cu)" "$NEW"
}

@test "a pattern that backtracks is refused" {
    echo "last; pick($(repeat 3000 'a, ')b);" >bad.cu
    refused "bad.cu: rule acme/ambiguous backtracks past the limit"
    echo "int n = a$(repeat 20000 '.size()');" >bad.cu
    refused "bad.cu: rule acme/size backtracks past the limit"
}

@test "a regex that blows up is refused, also when no one place is very costly" {
    printf 'boom\n%s!\n' "$(repeat 60 a)" >bad.cu
    refused "bad.cu: rule acme/nested backtracks past the limit"
    { echo boom && repeat 10000 "$(repeat 19 a)!\n"; } >bad.cu
    refused "bad.cu: rule acme/nested backtracks past the limit"
    repeat 10000 "test($(repeat 60 a)b);\n" >bad.cu
    refused "bad.cu: rule acme/condition backtracks past the limit"
}

@test "a regex may take many steps over a long text" {
    { echo begin_span && repeat 20000 'word\n' && echo end_span; } >a.cu
    limited 300 apply -j1
    holds a.cu <<<span
}

@test "fixes that multiply the code are left to a person" {
    echo 'int a = grow(1);' >a.cu
    echo "int b = $(repeat 33 'square(1 + ')1$(repeat 33 ')');" >b.cu
    commit_all
    run -1 limited 300 apply -j1 --output-format concise
    has "$output" "the rules keep rewriting their own result here"
    has "$output" "nested fixes would repeat code over 1000 times"
    unchanged
}

@test "YAML alias bombs and deep nesting are refused, in rules and in the config" {
    echo 'a0: &a0 [x, x, x, x, x, x, x, x, x]' >../wide.yaml
    for i in {1..30}; do
        echo "a$i: &a$i [$(repeat 8 "*a$((i - 1)), ")x]"
    done >>../wide.yaml
    echo "rules: $(repeat 100000 '[')" >../deep.yaml
    echo 'rules: &self [*self]' >../loop.yaml
    for option in --rules --config; do
        run -2 limited 300 cushift check $option ../wide.yaml
        has "$output" "too large with its aliases expanded"
        run -2 limited 300 cushift check $option ../deep.yaml
        has "$output" "nested more than 64 levels deep"
        run -2 limited 300 cushift check $option ../loop.yaml
        has "$output" "no anchor is named 'self'"
    done
}

@test "terms that multiply or refer to themselves are refused" {
    rules() {
        printf '%s\n' 'pack: a' 'rules: [{id: a/b, message: m, regex: "{{t30}}"}]' 'terms:' "  t0: $1"
        for i in {1..30}; do
            echo "  t$i: '$(repeat 8 "{{t$((i - 1))}}")'"
        done
    }
    for first in x "'{{t30}}'"; do
        rules "$first" >../terms.yaml
        run -2 limited 300 cushift check --rules ../terms.yaml
        has "$output" "terms.yaml:"
    done
}

@test "the search for a shuffle's callers gives up, and says so, once it has read much" {
    echo '__device__ int inner(int v) { return __shfl(v, 0); }' >inner.cuh
    echo '#include "inner.cuh"
__device__ int middle(int v) { return inner(v); }' >middle.cuh
    echo '#include "middle.cuh"
__device__ int outer(int v) { return middle(v); }
__global__ void kernel(int *p) { *p = outer(*p); }' >main.cu
    run -1 "$CUSHIFT" check --select cuda13 --output-format concise inner.cuh
    [[ $output == *"inner.cuh:1:38: unsafe"* ]]
    repeat 170000 "// $(repeat 96 -)\n" >>middle.cuh
    run -1 limited 1000 "$CUSHIFT" check -j1 --select cuda13 --output-format concise inner.cuh
    [[ $output == *"inner.cuh:1:38: manual"*"too many to be followed"* ]]
}

@test "a race is still found once the search for callers has given up" {
    cat >inner.cuh <<'END'
__device__ int inner(int v) { return __shfl(v, 0); }
__device__ void fold(volatile int *sums, int lane);
__global__ void both(int *p) {
  __shared__ volatile int own[64], sums[64];
  own[threadIdx.x] += own[threadIdx.x + 1];
  sums[threadIdx.x] = inner(*p) + middle(1);
  __syncthreads();
  if (threadIdx.x < 32) fold(sums, threadIdx.x);
}
__device__ void fold(volatile int *sums, int lane) {
  sums[threadIdx.x] += sums[threadIdx.x + 16];
}
END
    echo '#include "inner.cuh"
__device__ int middle(int v) { return inner(v); }' >main.cu
    repeat 170000 "// $(repeat 96 -)\n" >>main.cu
    run -1 limited 1000 "$CUSHIFT" check -j1 --select cuda13 --output-format concise inner.cuh
    [[ $output == *"inner.cuh:11:"*"they race on sums"* ]]
}

@test "thousands of functions beside the word texture stay within the limit on backtracking" {
    { echo 'int texture;' && repeat 6000 'static void probe(void) { report("a", 1); }\n'; } >a.c
    run -0 limited 300 cushift check --select cuda13
}
