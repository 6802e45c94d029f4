pack: cuda13

blocks-from: [compat/properties.h]

terms:
  attribute-of-field:
    clockRate: cudaDevAttrClockRate
    memoryClockRate: cudaDevAttrMemoryClockRate
    computeMode: cudaDevAttrComputeMode
    kernelExecTimeoutEnabled: cudaDevAttrKernelExecTimeout
    maxTexture1DLinear: cudaDevAttrMaxTexture1DLinearWidth
    singleToDoublePrecisionPerfRatio: cudaDevAttrSingleToDoublePrecisionPerfRatio
  removed-properties:
    [clockRate, memoryClockRate, computeMode, kernelExecTimeoutEnabled, maxTexture1DLinear,
     singleToDoublePrecisionPerfRatio, deviceOverlap, cooperativeMultiDeviceLaunch]
  assigning: ["=", "+=", "-=", "*=", "/=", "|=", "&="]

conditions:
  only-tested:
    doc: The subject's value is only taken for true or false.
    where:
      any:
        - follows: {regex: '!(?!=)'}
        - follows: {regex: '&&|\|\|'}
          precedes: {regex: '[),;?]|&&|\|\|'}
        - follows: {regex: '[(,]|(?<![=!<>])=|\breturn\b'}
          precedes: {regex: '\?|&&|\|\|'}
        - follows: {regex: '\b(?:if|while)\s*\('}
          precedes: {regex: '\)'}
  sees-properties-named:
    takes: {owner: OWNER}
    where:
      has: {scope: includes, regex: '\bcudaDeviceProp[\s*&]+(?:const[\s*&]+)?(?<NAME>\w+)', where: {OWNER: {has-word: $NAME}}}
  is-device-properties:
    where: {type: {any: [{in: [cudaDeviceProp]}, {points-to: [cudaDeviceProp]}]}}
  of-device-properties:
    doc: The match is a field of a cudaDeviceProp, or of a class that derives from it.
    takes: {object: P, field: FIELD}
    where:
      - not: {precedes: ($$$_)}
      # The project has a field of this name, and nothing in sight names CUDA's struct.
      - not:
          - not: {has: {scope: includes, regex: DeviceProp}}
          - has: {scope: includes, pattern: "$_:type $FIELD;"}
          - not: {dialect: cuda}
      # Or the object is declared with a struct of the project's that has this field.
      - not:
          - P: {regex: '\A\w+\z', declared-as: {as: STRUCT}, not: {declared-as: {not: {is: $STRUCT}}}}
          - has:
              scope: includes
              pattern: struct $OWN:name { $$$MEMBERS };
              where: {OWN: {is: $STRUCT, not: cudaDeviceProp}, MEMBERS: {contains: "$_:type $FIELD;"}}
      - any:
          # The call that fills it shows its type without a parse.
          - reached-by:
              pattern: ["cudaGetDeviceProperties(&$P, $_)", "cudaGetDeviceProperties($P, $_)"]
              where: {first-name: {as: QUERY}, QUERY: {own: false}}
              stable: [P]
          - P: {is-device-properties: true}
          # libclang's error covers smart pointers, derived classes, templates and macro bodies.
          - all:
              - FIELD: {diagnostic: {regex: "^no member named '\\w+' in '(?:struct )?(?:\\w+::)*(?<OWNER>\\w+)'"}}
              - any:
                  - OWNER: [cudaDeviceProp]
                  - has: {scope: unit, regex: '\b(?<OWNER>\w+)\s*:\s*(?:public\s+)?(?:::)?cudaDeviceProp\b'}
  device-of:
    doc: The ordinal that filled the struct, where it still has that value.
    takes: {properties: P}
    binds: [DEVICE]
    where:
      - reached-by:
          pattern:
            - cudaGetDeviceProperties(&$P, $DEVICE)
            - cudaGetDeviceProperties($P, $DEVICE)
            - $_(cudaGetDeviceProperties, &$P, $DEVICE)
          stable: [P, DEVICE]
          by-value: '^(?:cuda(?:[SG]etDevice(?:Properties)?|Device[A-Z]\w+|Mem(?:Advise|PrefetchAsync))|cuDevice\w+|(?:f|s|sn)?printf(?:_s)?|push_back|insert|to_string)$'
      # What a pointer or a reference leads to can change out of sight.
      - DEVICE: {not: {any: [{regex: '->|\*'}, {variables: {storage: [pointer, reference]}}]}}
      # A pointer or an element may be filled again under another name.
      - any:
          - P: {regex: '\A\w+\z', storage: [value, static]}
          - not:
              has:
                scope: function
                pattern: cudaGetDeviceProperties($TARGET, $_)
                where: {TARGET: {not: {any: [{is: $P}, {is: "&$P"}]}}}
  shared-with-vendor:
    doc: Some build gets another vendor's struct here, which keeps its fields.
    where: {any: [{configuration: hip}, {has: {scope: unit, pattern: "#define cudaGetDeviceProperties"}}]}
  fits-local-variable:
    doc: |
      A variable with the field's name can be declared and filled before this statement, which it
      gives. That costs no more than filling the struct did, since no loop repeats the one alone.
    takes: {field: FIELD}
    binds: STATEMENT
    where:
      - can-declare-before: {as: STATEMENT}
      - not: {within: {form: loop, not: {contains: cudaGetDeviceProperties}}}
      - not:
          has:
            scope: function
            pattern: $FIELD
            members: true
            where: {not: {follows: {regex: '\.|->'}, within: {is: $STATEMENT}}}
      - not: {has: {scope: function, pattern: "$_:(goto|case)"}}
      - fits-version-test: {name: FIELD}
  used-as-lvalue:
    where:
      any:
        - written: true
        - follows: {regex: '(?<=[;{}(])\s*(?:int|auto)\s*&\s*\w+\s*='}
  field-is-assigned:
    doc: The program assigns this field somewhere, so a read that asks the driver would lose that value.
    takes: {field: FIELD}
    where:
      has:
        scope: unit
        pattern: ["$OBJECT?.$MEMBER {{assigning}}", "$OBJECT?.$MEMBER++", "$OBJECT?.$MEMBER--", "++$OBJECT?.$MEMBER",
                  "--$OBJECT?.$MEMBER", "&$OBJECT?.$MEMBER", "&$_ = $OBJECT?.$MEMBER"]
        where:
          - MEMBER: {in: "{{removed-properties}}", is: $FIELD}
          - not: {follows: {regex: '\bconst\s+\w+'}}
          - OBJECT: {is-device-properties: true}

