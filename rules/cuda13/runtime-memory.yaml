# Managed memory and copies. calls.yaml explains the three forms of a fix.
pack: cuda13

terms:
  # The calls that take a location, and the flags that CUDA 13 added after it.
  location-calls: {cudaMemAdvise: "", cuMemAdvise: "", cudaMemPrefetchAsync: ", 0", cuMemPrefetchAsync: ", 0"}

conditions:
  device-ordinal:
    doc: The subject is a device's number, not yet a location. Code that never names that type has none.
    where:
      not: {regex: '\A(?:\{|(?:cuda13_cu(?:da)?Mem|cudaMem|CUmem)Location\b)'}
      any:
        - regex: '\A(?:-?\d+|cudaCpuDeviceId|CU_DEVICE_CPU)\z'
        - not: {has: {scope: unit, pattern: "$_:(cudaMemLocation|CUmemLocation|cudaMemPoolProps|CUmemAllocationProp)"}}
        # A plain declaration spares the parse.
        - all:
            - not:
                regex: '\A\w+\z'
                declared-nearby: {regex: &declares-location '\b(?:cudaMem|CUmem)Location[\s&]+\w+\z', configuration: target}
                not: {declared-nearby: {configuration: target, not: {regex: *declares-location}}}
            - not: {type: [cudaMemLocation, CUmemLocation, CUmemLocation_st]}

  location-names:
    doc: Gives what the runtime or the driver calls a location and its parts.
    takes: {api: API}
    binds: [LOCATION, CPU, ON_HOST, ON_DEVICE]
    where:
      - API:
          as: [CPU, ON_HOST, ON_DEVICE]
          in:
            cuda: [cudaCpuDeviceId, cudaMemLocationTypeHost, cudaMemLocationTypeDevice]
            cu: [CU_DEVICE_CPU, CU_MEM_LOCATION_TYPE_HOST, CU_MEM_LOCATION_TYPE_DEVICE]
      - any:
          - {dialect: c, API: {in: {cuda: struct cudaMemLocation}, as: LOCATION}}
          - API: {in: {cuda: cudaMemLocation, cu: CUmemLocation}, as: LOCATION}

  initializer-style:
    doc: Gives what stands between a variable and its braces.
    binds: EQUALS
    where: {any: [{dialect: c, replace: {'(?s).+': " = "}, as: EQUALS}, {}]}

  short-if-style:
    doc: Gives what stands before and after the one statement of an `if`, as the file lays that out.
    binds: [OPEN, CLOSE]
    where:
      any:
        - has: {scope: includes, regex: '^[ \t]+if \(.*\)(?<OPEN> \{ )[^\n{}]+;(?<CLOSE> \})$'}
        - has: {regex: '^[ \t]+if \([^\n;]*\)(?<OPEN> )\w[^\n{}]*;$'}
        - has: {regex: '^(?<OUTER>[ \t]+)if \(.*\)\n\k<OUTER>(?<STEP>[ \t]+)\w'}
          STEP: {replace: {^: "\n"}, as: OPEN}
        - has: {regex: '^(?<OUTER>[ \t]*)\S.*\) \{\n\k<OUTER>(?<STEP>[ \t]+)\w'}
          STEP: {replace: {^: " {\n"}, as: OPEN}
          replace: {'(?s).+': "\n}"}
          as: CLOSE
        - {replace: {'(?s).+': " "}, as: OPEN}

  suits-braces:
    doc: The device can stand in an initializer, which C++ refuses to narrow. A .c file may be compiled as C++.
    takes: {device: DEVICE}
    where:
      - any:
          - DEVICE: {regex: '\A(?:-?\d+|\w+)\z', any: [{regex: '\A-?\d'}, {declared-as: int}], as: FITS}
          - {}
      - FITS: {not: ""}

  fits-local-location:
    doc: |
      The call can go under a version test, with the variable `loc` declared before its
      statement, which it gives. Calls that follow each other would declare that twice.
    takes: {name: NAME}
    binds: [STATEMENT, EQUALS, OPEN, CLOSE]
    where:
      - can-declare-before: {as: STATEMENT}
      - not: {has: {scope: function, pattern: "$_:(loc|goto|case)"}}
      - not:
          has:
            scope: function
            pattern: $_:({{location-calls}})
            where: {reached-by: {pattern: "$_:({{location-calls}})($$$_)"}}
      - fits-version-test: {name: NAME}
      - {initializer-style: {as: EQUALS}, short-if-style: {as: [OPEN, CLOSE]}}

