#!/usr/bin/env bats

load helpers
load ../fixtures/safety/helpers

apply_as_user() {
    as_user "$CUSHIFT" apply --no-verify -q "${RULES[@]}" "$@"
}

@test "any file name works, in a patch too" {
    local names=('a b.cu' '-dash.cu' 'café/été.cu' $'latin\xe9.cu' $'new\nline.cu' $'tab\t and.cu'
        'quote"\.cu' "it's \$(x) %41 *.cu" 'dir /a.cu') name
    old "${names[@]/#/./}"
    routes_agree
    for name in "${names[@]}"; do
        is_new "./$name"
    done
    name=$(printf 'long%.0s' {1..63}).cu
    old ./-dash.cu "$name"
    apply -- -dash.cu "$name"
    is_new ./-dash.cu
    is_new "$name"
}

@test "a file keeps its mode, and an untouched one its time" {
    old a.cu private.cu
    echo 'int y;' >clean.cu
    chmod 755 a.cu
    chmod 600 private.cu
    touch -d 2001-01-01 clean.cu
    before=$(stat -c '%i %Y' clean.cu)
    (umask 077 && apply)
    equal "$(stat -c %a a.cu private.cu .cushift/undo | xargs)" "755 600 700"
    equal "$(stat -c '%i %Y' clean.cu)" "$before"
    cushift undo
    equal "$(stat -c %a a.cu private.cu | xargs)" "755 600"
}

@test "a file keeps its owner, or is left alone" {
    ((EUID == 0)) || skip "only root can give a file away"
    old a.cu other-owner.cu other-group.cu
    chown 1234:1234 other-owner.cu
    chgrp 1234 other-group.cu
    chmod 666 other-*.cu
    run -2 apply_as_user
    has "$output" "other-owner.cu: it would lose its owner or group"
    has "$output" "other-group.cu: it would lose its owner or group"
    is_new a.cu
    is_old other-group.cu
    apply
    is_new other-owner.cu
    equal "$(stat -c %u:%g other-owner.cu other-group.cu | xargs)" "1234:1234 0:1234"
}

@test "a link stays a link, and a file with several paths is edited once" {
    echo 'both(1);' | put real/a.cu
    ln -s real/a.cu link.cu
    ln -s real folder
    ln -s .. real/up
    run -0 --separate-stderr apply --output-format concise . link.cu folder folder/a.cu
    equal "${#lines[@]}" 1
    printf 'first(1);\nsecond(1);\n' | holds real/a.cu
    [[ -L link.cu && -L folder ]]
}

@test "a link in the folder asked for counts, unless its file is excluded" {
    old lib/a.cu lib/b.cu vendor/c.cu
    mkdir src
    ln -s ../lib/a.cu ../vendor/c.cu src
    apply src --exclude vendor
    is_new lib/a.cu
    is_old lib/b.cu
    is_old vendor/c.cu
}

@test "a link that leaves the tree is reported and not written through" {
    old ../outside/a.cu ../outside/folder/b.cu src/c.cu
    ln -s ../../outside/a.cu ../../outside/folder src
    for path in . src; do
        run -1 apply "$path"
        has "$output" "outside the tree, behind a link"
        has "$output" "src/folder links to a folder outside the tree"
    done
    run -1 apply src/a.cu
    is_old ../outside/a.cu
    is_old ../outside/folder/b.cu
    is_new src/c.cu
}

@test "a tracked folder that has become a link is not entered twice" {
    old inner/a.cu outer/b.cu
    commit_all
    mv inner moved
    mv outer ..
    ln -s moved inner
    ln -s ../outer outer
    run -0 apply
    is_new moved/a.cu
    is_old ../outer/b.cu
}

@test "a header is not created through a link that leaves the tree" {
    mkdir ../outside
    ln -s ../outside include
    ln -s ../outside/b.h b.h
    echo 'int a = __CUDA_ARCH__;' >a.cu
    commit_all
    for header in include/a.h b.h; do
        run ! apply --select alias --set alias.prefix=A --set alias.header=$header a.cu
        equal "$(ls -A ../outside)" ""
        unchanged
    done
}

