# What the rules for texture and surface references ask about the code.
pack: cuda13

terms:
  any-type: [$TYPE<$$$_>, $TYPE($$$_), $TYPE]
  texture-fetches:
    [tex1Dfetch, tex1D, tex2D, tex3D, tex1DLayered, tex2DLayered, texCubemap, texCubemapLayered,
     tex1DLod, tex2DLod, tex3DLod, tex1DLayeredLod, tex2DLayeredLod, texCubemapLod, texCubemapLayeredLod,
     tex1DGrad, tex2DGrad, tex3DGrad, tex1DLayeredGrad, tex2DLayeredGrad, texCubemapGrad,
     texCubemapLayeredGrad, tex2Dgather]
  kind-of-bind:
    cudaBindTexture: texture
    cudaBindTexture2D: texture
    cudaBindTextureToArray: texture
    cudaBindTextureToMipmappedArray: texture
    cudaUnbindTexture: texture
    cudaGetTextureAlignmentOffset: texture
    cudaBindSurfaceToArray: surface
  texture-binds:
    - $_:(cudaBindTexture|cudaBindTexture2D)($_, $TEXTURE, $$$_)
    - $_:(cudaBindTextureToArray|cudaBindTextureToMipmappedArray)($TEXTURE, $$$_)
  sampling-fields:
    [normalized, filterMode, addressMode, sRGB, maxAnisotropy, mipmapFilterMode, mipmapLevelBias,
     minMipmapLevelClamp, maxMipmapLevelClamp, disableTrilinearOptimization]
  # For the rules that look for a project's alias of the type, and so have no word of their own.
  reference-words:
    [texture, surface, tex1Dfetch, tex1D, tex2D, tex3D, cudaBindTexture, cudaBindTexture2D,
     cudaBindTextureToArray, cudaBindTextureToMipmappedArray, cudaUnbindTexture,
     cudaGetTextureAlignmentOffset, cudaBindSurfaceToArray]

