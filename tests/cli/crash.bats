#!/usr/bin/env bats

load helpers
load ../fixtures/safety/helpers

setup_file() {
    cc -shared -fPIC -o "$BATS_FILE_TMPDIR/faults.so" "$FIXTURES/safety/faults.c"
}

APPLY=(apply --no-verify -q "${RULES[@]}" --select alias --set alias.prefix=A
    --set alias.header=new/alias.h)

# faulty FAULT CALLS STEP ARG...: runs cushift into $status and $output, as described in faults.c.
# False when it made fewer calls than that.
faulty() {
    local mark=$BATS_TEST_TMPDIR/struck
    rm -f "$mark"
    status=0
    output=$(env FAULT="$1" FAULT_CALLS="$2" FAULT_STEP="$3" FAULT_MARK="$mark" \
        ASAN_OPTIONS="${ASAN_OPTIONS:-}:verify_asan_link_order=0" \
        LD_PRELOAD="$BATS_FILE_TMPDIR/faults.so" "$CUSHIFT" "${@:4}" 2>&1) || status=$?
    [[ -e $mark ]]
}

# Notes the tree as it is in $start, and as an apply leaves it in $applied.
rehearse() {
    start=$(snapshot)
    cushift "${APPLY[@]}" >/dev/null
    applied=$(snapshot)
    cushift undo -q
}

small_tree() {
    old a.cu
    echo 'int b = __CUDA_ARCH__;' | put src/b.cu
    rehearse
}

each_file_is_whole() {
    equal "$(snapshot | grep -v '/\.cushift-.*\.tmp$' | grep -vFxf <(echo "$start
$applied"))" ""
}

undo_restores() {
    cushift undo -q
    equal "$(snapshot)" "$start"
    equal "$(ls -A .cushift/undo)" ""
}

@test "after kill -9 at every step of an apply, files are whole and undo restores the set" {
    small_tree
    for ((step = 1; ; step++)); do
        faulty kill "write rename unlink" $step "${APPLY[@]}" || break
        equal "$status" 137
        each_file_is_whole
        undo_restores
    done
    ((step > 15))
}

