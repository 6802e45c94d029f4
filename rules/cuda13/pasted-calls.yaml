# Calls whose name a macro pastes together, as in #define CHECKED(call) check(cuda##call).
pack: cuda13

terms:
  pasted-endings:
    [CtxCreate, MemAdvise, MemPrefetchAsync, GraphAddDependencies, GraphRemoveDependencies,
     GraphGetEdges, GraphNodeGetDependencies, GraphNodeGetDependentNodes, GraphAddNode,
     StreamGetCaptureInfo, StreamUpdateCaptureDependencies]

conditions:
  pasted-name:
    doc: The subject is the end of a name, and a macro's first argument. Gives the macro and the whole name.
    binds: [PASTER, NAME]
    where:
      - as: REST
        follows: {regex: '\b(?<PASTER>\w+)\s*\('}
      - has:
          scope: unit
          pattern: ["#define $PASTER($FORMAL) $$$BODY", "#define $PASTER($FORMAL, $$$_) $$$BODY"]
          where: {BODY: {contains: {regex: '\b(?<PREFIX>cuda|cu)\s*##\s*(?<FORMAL>\w+)\b(?!\s*##)'}}}
      - any:
          - {PREFIX: cuda, replace: {'^': cuda}, as: NAME}
          - {PREFIX: cu, replace: {'^': cu}, as: NAME}
      - not: {has: {scope: unit, regex: '#\s*define\s+(?<NAME>\w+)'}}

rules:
  - id: cuda13/pasted-removed
    summary: A macro pastes together the name of a function that was removed
    message: $PASTER makes this $NAME, which CUDA 13 lacks; write the whole name, and cushift will say what replaces it
    doc: |
      With `#define CHECKED(call) check(cuda##call)`, no call shows its whole name. The `cudaThread*`
      functions are renamed, and binds get the overloads of `cuda13/texture-ref`.
    pasted: true
    pattern: >-
      $REST:(ThreadSynchronize|ThreadExit|ThreadSetLimit|ThreadGetLimit|ThreadSetCacheConfig|
      ThreadGetCacheConfig|BindTexture|BindTexture2D|BindTextureToArray|BindTextureToMipmappedArray|
      UnbindTexture|GetTextureAlignmentOffset|BindSurfaceToArray|GetTextureReference|
      GetSurfaceReference|SetDoubleForDevice|SetDoubleForHost|ConfigureCall|SetupArgument|Launch|
      ProfilerInitialize|LaunchCooperativeKernelMultiDevice)
    where:
      - REST: {pasted-name: {as: [PASTER, NAME]}}
      - NAME: {regex: ^cuda}
      - not: {NAME: {in: "{{kind-of-bind}}", as: KIND}, unit-has-handle: true, not: {unit-has: {kind: KIND}}}
    cases:
      - where: {NAME: {in: "{{device-function-of-thread}}", as: NEW}, NEW: {regex: '^cuda(?<NEW_REST>.+)'}}
        message: $PASTER makes this $NAME, which was removed in CUDA 13; use $NEW_REST
        fix: $NEW_REST
      - where: {NAME: {in: "{{kind-of-bind}}", as: KIND}, unit-has: {kind: KIND}}
        message: $PASTER makes this $NAME, which was removed in CUDA 12; the generated header supplies it for a handle, assuming that it may wait for the device
        safety: unsafe
        blocks: [bind-$NAME]

  - id: cuda13/pasted-call
    summary: A macro pastes together the name of a function whose signature changed
    message: $PASTER makes this $NAME, whose arguments changed in CUDA 13; use a shim, assuming that the macro pastes no other vendor's prefix
    doc: |
      The call is pointed at a shim with the old signature, under a name that the macro can
      paste. The shim has no default arguments, so a call that leaves one out is only reported.
    safety: unsafe
    pasted: true
    pattern: ["$REST:({{pasted-endings}})($$$GIVEN)", "$_($REST:({{pasted-endings}}))($$$GIVEN)"]
    where:
      - REST: {pasted-name: {as: [PASTER, NAME]}}
      - GIVEN: {gives-old-arguments: {name: NAME}}
      - NAME: {replace: {'$': _cuda13}, as: PASTED}
    cases:
      - where: {GIVEN: {not: {gives-all-old-arguments: {name: NAME}}}}
        message: $PASTER makes this $NAME, whose arguments changed in CUDA 13; write the whole name, and cushift will fix the call
    edits: [{replace: REST, with: "${REST}_cuda13"}]
    blocks: [call-$NAME, pasted-shim]