rules:
  - id: cuda13/prop-attribute
    summary: A cudaDeviceProp field is now only a device attribute
    message: cudaDeviceProp::$FIELD was removed in CUDA 13; ask for $ATTRIBUTE
    doc: |
      `clockRate`, `memoryClockRate`, `computeMode`, `kernelExecTimeoutEnabled`,
      `maxTexture1DLinear` and `singleToDoublePrecisionPerfRatio` are read with
      `cudaDeviceGetAttribute`, in the same units. That needs the device that the struct describes,
      which need not be device 0 or the current one.

      Where `cudaGetDeviceProperties(&p, DEV)` is on every path to the read, and neither `p` nor
      `DEV` can have changed since, the fix is safe and uses `DEV`. Elsewhere it finds the device
      by the struct's `uuid`. The driver is slow to answer, so the helper keeps what it has learnt;
      only `computeMode` and `kernelExecTimeoutEnabled`, which can change, are asked for at each read.
      A project that tests the toolkit's version itself gets a local variable for a single read.
    pattern: $P?.$FIELD:({{attribute-of-field}})
    where:
      - FIELD: {in: "{{attribute-of-field}}", as: ATTRIBUTE}
      - used-as-lvalue: false
      - ATTRIBUTE: {regex: '^cudaDevAttr(?<PROPERTY>.+)'}
      - not: {other-branches: {contains: {regex: '\b[a-z]+Dev(?:ice)?Attr(?:ibute)?(?<PROPERTY>\w+)'}}}
      - of-device-properties: {object: P, field: FIELD}
    cases:
      - where: {shared-with-vendor: true, can-branch: true, device-of: {properties: P, as: DEVICE}}
        edits:
          - {replace: MATCH, with: "cuda13_device_attribute($ATTRIBUTE, $DEVICE)"}
          - {branch: MATCH, if: CUDART_VERSION >= 13000}
        blocks: [device-attribute]
      - where: {shared-with-vendor: true, can-branch: false}
        message: cudaDeviceProp::$FIELD was removed in CUDA 13, and another vendor's build keeps it; ask for $ATTRIBUTE where CUDART_VERSION >= 13000
      - where:
          - FIELD: [computeMode, kernelExecTimeoutEnabled]
          - within: {form: loop, not: {contains: cudaGetDeviceProperties}}
          - device-of: {properties: P, as: DEVICE}
        safety: unsafe
        message: >-
          cudaDeviceProp::$FIELD was removed in CUDA 13; ask for $ATTRIBUTE, assuming that this loop
          can afford a call of the driver on each turn
        fix: cuda13_device_attribute($ATTRIBUTE, $DEVICE)
        blocks: [device-attribute]
      - where: {fits-local-variable: {field: FIELD, as: STATEMENT}, device-of: {properties: P, as: DEVICE}}
        edits:
          - {before: STATEMENT, insert: "int $FIELD = 0;\ncudaDeviceGetAttribute(&$FIELD, $ATTRIBUTE, $DEVICE);"}
          - {replace: MATCH, with: $FIELD}
      - where: {device-of: {properties: P, as: DEVICE}}
        fix: cuda13_device_attribute($ATTRIBUTE, $DEVICE)
        blocks: [device-attribute]
      - &assigned
        where: {field-is-assigned: {field: FIELD}}
        message: >-
          cudaDeviceProp::$FIELD was removed in CUDA 13, and this read may see a value that the program
          assigned; keep the value in a variable of its own
      - where: {not: {directive: define}, space: [device, both]}
        message: cudaDeviceProp::$FIELD was removed in CUDA 13; ask for $ATTRIBUTE on the host and pass it in
      - where: {shared-with-vendor: true}
        safety: unsafe
        message: &by-uuid >-
          cudaDeviceProp::$FIELD was removed in CUDA 13; ask for $ATTRIBUTE, assuming that
          cudaGetDeviceProperties filled the struct in this process, so that its uuid names the device
        edits:
          - {replace: MATCH, with: "cuda13_device_attribute($ATTRIBUTE, cuda13_device_with_uuid($P?.uuid))"}
          - {branch: MATCH, if: CUDART_VERSION >= 13000}
        blocks: [device-attribute, device-with-uuid]
      - safety: unsafe
        message: *by-uuid
        fix: cuda13_device_attribute($ATTRIBUTE, cuda13_device_with_uuid($P?.uuid))
        blocks: [device-attribute, device-with-uuid]

  - id: cuda13/prop-device-overlap
    summary: cudaDeviceProp::deviceOverlap was removed
    message: cudaDeviceProp::deviceOverlap was removed in CUDA 13; test asyncEngineCount > 0
    doc: The old field is a flag and the new one a count, so a plain rename would break `== 1`. The value stays an `int`.
    pattern: $P?.deviceOverlap
    where: {last-name: {as: FIELD}, used-as-lvalue: false, of-device-properties: {object: P, field: FIELD}}
    cases:
      - *assigned
      - where: {only-tested: true}
        fix: $P?.asyncEngineCount
      - where: {dialect: c, follows: {regex: '[(,]|(?<![=!<>])=|\breturn\b'}, precedes: {regex: '[),;]'}}
        fix: $P?.asyncEngineCount > 0
      - where: {dialect: c}
        fix: ($P?.asyncEngineCount > 0)
    fix: int($P?.asyncEngineCount > 0)

  - id: cuda13/prop-multi-device-launch
    summary: Support for multi-device cooperative launches can no longer be queried
    message: >-
      CUDA 13 has no multi-device cooperative launch, so the answer is 0; assuming that the program
      can do without one under CUDA 12 too
    doc: |
      `cudaDeviceProp::cooperativeMultiDeviceLaunch` and `cudaDevAttrCooperativeMultiDeviceLaunch`
      went with the feature. `cooperativeLaunch` is about one device, and is no replacement.
    safety: unsafe
    pattern:
      - $P?.cooperativeMultiDeviceLaunch
      - cudaDeviceGetAttribute($OUT, cudaDevAttrCooperativeMultiDeviceLaunch, $P)
      - cudaDevAttrCooperativeMultiDeviceLaunch
    where:
      any:
        - {last-name: {as: FIELD}, FIELD: cooperativeMultiDeviceLaunch, used-as-lvalue: false, of-device-properties: {object: P, field: FIELD}}
        - OUT: {regex: .}
        - {in: [cudaDevAttrCooperativeMultiDeviceLaunch], own: false, not: {inside: "cudaDeviceGetAttribute($_, cudaDevAttrCooperativeMultiDeviceLaunch, $_)"}}
    cases:
      - where: {P: {is: ""}}
        message: cudaDevAttrCooperativeMultiDeviceLaunch was removed in CUDA 13; take the answer to be 0
      - where: [{OUT: {address-of-variable: {as: VARIABLE}}}, {P: {pure: true}, statement: true}]
        fix: $VARIABLE = 0
      - where: [{OUT: {address-of-variable: {as: VARIABLE}}}, {P: {pure: true}}]
        fix: ($VARIABLE = 0, cudaSuccess)
      - where: {OUT: {regex: .}, P: {pure: true}}
        fix: (*$OUT = 0, cudaSuccess)
      - where: {OUT: {regex: .}}
        fix: ((void)$P, *$OUT = 0, cudaSuccess)
      - *assigned
      - where: {P: {pure: true}, for-cuda-13-alone: false, fits-version-test: {name: FIELD}}
        safety: safe
        message: CUDA 13 has no multi-device cooperative launch, so the answer there is 0
        edits: [{replace: MATCH, with: "0"}, {branch: MATCH, if: CUDART_VERSION >= 13000}]
      - where: {P: {pure: true}}
        fix: "0"
      - fix: ((void)$P, 0)

  - id: cuda13/prop-field-lvalue
    summary: A removed cudaDeviceProp field is assigned, or its address is taken
    message: cudaDeviceProp::$FIELD was removed in CUDA 13, and no call can stand in for it here; use a variable
    doc: |
      Declare an `int`, fill it with `cudaDeviceGetAttribute`, and use it for the writes and the
      reads alike. Reads that could see the assigned value are left as they are until then.
    pattern:
      - $P?.$FIELD:({{removed-properties}})
      - offsetof(cudaDeviceProp, $FIELD:({{removed-properties}}))
      - offsetof(struct cudaDeviceProp, $FIELD:({{removed-properties}}))
      - offsetof(::cudaDeviceProp, $FIELD:({{removed-properties}}))
      - cudaDeviceProp::$FIELD:({{removed-properties}})
    where:
      any:
        - P: {is: ""}
        - {used-as-lvalue: true, of-device-properties: {object: P, field: FIELD}}

  - id: cuda13/prop-field-name
    summary: The name of a removed cudaDeviceProp field is handed to a macro
    message: cudaDeviceProp::$FIELD was removed in CUDA 13; write this use of $MACRO out, and cushift will fix it
    doc: |
      Bindings and reports list the fields through a macro such as `#define SHOW(f) show(#f, p.f)`.
      The other fields still need that macro, and a call cannot take the place of a field's name. So
      the fix writes this one use out, where the macro has one plain definition that reads the field,
      and the other rules then fix the read.
    pattern: $FIELD:({{removed-properties}})
    where:
      - argument-of:
          as: MACRO
          overloads:
            directive: define
            regex: '\A\w+\((?<FORMALS>[^()]*)\)'
            contains:
              pattern: [$OWNER?.$FORMAL, cudaDeviceProp::$FORMAL]
              where:
                - FORMALS: {has-word: $FORMAL}
                - any: [{OWNER: {is: ""}}, {MACRO: {sees-properties-named: {owner: OWNER}}}]
    cases:
      - where:
          - not: {OWNER: {is: ""}}
          - MACRO: {whole-call: {as: USE}, expansion: {as: WRITTEN_OUT}}
        message: cudaDeviceProp::$FIELD was removed in CUDA 13; write this use of $MACRO out, so that the read can be fixed
        edits: [{replace: USE, with: $WRITTEN_OUT}]

  - id: cuda13/prop-dont-care
    summary: cudaDevicePropDontCare was removed
    message: cudaDevicePropDontCare was removed; assuming that fields of zero let cudaChooseDevice pick the same device
    doc: The macro set most fields to -1. Zero is not documented to mean "any", so check the device chosen.
    safety: unsafe
    pattern: cudaDevicePropDontCare
    where: {own: false, directive: [none, define]}
    cases:
      - {where: {dialect: c}, fix: "{0}"}
      - {fix: "{}"}

  - id: cuda13/attr-timeline-semaphore
    summary: cudaDevAttrMaxTimelineSemaphoreInteropSupported lost its Max
    message: $MATCH was removed in CUDA 13; use cudaDevAttrTimelineSemaphoreInteropSupported
    doc: The two names had the same value.
    rename: {cudaDevAttrMaxTimelineSemaphoreInteropSupported: cudaDevAttrTimelineSemaphoreInteropSupported}
    where: {own: false}
