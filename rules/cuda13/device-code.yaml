# Intrinsics, types and definitions of device code.
pack: cuda13

blocks-from: [compat/vectors.h]

terms:
  old-gpu: defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 600
  old-gpu-or-no-cuda: "!defined(__CUDACC__) || ({{old-gpu}})"
  wide-vectors: [double4, long4, ulong4, longlong4, ulonglong4]
  aligned-vectors:
    [double4_16a, long4_16a, ulong4_16a, longlong4_16a, ulonglong4_16a,
     double4_32a, long4_32a, ulong4_32a, longlong4_32a, ulonglong4_32a]
  scalar-integers: [int, unsigned, long, int32_t, uint32_t, int64_t, uint64_t]

conditions:
  calls-removed-intrinsic:
    doc: The name is not the project's own, and stands in device code, where alone it existed.
    takes: {name: CALL}
    where:
      # With CUDA 12 the call can only mean the project's function, which spares choosing an overload.
      - not: {CALL: {overloads: {}}, tests-cuda-12: true}
      - CALL: {own: false}
      - any:
          - {directive: define, dialect: cuda}
          - {not: {directive: define}, space: [device, both]}
  defines-globally:
    doc: The name heads the definition of a function that CUDA's own would clash with.
    binds: [DEFINITION]
    where:
      - directive: none
      - defines: {as: DEFINITION, not: {regex: '\Atemplate\b'}}
      - not: {enclosed-by: {regex: '^\w+ \w'}}
  test-for-old-gpus:
    doc: Gives a condition that holds where CUDA does not define atomicAdd for double.
    binds: TEST
    where:
      any:
        - configuration: {in: {hip: "{{old-gpu-or-no-cuda}}", cpu: "{{old-gpu-or-no-cuda}}"}, as: TEST}
        - configuration: {in: {target: "{{old-gpu}}"}, as: TEST}
  may-mean-cuda-half:
    doc: In a project with a class `half` of its own, only a file that shows a sign of CUDA's does.
    where:
      any:
        - path: {regex: '\.cuh?$'}
        - not: {has: {scope: tree, regex: '\b(?:struct|class)\s+half\b'}}
        - not: {has: {regex: '\b(?:struct|class)\s+half\b'}}
          has: {regex: '\b(?:__half|__float2half|__float2half_rn|cuda_fp16)\b', region: uncommented}
  is-integer:
    where: {type: {kind: [signed, unsigned]}}
  holds-half-bits:
    doc: It is an integer. In a file that knows __half, or a living project, only one of 16 bits is worth a parse.
    where:
      - not: {contains: "$_:(__ushort_as_half|__short_as_half|__half|half)"}
      - not: {regex: '(?<MEMBER>\w+)(?:\[[^]]*\])?$', declared-nearby: {contains: "$_:(__half|__half_raw|half) $MEMBER"}}
      - any:
          - declared-nearby: {regex: '\b(?:u?short[1-4]?|u?int16_t|u_short|ushort_t)\b'}
          - {not: {has: {regex: '\b(?:__)?half2?\b|cuda_fp16'}}, is-maintained: false}
      - is-integer: true
  lands-in-integer:
    doc: The value is stored in, or returned as, an integer that may hold a half's bits.
    where:
      any:
        - argument-of: {regex: '^make_ushort[1-4]$'}
        - {follows: "=", inside: {pattern: $TARGET = __float2half_rn($$$_), where: {TARGET: {holds-half-bits: true}}}}
        - follows: return
          has: {scope: function, regex: '\b(?:u?short|uint16_t)\s+[\w:]+\s*\('}
          returns: {kind: [signed, unsigned]}
  sees-cuda-vectors:
    where:
      any:
        - dialect: cuda
        - has: {scope: unit, include: [vector_types.h, vector_functions.h, builtin_types.h, cuda_runtime.h, cuda_runtime_api.h]}
  keeps-plain-vector:
    doc: >
      The project has not yet chosen an aligned form of this type or an alias that stands for one, and
      no build of it has a type of its own by that name.
    takes: {type: TYPE}
    where:
      not:
        has:
          scope: unit
          pattern:
            - $CHOICE:({{aligned-vectors}})
            - using $$$_::$CHOICE:({{wide-vectors}});
            - $CHOICE:({{wide-vectors}}) { $$$_; $$$_ };
          where: {CHOICE: {regex: '^(?<CHOSEN>[a-z]+4)'}, CHOSEN: {is: $TYPE}}
  promotes-to-signed:
    where: {type: {any: [{kind: [signed, bool]}, {in: [unsigned short, unsigned char]}]}}

