pack: cusparse
part-of: cuda13
doc: |
  Moves code for cuSPARSE 10 and 11 to cuSPARSE 12, which CUDA 12 and 13 ship. The typed calls keep
  their names: a generated header defines those in use over the generic API, in C and C++.
params:
  header:
    doc: The generated header. It is included by relative path, so it needs no -I.
    default: cusparse12_compat.h
    path: true
header:
  path: "{{header}}"
  generated: true
  guard-blocks: true
  preamble: |
    /* Shims for what cuSPARSE 11 and 12 removed. Written by cushift; yours to edit.
     * Success is 0, so `if (!status)` chains calls. */
include-in-branch: true
blocks-from:
  [compat/common.h, compat/legacy.h, compat/products.h, compat/solvers.h, compat/sparse_products.h,
   compat/typed_solvers.h]
terms:
  outside-switch-advice: was removed; put this macro under the switch that cusparse.h has, and run cushift again
  precisions: [S, D, C, Z]
  generic-calls:
    [cusparseSpMV, cusparseSpMM, cusparseSpGEMM_compute, cusparseSpSV_solve, cusparseSpSM_solve,
     cusparseCsr2cscEx2, cusparseSparseToDense, cusparseDenseToSparse_convert, cusparseGather, cusparseScatter]
conditions:
  routine:
    doc: The subject is a routine's name. A typed one has the C type T, and TYPE in the generic API.
    binds: [ROUTINE, T, TYPE]
    where:
      - regex: '^(?:cusparse(?<LETTER>[SDCZX](?=cs[rc]|dense|hyb|g[te]|sctr|axpy|dot|rot))?)?(?<ROUTINE>\w+)'
      - any:
          - LETTER:
              in:
                S: [float, CUDA_R_32F]
                D: [double, CUDA_R_64F]
                C: [cuComplex, CUDA_C_32F]
                Z: [cuDoubleComplex, CUDA_C_64F]
              as: [T, TYPE]
          - LETTER: {in: [X, ""]}
  alias-for-older-code:
    doc: The name is all of a macro that CUDA 13 never expands, in a project that tests cuSPARSE's version.
    where:
      - inside: "#define $ALIAS:name $$$BODY"
      - BODY: {is: $MATCH}
      - has: {scope: tree, pattern: CUSPARSE_VERSION, where: {directive: [if, elif]}}
      - not:
          has:
            scope: tree
            pattern: $ALIAS:name
            where: {not: {inside: "#define $ALIAS:name $$$_"}, configuration: target}
  outside-switch:
    doc: |
      The name is in a macro, and the file includes cuSPARSE only under a switch that is not around
      that. The generated header would bring cuSPARSE into the builds that have it off.
    where:
      - {directive: define, as: USE}
      - has: {include: &headers [cusparse.h, cusparse_v2.h]}
      - not: {has: {include: *headers, where: {not: {guarded-apart-from: {use: USE}}}}}
  guarded-apart-from:
    takes: {use: USE}
    where: {guard: {as: SWITCH, not: {USE: {guard: {is: $SWITCH}}}}}
  ported-to-generic-api:
    doc: Another branch of the subject's conditional uses the generic API, and may be the one that CUDA 13 gets.
    where: {other-branches: {contains: {pattern: "$_:({{generic-calls}})", where: {configuration: target}}}}
  cusparse-name:
    doc: The name is cuSPARSE's. hipSPARSE spells its types that have no prefix the same way.
    where:
      - {ported-to-generic-api: false, library-name: true, alias-for-older-code: false}
      - any:
          - regex: ^cusparse
          - not: {has: {scope: includes, include: [hipsparse.h, hipsparse/hipsparse.h]}}
          - has: {scope: includes, include: [cusparse.h, cusparse_v2.h]}
