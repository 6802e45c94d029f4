# Whose CUB a name belongs to, and what is gone without a replacement.
pack: cuda13
blocks-from: [compat/cub_operators.h, compat/cub_ptx.h, compat/thrust.h]

conditions:
  has-submodule-of:
    doc: A submodule of the project is this repository.
    takes: {repository: REPOSITORY}
    where:
      has:
        scope: tree
        language: text
        paths: [/.gitmodules]
        regex: '^[ \t]*url[ \t]*=.*/(?<REPOSITORY>cub|thrust|cccl)(?:\.git)?/?[ \t]*$'

  has-absent-thrust:
    doc: The project brings its own Thrust and CUB, in a submodule that is not checked out. cub/submodule reports it.
    where:
      - any: [{has-submodule-of: {repository: cccl}}, {has-submodule-of: {repository: thrust}}]
      - not: {has: {scope: tree, language: cuda, paths: ["**/thrust/version.h"], pattern: "#define THRUST_VERSION"}}

  unit-reaches-cub-copy:
    where: {has: {scope: unit, paths: ["**/cub/util_namespace.cuh"], pattern: "#define CUB_NS_PREFIX"}}

  built-with-cub-copy:
    doc: |
      A copy of CUB in the tree keeps the old names for the code that is built against it. Beside
      Thrust it cannot stay on the include path: see cub-vendored.
    where:
      any:
        - has-absent-thrust: true
        - has: {scope: tree, paths: [util_namespace.cuh], pattern: "#define CUB_NS_PREFIX"}
          any:
            - path: {regex: '[_-](?:cub|thrust)/'} # a copy under a name of the project's own
            - has: {pattern: [CUB_NAMESPACE_END, CUB_NS_POSTFIX], where: {directive: none}}
            - build-has-cub-copy: true
            - unit-reaches-cub-copy: true
              any: [{path: {regex: '(?:^|/)cub/'}}, {cub-copy-must-go: false}]
        - has-submodule-of: {repository: cub}
          not: {has: {scope: tree, paths: ["**/cub/util_namespace.cuh"], pattern: "#define CUB_NS_PREFIX"}}
          uses-thrust: false

  unit-names-cub:
    doc: Spares most files from a search for names as common as those of the library.
    where:
      - has: {scope: tree, pattern: &names [cub, CUB_NS_QUALIFIER, gpuprim, CUB_NAMESPACE_BEGIN]}
      - has: {scope: unit, pattern: *names}

  toolkit-cub:
    doc: The subject names something of the toolkit's CUB, which the project does not supply itself.
    where:
      - built-with-cub-copy: false
      - any:
          - whole-name: {own: false}
          - {unit-reaches-cub-copy: true, cub-copy-must-go: true}

  used-from-cub:
    doc: The same, where a replacement can stand. cub-using-namespace sees to using-declarations.
    where: {using-declaration: false, toolkit-cub: true}

  in-cub:
    doc: The subject is looked up in CUB's namespace, however that is spelled. TensorFlow's alias is gpuprim.
    where: {namespace: {regex: '(?:^|::)(?:cub|CUB_NS_QUALIFIER|gpuprim)$'}}

  qualified-as:
    doc: Gives the name with its qualifiers, and those alone.
    binds: [WHOLE, QUALIFIER]
    where: {whole-name: {as: WHOLE, regex: '(?s)^(?<QUALIFIER>.*?)\s*(?:::\s*)?\w+$'}}

  only-in:
    doc: The subject's qualifier is an alias of this namespace, and of no other in any branch.
    takes: {namespace: WANTED, alias: ALIAS}
    where:
      - namespace: {is: $WANTED}
      - not: {namespace: {not: {any: [{is: $WANTED}, {is: $ALIAS}]}}}

  built-with-hipcub:
    doc: A build for HIP reads this too. There `cub` is an alias of hipCUB, which keeps the old names.
    where:
      any:
        - {configuration: hip, has: {scope: unit, include: hipcub/$_}}
        - has: {scope: unit, pattern: [namespace cub = hipcub, namespace cub = ::hipcub, "#define cub hipcub", "#define cub ::hipcub"]}

  only-cccl-3:
    doc: Every build that reads this has the CUB and Thrust of CUDA 13, so a fix needs no shim.
    where: {for-cuda-13-alone: true, built-with-hipcub: false}

  fits-cccl-test:
    doc: |
      The project tests the toolkit's version itself, and this is one of at most three uses in the file.
      Gives what to put under such a test: its statement, if that is short.
    takes: {name: NAME}
    binds: PART
    where:
      - {can-branch: true, after-colons: false}
      - not:
          - has: {pattern: &use "$_:(cub|thrust)::$NAME:name", where: {as: FIRST}}
          - FIRST: {has: {scope: after, pattern: *use, where: {as: SECOND}}}
          - SECOND: {has: {scope: after, pattern: *use, where: {has: {scope: after, pattern: *use}}}}
      - chooses-by-build: true
      - any:
          - within: {form: [simple, jump], has-directive: false, not: {regex: '(?:\n.*){8}'}, as: PART}
          - as: PART

  needed-by-older-code:
    doc: The file has the name under a test of a version, so that older toolkits may still need its header.
    takes: {name: NAME}
    where:
      has:
        pattern: $_:(CUDART_VERSION|CUDA_VERSION|__CUDACC_VER_MAJOR__|CCCL_VERSION|CUB_VERSION|THRUST_VERSION)
        where:
          conditional:
            - {replace: {'(?<![:\w])\w+': ""}, as: QUALIFIED}
            - QUALIFIED: {has-word: $NAME}
            - not: {contains: {pattern: "$_::$USED:name", where: {USED: {is: $NAME}}}}

  uses-macro-of:
    doc: Code that is compiled with the subject uses a macro with this prefix, and does not define it.
    takes: {prefix: PREFIX}
    binds: MACRO
    where:
      has:
        scope: unit
        regex: '\b(?<MACRO>(?<PREFIX>CUB_DEPRECATED|THRUST_OPTIONAL)\w*)'
        where: {macro: false, directive: [none, define], configuration: target}

  using-declaration:
    doc: The subject is what a using-declaration names.
    where: {follows: [using, "using ::"]}

  after-colons:
    doc: A qualifier's colons stay before the fix, which must then start with a name.
    where: {follows: {regex: '::'}}

  may-expand:
    doc: The operand may hold a macro or a macro's parameter, and so needs the parentheses that it had.
    takes: {operand: OPERAND}
    where:
      OPERAND:
        any:
          - directive: define
          - regex: '\b[A-Z][A-Z0-9_]*\b'
          - variables: {macro: true}

