# Texture references. The declaration becomes a typed __constant__ handle to a texture object, and
# overloads in the generated header keep every fetch, bind and unbind as it is written.
# The conditions are in textures-context.yaml.
pack: cuda13

blocks-from: [compat/textures.h, compat/texture-fetches.h, compat/texture-binds.h]

# For libclang, so that a texture's declaration is no error to it.
parse-with: |
  #if defined(__CUDA__) && CUDART_VERSION >= 12000
  template <class T, int Type = 1, cudaTextureReadMode Mode = cudaReadModeElementType>
  struct texture {
      int normalized, sRGB;
      cudaTextureFilterMode filterMode;
      cudaTextureAddressMode addressMode[3];
      cudaChannelFormatDesc channelDesc;
  };
  #endif

rules:
  - id: cuda13/texture-ref
    summary: Texture references were removed
    message: texture<> was removed in CUDA 12; use cuda13_texture<>, a handle to a texture object, assuming that binding it may wait for the device
    doc: |
      A texture reference becomes a `__constant__ cuda13_texture<>`, which holds a texture object.
      Overloads in the generated header keep fetches, binds and unbinds as they are, so no kernel
      changes its signature. As before, addressing defaults to clamp and `channelDesc` is preset.

      Binding an array, or other memory than last time, now waits for the device, so that no running
      kernel loses its object. That costs more in a tight loop, and cannot be captured into a graph.
      Where it matters, pass a `cudaTextureObject_t` to the kernel instead.
    safety: unsafe
    pattern: texture<$$$_>
    where: {reference-type: {as: WORD}}
    cases:
      - where: {declares: {role: parameter}, unit-has-texture: false}
        message: texture<> was removed in CUDA 12; take a cudaTextureObject_t, and fetch with an explicit type
      - where: {declares: {role: variable, is-member: true, needs-redesign: false, regex: '(?<MEMBER>\w+)$'}}
        group: member $MEMBER
        edits: [{replace: WORD, with: cuda13_texture}]
      - where: {declares: {role: variable, is-member: true}}
        message: texture<> was removed in CUDA 12, and a member cannot be __constant__; hold a cudaTextureObject_t
      - where: {declares: {role: variable, loaded-by-name: true, as: VARIABLE}}
        message: texture<> was removed in CUDA 12, and $VARIABLE is bound through the driver API; pass a CUtexObject to the kernel
      - where: {declares: {role: variable, needs-redesign: true}}
        message: texture<> was removed in CUDA 12; declare a plain __constant__ cuda13_texture<>, and set its fields through cuda13_host()
      - where: {declares: {role: variable, as: VARIABLE, constructed-with: {as: [ENDING, SETTINGS]}}}
        message: &waits texture<> was removed in CUDA 12; use a __constant__ handle, assuming that binding it may wait for the device
        edits:
          - {replace: WORD, with: __constant__ cuda13_texture}
          - {replace: ENDING, with: ";\nstatic const bool ${VARIABLE}_constructed = cuda13_construct(cuda13_host($VARIABLE), $SETTINGS);"}
        blocks: [texture-construct]
      - where: {declares: {role: variable, specifier: extern}}
        message: texture<> was removed in CUDA 12; use a __constant__ handle, assuming that each unit binds its own or is built with -rdc
        edits: [{replace: WORD, with: __constant__ cuda13_texture}]
      - where: {declares: {role: variable}}
        message: *waits
        edits: [{replace: WORD, with: __constant__ cuda13_texture}]
    edits: [{replace: WORD, with: cuda13_texture}]
    blocks: [texture-handle]

  - id: cuda13/texture-ref-alias
    summary: A texture or surface reference is declared through an alias of its type
    message: $TYPE is a $KIND reference, which CUDA 12 removed; make it a __constant__ handle, assuming that binding it may wait for the device
    doc: |
      A typedef or macro that stands for `texture<>` or `surface<>` comes to name a handle, as
      `cuda13/texture-ref` explains. Each variable of that type then needs `__constant__`.
    safety: unsafe
    mentions: "{{reference-words}}"
    pattern: "{{any-type}}"
    where:
      - unit-has-alias: true
      - bare-variable: true
      - TYPE: {reference-alias: {as: KIND}}
      - not: {declares: {is-member: true, needs-redesign: false}}
    cases:
      - where: {declares: {is-member: true}}
        message: $TYPE is a $KIND reference, which CUDA 12 removed, and a member cannot be __constant__; hold a $KIND object
    edits: [{replace: TYPE, with: __constant__ $TYPE}]

  - id: cuda13/texture-ref-alias-use
    summary: A texture or surface reference in use here is declared through an alias elsewhere
    message: $NAME is a $KIND reference, which CUDA 12 removed; make it a __constant__ handle, assuming that binding it may wait for the device
    doc: |
      The fix of `cuda13/texture-ref-alias`, for a header that does not itself mention textures.
    safety: unsafe
    mentions: "{{reference-words}}"
    pattern: $NAME
    where:
      - includes-silent-declaration: true
      - follows: {regex: '[(,&]'}
        precedes: {regex: '[,)]'}
        not: {argument-of: {regex: ^cuda13_}}
      - has:
          scope: includes
          pattern: "{{any-type}}"
          where: {declares: {is: $NAME, is-member: false}, silent-declaration: {as: KIND}}
    edits: [{replace: TYPE, with: __constant__ $TYPE}]

  - id: cuda13/texture-ref-member
    summary: A texture or surface reference is a static member of a class
    message: >-
      $NAME is a reference, which CUDA 12 removed, and a member cannot be __constant__; make it a function
      that gives a handle, assuming that one unit binds and reads it, or that the build has -rdc
    doc: |
      Templates held a reference for each type this way, as old copies of CUB do. The handle is a
      variable template, for which nvcc warns before C++14. Each use of the member becomes a call,
      and its definition goes. See `cuda13/texture-ref`.
    safety: unsafe
    mentions: "{{reference-words}}"
    pattern: [static $TYPE:type $_:name;, "static $TYPE:type $_:name, $$$_;", static $TYPE:type $_:name = $$$_;]
    where:
      TYPE:
        static-handle-member: {as: NAME}
        declares:
          member-of: {as: OWNER}
          member-mentions:
            any:
              - {role: use, as: USE}
              - {regex: '::\s*\w+\s*(?:=\s*0\s*)?;$', as: DEFINITION}
              - {as: CONSTRUCTED}
    group: member $NAME
    cases:
      - where: {any: [{CONSTRUCTED: {regex: .}}, {NAME: {not: {precedes: ;}}}, {directive: define}, {line: {regex: 'static[^;(]*;.*static[^;(]*;'}}]}
        message: $NAME is a reference, which CUDA 12 removed; declare it on a line of its own, outside a macro, and define it without arguments, and cushift will fix it
        group: member $NAME
    edits:
      - replace: MATCH
        with: static __host__ __device__ $TYPE &$NAME() { return cuda13_member_handle<$TYPE, $OWNER, __LINE__>; }
      - {each: true, replace: USE, with: $USE()}
      - {each: true, remove: DEFINITION}
    blocks: [texture-member]

  - id: cuda13/texture-ref-linkage
    summary: A texture or surface reference is declared extern
    message: without -rdc, an extern __constant__ handle cannot be bound; CUDA13_EXTERN gives each unit its own, assuming that each binds the one that it reads
    doc: |
      nvcc compiles `extern __constant__` without separate compilation, but binding then fails with
      "invalid device symbol". `CUDA13_EXTERN` is `static` there, and `extern` under `-rdc`.
    safety: unsafe
    mentions: "{{reference-words}}"
    pattern: [extern $TYPE:type, extern $TYPE($$$_)]
    where:
      regex: '^(?<EXTERN>extern)\s+(?<WHOLE>[\s\S]+)'
      WHOLE: {declares-handle: true}
    edits: [{replace: EXTERN, with: CUDA13_EXTERN}]
    blocks: [texture-linkage]

  - id: cuda13/texture-ref-extern
    summary: A texture or surface reference is defined after its extern declaration
    message: without -rdc, the extern declaration of $NAME's __constant__ handle defines it already; keep this one for -rdc, assuming that each unit binds the one that it reads
    doc: |
      Without separate compilation each unit has its own copy of a `__constant__` variable, as it
      had of a texture reference, and the first declaration is its definition. The fix keeps the
      second definition for builds with `-rdc`, where all units share one handle.
    safety: unsafe
    mentions: "{{reference-words}}"
    pattern:
      - $TYPE:type $NAME:name;
      - $TYPE:type $NAME:name($$$_);
      - $TYPE:type $NAME:name = $$$_;
      - $TYPE:type $NAME:name, $$$_;
    where:
      - sees-extern-reference: true
      - TYPE: {declares-handle: true, not: {declares: {specifier: [extern, static]}}}
      - directive: none
      - has: {scope: includes, pattern: extern $OTHER:type, where: {OTHER: {declares: {is: $NAME}}}}
    cases:
      - where: {line: {regex: '^[^;{}]*;\s*(?://.*|/\*.*\*/\s*)?$', as: LINE}}
        edits: [{replace: LINE, with: "#ifdef __CUDACC_RDC__\n$LINE\n#endif"}]

  - id: cuda13/texture-ref-field
    summary: Host code uses a field of a texture reference
    message: $FIELD now lives in the host's record of the texture, assuming that the texture becomes a handle
    doc: |
      `t.filterMode` becomes `cuda13_host(t).filterMode`, which the next bind reads. A texture
      reference also obeyed a change made while it was bound. So the last of a run of assignments
      that no bind follows at once becomes `cuda13_update(t)->filterMode`, which makes a new object
      for the current device if a value changed. See also `cuda13/texture-ref-free`.
    safety: unsafe
    pattern: $T?.$FIELD:(channelDesc|{{sampling-fields}})
    where:
      - unit-has-texture: true
      - not: {precedes: ($$$_)}
      - T: {object-of-field: {as: NAME}}
      - NAME: {is-texture: true}
    cases:
      - where:
          NAME: {not: {declarator: {}}}
          has:
            scope: includes
            pattern: static $TYPE:type $MEMBER:name;
            where: {NAME: {has-word: $MEMBER}, TYPE: {static-handle-member: {as: SAME}}}
        group: member $MEMBER
        fix: cuda13_update($T)->$FIELD
        blocks: [texture-update]
      - where: {FIELD: "{{sampling-fields}}", set-late: {texture: NAME}}
        message: $FIELD now lives in the host's record of the texture; a change binds it anew, assuming that it is bound on this device alone
        fix: cuda13_update($T)->$FIELD
        blocks: [texture-update]
      - where: {FIELD: {follows: {regex: '->'}}}
        fix: cuda13_host(*$T).$FIELD
    fix: cuda13_host($T).$FIELD
    blocks: [texture-record]

  - id: cuda13/texture-ref-free
    summary: An array is freed in a program that changes the fields of a bound texture
    message: a texture may still be bound to $ARRAY; unbind it, so that changing a field later does not use the freed array, assuming that this file is built as C++11 or later
    doc: |
      `cuda13_update` makes a new object from the array that a texture is bound to. A reference could
      outlive its array, so each free now unbinds the textures that read it. That needs C++11. Unbind
      a texture yourself before its array goes in C, or by unmapping a graphics resource.
    safety: unsafe
    pattern: $CALL:(cudaFreeArray|cudaFreeMipmappedArray)($ARRAY)
    where:
      - ARRAY: {not: {regex: '^(?:cuda13_unbound\b|0$|NULL$|nullptr$)'}}
      - CALL: {declaration: false}
      - tree-sets-late: true
    cases:
      - where: {dialect: c}
    edits: [{replace: ARRAY, with: cuda13_unbound($ARRAY)}]
    blocks: [texture-binding]

  - id: cuda13/texture-ref-fetch
    summary: A fetch from a texture reference
    message: $FETCH no longer takes a texture reference; the generated header adds an overload, assuming that the texture becomes a handle
    doc: |
      The overload returns what the old function did: the texture's element type, or floats for
      `cudaReadModeNormalizedFloat`. The call itself stays as it is.
    safety: unsafe
    pattern: ["$FETCH:({{texture-fetches}})($T, $$$_)", "$FETCH:({{texture-fetches}})<$$$_>($T, $$$_)"]
    where:
      - unit-has: {kind: texture}
      - FETCH: {declaration: false}
      # A fetch from an object names its type, or takes the address of its result first.
      - any:
          - {FETCH: {precedes: ($$$_)}, T: {not: {regex: '^&'}}}
          - T: {is-texture: true}
    blocks: [fetch-$FETCH]

  - id: cuda13/texture-ref-linear
    summary: A texture reference is bound to linear memory, or unbound
    message: $CALL was removed in CUDA 12; the generated header supplies it for a handle, assuming that it may wait for the device
    doc: |
      The overloads take the texture by name or by address. A misaligned pointer is reported
      through `offset`, a missing size means the rest of the allocation, and unbinding twice
      succeeds, all as before. See `cuda13/texture-ref`.
    safety: unsafe
    pattern: $CALL:(cudaBindTexture|cudaUnbindTexture|cudaGetTextureAlignmentOffset)
    where: {binds-handle: {kind: texture}}
    blocks: [bind-$CALL]

  - id: cuda13/texture-ref-array
    summary: A texture reference is bound to an array
    message: $CALL was removed in CUDA 12; the generated header supplies it for a handle, assuming that it may wait for the device
    doc: |
      The overloads make a texture object from the array and the fields that were set on the
      texture. See `cuda13/texture-ref`.
    safety: unsafe
    pattern: $CALL:(cudaBindTextureToArray|cudaBindTextureToMipmappedArray)
    where: {binds-handle: {kind: texture}}
    blocks: [bind-$CALL]

  - id: cuda13/texture-ref-pitch
    summary: A texture reference is bound to pitched memory
    message: $MATCH was removed in CUDA 12; the generated header supplies it for a handle, assuming that it may wait for the device
    doc: |
      The overloads make a texture object from the memory and the fields that were set on the
      texture. Width stays in elements and pitch in bytes. See `cuda13/texture-ref`.
    safety: unsafe
    pattern: cudaBindTexture2D
    where: {binds-handle: {kind: texture}}
    blocks: [bind-cudaBindTexture2D]

  - id: cuda13/texture-ref-handle
    summary: A texture or surface is handled through its untyped reference
    message: $NAME was removed in CUDA 12; create a texture or surface object, and pass that instead
    doc: |
      Code that passes `textureReference *` around, or binds a texture that is declared in another
      unit, needs a new interface. Create the object with `cudaCreateTextureObject` or
      `cudaCreateSurfaceObject`, pass it to the kernel, and destroy it once the kernel is done.
    pattern: $NAME:(textureReference|surfaceReference|cudaGetTextureReference|cudaGetSurfaceReference|{{kind-of-bind}})
    where:
      - not:
          - NAME: {in: "{{kind-of-bind}}"}
          - any: [{unit-has-texture: true}, {unit-has: {kind: surface}}]
      - own: false

  - id: cuda13/texture-ref-ptx
    summary: Inline PTX names a texture or surface reference
    message: this PTX names $NAME, which is no reference any more; pass "l"($NAME.object) as an operand, and write its number here
    doc: |
      A handle is a variable that holds an object, so an instruction such as `tex` can no longer take
      its name. The fix writes `[%2, {%1}]` for `[table, {%1}]`, and passes the object as a last input.
      A statement that names several references is left to a person.
    safety: unsafe
    regex: '\[\s*(?<NAME>[A-Za-z_]\w*)\s*[,\]]'
    region: strings
    mentions: [tex, tld4, txq, suld, sust, sured, suq]
    where:
      - has:
          scope: unit
          pattern: $_:(texture|surface|cuda13_texture|cuda13_surface)<$$$_>
          where: {declares: {is: $NAME}}
      - assembly: {}
    cases:
      - where:
          assembly:
            - not: {regex: '(?s)(?:\[\s*[A-Za-z_]\w*\s*[,\]].*){2}'}
            - {operand-count: {as: NUMBER}, inputs-end: {as: INPUTS_END}, separator: {as: SEPARATOR}}
        message: this PTX names $NAME, which is no reference any more; pass its object as an operand, assuming that $NAME becomes a handle
        edits:
          - {replace: NAME, with: "%$NUMBER"}
          - {replace: INPUTS_END, with: '$SEPARATOR "l"($NAME.object)'}

  - id: cuda13/cu-texref
    summary: The driver's texture and surface references are deprecated
    message: $CALL is deprecated, and CUDA 12 cannot compile the reference that it works on; use cuTexObjectCreate or cuSurfObjectCreate
    doc: |
      Describe the memory in a `CUDA_RESOURCE_DESC` and the sampling in a `CUDA_TEXTURE_DESC`,
      create an object from them, and pass it to the kernel as a `cudaTextureObject_t`. Set the
      address modes: a reference clamped by default, and a zeroed descriptor wraps.
    required: false
    pattern: >-
      $CALL:(cuModuleGetTexRef|cuModuleGetSurfRef|cuParamSetTexRef|cuTexRefCreate|cuTexRefDestroy|
      cuTexRefSetArray|cuTexRefSetMipmappedArray|cuTexRefSetAddress|cuTexRefSetAddress_v2|
      cuTexRefSetAddress2D|cuTexRefSetAddress2D_v3|cuTexRefSetFormat|cuTexRefSetAddressMode|
      cuTexRefSetFilterMode|cuTexRefSetMipmapFilterMode|cuTexRefSetMipmapLevelBias|
      cuTexRefSetMipmapLevelClamp|cuTexRefSetMaxAnisotropy|cuTexRefSetBorderColor|
      cuTexRefSetFlags|cuTexRefGetAddress|cuTexRefGetAddress_v2|cuTexRefGetArray|
      cuTexRefGetMipmappedArray|cuTexRefGetAddressMode|cuTexRefGetFilterMode|
      cuTexRefGetFormat|cuTexRefGetMipmapFilterMode|cuTexRefGetMipmapLevelBias|
      cuTexRefGetMipmapLevelClamp|cuTexRefGetMaxAnisotropy|cuTexRefGetBorderColor|
      cuTexRefGetFlags|cuSurfRefSetArray|cuSurfRefGetArray)($$$_)
    where: {CALL: {own: false}}