rules:
  - id: cuda13/mem-advise
    summary: cudaMemAdvise and cuMemAdvise take a location instead of a device
    message: $NAME takes a location instead of a device in CUDA 13
    doc: |
      `cudaCpuDeviceId` and `CU_DEVICE_CPU` must become a location of the host's type. They may
      arrive in a variable, so the conversion is made at run time.
    pattern:
      - $NAME:(cudaMemAdvise|cuMemAdvise)($_, $_, $_, $DEVICE)
      - $CALLER($NAME:(cudaMemAdvise|cuMemAdvise), $_, $_, $_, $DEVICE)
      - $CALLER($NAME:(cudaMemAdvise|cuMemAdvise), ($_, $_, $_, $DEVICE))
    where:
      - toolkit-call: {name: NAME, as: [API, VERSION]}
      - DEVICE: {device-ordinal: true}
      - &new-arguments
        location-names: {api: API, as: [LOCATION, CPU, ON_HOST, ON_DEVICE]}
        NAME: {in: "{{location-calls}}", as: FLAGS}
    cases:
      - &by-name
        where: {needs-its-name: {caller: CALLER}}
        message: $NAME takes other arguments in CUDA 13, and $CALLER is not seen to call the name as it is given; pass them here where $VERSION >= 13000
      - &for-13-alone
        where: {for-cuda-13-alone: true}
        edits: [{replace: DEVICE, with: "cuda13_${API}MemLocation($DEVICE)$FLAGS"}]
        blocks: [location-$API]
      - &on-host
        where: [{DEVICE: {is: $CPU}}, &local {fits-local-location: {name: NAME, as: [STATEMENT, EQUALS, OPEN, CLOSE]}}]
        edits:
          - {before: STATEMENT, insert: "$LOCATION loc${EQUALS}{$ON_HOST, 0};"}
          - &pass-it {replace: DEVICE, with: loc$FLAGS}
          - &branch {branch: STATEMENT, if: $VERSION >= 13000}
      - &in-braces
        where: [*local, {suits-braces: {device: DEVICE}}]
        edits:
          - before: STATEMENT
            insert: |-
              $LOCATION loc${EQUALS}{$ON_DEVICE, $DEVICE};
              if (loc.id == $CPU)${OPEN}loc.type = $ON_HOST;$CLOSE
          - *pass-it
          - *branch
      - &converted
        where: *local
        edits:
          - before: STATEMENT
            insert: |-
              $LOCATION loc${EQUALS}{$ON_DEVICE, 0};
              loc.id = $DEVICE;
              if (loc.id == $CPU)${OPEN}loc.type = $ON_HOST;$CLOSE
          - *pass-it
          - *branch
      - &shim {edits: [{replace: NAME, with: cuda13_$NAME}], blocks: [call-$NAME]}

  - id: cuda13/mem-prefetch
    summary: cudaMemPrefetchAsync and cuMemPrefetchAsync take a location and flags
    message: $NAME takes a location instead of a device in CUDA 13, and flags before the stream
    doc: |
      The flags are 0. `cudaCpuDeviceId` and `CU_DEVICE_CPU` must become a location of the host's
      type. They may arrive in a variable, so the conversion is made at run time.
    pattern:
      - $NAME:(cudaMemPrefetchAsync|cuMemPrefetchAsync)($_, $_, $DEVICE, $STREAM)
      - $CALLER($NAME:(cudaMemPrefetchAsync|cuMemPrefetchAsync), $_, $_, $DEVICE, $STREAM)
      - $CALLER($NAME:(cudaMemPrefetchAsync|cuMemPrefetchAsync), ($_, $_, $DEVICE, $STREAM))
      - $NAME:(cudaMemPrefetchAsync|cuMemPrefetchAsync)($_, $_, $DEVICE)
      - $CALLER($NAME:(cudaMemPrefetchAsync|cuMemPrefetchAsync), $_, $_, $DEVICE)
    where:
      - toolkit-call: {name: NAME, as: [API, VERSION]}
      - any: [{STREAM: {is: ""}}, {API: [cu]}, {DEVICE: {device-ordinal: true}}]
      - *new-arguments
    cases:
      - *by-name
      - *for-13-alone
      - *on-host
      - *in-braces
      - *converted
      - where: {STREAM: {is: ""}}
        edits: [{replace: NAME, with: cuda13_$NAME}, {add-item: "0", after: DEVICE}]
        blocks: [call-$NAME]
      - *shim

  - id: cuda13/memcpy-batch
    summary: Batched copies no longer report which copy failed
    message: $NAME has no failIdx in CUDA 13; assuming that nothing depends on which copy failed
    doc: |
      Code for both toolkits gets SIZE_MAX in `failIdx` under CUDA 13. With `min-toolkit` 13 the
      argument is dropped, and nothing writes the variable: delete its reads.
    safety: unsafe
    pattern:
      - $NAME:(cudaMemcpyBatchAsync|cuMemcpyBatchAsync)($_, $_, $_, $_, $_, $_, $_, $FAILED, $_)
      - $NAME:(cudaMemcpyBatchAsync|cuMemcpyBatchAsync)($_, $_, $_, $_, $UNIFORM, $FAILED, $_)
      - $NAME:(cudaMemcpy3DBatchAsync|cuMemcpy3DBatchAsync)($_, $_, $FAILED, $_, $_)
    where:
      - toolkit-call: {name: NAME, as: [API, VERSION]}
      - any: [{UNIFORM: {is: ""}}, {API: [cuda]}]
    cases:
      - where: {for-cuda-13-alone: true, FAILED: {pure: true}}
        edits: [{remove: FAILED}]
      - where: {not: {UNIFORM: {is: ""}}}
        edits: [{replace: NAME, with: "cuda13_${NAME}_uniform"}]
        blocks: [call-cudaMemcpyBatchAsync_uniform]
      - edits: [{replace: NAME, with: cuda13_$NAME}]
        blocks: [call-$NAME]

  - id: cuda13/memcpy-array
    summary: Copies to and from an array by a count of bytes are deprecated
    message: >-
      $NAME is deprecated; copy whole rows with the 2D call, assuming a 1D or 2D array whose format
      is not block-compressed
    doc: |
      The 2D calls need a width and a height, and the count alone fits only an array of one row.
      The shim asks the array for the length of its rows, so it also handles a copy that starts
      or ends within one. Where you know the shape, call `cudaMemcpy2DToArray` yourself.
    required: false
    safety: unsafe
    pattern: >-
      $NAME:(cudaMemcpyToArray|cudaMemcpyFromArray|cudaMemcpyToArrayAsync|cudaMemcpyFromArrayAsync|
      cudaMemcpyArrayToArray)($$$LEADING, $LAST)
    where: {NAME: {own: false}}
    cases:
      - where: {configuration: hip}
        message: $NAME is deprecated; copy whole rows with the 2D call, and map that for HIP
      - where: {NAME: cudaMemcpyArrayToArray, LAST: {position: "7"}}
        edits: [{replace: NAME, with: cuda13_$NAME}, {add-item: cudaMemcpyDeviceToDevice, after: LAST}]
      - where: {NAME: [cudaMemcpyToArrayAsync, cudaMemcpyFromArrayAsync], LAST: {position: "6"}}
        edits: [{replace: NAME, with: cuda13_$NAME}, {add-item: "0", after: LAST}]
    edits: [{replace: NAME, with: cuda13_$NAME}]
    blocks: [copy-$NAME]
