pack: cuda13

conditions:
  entry-point-version:
    doc: |
      The subject is a string that names a driver function. Gives a version that has the function,
      and whose signature its pointer is taken to have.
    binds: VERSION
    where:
      - regex: '\A"(?<FUNCTION>\w+)"\z'
      - any:
          - has: {regex: '\bPFN_(?<FUNCTION>\w+)_v(?<VERSION>\d{4,})'}
          # cuda.h declares the newest version of all but these.
          - FUNCTION: {not: [cuCtxGetDevice, cuCtxSynchronize, cuStreamGetCtx], replace: {'.+': "13000"}, as: VERSION}
            has: {pattern: "$_:(decltype|typeof|__typeof__)($OF)", where: {OF: {has-word: $FUNCTION}}}
          - FUNCTION: {replace: {'^': PFN_}, as: TYPEDEF}
            TYPEDEF: {in: "{{typedef-versions}}", as: ADDED}
            ADDED: {any: [{at-least: 12000, as: VERSION}, {replace: {'.+': "12000"}, as: VERSION}]}

rules:
  - id: cuda13/driver-entry-point
    summary: cudaGetDriverEntryPoint is deprecated, and fetches the newest signature
    message: >-
      cudaGetDriverEntryPoint is deprecated; call cudaGetDriverEntryPointByVersion with a version
      that has the function, and that fits the type of its pointer
    doc: |
      Under CUDA 13 the old call returns a function's newest signature, which the compiler cannot
      check against the pointer. `cudaGetDriverEntryPointByVersion` takes the version. The fix uses
      that of the function's `PFN_` type; for a pointer declared with `decltype`, that of the
      declaration in `cuda.h`; and otherwise that of CUDA 12.0, or of the release that added the function.
      A name that arrives in a variable has no one version, and is left to you.
    safety: unsafe
    pattern:
      - cudaGetDriverEntryPoint($SYMBOL, $OUT, $FLAGS)
      - cudaGetDriverEntryPoint($SYMBOL, $OUT, $FLAGS, $STATUS)
    where: {first-name: {as: NAME}, NAME: {own: false}}
    cases:
      - where: {for-cuda-13-alone: true, SYMBOL: {entry-point-version: {as: WANTED}}}
        message: &asks >-
          cudaGetDriverEntryPoint is deprecated; ask for version $WANTED, assuming that the pointer has
          the signature of that version
        edits: [{replace: NAME, with: "${NAME}ByVersion"}, {add-item: $WANTED, after: OUT}]
      - where: {SYMBOL: {entry-point-version: {as: WANTED}}, fits-version-test: {name: NAME}}
        message: *asks
        edits:
          - {replace: NAME, with: "${NAME}ByVersion"}
          - {add-item: $WANTED, after: OUT}
          - {branch: MATCH, if: CUDART_VERSION >= 13000}
      - where: {STATUS: {is: ""}, SYMBOL: {entry-point-version: {as: WANTED}}}
        message: *asks
        edits:
          - {replace: NAME, with: "cuda13_${NAME}ByVersion"}
          - {add-item: $WANTED, after: OUT}
          - {add-item: "NULL", after: FLAGS}
        blocks: [entry-point-by-version]
      - where: {SYMBOL: {entry-point-version: {as: WANTED}}}
        message: *asks
        edits: [{replace: NAME, with: "cuda13_${NAME}ByVersion"}, {add-item: $WANTED, after: OUT}]
        blocks: [entry-point-by-version]

  - id: cuda13/pfn-unversioned
    summary: The PFN_ types of driver functions need a version
    message: >-
      $NAME was removed in CUDA 13; use ${STEM}_v$ADDED, assuming that the pointer is fetched with a
      version that has this signature
    doc: |
      The fix takes the type that the name stood for in CUDA 12.0, or in the release that added it.
      A pointer that is fetched with `CUDA_VERSION` may have a newer signature: fetch it with the
      version in the type's name. In C++, a cast for a pointer that is declared with a version takes
      that pointer's type, whichever it is under each toolkit.
    safety: unsafe
    pattern: $NAME
    where:
      - NAME: {in: "{{typedef-versions}}", as: ADDED, regex: '^(?<STEM>\w+?)(?:_v\d)?$'}
      - directive: [none, define]
      - not: {precedes: {regex: '##'}}
      - macro: false
      - own: false
    cases:
      - where:
          - not: {dialect: c}
          - inside: {pattern: ["$POINTER:name = ($NAME)", "$POINTER:name = reinterpret_cast<$NAME>"]}
          - POINTER: {declaration: false, not: {follows: {regex: '[*.>:]'}}}
          - any: [{POINTER: {declared-as: {regex: '^(?<STEM>PFN_\w+?)_v\d{4,}$', as: VERSIONED}}}, {}]
          - VERSIONED: {not: ""}
        safety: safe
        message: $NAME was removed in CUDA 13; cast to the type of $POINTER
        fix: decltype($POINTER)
      - where: {ADDED: {at-least: 12000}, configuration: cuda-11, can-branch: false}
        message: $NAME was removed in CUDA 13; use ${STEM}_v$ADDED there, which CUDA 11 lacks
      - where: {ADDED: {at-least: 12000}, configuration: cuda-11}
        edits: [{replace: NAME, with: "${STEM}_v$ADDED"}, {branch: NAME, if: CUDA_VERSION >= 13000}]
    fix: ${STEM}_v$ADDED

  - id: cuda13/pfn-pasted
    summary: A PFN_ type is pasted together without a version
    message: the unversioned PFN_ types were removed in CUDA 13; give this macro the version too
    doc: Write `PFN_##name##_v##version`, and fetch the pointer with the same version.
    regex: '\bPFN_(?:cu)?\s*##\s*\w++(?!\s*##)'
    where:
      has: {scope: unit, include: cudaTypedefs.h}
      any:
        - regex: ^PFN_cu
        - line: {regex: 'define\s+(?<MACRO>\w+)'}
          has: {scope: unit, regex: '\b(?<MACRO>\w+)\s*\(\s*cu[A-Z]'}
        - line: {not: {regex: define}}

