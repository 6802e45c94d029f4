#!/usr/bin/env bats

load helpers

start() {
    cp -R "$FIXTURES/build-bazel/." .
    commit_all
}

migrate() {
    cushift apply --no-verify --unsafe-fixes --select cub "$@"
}

parse_starlark() {
    python3 -c 'import ast, sys; [ast.parse(open(f).read(), f) for f in sys.argv[1:]]' \
        toolchain/*.* toolchain/cuda/* ops/BUILD
}

# cub_actual FUNCTION VERSION: what the repository rule puts in for the alias.
cub_actual() {
    python3 - "$@" <<'PYTHON'
import sys
from types import SimpleNamespace as struct
exec(open("toolchain/detect.bzl").read())
globals()[sys.argv[1]](struct(version=sys.argv[2], template=lambda _, s: print(s["%{cub_actual}"])))
PYTHON
}

@test "the toolchain uses the vendored CUB only below CUDA 11" {
    start
    run -0 migrate
    parse_starlark
    equal "$(cub_actual with_cuda 10.2)" "@cub_archive//:cub"
    equal "$(cub_actual with_cuda 11.0)" ":cuda_headers"
    equal "$(cub_actual without_cuda 0)" ":cuda_headers"
    lacks "$(<toolchain/cub.BUILD)" include_prefix
    has "$(<ops/BUILD)" '["@local_config_cuda//cuda:cub_headers"],  # "@cub_archive//:cub" is'
    has "$(<toolchain/cuda/BUILD.tpl)" $'alias(\n    name = "cub_headers",\n    actual = "%{cub_actual}",\n)\n\n# The profiler'
    has "$(<toolchain/cuda/BUILD.windows.tpl)" $'alias(\n  name = "cub_headers",\n'
    has "$(<toolchain/detect.bzl)" $'"none",  # never opened\n            "%{cub_actual}": ":cuda_headers"\n'
    commit_all migrated
    run -0 migrate
    unchanged
}

@test "Bazel files with CRLF get the same changes" {
    start
    run -0 migrate
    git ls-files | xargs sed 's/$/\r/' >../expected
    git checkout -q .
    git ls-files | xargs sed -i 's/$/\r/'
    run -0 migrate
    git ls-files | xargs cat | cmp - ../expected
}

@test "a repository rule of another shape leaves templates and labels alone" {
    start
    sed -i 's/cuda_major/first/' toolchain/detect.bzl
    commit_all
    run -1 migrate
    has "$output" "add a cub_headers alias by hand"
    equal "$(git diff --name-only)" $'ops/sum.cu\ntoolchain/cub.BUILD'
}

@test "a template that cannot be understood is reported, and holds the others back" {
    start
    echo 'cc_library(name = "open"' >>toolchain/cuda/BUILD.windows.tpl
    commit_all
    run -1 migrate
    has "$output" "this bracket is never closed"
    equal "$(git diff --name-only)" $'ops/sum.cu\ntoolchain/cub.BUILD'
}

@test "a label does not change when the toolchain is not among the paths" {
    start
    run -1 migrate ops/BUILD
    has "$output" "is not among the files to migrate"
    unchanged
}