@test "the same holds in each phase of a 1,500-file apply" {
    mkdir d{0..9}
    for name in d{0..9}/{1..150}.cu; do
        echo "$OLD // $name" >"$name"
    done
    rehearse
    # While texts are saved, while siblings are written, and while they are renamed.
    for point in write:700 write:2200 rename:2200; do
        faulty kill "${point%:*}" "${point#*:}" "${APPLY[@]}"
        each_file_is_whole
        renamed=$(cat d*/*.cu | grep -c new_call) || true
        undo_restores
    done
    ((renamed > 0 && renamed < 1500))
}

@test "after a kill the next apply finishes the job, and undo goes back to before both" {
    small_tree
    for ((step = 1; ; step++)); do
        faulty kill rename $step "${APPLY[@]}" || break
        cushift "${APPLY[@]}"
        equal "$(snapshot)" "$applied"
        undo_restores
    done
    ((step > 5))
}

@test "an undo that is killed can be run again" {
    small_tree
    for ((step = 1; ; step++)); do
        cushift "${APPLY[@]}"
        faulty kill "write rename unlink" $step undo || break
        each_file_is_whole
        undo_restores
    done
    ((step > 5))
}

@test "SIGTERM leaves all files old or all new, and nothing else" {
    small_tree
    faulty term write 4 "${APPLY[@]}"
    equal "$status" 143
    equal "$(snapshot)" "$start"
    faulty term rename 5 "${APPLY[@]}"
    equal "$status" 143
    equal "$(snapshot)" "$applied"
}

@test "a disk that fills at any write leaves all files old, or all new with a journal" {
    small_tree
    for ((step = 1; ; step++)); do
        faulty full write $step "${APPLY[@]}" || break
        [[ $output == *"nothing was written"* ]] && expected=$start || expected=$applied
        equal "$status" 2
        has "$output" "No space left on device"
        equal "$(snapshot)" "$expected"
        undo_restores
    done
    ((step > 6))
}

@test "a file size limit changes nothing, and the apply before can still be undone" {
    old a.cu
    apply
    old b.cu
    { echo "$OLD" && seq 5000; } >large.cu
    start=$(snapshot)
    limited() { ulimit -f 8 && apply; }
    run -2 limited
    has "$output" "File too large; nothing was written"
    equal "$(snapshot)" "$start"
    cushift undo
    is_old a.cu
}

@test "a file that is edited at any step of an apply keeps that edit" {
    old a.cu b.cu
    # Two texts and the journal are saved, and two siblings are written; a.cu is renamed first.
    for point in write:{1..5} rename:{1..4}; do
        faulty 'echo "// mine" >>b.cu' "${point%:*}" "${point#*:}" "${APPLY[@]}"
        equal "$point $status" "$point 2"
        has "$output" "b.cu changed since it was read"
        printf '%s\n' "$OLD" '// mine' | holds b.cu
        equal "$(ls -A)" "$(printf '%s\n' .cushift .git a.cu b.cu | sort)"
        old a.cu b.cu
    done
}

@test "so does one of a tree so large that its small files are read only once" {
    old a.cu b.cu
    touch other{1..200}.h
    faulty 'echo "// mine" >>b.cu' write 1 "${APPLY[@]}"
    equal "$status" 2
    has "$output" "b.cu changed since it was read"
    printf '%s\n' "$OLD" '// mine' | holds b.cu
}

@test "a file that is edited during an undo keeps that edit" {
    old a.cu b.cu
    apply
    faulty 'echo "// mine" >>b.cu' rename 1 undo
    equal "$status" 1
    is_old a.cu
    printf '%s\n' "$NEW" '// mine' | holds b.cu
}

@test "a second apply or undo is refused while one is at work" {
    small_tree
    second="$(printf '%q ' "$CUSHIFT" "${APPLY[@]}") 2>../second; echo \$? >>../second"
    faulty "$second; '$CUSHIFT' undo 2>>../second; echo \$? >>../second" write 5 "${APPLY[@]}"
    equal "$status" 0
    equal "$(grep -c 'another cushift is writing' ../second) $(grep -cx 2 ../second)" "2 2"
    equal "$(snapshot)" "$applied"
    undo_restores
}

@test "two applies that share no lock still leave each file whole" {
    rm -rf .git
    old sub/a.cu sub/b.cu
    # The second comes in when half of the first one's last sibling is written.
    faulty "cd sub && $(printf '%q ' "$CUSHIFT" "${APPLY[@]}")" write 6 "${APPLY[@]}"
    equal "$status" 2
    has "$output" "changed since it was read"
    is_new sub/a.cu
    is_new sub/b.cu
    equal "$(find . -name '*.tmp')" ""
}

@test "libclang crashing or hanging costs only that file, which is reported" {
    put ../types.yaml <<'END'
rules:
  - id: acme/size
    message: size is now bytes
    pattern: $P.size()
    where: {P: {type: Pool}}
    fix: $P.bytes()
END
    code='struct Pool { int size(), bytes(); }; Pool get(); auto p = get(); int n = p.size();'
    mkfifo ../never.h
    printf '%s\n' '#pragma clang __debug crash' "$code" >crash.cpp
    printf '%s\n' '#include "../never.h"' "$code" >hang.cpp
    echo "$code" >good.cpp
    commit_all
    export ASAN_OPTIONS+=:detect_leaks=0 # a libclang that has crashed frees nothing
    run -2 cushift apply --no-verify --rules ../types.yaml --select acme --timeout 10 -j 3
    has "$output" "crash.cpp: libclang failed: it crashed"
    has "$output" "hang.cpp: libclang timed out"
    equal "$(git status --porcelain)" " M good.cpp"
    has "$(<good.cpp)" "p.bytes()"
}
