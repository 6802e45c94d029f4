#!/usr/bin/env bats

load helpers
load acme

# same_as_apply ARG...: git am of the series gives the tree that apply gives.
same_as_apply() {
    commit_all
    cushift apply --no-verify --exit-zero "$@" >/dev/null
    git add -A
    wanted=$(git write-tree)
    git reset -q --hard
    run -1 --separate-stderr cushift diff --split "$BATS_TEST_TMPDIR/series" "$@"
    equal "$output" ""
    unchanged
    git am -q "$BATS_TEST_TMPDIR"/series/*
    equal "$(git rev-parse 'HEAD^{tree}')" "$wanted"
}

@test "each rule gets a commit, after the rules that it builds on" {
    put a.cu <<<$'clear(pool_take(0));\nclear(old_take(old_size()));\nold_lock();'
    same_as_apply --rules "$ACME" --select acme
    equal "$(ls ../series)" $'0001-acme-take.patch\n0002-acme-size.patch\n0003-acme-reserve.patch'
    equal "$(git show HEAD~2:a.cu)" $'clear(pool_take(0));\nclear(pool_take(old_size()));\nold_lock();'
    equal "$(git log -1 --format='%an: %s' HEAD~2)" "test: Apply acme/take"
    has "$(git log -1 --format=%b HEAD~2)" "From version 2 on"
}

@test "a new header and its includes come with the rule that needs them" {
    put src/a.cu <<<$'#include "gpu/cub/cub.cuh"\n#ifdef __CUDACC__\n#endif // __CUDACC__'
    same_as_apply --select alias,cub --set alias.prefix=A
    equal "$(git show --format=%s --name-only HEAD~2)" $'Apply alias/macro\n\ncuda_alias.h\nsrc/a.cu'
}

@test "git am takes CRLF, Latin-1, odd names, a mode and a missing final newline" {
    printf 'int a=0D;\r\nold_size(); // \xe9 =\r\nold_take(1);\r\n' >"a b.cu"
    printf 'old_take(2); // \xe9\nold_size();' >'é "c".cu'
    put d.cu <<<$'old_flush(); // \xe9'
    chmod +x d.cu
    same_as_apply --rules "$ACME" --select acme --unsafe-fixes
}

@test "a series made in a subfolder applies too" {
    put sub/a.cu <<<'old_size();'
    cd sub
    same_as_apply --rules "$ACME" --select acme
    holds a.cu <<<'pool_bytes();'
}

@test "rules that build on each other both ways still give the whole result" {
    put ../loop.yaml <<'END'
rules:
  - {id: loop/one, pattern: one($X), fix: inner($X)}
  - {id: loop/two, pattern: two(inner($X)), fix: one(done($X))}
END
    put a.cu <<<'two(one(1));'
    same_as_apply --rules ../loop.yaml --select loop
    holds a.cu <<<'inner(done(1));'
}

@test "nothing to fix writes nothing, and an earlier series is never mixed in" {
    put a.cu <<<'old_lock();'
    run -0 acme diff --split ../series
    [[ ! -e ../series ]]
    put a.cu <<<'old_size();'
    run -1 acme diff --split ../series
    run -2 acme diff --split ../series
    has "$output" "holds patches already"
    run -2 acme diff --split a.cu
}