conditions:
  # Types

  reference-type:
    doc: The subject is CUDA's texture<...> or surface<...>, and not a namesake. It gives that word.
    binds: WORD
    where:
      - regex: '^(?<WORD>texture|surface)\s*<[^&|]*$'
      - any:
          - dialect: cuda
          - has:
              scope: unit
              pattern:
                - $_:({{kind-of-bind}}|cudaReadModeElementType|cudaReadModeNormalizedFloat)
                - $_:(cudaTextureType1D|cudaTextureType2D|cudaTextureType3D|cudaSurfaceType2D|cudaSurfaceType3D)
                - $_:({{texture-fetches}})($$$_)
      - any:
          - not: {has: {scope: unit, pattern: ["$_:(struct|class|using) $WORD", "#define $WORD"]}}
          - WORD: {own: false}

  sees-extern-reference:
    where: {has: {scope: includes, pattern: extern $ANY:type, where: {ANY: {is-reference-type: true}}}}

  unit-has-alias:
    doc: The files that are compiled together have a typedef, alias or macro for such a type.
    where: {has: {scope: unit, pattern: "$_:(texture|surface)<$$$_>", where: {declares: {role: alias}}}}

  reference-alias:
    doc: The subject starts with such an alias. It gives the type's word.
    binds: KIND
    where:
      regex: '(?<ALIAS>\w+)\s*(?:[<(][\s\S]*)?\z'
      names-alias: {name: {text: $ALIAS}, as: KIND}

  names-alias:
    doc: The name comes as a text, so that the answer is kept for the next declaration.
    takes: {name: ALIAS}
    binds: KIND
    where:
      has:
        scope: unit
        pattern: $_:(texture|surface)<$$$_>
        where: {declares: {role: alias, is: $ALIAS}, reference-type: {as: KIND}}

  includes-silent-declaration:
    doc: An included file declares a variable through such an alias, and has no word of textures.
    where:
      - unit-has-alias: true
      - has:
          scope: includes
          pattern: "{{any-type}}"
          where: {silent-declaration: {as: KIND}}

  silent-declaration:
    binds: KIND
    where:
      - bare-variable: true
      - reference-alias: {as: KIND}
      - not: {has: {regex: '\b{{reference-words}}\b', region: anywhere}}

  is-reference-type:
    where: {any: [{reference-type: {as: WORD}}, {reference-alias: {as: WORD}}]}

  # Declarations. The subject is a type, or a name that `declares` gave.

  bare-variable:
    doc: The type is that of a variable that is not yet __constant__.
    where: {declares: {role: variable, not: {any: [{initializer: {}}, {specifier: __constant__}]}}}

  declares-handle:
    doc: The type is that of a variable that becomes a __constant__ handle.
    where: {is-reference-type: true, declares: {role: variable, is-member: false, needs-redesign: false}}

  static-handle-member:
    doc: The type is that of a static member that is a texture or surface. It gives the member's name.
    binds: NAME
    where:
      declares: {role: variable, specifier: static, member-of: {}, not: {initializer: {}}, as: NAME}
      is-reference-type: true

  is-member:
    doc: The name is that of a member of a class, or defines one.
    where:
      any:
        - member-of: {}
        - regex: '(?<OWNER>\w+)\s*::\s*\w+$'
          not: {has: {scope: includes, pattern: namespace $OWNER}}

  loaded-by-name:
    doc: The name is looked up through the driver API, and the runtime binds nothing.
    where:
      as: NAME
      not: {has: {scope: unit, pattern: ["{{texture-binds}}", cudaBindSurfaceToArray]}}
      has:
        scope: tree
        pattern: $_:(cuModuleGetTexRef|cuModuleGetSurfRef)($_, $_, $QUOTED)
        where: {QUOTED: {is: '"$NAME"'}}

  constructed-with:
    doc: The name ends its declaration with the arguments of a constructor.
    binds: [ENDING, SETTINGS]
    where:
      precedes:
        pattern: ($$$SETTINGS);
        where: {as: ENDING, SETTINGS: {regex: '^(?:\d|true\b|false\b)|\bcudaFilterMode[PL]'}}

  needs-redesign:
    doc: The name cannot become that of a handle.
    where:
      any:
        - {member-of: {}, not: {specifier: static}}
        - loaded-by-name: true
        - {is-member: false, initializer: {}, not: {constructed-with: {as: [ENDING, SETTINGS]}}}

  # The files that are compiled together

  unit-has:
    doc: A reference of this kind becomes a handle.
    takes: {kind: KIND}
    where:
      has:
        scope: unit
        pattern: $_:(texture|surface)<$$$_>
        where:
          - {reference-type: {as: WORD}, WORD: {is: $KIND}}
          - not: {declares: {any: [{role: parameter}, {role: variable, needs-redesign: true}]}}

  unit-has-handle:
    doc: An earlier run has made a handle.
    where: {has: {scope: unit, pattern: "$_:(cuda13_texture|cuda13_surface)<$$$_>"}}

  unit-has-texture:
    where: {any: [{unit-has: {kind: texture}}, {unit-has-handle: true}]}

  binds-handle:
    doc: The subject is the toolkit's name for a bind, and such a handle is there for it.
    takes: {kind: KIND}
    where: {unit-has: {kind: KIND}, own: false}

  # Uses

  is-texture:
    doc: |
      The subject names a texture, as its declaration shows. The parameter of a macro or a template
      has no type, and is one where it is bound or is given one.
    where:
      regex: '(?<NAME>\w+)\W*(?:\[.*)?$'
      any:
        - declared-as-texture: true
        - has: {scope: function, pattern: "{{texture-binds}}", where: {TEXTURE: {has-word: $NAME}}}
        - inside: {pattern: "#define $$$_", where: {holds-bind: {texture: NAME}}}
        - macro-parameter: {arguments: {declared-as-texture: true}}

  declared-as-texture:
    where:
      - macro-parameter: false
      - any:
          - {shows-its-type: true, declared-as: {regex: '\b(?:cuda13_)?texture\s*<'}}
          - {shows-its-type: false, type: {regex: '^(?:const )?(?:cuda13_)?texture<'}}

  shows-its-type:
    doc: The name's declaration is in the index, unlike one that a macro pastes together, and has no `auto`.
    where: {own: true, not: {declared-nearby: {has-word: auto}}}

  holds-bind:
    doc: The subject holds a call that binds this texture.
    takes: {texture: NAME}
    where: {contains: {pattern: "{{texture-binds}}", where: {TEXTURE: {has-word: $NAME}}}}

  applied-next:
    doc: The next statement binds the texture, or sets another field and so sees to both.
    takes: {texture: NAME}
    where:
      within:
        form: simple
        next:
          form: simple
          any:
            - holds-bind: {texture: NAME}
            - contains:
                pattern: ["$NAME?.$_:({{sampling-fields}}) =", "$NAME?.addressMode[$_] ="]
                where: {follows: {regex: ;}}

  set-late:
    doc: The subject is a field of this texture that is changed, perhaps while the texture is bound.
    takes: {texture: NAME}
    where:
      any:
        - written: true
        - inside: {pattern: "$OBJECT?.addressMode[$_]", where: {written: true, has-word: $NAME}}
      not: {applied-next: {texture: NAME}}

  object-of-field:
    doc: The subject is what stands before a field, and no record yet. Gives it without `*` and parentheses.
    binds: NAME
    where: {regex: '^(?!cuda13_)[(*\s]*(?<NAME>[\s\S]*?)[)\s]*$'}

  tree-sets-late:
    doc: Somewhere a texture's field is changed while the texture may be bound.
    where:
      any:
        - has: {scope: tree, pattern: cuda13_update($_)}
        - all: [{has: {scope: tree, pattern: texture<$$$_>}}] # spares most trees the next
          has:
            scope: tree
            pattern: $T?.$_:({{sampling-fields}})
            where:
              unit-has: {kind: texture}
              T: {object-of-field: {as: NAME}}
              set-late: {texture: NAME}
              NAME: {not: {declared-nearby: {regex: '\b(?:cudaTextureDesc|CUDA_TEXTURE_DESC)\b'}}}
