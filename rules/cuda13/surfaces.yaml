# Surface references, treated like the texture references of textures.yaml.
pack: cuda13

blocks-from: [compat/surfaces.h]

rules:
  - id: cuda13/surface-ref
    summary: Surface references were removed
    message: surface<> was removed in CUDA 12; use a __constant__ handle, assuming that binding it may wait for the device
    doc: |
      A surface reference becomes a `__constant__ cuda13_surface<>`, which converts to the surface
      object that binding stores in it. Reads and writes stay as they are, with x still in bytes.
      Binding now waits for the device, and destroys the object of the bind before it.
    safety: unsafe
    pattern: surface<$$$_>
    where: {reference-type: {as: WORD}}
    cases:
      - where: {not: {declares: {role: variable}}}
        message: &use-handle surface<> was removed in CUDA 12; use cuda13_surface<>, a handle to a surface object, assuming that binding it may wait for the device
        edits: [{replace: WORD, with: cuda13_surface}]
      - where: {declares: {is-member: true, needs-redesign: false, regex: '(?<MEMBER>\w+)$'}}
        message: *use-handle
        group: member $MEMBER
        edits: [{replace: WORD, with: cuda13_surface}]
      - where: {declares: {any: [{needs-redesign: true}, {initializer: {}}]}}
        message: surface<> was removed in CUDA 12; pass a cudaSurfaceObject_t to the kernel
    edits: [{replace: WORD, with: __constant__ cuda13_surface}]
    blocks: [surface-handle]

  - id: cuda13/surface-ref-bind
    summary: A surface reference is bound to an array
    message: $MATCH was removed in CUDA 12; the generated header supplies it for a handle, assuming that it may wait for the device
    doc: The overloads take the surface by name or by address. See `cuda13/surface-ref`.
    safety: unsafe
    pattern: cudaBindSurfaceToArray
    where: {binds-handle: {kind: surface}}
    blocks: [bind-cudaBindSurfaceToArray]

  - id: cuda13/surface-ref-field
    summary: Host code uses the format of a surface reference
    message: a surface object has no channelDesc; keep the format in a variable, as binding reads it from the array
    doc: See `cuda13/surface-ref`.
    pattern: $S.channelDesc
    where:
      - not: {S: {declared-nearby: {has-word: texture}}}
      - has: {scope: unit, pattern: "$_:(surface|cuda13_surface)<$$$_>", where: {declares: {is: $S}}}
