pack: torch

terms:
  comparisons: [EQ, NE, LE, LT, GE, GT]
  comparison-checks: ["CHECK_{{comparisons}}", "DCHECK_{{comparisons}}", CHECK_NOTNULL]

# TORCH_CHECK expands to an `if` with a block, where TH's checks were calls.
conditions:
  before-else:
    doc: The call is the whole branch of an `if` that has an `else`. Gives the statement, which needs braces.
    binds: STATEMENT
    where:
      whole-call:
        precedes: ; else
        inside: {pattern: $_:name($$$_);, where: {as: STATEMENT}}
  no-place-for-if:
    doc: The call is part of an expression, or ends a macro that is used before an `else`.
    where:
      any:
        - {directive: none, whole-call: {statement: false}}
        - directive: define
          whole-call: {not: {precedes: {regex: '[;}]'}}}
          callers: {whole-call: {precedes: ; else}}

rules:
  - id: torch/check-macros
    summary: The macros that check and warn were renamed
    message: $MATCH was removed; use $NEW
    doc: Each takes the same arguments as before.
    rename: {AT_CHECK: TORCH_CHECK, AT_WARN: TORCH_WARN, THAssert: TORCH_CHECK}
    where: {pytorch-name: true}
    cases:
      - where: {in: [THAssert, AT_WARN], no-place-for-if: true}
        message: $MATCH was removed; use $NEW, which must be a statement, and in braces before an else
      - where: {in: [THAssert, AT_WARN], before-else: {as: STATEMENT}, precedes: ($$$ARGUMENTS)}
        edits: [{replace: STATEMENT, with: "{ $NEW($$$ARGUMENTS); }"}]
    examples:
      - status: fixable
        before: |
          #include <ATen/ATen.h>
          #define CHECK_CUDA(x) AT_CHECK(x.is_cuda(), #x " must be on the GPU")
        after: |
          #include <ATen/ATen.h>
          #define CHECK_CUDA(x) TORCH_CHECK(x.is_cuda(), #x " must be on the GPU")

  - id: torch/status-checks
    summary: THC's checks of a status were removed
    message: $MATCH was removed; use $NEW
    doc: They throw on an error, as before.
    rename:
      THCudaCheck: C10_CUDA_CHECK
      THCudaCheckWarn: C10_CUDA_CHECK_WARN
      THCublasCheck: TORCH_CUDABLAS_CHECK
      THCusparseCheck: TORCH_CUDASPARSE_CHECK
    where:
      pytorch-name: true
      # torch/allocator removes the check with the status.
      not: {precedes: [(THCudaFree($$$_)), "(THCudaMalloc($_, $_, $_))"]}
    includes: [<ATen/cuda/CUDAContext.h>]
    examples:
      - status: fixable
        before: |
          #include <ATen/ATen.h>
          void finish() { THCudaCheck(cudaGetLastError()); }
        after: |
          #include <ATen/ATen.h>
          #include <ATen/cuda/CUDAContext.h>
          void finish() { C10_CUDA_CHECK(cudaGetLastError()); }

  - id: torch/formatted-checks
    summary: TH's checks with a printf format were removed
    message: this check of TH was removed; use TORCH_CHECK
    doc: A message with conversions is formatted by the generated header, and only when the check fails.
    pattern:
      - THArgCheck($TEST, $_, $$$TEXT)
      - THAssertMsg($TEST, $$$TEXT)
      - THError($$$TEXT)
    where:
      - pytorch-name: true
      - any: [{TEST: {in: {"": "false"}, as: HOLDS}}, {TEST: {as: HOLDS}}]
    cases:
      - where: {no-place-for-if: true}
        message: this check of TH was removed; use TORCH_CHECK, which must be a statement, and in braces before an else
      - where: {TEXT: &plain {regex: '^(?:"[^"%]*"\s*)+$'}, before-else: {as: STATEMENT}}
        edits: [{replace: STATEMENT, with: "{ TORCH_CHECK($HOLDS, $$$TEXT); }"}]
      - where: {TEXT: *plain}
        fix: TORCH_CHECK($HOLDS, $$$TEXT)
      - where: {before-else: {as: STATEMENT}}
        edits: [{replace: STATEMENT, with: "{ TORCH_CHECK($HOLDS, torch2_format($$$TEXT)); }"}]
        blocks: [format]
      - fix: TORCH_CHECK($HOLDS, torch2_format($$$TEXT))
        blocks: [format]

  - id: torch/index-error
    summary: AT_INDEX_ERROR was removed
    message: AT_INDEX_ERROR was removed; use TORCH_CHECK_INDEX
    doc: Python still sees an `IndexError`.
    pattern: AT_INDEX_ERROR($$$TEXT)
    where: {pytorch-name: true}
    cases:
      - where: {no-place-for-if: true}
        message: AT_INDEX_ERROR was removed; use TORCH_CHECK_INDEX, which must be a statement, and in braces before an else
      - where: {before-else: {as: STATEMENT}}
        edits: [{replace: STATEMENT, with: "{ TORCH_CHECK_INDEX(false, $$$TEXT); }"}]
    fix: TORCH_CHECK_INDEX(false, $$$TEXT)
    examples:
      - status: fixable
        before: |
          #include <ATen/ATen.h>
          void refuse(int i) { AT_INDEX_ERROR("no row ", i); }
        after: |
          #include <ATen/ATen.h>
          void refuse(int i) { TORCH_CHECK_INDEX(false, "no row ", i); }

  - id: torch/comparison-checks
    summary: CHECK_EQ and its kin got a prefix
    message: PyTorch no longer defines $NAME; use TORCH_$NAME
    doc: A unit that includes glog, or another library with these macros, is left alone.
    pattern: $NAME:({{comparison-checks}})
    where:
      - has: {scope: unit, include: [torch/$_, ATen/$_, c10/$_]}
      - not:
          has:
            scope: unit
            include: [glog/$_, absl/$_, doctest$_, doctest/$_, dmlc/$_, tvm/$_, tensorflow/$_, caffe/$_, ceres/$_]
      # A PyTorch that is built with glog brings them in itself.
      - not: {has: {scope: tree, include: glog/$_}, is-maintained: true}
      - pytorch-name: true
    fix: TORCH_$NAME
    examples:
      - status: fixable
        before: |
          #include <torch/extension.h>
          void f(at::Tensor t) { CHECK_EQ(t.dim(), 2); }
        after: |
          #include <torch/extension.h>
          void f(at::Tensor t) { TORCH_CHECK_EQ(t.dim(), 2); }
