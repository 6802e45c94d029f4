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
  cufft-removed-codes: [CUFFT_INCOMPLETE_PARAMETER_LIST, CUFFT_PARSE_ERROR, CUFFT_LICENSE_ERROR]
  removed-jit-targets:
    [CU_TARGET_COMPUTE_10, CU_TARGET_COMPUTE_11, CU_TARGET_COMPUTE_12, CU_TARGET_COMPUTE_13,
     CU_TARGET_COMPUTE_20, CU_TARGET_COMPUTE_21, CU_TARGET_COMPUTE_101, CU_TARGET_COMPUTE_101A,
     CU_TARGET_COMPUTE_101F]

  removed-name: '(?:{{cufft-removed-codes}}|{{removed-jit-targets}})\b'
  # Comments read as blanks, so this takes in a trailing one.
  blanks-to-line-end: '(?:[\t ]+(?=\r?\n))?'
  quoted-literal: '"(?:\\.|[^"\\])*+"|\x27(?:\\.|[^\x27\\])*+\x27'
  # What follows a label, up to the next label, directive or the end of the switch.
  case-statements: '(?:\s*+(?!case\b|default\s*:)(?:{{quoted-literal}}|\w++|(\{(?:{{quoted-literal}}|[^{}#]|(?-1))*+\})|[^{}#]))*+'
  jump-statement: '(?<=[;:{}])\s*(?:break|continue|(?:return|throw|goto)\b(?:{{quoted-literal}}|[^;"{}])*);'

  removed-case: '(?<HEAD>(?:^|(?<=(?<LEFT>.)))[\t ]*(?<LABELS>case\s+(?:\w*::)?(?<NAME>{{removed-name}})\s*:(?:\s*case\s+(?:\w*::)?{{removed-name}}\s*:)*{{blanks-to-line-end}}))(?=(?<AFTER_LABELS>[^\r\n]?))(?<STATEMENTS>{{case-statements}}{{blanks-to-line-end}})(?=(?<RIGHT>[^\r\n]?))'
  removed-macro-case: '^[\t ]*(?<ENTRY>(?<MACRO>\w+)\s*\(\s*(?<NAME>{{removed-name}})\s*(?:,\s*"[^"\n]*"\s*)?\);?[\t ]*)(?=\r?$)'
  removed-value: '(?:\b(?:cufftResult(?:_t)?|CUjit_target(?:_enum)?)::)?\b(?<NAME>{{removed-name}})'
  makes-a-case:
    has: {scope: unit, regex: '#\s*define\s+(?<MACRO>\w+)\([^)]*\)[\s\\]*case\b'}
  enumerator-use:
    - NAME: {in: "{{removed-enumerators}}", as: [TYPE, VALUE, PRESENT]}
    - any:
        - {LABELS: {regex: ., directive: none}}
        - all: [{ENTRY: {regex: ., directive: none}}, "{{makes-a-case}}"]
        - LABELS: {is: ""}
          ENTRY: {is: ""}
          directive: [none, define]
          not:
            directive: none
            any:
              - follows: {regex: '\bcase\b'}
              - all:
                  - line: {regex: '^\s*(?<MACRO>\w+)\s*\(\s*\w+\s*(?:,\s*"[^"]*"\s*)?\);?\s*(?:/[/*].*)?$'}
                  - "{{makes-a-case}}"
    - NAME: {any: [{follows: {regex: '\b(?:cufftResult(?:_t)?|CUjit_target(?:_enum)?)::'}}, {own: false}]}
    - LEFT: {replace: {'.': "\n"}, as: OPEN}
  guard-enumerator:
    - where: {ENTRY: {regex: .}}
      fix: "#if $PRESENT\n$ENTRY\n#endif"
    # The statements go with their label only if nothing else can reach them.
    - where:
        STATEMENTS:
          replace: [{'{{quoted-literal}}|//.*|/\*(?s:.*?)\*/': ''}, {'\A': ':'}]
          as: CODE
        # After a jump may come a case that a macro makes.
        CODE: {regex: '{{jump-statement}}[\s}]*\z', not: {regex: '{{jump-statement}}[\s}]*\w'}}
        LABELS:
          any:
            - follows: {regex: '\bswitch\s*(\((?:[^()]|(?1))*\))\s*\{|{{jump-statement}}'}
            - follows:
                regex: '(?<=:)\s*(\{(?:{{quoted-literal}}|[^{}]|(?1))*+\})'
                where: {regex: '{{jump-statement}}\s*\}\z'}
        RIGHT: {replace: {'.': "\n"}, as: CLOSE}
      fix: "$OPEN#if $PRESENT\n$LABELS$STATEMENTS\n#endif$CLOSE"
    - where: {LABELS: {regex: .}, AFTER_LABELS: {replace: {'.': "\n"}, as: CLOSE}}
      edits: [{replace: HEAD, with: "$OPEN#if $PRESENT\n$LABELS\n#endif$CLOSE"}]
    - fix: CUDA13_$NAME
      blocks: [removed-enumerator]

