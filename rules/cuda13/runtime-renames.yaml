pack: cuda13

terms:
  device-function-of-thread:
    cudaThreadSynchronize: cudaDeviceSynchronize
    cudaThreadExit: cudaDeviceReset
    cudaThreadSetLimit: cudaDeviceSetLimit
    cudaThreadGetLimit: cudaDeviceGetLimit
    cudaThreadSetCacheConfig: cudaDeviceSetCacheConfig
    cudaThreadGetCacheConfig: cudaDeviceGetCacheConfig
  # Under CUDA 12, the plain name is a macro for the first and has other parameters than the second.
  suffixed-targets:
    cudaGetDeviceProperties_v2: cudaGetDeviceProperties
    cudaSignalExternalSemaphoresAsync_v2: cudaSignalExternalSemaphoresAsync
    cudaWaitExternalSemaphoresAsync_v2: cudaWaitExternalSemaphoresAsync
  suffixed-successors:
    [cudaMemAdvise_v2, cudaMemPrefetchAsync_v2, cudaEventElapsedTime_v2, cudaGraphAddDependencies_v2,
     cudaGraphRemoveDependencies_v2, cudaGraphGetEdges_v2, cudaGraphNodeGetDependencies_v2,
     cudaGraphNodeGetDependentNodes_v2, cudaGraphAddNode_v2, cudaStreamGetCaptureInfo_v3,
     cudaStreamUpdateCaptureDependencies_v2]

rules:
  - id: cuda13/thread-api
    summary: The cudaThread* functions were removed
    message: $MATCH was removed in CUDA 13; use $NEW
    doc: |
      Each did what its cudaDevice* counterpart does. That of `cudaThreadExit` is
      `cudaDeviceReset`. `cudaThreadExchangeStreamCaptureMode` still exists.
    rename: "{{device-function-of-thread}}"
    where: {own: false}
    cases:
      - where: {inside: "#define $NEW $$$_"}
        message: $MATCH was removed in CUDA 13; delete this shim for $NEW

  - id: cuda13/runtime-v2-properties
    summary: A _v2 function that CUDA 12.0 had as a macro's target lost its suffix
    message: $MATCH was removed in CUDA 13; use $NEW
    doc: Under CUDA 12 the name without the suffix is a macro for the same function.
    rename: "{{suffixed-targets}}"
    where: {own: false}

  - id: cuda13/runtime-v2-suffix
    summary: A suffixed function from CUDA 12.x took over the plain name
    message: $NAME is $NEW in CUDA 13
    doc: |
      Under CUDA 12 the plain name has other parameters, so code for both toolkits chooses the name
      by version. The `_v2` names of cuBLAS and of the driver stay.
    pattern: $NAME:({{suffixed-successors}})
    where: {regex: '^(?<NEW>\w+)_v', directive: [none, define], own: false}
    cases:
      - where: {for-cuda-13-alone: true}
        fix: $NEW
      - where: {fits-version-test: {name: NAME}}
        edits: [{replace: NAME, with: $NEW}, {branch: NAME, if: CUDART_VERSION >= 13000}]
      - fix: cuda13_$NAME
        blocks: [unsuffixed-name]

  - id: cuda13/runtime-v2-symbol
    summary: A suffixed runtime function is looked up by name
    message: the CUDA 13 runtime library does not export $NAME; look up $NEW there
    doc: |
      The compiler does not check a name given to `dlsym`, so the lookup fails at run time. Choose
      the name by the version of the library that is loaded, and check the pointer's type.
    regex: '"(?<NAME>{{suffixed-targets}}|{{suffixed-successors}}|cudaStreamGetCaptureInfo_v2)"'
    where:
      NAME: {regex: '^(?<NEW>\w+)_v'}
      line: {regex: 'dlv?sym|ProcAddress|(?i:symbol)'}