rules:
  - id: cuda13/atomic-add-double
    summary: The project defines atomicAdd for double, which CUDA has too
    message: CUDA defines atomicAdd(double *, double) from sm_60 on; keep this one for older targets only
    doc: |
      The definition goes under `#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 600`. Testing the
      value alone is not enough, since the macro is undefined, and so 0, in the host pass. A build
      for HIP or without a GPU that reads the definition keeps it.
    pattern:
      - atomicAdd(double *$$$_, double $$$_)
      - atomicAdd(double *$$$_, const double $$$_)
    at: NAME
    where:
      - first-name: {as: NAME}
      - NAME: {defines-globally: {as: DEFINITION}}
      # One that the host pass does not read is there for the GPUs that need it.
      - pass: host
      - not: {guard: ["if {{old-gpu-or-no-cuda}}"]}
      - DEFINITION: {contains: {pattern: return, where: {marked-as: [device, unseen]}}}
      # Where CUDA's headers are not read, as under a JIT, the project has to define every overload.
      - not:
          has:
            pattern: atomicAdd(int *$$$_, $$$_)
            where: {first-name: {as: OTHER}, OTHER: {defines-globally: {as: ITS_DEFINITION}}}
    cases:
      - where:
          DEFINITION:
            follows: {pattern: "#if $$$OLD", where: {OLD: [__CUDA_ARCH__ < 600, (__CUDA_ARCH__ < 600)]}}
            precedes: "#endif"
          test-for-old-gpus: {as: TEST}
        message: __CUDA_ARCH__ is undefined in the host pass, where this atomicAdd clashes with CUDA's
        edits: [{replace: OLD, with: $TEST}]
      - where: {DEFINITION: {whole-lines: true, not: {has-word: __host__}}, test-for-old-gpus: {as: TEST}}
        edits: [{replace: DEFINITION, with: "#if $TEST\n$DEFINITION\n#endif"}]

  - id: cuda13/half-member-x
    summary: The bits of a __half are reached through its member x
    message: __half no longer has a member x; reach its bits another way
    doc: |
      A read becomes `__half_as_ushort(h)` and an assignment `h = __ushort_as_half(bits)`. Host
      code, which lacks those in CUDA 12.0, goes through `__half_raw` or a reference. A plain cast
      would convert the value and not the bits.
    mentions: [half, __half, __float2half, __float2half_rn]
    pattern: [$H.x, $H->x]
    where:
      - may-mean-cuda-half: true
      - H: {not: [threadIdx, blockIdx, blockDim, gridDim]}
      - any:
          - H: {regex: '^__float2half(?:_r[nzud])?\s*\('}
          - H:
              not: {has-word: __half_raw}
              declared-nearby: {contains: {regex: '(?<![\w:])(?<TYPE>(?:__)?half)[\s*&]+\w', where: {TYPE: {own: false}}}}
      # Where the name has other types too, a living project means one of those: the member went in CUDA 9.
      - not: {H: {declared-nearby: {not: {regex: half}}}, is-maintained: true}
      - diagnostic: {regex: 'no member named .x. in .(?:const )?__half.$'}
      - MATCH: {replace: [{'(?s)^.*->\s*x$': "*"}, {'(?s)^[^*].*|^\*.+': ""}], as: STAR}
    cases:
      - where: {H: {regex: '^\w+$', declared-nearby: {under-if: true, not: {regex: half}}}}
        message: a __half has no member x, but another branch declares $H with another type; read its bits with __half_as_ushort where it is a half
      - where:
          - space: device
          - precedes: {regex: '=(?!=)\s*(?<BITS>[^;,{}]+);'}
          - follows: {regex: '[;{})]|\belse'}
        fix: $STAR$H
        edits: [{replace: BITS, with: __ushort_as_half($BITS)}]
      - where: {written: true}
        fix: reinterpret_cast<unsigned short &>($STAR$H)
      - where: {space: device}
        fix: __half_as_ushort($STAR$H)
    fix: static_cast<__half_raw>($STAR$H).x

  - id: cuda13/half-float2half-rn
    summary: A half is kept in an integer
    message: __float2half_rn now returns a __half; take its bits, assuming that the integer is to hold them and not the value
    doc: |
      `__float2half_rn` once returned the bits as an `unsigned short`, and `__half2float` took
      them. With `cuda_fp16.h` the old lines compile and convert the value, so that 1.0 is stored
      as 1 and not as 15360. The fix copies the bits.
    safety: unsafe
    pattern: $CALL:(__float2half_rn|__half2float)($X)
    where:
      - any:
          - {CALL: __half2float, X: {holds-half-bits: true}}
          - {CALL: __float2half_rn, lands-in-integer: true}
      - CALL: {own: false}
    cases:
      - where: {CALL: __half2float}
        message: __half2float now takes a __half; make one from the bits, assuming that the integer holds them and not the value
        fix: $CALL(__ushort_as_half($X))
        includes: [<cuda_fp16.h>]
    fix: __half_as_ushort($CALL($X))
    includes: [<cuda_fp16.h>]

  - id: cuda13/intrinsic-bit-casts
    summary: A bit cast is spelled without its underscores
    message: $MATCH was removed; use $NEW
    doc: The intrinsic with two leading underscores does the same, and is in every toolkit.
    rename:
      int_as_float: __int_as_float
      float_as_int: __float_as_int
      uint_as_float: __uint_as_float
      float_as_uint: __float_as_uint
    where: {calls-removed-intrinsic: {name: MATCH}}

  - id: cuda13/intrinsic-mul24
    summary: An integer multiplication intrinsic is spelled without its underscores
    message: $CALL was removed; use the intrinsic with two leading underscores
    doc: |
      `mul24` and `umul24` only gain the underscores. `mulhi` and `mul64hi` were overloaded: they
      become `__mulhi` and `__mul64hi` when both arguments promote to signed, and otherwise `__umulhi`
      and `__umul64hi`.
    pattern: $CALL:(mul24|umul24|mulhi|mul64hi)($A, $B)
    where:
      # One for scalars can only be the project's replacement. One for vectors may lean on CUDA's.
      - not: {has: {scope: includes, pattern: "$CALL($_:({{scalar-integers}}) $$$_) {$$$_}"}}
      - calls-removed-intrinsic: {name: CALL}
    cases:
      - where: {any: [{CALL: [mul24, umul24]}, {A: {promotes-to-signed: true}, B: {promotes-to-signed: true}}]}
        edits: [{replace: CALL, with: __$CALL}]
      - where: {A: {is-integer: true}, B: {is-integer: true}}
        edits: [{replace: CALL, with: __u$CALL}]

  - id: cuda13/intrinsic-saturate
    summary: saturate was removed
    message: saturate was removed; use __saturatef
    doc: |
      Both clamp a float to [0, 1]. A `saturate` of the project's own, or one that takes a vector,
      stays.
    pattern: saturate($X)
    where:
      - first-name: {as: CALL}
      - any:
          - calls-removed-intrinsic: {name: CALL}
          # The project's overloads for vectors leaned on CUDA's for a float.
          - tests-cuda-12: false
            CALL: [{declaration: false}, {directive: none}, {dialect: cuda}, {space: [device, both]},
                   {diagnostic: {regex: no matching function}}]
      - any:
          - directive: define
          - X: {regex: '\b(?:tex[123]D\w*|u?int_as_float|u?int2float)\s*\('}
          - X: {type: {kind: [float, signed, unsigned]}}
    cases:
      - where: {directive: define}
        safety: unsafe
        message: saturate was removed; use __saturatef, assuming that the macro is given a float in device code
        edits: [{replace: CALL, with: __saturatef}]
    edits: [{replace: CALL, with: __saturatef}]

  - id: cuda13/intrinsic-float2int
    summary: A conversion takes its rounding mode as an argument
    message: $CALL was removed; use the intrinsic whose suffix names the rounding mode
    doc: |
      Without a mode, a conversion to an integer rounds toward zero (`_rz`) and one to a float
      rounds to nearest (`_rn`). A mode that is only known at run time needs a `switch`.
    pattern: $CALL:(float2int|float2uint|int2float|uint2float)($X, $$$MODE)
    where:
      - CALL: {in: {float2int: rz, float2uint: rz, int2float: rn, uint2float: rn}, as: USUAL}
      - calls-removed-intrinsic: {name: CALL}
    cases:
      - where: {MODE: {is: ""}}
        edits: [{replace: CALL, with: "__${CALL}_$USUAL"}]
      - where:
          MODE: {in: {cudaRoundNearest: rn, cudaRoundZero: rz, cudaRoundPosInf: ru, cudaRoundMinInf: rd}, as: SUFFIX}
        edits: [{replace: CALL, with: "__${CALL}_$SUFFIX"}, {remove: MODE}]

  - id: cuda13/device-synchronize
    summary: Device code waits for its child kernels
    message: device code can no longer call cudaDeviceSynchronize; launch what follows into cudaStreamTailLaunch
    doc: |
      Move the work after the call into a kernel of its own, and launch that into
      `cudaStreamTailLaunch`, which runs it once this grid and its children are done. Deleting the
      call compiles, and races with the children.
    mentions: [__global__, __device__, "*<<<*"]
    pattern: cudaDeviceSynchronize()
    where:
      - directive: none
      - marked-as: [device, kernel]
      - any:
          - marked-as: kernel
          - space: device
          - not: {pass: host}
      - own: false

  - id: cuda13/sync-depth-limit
    summary: The depth to which kernels may wait for their children is set
    message: setting cudaLimitDevRuntimeSyncDepth fails from sm_90 on, and no kernel can wait any more; drop it, assuming that no build uses the legacy device runtime
    doc: |
      The call compiles, and returns `cudaErrorUnsupportedLimit` on newer GPUs, which the next check
      of `cudaGetLastError` then reports. The limit served `cudaDeviceSynchronize` in device code.
    safety: unsafe
    pattern:
      - cudaDeviceSetLimit(cudaLimitDevRuntimeSyncDepth, $DEPTH);
      - cudaDeviceSetLimit(cudaLimitDevRuntimeSyncDepth, $DEPTH)
    cases:
      - where: {DEPTH: {pure: false}}
      - where: {statement: true}
        fix: ""
      - where: {regex: ;$}
        fix: cudaSuccess;
    fix: cudaSuccess

  - id: cuda13/multi-grid-group
    summary: Cooperative groups that span devices were removed
    message: $NAME was removed in CUDA 13; use a grid group on each device, and synchronise the devices from the host
    doc: |
      `this_grid()` in its place compiles, and synchronises one device only. Split the kernel where
      the devices must meet, and order the parts with events.
    pattern: $NAME:(this_multi_grid|multi_grid_group)
    where:
      - any: [{follows: {regex: '::'}}, {own: false}]

  - id: cuda13/vector-double4
    summary: The vectors of four 64-bit elements are deprecated
    message: $NAME is deprecated; use ${NAME}_16a, assuming that nothing outside the tree depends on the type's name
    doc: |
      Covers `double4`, `long4`, `ulong4`, `longlong4`, `ulonglong4` and their `make_` functions.
      The `_16a` types keep the layout, which the `_32a` ones do not. They are distinct types, so
      overloads and mangled names change, and all uses of one type are renamed together. Code that
      already names an aligned form of the type has made its choice, and stays. Where one use cannot be
      renamed, that one alone is reported.
    safety: unsafe
    required: false
    pattern: >-
      $NAME:({{wide-vectors}}|make_double4|make_long4|make_ulong4|make_longlong4|make_ulonglong4)
    where:
      - NAME: {regex: '(?<TYPE>[^_]+)$'}
      - not: {follows: {regex: '\w\s*::|\.|->|#'}}
      - not: {precedes: {regex: '##'}}
      - sees-cuda-vectors: true
      - keeps-plain-vector: {type: {text: $TYPE}}
      # The project's own makers are reported with their type; which one a call means is not worth a parse.
      - not: {NAME: {regex: ^make_, overloads: {}}}
      - NAME: {own: false}
      # The project makes vectors of these names itself.
      - not: {has: {scope: includes, mentions: "*##*", regex: '\busing\s+\w+\s*##\s*4\s*='}}
    group: $TYPE
    cases:
      - where: {configuration: hip}
        message: $NAME is deprecated, and HIP has no ${NAME}_16a; name the type through an alias that each build defines
      - where: {has: {scope: unit, mentions: "*##*", regex: '##[\s\\]*4\b'}}
        message: $NAME is deprecated; use ${NAME}_16a, also where a macro pastes the name together
      - where: {has: {scope: unit, regex: '(?:\w4[\s&]+|define\s+)make_(?<TYPE>\w+4)\b'}}
        message: $NAME is deprecated; use ${NAME}_16a, and rename the project's own make_$TYPE with it
      - where: {for-cuda-13-alone: true}
        fix: ${NAME}_16a
        blocks: []
    fix: ${NAME}_16a
    blocks: [aligned-$TYPE]
