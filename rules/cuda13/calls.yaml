# What the rules for runtime and driver calls share. A call whose signature changed is fixed in one of
# three ways:
# - where CUDA 13 alone builds it, it gets the new arguments;
# - where the change is small and the project tests the toolkit's version itself, it gets them under
#   such a test;
# - otherwise it is renamed to cuda13_NAME, which has the old signature under every toolkit.
pack: cuda13

blocks-from: [compat/api.h, compat/driver.h, compat/graphs.h, compat/memory.h, compat/runtime.h]

terms:
  null-literal: ["NULL", nullptr, "0"]
  # How many arguments each took before CUDA 13.
  old-argument-counts: {
    cudaMemAdvise: 4, cuMemAdvise: 4,
    cudaMemPrefetchAsync: 4, cuMemPrefetchAsync: 4,
    cudaGraphAddDependencies: 4, cuGraphAddDependencies: 4,
    cudaGraphRemoveDependencies: 4, cuGraphRemoveDependencies: 4,
    cudaGraphGetEdges: 4, cuGraphGetEdges: 4,
    cudaGraphNodeGetDependencies: 3, cuGraphNodeGetDependencies: 3,
    cudaGraphNodeGetDependentNodes: 3, cuGraphNodeGetDependentNodes: 3,
    cudaGraphAddNode: 5, cuGraphAddNode: 5,
    cudaStreamGetCaptureInfo: 6, cuStreamGetCaptureInfo: 6,
    cudaStreamUpdateCaptureDependencies: 4, cuStreamUpdateCaptureDependencies: 4,
    cuCtxCreate: 3}

conditions:
  toolkit-call:
    doc: |
      The match calls the toolkit's own function, and no directive chooses its new form already.
      Gives `cuda` for the runtime or `cu` for the driver, and the macro that holds its version.
    takes: {name: NAME}
    binds: [API, VERSION]
    where:
      - not: {contains: "$_:(CUDART_VERSION|CUDA_VERSION)", has-directive: true}
      - not:
          NAME: {in: "{{old-argument-counts}}"}
          other-branches: {contains: {pattern: $NAME($$$OTHER), where: {OTHER: {not: {gives-old-arguments: {name: NAME}}}}}}
      - NAME: {own: false, regex: '^(?<API>cuda|cu)'}
      # A loader that declares the driver's types itself calls the version that it has fetched.
      - not:
          API: cu
          has: {scope: includes, pattern: "typedef $$$_ CUcontext;"}
          not: {has: {scope: includes, include: cuda.h, where: {in-tree: false}}}
      - API: {in: {cuda: CUDART_VERSION, cu: CUDA_VERSION}, as: VERSION}

  first-name:
    doc: Gives the name that the subject starts with.
    binds: NAME
    where: {regex: '\A(?<NAME>\w+)'}

  last-name:
    doc: Gives the name that the subject ends with.
    binds: NAME
    where: {regex: '(?<NAME>\w+)\z'}

  has-directive:
    where: {regex: '(?m)^\s*#'}

  needs-its-name:
    doc: The call goes through a macro that pastes the name, or looks it up as a string.
    takes: {caller: CALLER}
    where:
      - not: {CALLER: {is: ""}}
      - not: {has: {scope: unit, pattern: "#define $CALLER($CALLEE, $$$_) $$$BODY", where: {BODY: {calls-as-given: {name: CALLEE}}}}}

  calls-as-given:
    takes: {name: CALLEE}
    where: {contains: {pattern: $CALLEE, where: {precedes: {regex: '[\w(]'}, not: {follows: {regex: '#'}}}}}

  for-cuda-13-alone:
    doc: No other toolkit or vendor builds this place.
    where: {not: {configuration: [cuda-11, cuda-12, hip]}}

  needs-form-of-cuda-11:
    doc: A build reads this place that lacks what CUDA 12 changed. HIP copied the older signatures.
    where: {configuration: [cuda-11, hip]}

  can-branch:
    doc: A version test can stand around the subject's lines.
    where: {directive: none, has-directive: false, not: {enclosed-by: lambda}}

  can-declare-before:
    doc: The subject is always evaluated in its statement, which it gives, and a declaration may precede that.
    binds: STATEMENT
    where:
      within:
        form: [simple, jump]
        whole-lines: true
        has-directive: false
        not: {any: [{regex: '&&|\|\||\?|\{'}, {follows: {regex: '[):]|\b(?:else|do)\b'}, not: {follows: "#if $$$_"}}]}
        as: STATEMENT

  chooses-by-build:
    doc: The project tests the toolkit's version itself, or builds this place for HIP too.
    where:
      any:
        - configuration: hip
        - has:
            scope: tree
            pattern: $_:(CUDART_VERSION|CUDA_VERSION|__CUDACC_VER_MAJOR__)
            where: {directive: [if, elif]}

  fits-version-test:
    doc: Such a project has at most three uses of the name in this file.
    takes: {name: NAME}
    where:
      - can-branch: true
      - not:
          - has: {pattern: $NAME, where: {as: FIRST}}
          - FIRST: {has: {scope: after, pattern: $NAME, where: {as: SECOND}}}
          - SECOND: {has: {scope: after, pattern: $NAME, where: {has: {scope: after, pattern: $NAME}}}}
      - chooses-by-build: true

  gives-all-old-arguments:
    doc: The subject is as many arguments as the function took before CUDA 13.
    takes: {name: NAME}
    where: {NAME: {in: "{{old-argument-counts}}", as: COUNT}, items: {is: $COUNT}}

  gives-old-arguments:
    doc: The subject is arguments that fit the old parameters, and not the new ones.
    takes: {name: NAME}
    where:
      - any:
          - gives-all-old-arguments: {name: NAME}
          - {NAME: [cudaMemPrefetchAsync, cudaStreamUpdateCaptureDependencies], items: "3"}
      - not:
          NAME: [cudaMemAdvise, cuMemAdvise, cudaMemPrefetchAsync]
          has: {scope: function, pattern: "$_:(cudaMemLocation|CUmemLocation)"}

  address-of-variable:
    doc: The subject is the address of a variable, which it gives.
    binds: VARIABLE
    where: {regex: '\A&\s*(?<VARIABLE>[\w.>\[\]-]+)\z'}

rules:
  - id: cuda13/aliased-call
    summary: A macro stands for a function whose signature changed
    message: $NAME has other parameters in CUDA 13; use a shim, assuming that every call of $ALIAS passes the old ones
    doc: |
      Portability layers rename calls with `#define gpuMemAdvise cudaMemAdvise`. The macro is
      pointed at a shim with the old signature, so its callers stay as they are. That is right
      only if all of them use the old arguments. The shim has no default arguments, so a macro
      that is called without them is left to you.
    safety: unsafe
    pattern: "#define $ALIAS $NAME:({{old-argument-counts}})"
    where:
      - NAME: {not: {precedes: ($$$_)}, own: false}
      - has: {scope: unit, pattern: $ALIAS($$$GIVEN), where: {GIVEN: {not: {has-directive: true, regex: CUDA(?:RT)?_VERSION}, gives-old-arguments: {name: NAME}}}}
    cases:
      - where:
          NAME: [cudaMemPrefetchAsync, cudaStreamUpdateCaptureDependencies, cudaStreamGetCaptureInfo]
          has: {scope: unit, pattern: ["$ALIAS($_, $_)", "$ALIAS($_, $_, $_)"]}
        message: $ALIAS is called with the arguments that $NAME took before CUDA 13
    edits: [{replace: NAME, with: cuda13_$NAME}]
    blocks: [call-$NAME]