terms:
  hipcub-advice: is gone from CUDA 13, and this code is built against hipCUB too; choose a replacement for each
  cub-removed-names:
    [Sum, Max, Min, Equality, Inequality, Difference, Division, TransformInputIterator,
     CountingInputIterator, ConstantInputIterator, DiscardOutputIterator, TexRefInputIterator,
     LaneId, WarpId, LaneMaskLt, LaneMaskLe, LaneMaskGt, LaneMaskGe, CTA_SYNC, CTA_SYNC_AND,
     CTA_SYNC_OR, WARP_BALLOT, WARP_ANY, WARP_ALL, WARP_SYNC, SHFL_IDX_SYNC, IADD3, SHL_ADD,
     SHR_ADD, PRMT, ThreadTrap, FMUL_RZ, FFMA_RZ, BFI, BFE, Int2Type, If, Equals, EnableIf,
     RemoveQualifiers, FpLimits, Traits, NumericTraits, DivideAndRoundUp, Swap, Mutex, GridBarrier,
     GridBarrierLifetime, DeviceSpmv]
  cub-removed-headers:
    iterator/transform_input_iterator.cuh: TransformInputIterator
    iterator/counting_input_iterator.cuh: CountingInputIterator
    iterator/constant_input_iterator.cuh: ConstantInputIterator
    iterator/discard_output_iterator.cuh: DiscardOutputIterator
    iterator/tex_ref_input_iterator.cuh: TexRefInputIterator
    host/mutex.cuh: Mutex
    util_compiler.cuh: CUB_HOST_COMPILER
    util_deprecated.cuh: CUB_DEPRECATED
    grid/grid_barrier.cuh: GridBarrier
    device/device_spmv.cuh: DeviceSpmv
  cub-test-macros:
    CUB_IS_INT128_ENABLED: test defined(__SIZEOF_INT128__)
    CUB_USE_COOPERATIVE_GROUPS: it was always defined, so keep only that branch
    CUB_RUNTIME_ENABLED: test defined(CUB_RDC_ENABLED) || !defined(__CUDA_ARCH__)
    CUB_IS_DEVICE_CODE: test defined(__CUDA_ARCH__)
    CUB_IS_HOST_CODE: test !defined(__CUDA_ARCH__)
    CUB_INCLUDE_DEVICE_CODE: test defined(__CUDA_ARCH__)
    CUB_INCLUDE_HOST_CODE: test !defined(__CUDA_ARCH__)
  cub-without-successor:
    DeviceSpmv: use cusparseSpMV
    BAR: write the bar.sync instruction as inline PTX
    BinaryFlip: write a functor that swaps the arguments
    ValueCache: use a function-local static
    RegBoundScaling: work out the tile size in the project
    MemBoundScaling: work out the tile size in the project
    AliasTemporaries: divide the temporary storage in the project
    ArrayWrapper: use cuda::std::array
    IsPointer: use cuda::std::is_pointer
    IsVolatile: use cuda::std::is_volatile

