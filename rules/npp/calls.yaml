pack: npp

terms:
  # The size of their buffer is still an int.
  int-sized:
    [CompressMarkerLabelsGetBufferSize, FilterBoxBorderAdvancedGetDeviceBufferSize,
     FilterCannyBorderGetBufferSize, FilterHarrisCornersBorderGetBufferSize,
     FilterHoughLineGetBufferSize, FilterUnsharpGetBufferSize, FloodFillGetBufferSize,
     HistogramOfGradientsBorderGetBufferSize, LabelMarkersUFGetBufferSize, MorphGetBufferSize]
  # With those, the functions that have a type in their name and no _Ctx form. They run on the host.
  without-stream:
    [Malloc, EvenLevelsHost, CompressedMarkerLabelsUFGetInfoListSize, IntegralGetBufferSize,
     ResizeAdvancedGetBufferHostSize, SegmentWatershedGetBufferSize]
  untyped-with-stream:
    [nppiCompressedMarkerLabelsUFContoursGenerateGeometryLists_C1R, nppiFusedAbsDiff_Threshold_GTVal,
     nppiFusedAbsDiff_Threshold_GTVal_I, nppiWarpAffineBatchInit, nppiWarpPerspectiveBatchInit]
  field-of-query:
    nppGetGpuNumSMs: nMultiProcessorCount
    nppGetStreamNumSMs: nMultiProcessorCount
    nppGetMaxThreadsPerBlock: nMaxThreadsPerBlock
    nppGetMaxThreadsPerSM: nMaxThreadsPerMultiProcessor
    nppGetStreamMaxThreadsPerSM: nMaxThreadsPerMultiProcessor

conditions:
  needs-context:
    doc: The subject names one of the some 6,400 functions that have only a _Ctx form left.
    where:
      any:
        - in: "{{untyped-with-stream}}"
        - regex: '^npp[is](?<OPERATION>[A-Z\d][^\W_]*)\w*_(?:8|16|32|64)[usf]\w*$(?<!_Ctx)'
          OPERATION: {not: ["{{int-sized}}", "{{without-stream}}"]}
  ported-beside:
    doc: Another branch of the subject's conditional passes a context, and may be the one that NPP 13 gets.
    where:
      other-branches:
        contains: {regex: '_Ctx\b|\bNppStreamContext\b', where: {configuration: target}}

rules:
  - id: npp/context
    summary: Functions without _Ctx were removed
    message: $NAME was removed; call ${NAME}_Ctx
    doc: |
      The call gets the context that it used before: the current device, and the stream that
      `nppSetStream` chose. NPP 13.0 still declares some of the old names, but they do not link.
      A call is left alone where another branch of its `#if` has the `_Ctx` form already.
    regex: '\b(?<NAME>npp[is]\w+)'
    where: {needs-context: true, ported-beside: false, library-name: true}
    cases:
      - where: {precedes: {pattern: ($$$_), where: {as: ARGUMENTS}}}
        edits:
          - {replace: NAME, with: "${NAME}_Ctx"}
          - {add-item: npp13_context(), into: ARGUMENTS}
        blocks: [context]
      - message: $NAME was removed; ${NAME}_Ctx takes an NppStreamContext as its last argument
    examples:
      - status: fixable
        before: |
          #include <npp.h>
          void clear(Npp8u *image, NppiSize size) { nppiSet_8u_C1R(0, image, size.width, size); }
        after: |
          #include <npp.h>
          #include "npp13_compat.h"
          void clear(Npp8u *image, NppiSize size) { nppiSet_8u_C1R_Ctx(0, image, size.width, size, npp13_context()); }

  - id: npp/stream
    summary: The library no longer holds a stream
    message: $NAME was removed; the generated header defines it
    doc: |
      Each thread has its own stream, which all files of the program share; on Windows, all of one
      DLL. `nppSetStream` does not wait for the stream that it replaces.
    pattern: $NAME:(nppSetStream|nppGetStream|nppGetStreamContext)
    where: {library-name: true}
    blocks: [stream]
    examples:
      - status: fixable
        before: |
          #include <npp.h>
          void use(cudaStream_t stream) { nppSetStream(stream); }
        after: |
          #include <npp.h>
          #include "npp13_compat.h"
          void use(cudaStream_t stream) { nppSetStream(stream); }

  - id: npp/device-query
    summary: NPP's queries about the device were removed
    message: $NAME was removed; the context has the same number
    doc: The name of the device, and all three numbers at once, come from `cudaGetDeviceProperties`.
    pattern:
      - $NAME:({{field-of-query}})()
      - $NAME:(nppGetGpuName|nppGetGpuDeviceProperties|nppGetGpuComputeCapability)($$$_)
    where: {library-name: true}
    cases:
      - where: {NAME: {in: "{{field-of-query}}", as: FIELD}}
        fix: npp13_context().$FIELD
        blocks: [context]
      - message: $NAME was removed; use cudaGetDeviceProperties
    examples:
      - status: fixable
        before: |
          #include <npp.h>
          int blocks() { return 2 * nppGetGpuNumSMs(); }
        after: |
          #include <npp.h>
          #include "npp13_compat.h"
          int blocks() { return 2 * npp13_context().nMultiProcessorCount; }

  - id: npp/buffer-size
    summary: The size of a scratch buffer is a size_t
    message: $NAME writes a size_t since CUDA 12.4, and is given the address of an int
    doc: |
      The answer passes through a variable of the header's, so yours keeps its type. C compilers only
      warn of the old call, which then writes past the int.
    pattern: ["$NAME($$$BEFORE, $SIZE)", "$NAME($$$BEFORE, $SIZE, $CONTEXT)"]
    mentions: [["nppi*", "npps*"], ["*BufferSize*", "*BufferHostSize*"]]
    where:
      - NAME:
          regex: '^npp[is]\w*Get(?:Buffer|BufferHost|AdvancedScratchBuffer)Size'
          not: {any: [{regex: '^nppi(?:{{int-sized}})'}, {needs-context: true}]}
      - any:
          - {NAME: {regex: _Ctx$}, CONTEXT: {regex: .}}
          - {NAME: {not: {regex: _Ctx$}}, CONTEXT: {is: ""}}
      - NAME: {library-name: true}
      - SIZE: {not: {any: [{is: npp13_size()}, {visibly-declared-as: {type: size_t}}]}}
      # A variable may be declared once for each version.
      - not:
          has:
            scope: function
            pattern: size_t
            where: {declares: {as: WIDE}, SIZE: {has-word: $WIDE}, configuration: target}
      - SIZE: {any: [{visibly-declared-as: {type: int}}, {type: {points-to: {kind: signed}}}]}
    cases:
      - where: {CONTEXT: {is: ""}}
        fix: npp13_store_size($NAME($$$BEFORE, npp13_size()), $SIZE)
      - fix: npp13_store_size($NAME($$$BEFORE, npp13_size(), $CONTEXT), $SIZE)
    blocks: [size]
