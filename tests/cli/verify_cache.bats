#!/usr/bin/env bats

load helpers
load verify

@test "a repeat compiles nothing, and a change to any header misses the cache" {
    rule good 41 VALUE
    echo '#define VALUE 1' | put ../outside/value.h
    printf '#include <value.h>\nint a = 41;\n' >a.cpp
    counting_nvcc
    local options=(check --verify --nvcc "$FAKE" --extra-arg=-I../outside)
    verified 1 "${options[@]}"
    (($(compiles) > 0))
    verified 1 "${options[@]}"
    equal "$(compiles) $(verdicts)" "0 a.cpp=compiles"
    verified 1 "${options[@]}" --no-cache
    (($(compiles) > 0))
    echo '#define OTHER 1' >../outside/value.h
    verified 1 "${options[@]}"
    equal "$(verdicts)" a.cpp=regressed
    verified 1 "${options[@]}" --extra-arg=-DVALUE=2
    equal "$(verdicts)" a.cpp=compiles
}

@test "a missing header that turns up misses the cache" {
    rule good 41 42
    printf '#include <late.h>\nint a = 41;\n' >a.cpp
    verified 1 check --verify --extra-arg=-I../outside
    equal "$(verdicts)" a.cpp=unverified
    echo | put ../outside/late.h
    verified 1 check --verify --extra-arg=-I../outside
    equal "$(verdicts)" a.cpp=compiles
}

@test "the caches of shards in other checkouts combine, so that apply compiles nothing" {
    rule good 41 42
    for name in a b c; do
        printf '#ifndef NO\nint %s = 41;\n#endif\n' $name >$name.cpp
    done
    counting_nvcc
    cp -r . ../shard1
    cp -r . ../shard2
    run -2 parallel --will-cite "cd ../shard{} && '$CUSHIFT' check --verify --shard {}/2 --nvcc '$FAKE'" \
        "--rules ../rules.yaml --output-format json >../out{}.json" ::: 1 2
    equal "$(jq -r '.units[].path' ../out1.json ../out2.json | xargs)" "a.cpp c.cpp b.cpp"
    cp -r ../shard1/.cushift ../shard2/.cushift .
    compiles
    verified 0 apply --nvcc "$FAKE"
    equal "$(compiles) $(verdicts)" "0 a.cpp=compiles b.cpp=compiles c.cpp=compiles"
}

@test "ccache serves a second run, and never hides an error in a host-only branch" {
    export CCACHE_DIR=$BATS_TEST_TMPDIR/ccache
    rule bad 41 absent
    printf '#ifndef __CUDA_ARCH__\nint a = 41;\n#endif\n' >a.cu
    verified 1 check --verify --launcher ccache --no-cache
    ccache --zero-stats
    verified 1 check --verify --launcher ccache --no-cache
    equal "$(verdicts)" a.cu=regressed
    ccache --print-stats | grep -E '^(direct|preprocessed)_cache_hit\s+[1-9]'
}