rules:
  - id: cuda13/cub-using-namespace
    summary: A removed CUB name is reached through a using, an alias or a wrapping namespace
    message: $NAME here is cub::$NAME, which CUDA 13 no longer has
    doc: |
      The name is spelled `cub::NAME`, and the rule for that name takes over in the same run.
      `gpuprim` is taken for TensorFlow's alias of CUB. Names that the project declares itself stay.
    pattern:
      - using $NS::$NAME:({{cub-removed-names}});
      - $NAME:({{cub-removed-names}})
    at: WHOLE
    where:
      - unit-names-cub: true
      - built-with-cub-copy: false
      - NAME: {qualified-as: {as: [WHOLE, NS]}}
      - any:
          - {regex: '^using\b', NAME: {not: [Traits, NumericTraits]}}
          - {NS: {not: ["", cub, "::cub", std, "::std"]}, WHOLE: {using-declaration: false}}
          - {NS: "", after-colons: false, not: {follows: struct}}
      # The traits themselves remain.
      - any:
          - NAME: {not: [Traits, NumericTraits]}
          - precedes: <$$$_>::$_:(Max|Lowest|CATEGORY|PRIMITIVE)
      - NAME: {in-cub: true, toolkit-cub: true}
      # These go with their header, or stay with it.
      - any: [{NAME: {regex: 'Iterator$|^GridBarrier$|^DeviceSpmv$', replace: {^: "cub "}, as: GROUP}}, {}]
    group: $GROUP
    cases:
      - where: {regex: '^using\b', path: {regex: '\.(?:cu|cc|cpp|cxx)$'}}
        fix: ""
      - where: {regex: '^using\b'}
        safety: unsafe
        message: cub::$NAME is gone; drop the declaration, assuming that no code names it through this namespace
        fix: ""
      - where: {any: [{NS: ["", CUB_NS_QUALIFIER]}, {NAME: {only-in: {namespace: cub, alias: NS}}}]}
        edits: &plainly [{replace: WHOLE, with: "cub::$NAME"}]
      - safety: unsafe
        message: $NS::$NAME is gone from CUDA 13; replace it, assuming that $NS is the toolkit's CUB in every build
        edits: *plainly
    examples:
      - status: unsafe
        before: auto op = app::cub::Sum();
        after: auto op = cub::Sum();
        compiles: false

  - id: cuda13/cub-ns-prefix
    summary: CUB_NS_PREFIX is defined without CUB_NS_QUALIFIER
    message: CUB needs CUB_NS_QUALIFIER beside CUB_NS_PREFIX
    doc: |
      The qualifier is CUB's full name inside the namespaces that the prefix opens. It must be
      defined before any CUB or Thrust header. `CUB_WRAPPED_NAMESPACE` can replace all three macros.
    regex: '#[ \t]*define[ \t]+CUB_NS_PREFIX\b(?<OPENS>(?:\\\r?\n|[^\r\n])*)(?<END>)'
    where:
      - not: {has: {scope: unit, pattern: "#define CUB_NS_QUALIFIER"}}
      - built-with-cub-copy: false
    cases:
      - where:
          OPENS:
            - replace: [{'//.*|/\*.*?\*/': ''}, {'namespace\s+([\w:]+)[\s\\]*\{': '::$1'}, {'[\s\\]': ''}]
              as: OUTER
          OUTER: {regex: '^(?:::\w+)*$'}
        edits: [{replace: END, with: "\n#define CUB_NS_QUALIFIER $OUTER::cub"}]
    examples:
      - status: fixable
        before: |
          #define CUB_NS_PREFIX namespace app { namespace gpu {
          #define CUB_NS_POSTFIX } }
        after: |
          #define CUB_NS_PREFIX namespace app { namespace gpu {
          #define CUB_NS_QUALIFIER ::app::gpu::cub
          #define CUB_NS_POSTFIX } }

  - id: cuda13/cub-removed-header
    summary: A CUB header that CUDA 13 does not have
    message: cub/$FILE is gone from CUDA 13
    doc: The rules for the names that it declared include the headers of their replacements.
    include: cub/$FILE
    where:
      - FILE: {in: "{{cub-removed-headers}}", as: NAME}
      - any: [{includes-toolkit-header: true}, {in-tree: true, cub-copy-must-go: true}]
      - built-with-cub-copy: false
    cases:
      - where:
          NAME: [GridBarrier, DeviceSpmv]
          has: {scope: unit, regex: '\b(?<NAME>GridBarrier|DeviceSpmv)'}
      - where: {needed-by-older-code: {name: NAME}}
        message: cub/$FILE is gone from CUDA 13; include it under the test of the version that the uses of $NAME have
      - where: {NAME: CUB_DEPRECATED, uses-macro-of: {prefix: {text: CUB_DEPRECATED}, as: MACRO}}
        message: cub/$FILE is gone from CUDA 13; replace $MACRO, which it defined, and then drop it
      - where: {NAME: TexRefInputIterator}
        safety: unsafe
        message: cub/$FILE is gone from CUDA 13; drop it, assuming that cub::TexObjInputIterator will do
        fix: ""
    group: cub $NAME
    fix: ""
    examples:
      - status: fixable
        before: |
          #include <cub/cub.cuh>
          #include "cub/iterator/counting_input_iterator.cuh"
        after: |
          #include <cub/cub.cuh>

  - id: cuda13/cub-grid-barrier
    summary: cub::GridBarrier was removed
    message: cub::$NAME is gone; call cooperative_groups::this_grid().sync() in a kernel started with cudaLaunchCooperativeKernel
    doc: |
      A grid can synchronise only under a cooperative launch, whose blocks must all fit on the device
      at once. Size the grid with `cudaOccupancyMaxActiveBlocksPerMultiprocessor`.
    pattern: cub::$NAME:(GridBarrier|GridBarrierLifetime)
    where: {toolkit-cub: true}
    group: cub $NAME
    examples:
      - status: manual
        before: __global__ void relax(cub::GridBarrier all) { all.Sync(); }

  - id: cuda13/cub-removed-test-macros
    summary: A macro of CUB that conditional code tests was removed
    message: "$NAME is gone, and an #if silently takes it for 0; $ADVICE"
    doc: Nothing fails to compile, but the other branch is taken.
    pattern: $NAME:({{cub-test-macros}})
    where: {in: "{{cub-test-macros}}", as: ADVICE, not: {line: {regex: '^(?!.*\|\|).*CUB_VERSION\s*<\s*[12]\d{5}'}}, toolkit-cub: true}
    examples:
      - keep: |
          #if CUB_VERSION < 101100 && !defined(CUB_USE_COOPERATIVE_GROUPS)
          #endif
      - status: manual
        before: |
          #if CUB_IS_INT128_ENABLED
          #endif

  - id: cuda13/cub-no-successor
    summary: A removed part of CUB that needs other code in its place
    message: cub::$NAME is gone from CUDA 13; $ADVICE
    doc: The message names what to use. None of these is a plain rename.
    pattern: cub::$NAME:({{cub-without-successor}})
    where: {NAME: {in: "{{cub-without-successor}}", as: ADVICE}, toolkit-cub: true}
    group: cub $NAME
    examples:
      - status: manual
        before: void f() { cub::DeviceSpmv::CsrMV(temp, bytes); }
