# Enumerators that are gone. #ifdef cannot test for one, so their cases are guarded by version.
pack: cuda13

terms:
  removed-enumerators:
    CUFFT_INCOMPLETE_PARAMETER_LIST: [cufftResult, "0xA", CUFFT_VERSION < 12000]
    CUFFT_PARSE_ERROR: [cufftResult, "0xC", CUFFT_VERSION < 12000]
    CUFFT_LICENSE_ERROR: [cufftResult, "0xF", CUFFT_VERSION < 12000]
    CU_TARGET_COMPUTE_10: [CUjit_target, "10", CUDA_VERSION < 9000]
    CU_TARGET_COMPUTE_11: [CUjit_target, "11", CUDA_VERSION < 9000]
    CU_TARGET_COMPUTE_12: [CUjit_target, "12", CUDA_VERSION < 9000]
    CU_TARGET_COMPUTE_13: [CUjit_target, "13", CUDA_VERSION < 9000]
    CU_TARGET_COMPUTE_20: [CUjit_target, "20", CUDA_VERSION < 12000]
    CU_TARGET_COMPUTE_21: [CUjit_target, "21", CUDA_VERSION < 12000]
    CU_TARGET_COMPUTE_101: [CUjit_target, "101", CUDA_VERSION >= 12080 && CUDA_VERSION < 13000]
    CU_TARGET_COMPUTE_101A: [CUjit_target, "0x10065", CUDA_VERSION >= 12080 && CUDA_VERSION < 13000]
    CU_TARGET_COMPUTE_101F: [CUjit_target, "0x20065", CUDA_VERSION >= 12090 && CUDA_VERSION < 13000]
  removed-label: 'case\s+(?:\w*::)?{{removed-enumerators}}\s*:'

conditions:
  guarded-part:
    doc: Statements go with their labels only if nothing else can reach them.
    binds: [PART]
    where: {any: [{with-own-statements: {as: PART}}, {as: PART}]}
  makes-a-case:
    doc: The subject names a macro that expands to a case label, or to an `if` that tests for one value.
    where:
      macro:
        body:
          any:
            - regex: '^case\b'
            - {regex: '^if\b', contains: {pattern: "if ($_ == $_)"}, not: {contains: else}}
  enumerator-use:
    doc: The match is the toolkit's enumerator. No directive can stand in a macro, so a label is a value there.
    takes: {name: NAME, labels: LABELS}
    binds: [TYPE, VALUE, PRESENT]
    where:
      - NAME: {in: "{{removed-enumerators}}", as: [TYPE, VALUE, PRESENT]}
      - any:
          - LABELS: {regex: ., directive: none}
          - {LABELS: "", directive: define}
          - {LABELS: "", directive: none, not: {follows: case}}
      # An enumerator is no macro, and helper_cuda.h only serves cuFFT to those who include it.
      - not: {needs-macro: {is: $NAME}}
      - not: {needs-macro: _CUFFT_H_, not: {has: {scope: tree, include: [cufft.h, cufftXt.h, cufftw.h]}}, is-maintained: true}
      - any: [{regex: '(?:cufftResult|CUjit_target)\w*::'}, {NAME: {own: false}}]

blocks:
  removed-enumerator: "#define CUDA13_$NAME (($TYPE)$VALUE)"

rules:
  - id: cuda13/cufft-error-codes
    summary: Three cuFFT error codes were removed
    message: $NAME was removed in cuFFT 12, which CUDA 13 ships
    doc: |
      `CUFFT_INCOMPLETE_PARAMETER_LIST`, `CUFFT_PARSE_ERROR` and `CUFFT_LICENSE_ERROR` are never
      returned. A `case` for one goes under `#if CUFFT_VERSION < 12000`, with its statements unless
      another case shares them. So does a line on which a macro makes one, or makes an `if` for it. Any
      other use gets the old value from the generated header.
    regex: &uses
      # Labels in a row, with their indentation. Comments read as blanks, so this takes in a trailing one.
      - '(?:^|(?<=(?<LEFT>.)))[\t ]*(?=case\s+(?:\w*::)?(?<NAME>\w+))(?<LABELS>(?:\s*{{removed-label}})+(?:[\t ]+$)?)'
      - '(?:\b(?:cufftResult(?:_t)?|CUjit_target(?:_enum)?)::)?\b(?<NAME>{{removed-enumerators}})\b'
    where:
      NAME: {regex: ^CUFFT_}
      # The samples' helper_cuda.h has these for those who include cufft.h before it.
      not: {needs-macro: _CUFFT_H_, not: {has: {scope: tree, include: $_, mentions: "cufft*", where: {regex: cufft}}}}
      enumerator-use: {name: NAME, labels: LABELS, as: [TYPE, VALUE, PRESENT]}
    cases: &guard-or-define
      - where:
          - LABELS: {regex: ., guarded-part: {as: CODE}}
          - guarded-part: {as: CODE_WITH_INDENT}
          - LEFT: {replace: {'.': "\n"}, as: OPEN}
          - any: [{CODE: {whole-lines: true}}, {NAME: {replace: {'.+': "\n"}, as: CLOSE}}]
        edits: [{replace: CODE_WITH_INDENT, with: "$OPEN#if $PRESENT\n$CODE\n#endif$CLOSE"}]
      - where:
          - {directive: none, NAME: {argument-of: {makes-a-case: true}}}
          - line: {regex: '^(?<LINE>[\t ]*(?<ENTRY>\w+\s*\([^()]*\);?\s*(?:/[/*].*)?))$'}
          - ENTRY: {not: {any: [{follows: ["if ($$$_)", else]}, {precedes: else}]}}
        edits: [{replace: LINE, with: "#if $PRESENT\n$ENTRY\n#endif"}]
      - fix: CUDA13_$NAME
        blocks: [removed-enumerator]
    examples:
      - status: fixable
        before: |
          #include <cufft.h>
          bool unlicensed(cufftResult code) { return code == CUFFT_LICENSE_ERROR; }
        after: |
          #include <cufft.h>
          #include "cuda13_compat.h"
          bool unlicensed(cufftResult code) { return code == CUDA13_CUFFT_LICENSE_ERROR; }

  - id: cuda13/cu-target-compute
    summary: Some CU_TARGET_COMPUTE_ values were removed
    message: $NAME was removed; assuming that the program does not need that target
    doc: |
      A `case` for one goes under a test of `CUDA_VERSION`. Any other use gets the old value from the
      generated header; delete that branch. The target that was 10.1 is now 11.0.
    safety: unsafe
    regex: *uses
    where:
      NAME: {regex: ^CU_TARGET_}
      enumerator-use: {name: NAME, labels: LABELS, as: [TYPE, VALUE, PRESENT]}
    cases: *guard-or-define
    examples:
      - status: unsafe
        before: |
          #include <cuda.h>
          CUjit_target oldest() { return CU_TARGET_COMPUTE_10; }
        after: |
          #include <cuda.h>
          #include "cuda13_compat.h"
          CUjit_target oldest() { return CUDA13_CU_TARGET_COMPUTE_10; }
