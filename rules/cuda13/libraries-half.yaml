pack: cuda13

terms:
  switch-of-operators:
    __half: __CUDA_NO_HALF_OPERATORS__
    half: __CUDA_NO_HALF_OPERATORS__
    __half2: __CUDA_NO_HALF2_OPERATORS__
    half2: __CUDA_NO_HALF2_OPERATORS__
    __nv_bfloat16: __CUDA_NO_BFLOAT16_OPERATORS__
    nv_bfloat16: __CUDA_NO_BFLOAT16_OPERATORS__
    __nv_bfloat162: __CUDA_NO_BFLOAT162_OPERATORS__
    nv_bfloat162: __CUDA_NO_BFLOAT162_OPERATORS__
  half-arithmetic: [add, sub, mul, div, fma, neg, abs, max, min]
  half-comparisons: [eq, ne, le, ge, lt, gt]
  half-functions: [sqrt, rsqrt, rcp, log, log2, log10, exp, exp2, exp10, cos, sin, ceil, floor, trunc, rint]
  half-conversions: [low, high, lows, highs, halves, bfloat16, float, floats, float2]
  half-intrinsic: >-
    (?x: __h(?:{{half-arithmetic}})2?(?:_sat|_rn|_nan|_relu)? | __h2div
    | __hb?(?:{{half-comparisons}})u?2? | __hisnan2? | __hisinf | h2?(?:{{half-functions}})
    | __(?:{{half-conversions}})2bfloat162?(?:_rn)? | __bfloat1622float2 | __(?:low|high)2float | make_bfloat162 | atomicAdd)

conditions:
  among-fallbacks-alone:
    doc: The subject's conditional has one branch, with such definitions and nothing else. Gives its test.
    binds: TEST
    where:
      - has: {scope: before, pattern: "#$_:(if|ifdef|ifndef|elif|else|endif) $$$TEST", where: {as: OPENING}}
      - OPENING: {directive: if, conditional: {holds-more-than-fallbacks: false}}
  holds-more-than-fallbacks:
    where:
      any:
        - contains: "#$_:(elif|else|define|include)"
        - contains: {pattern: ;, where: {not: {enclosed-by: {regex: ^function}}}}
        - contains:
            pattern: $FUNCTION:name($$$_)
            where:
              FUNCTION:
                defines: {as: DEFINITION}
                not: {regex: '^{{half-intrinsic}}$', DEFINITION: {regex: 'bfloat16|__hm(?:ax|in)'}}
        - contains: operator
  includes-toolkit-halves:
    doc: The 16-bit floats here are the toolkit's.
    where: {has: {scope: unit, include: [cuda_fp16.h, cuda_bf16.h], where: {in-tree: false}}}

rules:
  - id: cuda13/half-host-operators
    summary: The project's operators for a 16-bit float clash with the toolkit's
    message: since CUDA 12.2 the toolkit has this operator for $TYPE on the host too; assuming that it computes the same
    doc: |
      The project's operator stays for older toolkits, and for builds that turn the toolkit's off, as
      PyTorch's does. The toolkit's rounds to nearest even. An operator with another type among its
      operands does not clash, and is left alone.
    safety: unsafe
    regex: '\boperator\s*(?:[-+*/]=?|[<>]=?|[=!]=|\+\+|--)(?=\s*\(\s*(?:const\s+)?(?<TYPE>{{switch-of-operators}})\b)'
    where:
      - not: {has: {pattern: "$_:(struct|class) $TYPE:({{switch-of-operators}})"}}
      - precedes: {regex: '\((?<FIRST>[^(),]+)(?:,\s*(?<SECOND>[^(),]+))?\)'}
      - {FIRST: {not: {regex: '\*'}}, SECOND: {any: [{in: ["", int]}, {has-word: $TYPE}]}}
      - TYPE: {in: "{{switch-of-operators}}", as: SWITCH}
      - {directive: none, defines: {as: DEFINITION, not: {regex: '\Atemplate\b'}}}
      - not: {any: [{enclosed-by: {regex: ^class}}, {guard: {has-word: $SWITCH}}]}
      - includes-toolkit-halves: true
      - not: {has: {scope: unit, pattern: "#define $SWITCH:name", mentions: "__CUDA_NO_*"}}
      - TYPE: {own: false}
    cases:
      # nvcc includes the header with the version by itself, and HIP does not have it.
      - where: {DEFINITION: {whole-lines: true}, any: [{dialect: cuda}, {configuration: hip}]}
        edits: &for-older [{replace: DEFINITION, with: "#if CUDART_VERSION < 12020 || defined($SWITCH)\n$DEFINITION\n#endif"}]
      - where: {DEFINITION: {whole-lines: true}}
        edits: *for-older
        includes: [<cuda_runtime_api.h>]

  - id: cuda13/half-redefinition
    summary: A fallback for a 16-bit float intrinsic clashes with the toolkit's
    message: newer toolkits define $NAME for every target; keep the fallback for those before 12.2, assuming that it computes the same
    doc: |
      CUDA 12.0 has the arithmetic of `__nv_bfloat16`, and `__hmax`, `__hmax_nan` and their kin, only
      from sm_80 on, so projects wrote their own for older targets. Newer headers supply them
      everywhere. The fallback stays, under a test of the toolkit's version, since 12.0 still needs it.
    safety: unsafe
    regex: '\b(?<NAME>{{half-intrinsic}})\b'
    where:
      - precedes: {regex: '\([^()]*(?:nv_bfloat16|\b(?:float2?|(?:__)?half2?)\b)'}
      # Under any other switch, it is for a platform that lacks the toolkit's header.
      - any: [{under-if: false}, {guard: {any: [{has-word: __CUDA_ARCH__}, {has-word: CUDA_ARCH}]}}]
      - defines-globally: {as: DEFINITION}
      - DEFINITION: {regex: 'bfloat16|__hm(?:ax|in)'}
      - includes-toolkit-halves: true
    cases:
      - where: {among-fallbacks-alone: {as: TEST}, TEST: {not: {regex: '\|\||\?'}}}
        edits: [{replace: TEST, with: $TEST && CUDART_VERSION < 12020}]
      - where: {DEFINITION: {whole-lines: true}}
        edits: [{replace: DEFINITION, with: "#if CUDART_VERSION < 12020\n$DEFINITION\n#endif"}]