terms:
  typedef-versions: {
    PFN_cuArray3DCreate: 3020, PFN_cuArray3DGetDescriptor: 3020, PFN_cuArrayCreate: 3020,
    PFN_cuArrayDestroy: 2000, PFN_cuArrayGetDescriptor: 3020,
    PFN_cuArrayGetMemoryRequirements: 11060, PFN_cuArrayGetPlane: 11020,
    PFN_cuArrayGetSparseProperties: 11010, PFN_cuCheckpointProcessCheckpoint: 12080,
    PFN_cuCheckpointProcessGetRestoreThreadId: 12080, PFN_cuCheckpointProcessGetState: 12080,
    PFN_cuCheckpointProcessLock: 12080, PFN_cuCheckpointProcessRestore: 12080,
    PFN_cuCheckpointProcessUnlock: 12080, PFN_cuCoredumpGetAttribute: 12010,
    PFN_cuCoredumpGetAttributeGlobal: 12010, PFN_cuCoredumpSetAttribute: 12010,
    PFN_cuCoredumpSetAttributeGlobal: 12010, PFN_cuCtxAttach: 2000, PFN_cuCtxCreate: 11040,
    PFN_cuCtxDestroy: 4000, PFN_cuCtxDetach: 2000, PFN_cuCtxDisablePeerAccess: 4000,
    PFN_cuCtxEnablePeerAccess: 4000, PFN_cuCtxFromGreenCtx: 12040, PFN_cuCtxGetApiVersion: 3020,
    PFN_cuCtxGetCacheConfig: 3020, PFN_cuCtxGetCurrent: 4000, PFN_cuCtxGetDevResource: 12040,
    PFN_cuCtxGetDevice: 2000, PFN_cuCtxGetExecAffinity: 11040, PFN_cuCtxGetFlags: 7000,
    PFN_cuCtxGetId: 12000, PFN_cuCtxGetLimit: 3010, PFN_cuCtxGetSharedMemConfig: 4020,
    PFN_cuCtxGetStreamPriorityRange: 5050, PFN_cuCtxPopCurrent: 4000, PFN_cuCtxPushCurrent: 4000,
    PFN_cuCtxRecordEvent: 12050, PFN_cuCtxResetPersistingL2Cache: 11000,
    PFN_cuCtxSetCacheConfig: 3020, PFN_cuCtxSetCurrent: 4000, PFN_cuCtxSetFlags: 12010,
    PFN_cuCtxSetLimit: 3010, PFN_cuCtxSetSharedMemConfig: 4020, PFN_cuCtxSynchronize: 2000,
    PFN_cuCtxWaitEvent: 12050, PFN_cuDestroyExternalMemory: 10000,
    PFN_cuDestroyExternalSemaphore: 10000, PFN_cuDevResourceGenerateDesc: 12040,
    PFN_cuDevSmResourceSplitByCount: 12040, PFN_cuDeviceCanAccessPeer: 4000,
    PFN_cuDeviceComputeCapability: 2000, PFN_cuDeviceGet: 2000, PFN_cuDeviceGetAttribute: 2000,
    PFN_cuDeviceGetByPCIBusId: 4010, PFN_cuDeviceGetCount: 2000,
    PFN_cuDeviceGetDefaultMemPool: 11020, PFN_cuDeviceGetDevResource: 12040,
    PFN_cuDeviceGetExecAffinitySupport: 11040, PFN_cuDeviceGetGraphMemAttribute: 11040,
    PFN_cuDeviceGetLuid: 10000, PFN_cuDeviceGetMemPool: 11020, PFN_cuDeviceGetName: 2000,
    PFN_cuDeviceGetNvSciSyncAttributes: 10020, PFN_cuDeviceGetP2PAttribute: 8000,
    PFN_cuDeviceGetPCIBusId: 4010, PFN_cuDeviceGetProperties: 2000,
    PFN_cuDeviceGetTexture1DLinearMaxWidth: 11010, PFN_cuDeviceGetUuid: 11040,
    PFN_cuDeviceGraphMemTrim: 11040, PFN_cuDevicePrimaryCtxGetState: 7000,
    PFN_cuDevicePrimaryCtxRelease: 11000, PFN_cuDevicePrimaryCtxReset: 11000,
    PFN_cuDevicePrimaryCtxRetain: 7000, PFN_cuDevicePrimaryCtxSetFlags: 11000,
    PFN_cuDeviceRegisterAsyncNotification: 12040, PFN_cuDeviceSetGraphMemAttribute: 11040,
    PFN_cuDeviceSetMemPool: 11020, PFN_cuDeviceTotalMem: 3020,
    PFN_cuDeviceUnregisterAsyncNotification: 12040, PFN_cuDriverGetVersion: 2020,
    PFN_cuEGLStreamConsumerAcquireFrame: 7000, PFN_cuEGLStreamConsumerConnect: 7000,
    PFN_cuEGLStreamConsumerConnectWithFlags: 8000, PFN_cuEGLStreamConsumerDisconnect: 7000,
    PFN_cuEGLStreamConsumerReleaseFrame: 7000, PFN_cuEGLStreamProducerConnect: 7000,
    PFN_cuEGLStreamProducerDisconnect: 7000, PFN_cuEGLStreamProducerPresentFrame: 7000,
    PFN_cuEGLStreamProducerReturnFrame: 7000, PFN_cuEventCreate: 2000,
    PFN_cuEventCreateFromEGLSync: 9000, PFN_cuEventDestroy: 4000, PFN_cuEventElapsedTime: 2000,
    PFN_cuEventElapsedTime_v2: 12080, PFN_cuEventQuery: 2000, PFN_cuEventRecord: 2000,
    PFN_cuEventRecordWithFlags: 11010, PFN_cuEventSynchronize: 2000,
    PFN_cuExternalMemoryGetMappedBuffer: 10000, PFN_cuExternalMemoryGetMappedMipmappedArray: 10000,
    PFN_cuFlushGPUDirectRDMAWrites: 11030, PFN_cuFuncGetAttribute: 2020, PFN_cuFuncGetModule: 11000,
    PFN_cuFuncGetName: 12030, PFN_cuFuncGetParamInfo: 12040, PFN_cuFuncIsLoaded: 12040,
    PFN_cuFuncLoad: 12040, PFN_cuFuncSetAttribute: 9000, PFN_cuFuncSetBlockShape: 2000,
    PFN_cuFuncSetCacheConfig: 3000, PFN_cuFuncSetSharedMemConfig: 4020,
    PFN_cuFuncSetSharedSize: 2000, PFN_cuGLCtxCreate: 3020, PFN_cuGLGetDevices: 6050,
    PFN_cuGLInit: 2000, PFN_cuGLMapBufferObject: 3020, PFN_cuGLMapBufferObjectAsync: 3020,
    PFN_cuGLRegisterBufferObject: 2000, PFN_cuGLSetBufferObjectMapFlags: 2030,
    PFN_cuGLUnmapBufferObject: 2000, PFN_cuGLUnmapBufferObjectAsync: 2030,
    PFN_cuGLUnregisterBufferObject: 2000, PFN_cuGetErrorName: 6000, PFN_cuGetErrorString: 6000,
    PFN_cuGetExportTable: 3000, PFN_cuGetProcAddress: 12000, PFN_cuGraphAddBatchMemOpNode: 11070,
    PFN_cuGraphAddChildGraphNode: 10000, PFN_cuGraphAddDependencies: 10000,
    PFN_cuGraphAddEmptyNode: 10000, PFN_cuGraphAddEventRecordNode: 11010,
    PFN_cuGraphAddEventWaitNode: 11010, PFN_cuGraphAddExternalSemaphoresSignalNode: 11020,
    PFN_cuGraphAddExternalSemaphoresWaitNode: 11020, PFN_cuGraphAddHostNode: 10000,
    PFN_cuGraphAddKernelNode: 12000, PFN_cuGraphAddMemAllocNode: 11040,
    PFN_cuGraphAddMemFreeNode: 11040, PFN_cuGraphAddMemcpyNode: 10000,
    PFN_cuGraphAddMemsetNode: 10000, PFN_cuGraphAddNode: 12030,
    PFN_cuGraphBatchMemOpNodeGetParams: 11070, PFN_cuGraphBatchMemOpNodeSetParams: 11070,
    PFN_cuGraphChildGraphNodeGetGraph: 10000, PFN_cuGraphClone: 10000,
    PFN_cuGraphConditionalHandleCreate: 12030, PFN_cuGraphCreate: 10000,
    PFN_cuGraphDebugDotPrint: 11030, PFN_cuGraphDestroy: 10000, PFN_cuGraphDestroyNode: 10000,
    PFN_cuGraphEventRecordNodeGetEvent: 11010, PFN_cuGraphEventRecordNodeSetEvent: 11010,
    PFN_cuGraphEventWaitNodeGetEvent: 11010, PFN_cuGraphEventWaitNodeSetEvent: 11010,
    PFN_cuGraphExecBatchMemOpNodeSetParams: 11070, PFN_cuGraphExecChildGraphNodeSetParams: 11010,
    PFN_cuGraphExecDestroy: 10000, PFN_cuGraphExecEventRecordNodeSetEvent: 11010,
    PFN_cuGraphExecEventWaitNodeSetEvent: 11010,
    PFN_cuGraphExecExternalSemaphoresSignalNodeSetParams: 11020,
    PFN_cuGraphExecExternalSemaphoresWaitNodeSetParams: 11020, PFN_cuGraphExecGetFlags: 12000,
    PFN_cuGraphExecHostNodeSetParams: 10020, PFN_cuGraphExecKernelNodeSetParams: 12000,
    PFN_cuGraphExecMemcpyNodeSetParams: 10020, PFN_cuGraphExecMemsetNodeSetParams: 10020,
    PFN_cuGraphExecNodeSetParams: 12020, PFN_cuGraphExecUpdate: 12000,
    PFN_cuGraphExternalSemaphoresSignalNodeGetParams: 11020,
    PFN_cuGraphExternalSemaphoresSignalNodeSetParams: 11020,
    PFN_cuGraphExternalSemaphoresWaitNodeGetParams: 11020,
    PFN_cuGraphExternalSemaphoresWaitNodeSetParams: 11020, PFN_cuGraphGetEdges: 10000,
    PFN_cuGraphGetNodes: 10000, PFN_cuGraphGetRootNodes: 10000, PFN_cuGraphHostNodeGetParams: 10000,
    PFN_cuGraphHostNodeSetParams: 10000, PFN_cuGraphInstantiateWithFlags: 11040,
    PFN_cuGraphInstantiateWithParams: 12000, PFN_cuGraphKernelNodeCopyAttributes: 11000,
    PFN_cuGraphKernelNodeGetAttribute: 11000, PFN_cuGraphKernelNodeGetParams: 12000,
    PFN_cuGraphKernelNodeSetAttribute: 11000, PFN_cuGraphKernelNodeSetParams: 12000,
    PFN_cuGraphLaunch: 10000, PFN_cuGraphMemAllocNodeGetParams: 11040,
    PFN_cuGraphMemFreeNodeGetParams: 11040, PFN_cuGraphMemcpyNodeGetParams: 10000,
    PFN_cuGraphMemcpyNodeSetParams: 10000, PFN_cuGraphMemsetNodeGetParams: 10000,
    PFN_cuGraphMemsetNodeSetParams: 10000, PFN_cuGraphNodeFindInClone: 10000,
    PFN_cuGraphNodeGetDependencies: 10000, PFN_cuGraphNodeGetDependentNodes: 10000,
    PFN_cuGraphNodeGetEnabled: 11060, PFN_cuGraphNodeGetType: 10000,
    PFN_cuGraphNodeSetEnabled: 11060, PFN_cuGraphNodeSetParams: 12020,
    PFN_cuGraphReleaseUserObject: 11030, PFN_cuGraphRemoveDependencies: 10000,
    PFN_cuGraphRetainUserObject: 11030, PFN_cuGraphUpload: 11010,
    PFN_cuGraphicsEGLRegisterImage: 7000, PFN_cuGraphicsGLRegisterBuffer: 3000,
    PFN_cuGraphicsGLRegisterImage: 3000, PFN_cuGraphicsMapResources: 3000,
    PFN_cuGraphicsResourceGetMappedEglFrame: 7000,
    PFN_cuGraphicsResourceGetMappedMipmappedArray: 5000,
    PFN_cuGraphicsResourceGetMappedPointer: 3020, PFN_cuGraphicsResourceSetMapFlags: 6050,
    PFN_cuGraphicsSubResourceGetMappedArray: 3000, PFN_cuGraphicsUnmapResources: 3000,
    PFN_cuGraphicsUnregisterResource: 3000, PFN_cuGraphicsVDPAURegisterOutputSurface: 3010,
    PFN_cuGraphicsVDPAURegisterVideoSurface: 3010, PFN_cuGreenCtxCreate: 12040,
    PFN_cuGreenCtxDestroy: 12040, PFN_cuGreenCtxGetDevResource: 12040,
    PFN_cuGreenCtxRecordEvent: 12040, PFN_cuGreenCtxStreamCreate: 12050,
    PFN_cuGreenCtxWaitEvent: 12040, PFN_cuImportExternalMemory: 10000,
    PFN_cuImportExternalSemaphore: 10000, PFN_cuInit: 2000, PFN_cuIpcCloseMemHandle: 4010,
    PFN_cuIpcGetEventHandle: 4010, PFN_cuIpcGetMemHandle: 4010, PFN_cuIpcOpenEventHandle: 4010,
    PFN_cuIpcOpenMemHandle: 11000, PFN_cuKernelGetAttribute: 12000, PFN_cuKernelGetFunction: 12000,
    PFN_cuKernelGetLibrary: 12050, PFN_cuKernelGetName: 12030, PFN_cuKernelGetParamInfo: 12040,
    PFN_cuKernelSetAttribute: 12000, PFN_cuKernelSetCacheConfig: 12000, PFN_cuLaunch: 2000,
    PFN_cuLaunchCooperativeKernel: 9000, PFN_cuLaunchCooperativeKernelMultiDevice: 9000,
    PFN_cuLaunchGrid: 2000, PFN_cuLaunchGridAsync: 2000, PFN_cuLaunchHostFunc: 10000,
    PFN_cuLaunchKernel: 4000, PFN_cuLaunchKernelEx: 11060, PFN_cuLibraryEnumerateKernels: 12040,
    PFN_cuLibraryGetGlobal: 12000, PFN_cuLibraryGetKernel: 12000,
    PFN_cuLibraryGetKernelCount: 12040, PFN_cuLibraryGetManaged: 12000,
    PFN_cuLibraryGetModule: 12000, PFN_cuLibraryGetUnifiedFunction: 12000,
    PFN_cuLibraryLoadData: 12000, PFN_cuLibraryLoadFromFile: 12000, PFN_cuLibraryUnload: 12000,
    PFN_cuLinkAddData: 6050, PFN_cuLinkAddFile: 6050, PFN_cuLinkComplete: 5050,
    PFN_cuLinkCreate: 6050, PFN_cuLinkDestroy: 5050, PFN_cuLogsCurrent: 12090,
    PFN_cuLogsDumpToFile: 12090, PFN_cuLogsDumpToMemory: 12090, PFN_cuLogsRegisterCallback: 12090,
    PFN_cuLogsUnregisterCallback: 12090, PFN_cuMemAddressFree: 10020,
    PFN_cuMemAddressReserve: 10020, PFN_cuMemAdvise: 8000, PFN_cuMemAdvise_v2: 12020,
    PFN_cuMemAlloc: 3020, PFN_cuMemAllocAsync: 11020, PFN_cuMemAllocFromPoolAsync: 11020,
    PFN_cuMemAllocHost: 3020, PFN_cuMemAllocManaged: 6000, PFN_cuMemAllocPitch: 3020,
    PFN_cuMemBatchDecompressAsync: 12060, PFN_cuMemCreate: 10020,
    PFN_cuMemExportToShareableHandle: 10020, PFN_cuMemFree: 3020, PFN_cuMemFreeAsync: 11020,
    PFN_cuMemFreeHost: 2000, PFN_cuMemGetAccess: 10020, PFN_cuMemGetAddressRange: 3020,
    PFN_cuMemGetAllocationGranularity: 10020, PFN_cuMemGetAllocationPropertiesFromHandle: 10020,
    PFN_cuMemGetHandleForAddressRange: 11070, PFN_cuMemGetInfo: 3020, PFN_cuMemHostAlloc: 2020,
    PFN_cuMemHostGetDevicePointer: 3020, PFN_cuMemHostGetFlags: 2030, PFN_cuMemHostRegister: 6050,
    PFN_cuMemHostUnregister: 4000, PFN_cuMemImportFromShareableHandle: 10020, PFN_cuMemMap: 10020,
    PFN_cuMemMapArrayAsync: 11010, PFN_cuMemPoolCreate: 11020, PFN_cuMemPoolDestroy: 11020,
    PFN_cuMemPoolExportPointer: 11020, PFN_cuMemPoolExportToShareableHandle: 11020,
    PFN_cuMemPoolGetAccess: 11020, PFN_cuMemPoolGetAttribute: 11020,
    PFN_cuMemPoolImportFromShareableHandle: 11020, PFN_cuMemPoolImportPointer: 11020,
    PFN_cuMemPoolSetAccess: 11020, PFN_cuMemPoolSetAttribute: 11020, PFN_cuMemPoolTrimTo: 11020,
    PFN_cuMemPrefetchAsync: 8000, PFN_cuMemPrefetchAsync_v2: 12020,
    PFN_cuMemRangeGetAttribute: 8000, PFN_cuMemRangeGetAttributes: 8000, PFN_cuMemRelease: 10020,
    PFN_cuMemRetainAllocationHandle: 11000, PFN_cuMemSetAccess: 10020, PFN_cuMemUnmap: 10020,
    PFN_cuMemcpy: 4000, PFN_cuMemcpy2D: 3020, PFN_cuMemcpy2DAsync: 3020,
    PFN_cuMemcpy2DUnaligned: 3020, PFN_cuMemcpy3D: 3020, PFN_cuMemcpy3DAsync: 3020,
    PFN_cuMemcpy3DBatchAsync: 12080, PFN_cuMemcpy3DPeer: 4000, PFN_cuMemcpy3DPeerAsync: 4000,
    PFN_cuMemcpyAsync: 4000, PFN_cuMemcpyAtoA: 3020, PFN_cuMemcpyAtoD: 3020, PFN_cuMemcpyAtoH: 3020,
    PFN_cuMemcpyAtoHAsync: 3020, PFN_cuMemcpyBatchAsync: 12080, PFN_cuMemcpyDtoA: 3020,
    PFN_cuMemcpyDtoD: 3020, PFN_cuMemcpyDtoDAsync: 3020, PFN_cuMemcpyDtoH: 3020,
    PFN_cuMemcpyDtoHAsync: 3020, PFN_cuMemcpyHtoA: 3020, PFN_cuMemcpyHtoAAsync: 3020,
    PFN_cuMemcpyHtoD: 3020, PFN_cuMemcpyHtoDAsync: 3020, PFN_cuMemcpyPeer: 4000,
    PFN_cuMemcpyPeerAsync: 4000, PFN_cuMemsetD16: 3020, PFN_cuMemsetD16Async: 3020,
    PFN_cuMemsetD2D16: 3020, PFN_cuMemsetD2D16Async: 3020, PFN_cuMemsetD2D32: 3020,
    PFN_cuMemsetD2D32Async: 3020, PFN_cuMemsetD2D8: 3020, PFN_cuMemsetD2D8Async: 3020,
    PFN_cuMemsetD32: 3020, PFN_cuMemsetD32Async: 3020, PFN_cuMemsetD8: 3020,
    PFN_cuMemsetD8Async: 3020, PFN_cuMipmappedArrayCreate: 5000, PFN_cuMipmappedArrayDestroy: 5000,
    PFN_cuMipmappedArrayGetLevel: 5000, PFN_cuMipmappedArrayGetMemoryRequirements: 11060,
    PFN_cuMipmappedArrayGetSparseProperties: 11010, PFN_cuModuleEnumerateFunctions: 12040,
    PFN_cuModuleGetFunction: 2000, PFN_cuModuleGetFunctionCount: 12040, PFN_cuModuleGetGlobal: 3020,
    PFN_cuModuleGetLoadingMode: 11070, PFN_cuModuleGetSurfRef: 3000, PFN_cuModuleGetTexRef: 2000,
    PFN_cuModuleLoad: 2000, PFN_cuModuleLoadData: 2000, PFN_cuModuleLoadDataEx: 2010,
    PFN_cuModuleLoadFatBinary: 2000, PFN_cuModuleUnload: 2000, PFN_cuMulticastAddDevice: 12010,
    PFN_cuMulticastBindAddr: 12010, PFN_cuMulticastBindMem: 12010, PFN_cuMulticastCreate: 12010,
    PFN_cuMulticastGetGranularity: 12010, PFN_cuMulticastUnbind: 12010,
    PFN_cuOccupancyAvailableDynamicSMemPerBlock: 10020,
    PFN_cuOccupancyMaxActiveBlocksPerMultiprocessor: 6050,
    PFN_cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags: 7000,
    PFN_cuOccupancyMaxActiveClusters: 11070, PFN_cuOccupancyMaxPotentialBlockSize: 6050,
    PFN_cuOccupancyMaxPotentialBlockSizeWithFlags: 7000,
    PFN_cuOccupancyMaxPotentialClusterSize: 11070, PFN_cuParamSetSize: 2000,
    PFN_cuParamSetTexRef: 2000, PFN_cuParamSetf: 2000, PFN_cuParamSeti: 2000, PFN_cuParamSetv: 2000,
    PFN_cuPointerGetAttribute: 4000, PFN_cuPointerGetAttributes: 7000,
    PFN_cuPointerSetAttribute: 6000, PFN_cuProfilerInitialize: 4000, PFN_cuProfilerStart: 4000,
    PFN_cuProfilerStop: 4000, PFN_cuSignalExternalSemaphoresAsync: 10000,
    PFN_cuStreamAddCallback: 5000, PFN_cuStreamAttachMemAsync: 6000, PFN_cuStreamBatchMemOp: 8000,
    PFN_cuStreamBatchMemOp_v2: 11070, PFN_cuStreamBeginCapture: 10010,
    PFN_cuStreamBeginCaptureToGraph: 12030, PFN_cuStreamCopyAttributes: 11000,
    PFN_cuStreamCreate: 2000, PFN_cuStreamCreateWithPriority: 5050, PFN_cuStreamDestroy: 4000,
    PFN_cuStreamEndCapture: 10000, PFN_cuStreamGetAttribute: 11000,
    PFN_cuStreamGetCaptureInfo: 10010, PFN_cuStreamGetCaptureInfo_v2: 11030,
    PFN_cuStreamGetCaptureInfo_v3: 12030, PFN_cuStreamGetCtx: 9020, PFN_cuStreamGetCtx_v2: 12050,
    PFN_cuStreamGetDevice: 12080, PFN_cuStreamGetFlags: 5050, PFN_cuStreamGetGreenCtx: 12040,
    PFN_cuStreamGetId: 12000, PFN_cuStreamGetPriority: 5050, PFN_cuStreamIsCapturing: 10000,
    PFN_cuStreamQuery: 2000, PFN_cuStreamSetAttribute: 11000, PFN_cuStreamSynchronize: 2000,
    PFN_cuStreamUpdateCaptureDependencies: 11030, PFN_cuStreamUpdateCaptureDependencies_v2: 12030,
    PFN_cuStreamWaitEvent: 3020, PFN_cuStreamWaitValue32: 8000, PFN_cuStreamWaitValue32_v2: 11070,
    PFN_cuStreamWaitValue64: 9000, PFN_cuStreamWaitValue64_v2: 11070,
    PFN_cuStreamWriteValue32: 8000, PFN_cuStreamWriteValue32_v2: 11070,
    PFN_cuStreamWriteValue64: 9000, PFN_cuStreamWriteValue64_v2: 11070,
    PFN_cuSurfObjectCreate: 5000, PFN_cuSurfObjectDestroy: 5000,
    PFN_cuSurfObjectGetResourceDesc: 5000, PFN_cuSurfRefGetArray: 3000, PFN_cuSurfRefSetArray: 3000,
    PFN_cuTensorMapEncodeIm2col: 12000, PFN_cuTensorMapEncodeIm2colWide: 12080,
    PFN_cuTensorMapEncodeTiled: 12000, PFN_cuTensorMapReplaceAddress: 12000,
    PFN_cuTexObjectCreate: 5000, PFN_cuTexObjectDestroy: 5000, PFN_cuTexObjectGetResourceDesc: 5000,
    PFN_cuTexObjectGetResourceViewDesc: 5000, PFN_cuTexObjectGetTextureDesc: 5000,
    PFN_cuTexRefCreate: 2000, PFN_cuTexRefDestroy: 2000, PFN_cuTexRefGetAddress: 3020,
    PFN_cuTexRefGetAddressMode: 2000, PFN_cuTexRefGetArray: 2000, PFN_cuTexRefGetBorderColor: 8000,
    PFN_cuTexRefGetFilterMode: 2000, PFN_cuTexRefGetFlags: 2000, PFN_cuTexRefGetFormat: 2000,
    PFN_cuTexRefGetMaxAnisotropy: 5000, PFN_cuTexRefGetMipmapFilterMode: 5000,
    PFN_cuTexRefGetMipmapLevelBias: 5000, PFN_cuTexRefGetMipmapLevelClamp: 5000,
    PFN_cuTexRefGetMipmappedArray: 5000, PFN_cuTexRefSetAddress: 3020,
    PFN_cuTexRefSetAddress2D: 4010, PFN_cuTexRefSetAddressMode: 2000, PFN_cuTexRefSetArray: 2000,
    PFN_cuTexRefSetBorderColor: 8000, PFN_cuTexRefSetFilterMode: 2000, PFN_cuTexRefSetFlags: 2000,
    PFN_cuTexRefSetFormat: 2000, PFN_cuTexRefSetMaxAnisotropy: 5000,
    PFN_cuTexRefSetMipmapFilterMode: 5000, PFN_cuTexRefSetMipmapLevelBias: 5000,
    PFN_cuTexRefSetMipmapLevelClamp: 5000, PFN_cuTexRefSetMipmappedArray: 5000,
    PFN_cuThreadExchangeStreamCaptureMode: 10010, PFN_cuUserObjectCreate: 11030,
    PFN_cuUserObjectRelease: 11030, PFN_cuUserObjectRetain: 11030, PFN_cuVDPAUCtxCreate: 3020,
    PFN_cuVDPAUGetDevice: 3010, PFN_cuWGLGetDevice: 2020, PFN_cuWaitExternalSemaphoresAsync: 10000}
