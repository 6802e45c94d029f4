# Graphs and stream capture. calls.yaml explains the three forms of a fix.
pack: cuda13

terms:
  edge-calls:
    [cudaGraphAddDependencies, cudaGraphRemoveDependencies, cudaGraphGetEdges,
     cuGraphAddDependencies, cuGraphRemoveDependencies, cuGraphGetEdges]
  neighbour-calls:
    [cudaGraphNodeGetDependencies, cudaGraphNodeGetDependentNodes,
     cuGraphNodeGetDependencies, cuGraphNodeGetDependentNodes]
  capture-updates: [cudaStreamUpdateCaptureDependencies, cuStreamUpdateCaptureDependencies]
  capture-queries: [cudaStreamGetCaptureInfo, cuStreamGetCaptureInfo]

conditions:
  drops-nothing:
    doc: These arguments have no side effect.
    takes: {node: NODE, log: LOG, size: SIZE}
    where: {NODE: {pure: true}, LOG: {pure: true}, SIZE: {any: [{pure: true}, {regex: '\Asizeof\s*\(\w+\)\z'}]}}

  lacks-runtime-overloads:
    doc: The call does not see cuda_runtime.h in C++, whose overloads keep the old call compiling.
    takes: {api: API}
    where:
      any:
        - API: [cu]
        - dialect: c
        - not: {has: {scope: includes, include: cuda_runtime.h}}
          any:
            - {dialect: c++, diagnostic: {regex: '^no matching function|^too many arguments'}}
            # It asks for the C API alone, so a host compiler may build it as well.
            - {dialect: cuda, has: {include: cuda_runtime_api.h}, not: {path: {regex: '\.cu$'}, is-maintained: true}}

