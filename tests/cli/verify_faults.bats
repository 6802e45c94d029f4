#!/usr/bin/env bats

load helpers
load verify

prepare() {
    rule good 41 42
    echo 'int a = 41;' >a.cu
    commit_all
    export TMPDIR=$BATS_TEST_TMPDIR/tmp
    mkdir "$TMPDIR"
}

# fails_with MESSAGE [ARG...]
fails_with() {
    local message=$1
    shift
    verified 2 apply "$@"
    has "$stderr" "$message"
    unchanged
    equal "$(find "$TMPDIR" -mindepth 1)" ""
}

# A killed child may linger as a zombie until init reaps it.
child_is_gone() {
    [[ $(ps -o stat= -p "$(cat "$BATS_TEST_TMPDIR/pid")") != *[RSD]* ]]
}

@test "an nvcc that crashes, fails without a word or does nothing gives no verdict" {
    prepare
    fake_nvcc 'kill -SEGV $$'
    fails_with "crashed" --nvcc "$FAKE"
    fake_nvcc "echo \"nvcc error   : 'cicc' died due to signal 11\" >&2; exit 11"
    fails_with "'cicc' died" --nvcc "$FAKE"
    fake_nvcc 'exit 1'
    fails_with "without naming an error" --nvcc "$FAKE"
    fake_nvcc 'exit 0'
    fails_with "wrote no output" --nvcc "$FAKE"
}

@test "a missing nvcc or launcher is an error" {
    prepare
    fails_with "no such program" --nvcc ./absent
    fails_with "could not be started" --launcher absent-launcher
    run -2 env -u CUDACXX -u CUDA_HOME PATH=/nonexistent "$CUSHIFT" apply --rules ../rules.yaml
    has "$output" "nvcc was not found"
}

@test "an nvcc that hangs is ended with its children" {
    prepare
    fake_nvcc "sleep 600 & echo \$! >'$BATS_TEST_TMPDIR/pid'; touch \"\$TMPDIR/litter\"; wait"
    fails_with "timed out" --nvcc "$FAKE" --timeout 2
    child_is_gone
}

@test "a full disk is a fault, not a verdict" {
    prepare
    fake_nvcc 'echo "a.cu:1:1: fatal error: when writing output to x.ii: No space left on device" >&2; exit 1'
    fails_with "No space left" --nvcc "$FAKE"
    fake_nvcc 'ulimit -f 8'
    fails_with "nothing was written" --nvcc "$FAKE"
}

@test "Ctrl-C leaves no child, no folder and no change" {
    prepare
    fake_nvcc "sleep 600 & echo \$! >'$BATS_TEST_TMPDIR/pid'; kill -INT \$PPID; wait"
    run -130 cushift apply --rules ../rules.yaml --nvcc "$FAKE"
    has "$output" "interrupted; nothing was written"
    unchanged
    equal "$(find "$TMPDIR" -mindepth 1)" ""
    child_is_gone
}

@test "a terminal gets a progress bar, and a pipe gets none" {
    rule good 41 42
    echo 'int a = 41;' >a.cpp
    run -1 script -qec "'$CUSHIFT' check --verify --rules ../rules.yaml" /dev/null
    has "$output" "compiling ["
    run -1 cushift check --verify --rules ../rules.yaml
    lacks "$output" "compiling ["
}

@test "a promise that cannot be tested is not taken on trust" {
    rule alias __CUDACC__ MY_CUDACC 'preserves: true'
    printf '#ifdef __CUDACC__\n#endif\n' >a.cpp
    fake_nvcc 'case "$*" in *--dryrun*) exit 0 ;; esac'
    verified 1 apply --nvcc "$FAKE"
    equal "$(verdicts)" a.cpp=unverified
}