@test "hard links in the tree stay linked, and others keep the old text with a note" {
    old a.cu c.cu
    ln a.cu b.cu
    ln c.cu ../snapshot.cu
    run -0 --separate-stderr apply
    # shellcheck disable=SC2154
    equal "$stderr" "cushift: note: c.cu has other hard links, which do not get this change"
    is_new b.cu
    is_old ../snapshot.cu
    [[ a.cu -ef b.cu ]]
    cushift undo
    is_old b.cu
    [[ a.cu -ef b.cu ]]
}

@test "each bad file is named, the others are done, and the status is 2" {
    for vcs in git none; do
        old good.cu read-only.cu unreadable.cu frozen/a.cu closed/a.cu
        ln -sf loop.cu loop.cu
        ln -sf nowhere dangling.cu
        chmod 444 read-only.cu
        chmod 555 frozen
        chmod 0 unreadable.cu closed
        run apply_as_user . missing.cu
        chmod u+rwX read-only.cu unreadable.cu frozen closed
        equal "$vcs $status" "$vcs 2"
        has "$output" "cannot write read-only.cu"
        has "$output" "cannot write frozen/a.cu"
        has "$output" "cannot read unreadable.cu: Permission denied"
        has "$output" "cannot read closed: Permission denied"
        has "$output" "cannot read loop.cu: Too many levels"
        has "$output" "dangling.cu links to a file that is not there"
        has "$output" "cannot read missing.cu: No such file"
        is_new good.cu
        is_old read-only.cu
        is_old frozen/a.cu
        rm -rf .git loop.cu
    done
}

@test "the attributes that macOS keeps beside a file are no source" {
    echo 'int clean;' >clean.cu
    printf '\0\5\26\7\0\2\0\0Mac OS X' | tee ._Makefile >._clean.cu
    run -0 cushift check
    has "$output" "No findings in 1 file"
}

@test "a link that leads nowhere is an error only when it is named" {
    echo 'int clean;' >clean.cu
    ln -s ../gone/Makefile Makefile
    run -0 cushift check
    has "$output" "Makefile links to a file that is not there"
    run -2 cushift check Makefile
    has "$output" "cannot read Makefile: No such file"
}

@test "an unreadable folder is no error when it is excluded or not asked for" {
    old src/a.cu closed/a.cu
    chmod 0 closed
    run apply_as_user src
    first=$status
    run apply_as_user --exclude closed
    chmod 755 closed
    equal "$first $status" "0 0"
}

@test "a FIFO is named, and never waited for" {
    old good.cu
    mkfifo pipe.cu
    echo '#include "pipe.cu"' >>good.cu
    run -2 apply . pipe.cu
    has "$output" "cannot read pipe.cu: not a regular file"
    rm -rf .git
    run -2 apply
    has "$output" "cannot read pipe.cu: not a regular file"
    equal "$(head -1 good.cu)" "$NEW"
}

@test "a fix that needs a read-only file is held back in every file" {
    echo '#pragma once' >core.h
    printf '#include "core.h"\nint a = __CUDA_ARCH__;\n' >a.cu
    chmod 444 core.h
    commit_all
    run -2 apply_as_user --select alias --set alias.prefix=A --set alias.header=core.h
    has "$output" "cannot write core.h"
    unchanged
}

@test "when git cannot list a repository, no ignored file is taken for a source" {
    old a.cu build/generated.cu
    printf '#!/bin/sh\necho "fatal: detected dubious ownership" >&2; exit 128\n' | put ../bin/git
    chmod +x ../bin/git
    echo build/ >.gitignore
    PATH=$PWD/../bin:$PATH run -2 apply
    has "$output" "dubious ownership"
    is_old build/generated.cu
    PATH=$PWD/../bin:$PATH apply a.cu
    is_new a.cu
    rm .gitignore
    PATH=$PWD/../bin:$PATH run -0 apply
    has "$output" "all its files are taken"
    is_new build/generated.cu
}

@test "an exclusion that ends in a slash fits folders only" {
    old gen.cu src/gen.cu/a.cu
    apply --exclude gen.cu/
    is_new gen.cu
    is_old src/gen.cu/a.cu
}