rules:
  - id: cuda13/graph-dependencies
    summary: Calls that add, remove or list a graph's edges take edge data
    message: $NAME takes edge data before the count in CUDA 13; NULL keeps the default
    doc: |
      This holds for the runtime and the driver. With NULL, listing the edges of a graph that has
      edge data of its own gives a "lossy query" error.
    pattern:
      - $NAME:({{edge-calls}})($_, $_, $PREVIOUS, $_)
      - $CALLER($NAME:({{edge-calls}}), $_, $_, $PREVIOUS, $_)
      - $CALLER($NAME:({{edge-calls}}), ($_, $_, $PREVIOUS, $_))
    where: {toolkit-call: {name: NAME, as: [API, VERSION]}}
    cases: &add-edge-data
      - &by-name
        where: {needs-its-name: {caller: CALLER}}
        message: $NAME takes other arguments in CUDA 13, and $CALLER is not seen to call the name as it is given; pass them here where $VERSION >= 13000
      - &for-13-alone {where: {for-cuda-13-alone: true}, edits: [{add-item: "NULL", after: PREVIOUS}]}
      - &under-test
        where: {fits-version-test: {name: NAME}}
        edits: [{add-item: "NULL", after: PREVIOUS}, {branch: MATCH, if: $VERSION >= 13000}]
      - &shim {edits: [{replace: NAME, with: cuda13_$NAME}], blocks: [call-$NAME]}

  - id: cuda13/graph-node-neighbours
    summary: Calls that list a node's neighbours take edge data
    message: $NAME takes edge data before the count in CUDA 13; NULL asks for none
    doc: |
      This holds for the runtime and the driver. With NULL, an edge that has data of its own gives
      a "lossy query" error.
    pattern:
      - $NAME:({{neighbour-calls}})($_, $PREVIOUS, $_)
      - $CALLER($NAME:({{neighbour-calls}}), $_, $PREVIOUS, $_)
      - $CALLER($NAME:({{neighbour-calls}}), ($_, $PREVIOUS, $_))
    where: {toolkit-call: {name: NAME, as: [API, VERSION]}}
    cases: *add-edge-data

  - id: cuda13/graph-add-node
    summary: cudaGraphAddNode and cuGraphAddNode take edge data
    message: $NAME takes edge data after the dependencies in CUDA 13; NULL keeps the default
    doc: The calls for one type of node, such as `cudaGraphAddKernelNode`, are unchanged.
    pattern:
      - $NAME:(cudaGraphAddNode|cuGraphAddNode)($_, $_, $PREVIOUS, $_, $_)
      - $CALLER($NAME:(cudaGraphAddNode|cuGraphAddNode), $_, $_, $PREVIOUS, $_, $_)
      - $CALLER($NAME:(cudaGraphAddNode|cuGraphAddNode), ($_, $_, $PREVIOUS, $_, $_))
    where: {toolkit-call: {name: NAME, as: [API, VERSION]}}
    cases: *add-edge-data

  - id: cuda13/capture-info
    summary: cudaStreamGetCaptureInfo and cuStreamGetCaptureInfo take edge data
    message: $NAME takes edge data before the count in CUDA 13; NULL asks for none
    doc: In C++, runtime calls that leave out the count, or pass NULL for it, still compile.
    pattern:
      - $NAME:({{capture-queries}})($_, $_, $_, $_, $PREVIOUS, $COUNT)
      - $CALLER($NAME:({{capture-queries}}), $_, $_, $_, $_, $PREVIOUS, $COUNT)
      - $CALLER($NAME:({{capture-queries}}), ($_, $_, $_, $_, $PREVIOUS, $COUNT))
    where:
      - toolkit-call: {name: NAME, as: [API, VERSION]}
      - any:
          - API: [cu]
          - dialect: c
          - not:
              any:
                - COUNT: "{{null-literal}}"
                - has: cudaGraphEdgeData
                  COUNT: {type: {points-to: {kind: pointer}}}
    cases: *add-edge-data

  - id: cuda13/capture-info-short
    summary: Outside the C++ runtime, the capture query needs all its arguments
    message: $NAME has had more outputs since CUDA 12; NULL asks for none of them
    doc: The driver's call, and the runtime's in C, have no default arguments.
    pattern: $NAME:({{capture-queries}})($_, $_, $ID)
    where:
      - toolkit-call: {name: NAME, as: [API, VERSION]}
      - any: [{API: [cu]}, {dialect: c}]
    cases:
      - where: {for-cuda-13-alone: true}
        edits: [{add-item: "NULL, NULL, NULL, NULL", after: ID}]
      - edits: [{replace: NAME, with: cuda13_short_$NAME}]
        blocks: [header-of-$API, short-capture-query]

  - id: cuda13/capture-info-v2
    summary: The _v2 capture query was removed
    message: $MATCH was removed in CUDA 13; use $NEW
    doc: Under CUDA 12 the plain name is the same function. Under 13 it also takes edge data.
    rename:
      cudaStreamGetCaptureInfo_v2: cudaStreamGetCaptureInfo
      cuStreamGetCaptureInfo_v2: cuStreamGetCaptureInfo
    where: {not: {follows: "#define $NEW"}, own: false}
    cases:
      - where: {not: {precedes: ($$$_)}}
      - where: {needs-form-of-cuda-11: true, precedes: "($_, $_, $_, $_, $_, $_)"}
        fix: cuda13_$MATCH
        blocks: [call-$NEW, suffixed-capture-query]
      - where: {needs-form-of-cuda-11: true}
        message: $MATCH was removed in CUDA 13, and $NEW takes fewer arguments in CUDA 11 and HIP; pass all six, and cushift will fix it

  - id: cuda13/capture-update
    summary: Updating a capture's dependencies takes edge data
    message: $NAME takes edge data before the count in CUDA 13; NULL keeps the default
    doc: |
      An old call with a literal count of 0 still compiles under CUDA 13, and is wrong: the 0 is
      taken for the edge data and the flags for the count.
    pattern:
      - $NAME:({{capture-updates}})($_, $PREVIOUS, $COUNT, $FLAGS)
      - $CALLER($NAME:({{capture-updates}}), $_, $PREVIOUS, $COUNT, $FLAGS)
      - $CALLER($NAME:({{capture-updates}}), ($_, $PREVIOUS, $COUNT, $FLAGS))
      - $NAME:({{capture-updates}})($_, $PREVIOUS, $COUNT)
      - $CALLER($NAME:({{capture-updates}}), $_, $PREVIOUS, $COUNT)
    where:
      - toolkit-call: {name: NAME, as: [API, VERSION]}
      # In C++, the new call may have four arguments too.
      - any:
          - FLAGS: {any: [{is: ""}, {regex: 'CaptureDependencies|(?i:flag)'}]}
          - API: [cu]
          - dialect: c
          - COUNT: {regex: '\A[1-9]'}
          - COUNT: ["0"]
            any: [{PREVIOUS: "{{null-literal}}"}, {FLAGS: {not: {regex: '\A\d'}, type: [unsigned int]}}]
          - COUNT: {not: {any: [{in: "{{null-literal}}"}, {type: {kind: [pointer, array]}}]}}
    cases:
      - *by-name
      - *for-13-alone
      - *under-test
      - where: {FLAGS: {is: ""}}
        edits: [{replace: NAME, with: cuda13_$NAME}, {add-item: "0", after: COUNT}]
        blocks: [call-$NAME]
      - *shim

  - id: cuda13/graph-instantiate
    summary: Instantiating a graph no longer takes an error node and a log
    message: $NAME has no error node and log any more; use ${API}GraphInstantiateWithFlags
    doc: |
      No toolkit since 12.0 writes the two outputs; `cudaGraphInstantiateWithParams` reports the
      node. C++ with `cuda_runtime.h` has an overload for the old call, which is left alone.
    pattern: $NAME:(cudaGraphInstantiate|cuGraphInstantiate)($EXEC, $GRAPH, $NODE, $LOG, $SIZE)
    where:
      - toolkit-call: {name: NAME, as: [API, VERSION]}
      - lacks-runtime-overloads: {api: API}
    cases:
      - where: {needs-form-of-cuda-11: true, can-branch: true, drops-nothing: {node: NODE, log: LOG, size: SIZE}}
        edits:
          - {replace: MATCH, with: "${API}GraphInstantiateWithFlags($EXEC, $GRAPH, 0)"}
          - {branch: MATCH, if: $VERSION >= 12000}
      - where: {needs-form-of-cuda-11: false, drops-nothing: {node: NODE, log: LOG, size: SIZE}}
        fix: ${API}GraphInstantiateWithFlags($EXEC, $GRAPH, 0)
      - safety: unsafe
        message: $NAME has no error node and log any more; assuming that those arguments have no side effect, and that no build reads the log
        fix: ${API}GraphInstantiateWithFlags($EXEC, $GRAPH, 0)

  - id: cuda13/graph-exec-update
    summary: Updating an executable graph reports through one struct
    message: $NAME returns the error node and the result in one struct
    doc: |
      The shim copies both out of the struct, as an overload in `cuda_runtime.h` does. Only nvcc
      sees that overload, so only calls in `.cu` and `.cuh` files are left alone.
    pattern: $NAME:(cudaGraphExecUpdate|cuGraphExecUpdate)($_, $_, $_, $_)
    where:
      - toolkit-call: {name: NAME, as: [API, VERSION]}
      - any: [{not: {path: {regex: '\.cuh?$'}}}, {lacks-runtime-overloads: {api: API}}]
    edits: [{replace: NAME, with: cuda13_$NAME}]
    blocks: [call-$NAME]