blocks:
  removed-enumerator: "#define CUDA13_$NAME (($TYPE)$VALUE)"

rules:
  - id: cuda13/cufft-error-codes
    summary: Three cuFFT error codes were removed
    message: $NAME was removed in cuFFT 12, which CUDA 13 ships
    doc: |
      `CUFFT_INCOMPLETE_PARAMETER_LIST`, `CUFFT_PARSE_ERROR` and `CUFFT_LICENSE_ERROR` are never
      returned. A `case` for one goes under `#if CUFFT_VERSION < 12000`, with its statements unless
      another case shares them. Any other use gets the old value from the generated header.
    mentions: "{{cufft-removed-codes}}"
    regex: ["{{removed-case}}", "{{removed-macro-case}}", "{{removed-value}}"]
    where: [{NAME: "{{cufft-removed-codes}}"}, "{{enumerator-use}}"]
    cases: "{{guard-enumerator}}"
    examples:
      - before: |
          #define NAME(code) case code: return #code
          const char *name(cufftResult code) {
            switch (code) {
              case CUFFT_PARSE_ERROR:
                return "bad text; }"; // never seen
              case CUFFT_INVALID_VALUE:
              case CUFFT_INCOMPLETE_PARAMETER_LIST:
                return "bad call";
              NAME(CUFFT_LICENSE_ERROR);
            }
          }
        after: |
          #define NAME(code) case code: return #code
          const char *name(cufftResult code) {
            switch (code) {
          #if CUFFT_VERSION < 12000
              case CUFFT_PARSE_ERROR:
                return "bad text; }"; // never seen
          #endif
              case CUFFT_INVALID_VALUE:
          #if CUFFT_VERSION < 12000
              case CUFFT_INCOMPLETE_PARAMETER_LIST:
          #endif
                return "bad call";
          #if CUFFT_VERSION < 12000
              NAME(CUFFT_LICENSE_ERROR);
          #endif
            }
          }
      - before: |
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
    mentions: "{{removed-jit-targets}}"
    regex: ["{{removed-case}}", "{{removed-macro-case}}", "{{removed-value}}"]
    where: [{NAME: "{{removed-jit-targets}}"}, "{{enumerator-use}}"]
    cases: "{{guard-enumerator}}"
    examples:
      - before: |
          int major(CUjit_target target) {
            switch (target) {
            case CU_TARGET_COMPUTE_20:
            case CU_TARGET_COMPUTE_21: return 2;
            default: return target / 10;
            }
          }
        after: |
          int major(CUjit_target target) {
            switch (target) {
          #if CUDA_VERSION < 12000
            case CU_TARGET_COMPUTE_20:
            case CU_TARGET_COMPUTE_21: return 2;
          #endif
            default: return target / 10;
            }
          }
      - before: |
          #include <cuda.h>
          CUjit_target oldest() { return CU_TARGET_COMPUTE_10; }
        after: |
          #include <cuda.h>
          #include "cuda13_compat.h"
          CUjit_target oldest() { return CUDA13_CU_TARGET_COMPUTE_10; }
