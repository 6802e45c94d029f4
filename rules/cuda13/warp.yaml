# Every target of CUDA 13 schedules the lanes of a warp independently. A shuffle or a vote now needs
# a mask of lanes, and an exchange through memory needs a barrier.
pack: cuda13
blocks-from: compat/warps.h

terms:
  shuffles: [__shfl, __shfl_up, __shfl_down, __shfl_xor]
  votes: [__ballot, __any, __all]
  parted-beyond-sight: only some lanes may get here ($OBSTACLE), so take their mask with __ballot_sync before they part
  # Part of a regex. An operand may run across adjacent string literals.
  ptx-operand: '(?:[^;,"]|"[^";:]*")+?'
  # What is written at each kind of step. include/model/warps/lanes.h describes the kinds.
  # Statements that go before the same one stand in this order.
  hand-down:
    - {each: true, insert: $NAME.stays(true);, before: TURN}
    - {each: true, insert: "$WAIT($DETAIL);", before: BARRIER}
    - {each: true, insert: "const unsigned $NAME = $VOTE($OUTER, $DETAIL);", before: BALLOT}
    - {each: true, insert: unsigned $NAME = $OUTER;, before: LOOP_MASK}
    - {each: true, replace: LOOP_BALLOT, with: "$NAME = $VOTE($NAME, $DETAIL), $LOOP_BALLOT"}
    - {each: true, replace: BRANCH, with: "const cuda13_if $NAME = cuda13_if($OUTER, $BRANCH)"}
    - {each: true, replace: SWITCH, with: "const auto $NAME = cuda13_switch($OUTER, $SWITCH)$DETAIL"}
    - {each: true, replace: LOOP, with: "for (cuda13_loop $NAME($OUTER); $NAME.once();)\n$LOOP"}
    - {each: true, replace: TEST, with: "$NAME.stays($TEST)"}
    - {each: true, replace: EXITS, with: "cuda13_exits $NAME($OUTER);\n$EXITS\n$NAME.regroup();"}
    - {each: true, replace: ARM, with: "{\n$ARM\n}"}
    - {each: true, replace: CHOICE, with: "cuda13_choose($NAME, $OUTER, $CHOICE)"}
    - {each: true, replace: CHOICES, with: "unsigned $NAME[$DETAIL];\n$CHOICES"}
    - {each: true, add-item: $TYPE $NAME, into: PARAMETERS}
    - {each: true, add-item: "$TYPE $NAME = ${OPEN}0xffffffff$CLOSE", into: DEFAULTS}
    - {each: true, add-item: $NAME, into: FORMALS}
    - {each: true, add-item: $DETAIL$OPEN$OUTER$CLOSE, into: ARGUMENTS}
    - {each: true, replace: FIRST_PARAMETER, with: $TYPE $NAME$DETAIL}
    - {each: true, replace: FIRST_ARGUMENT, with: $OPEN$OUTER$CLOSE$DETAIL}
    - {each: true, replace: OVERLOAD, with: "${DETAIL}_sync(unsigned $NAME, "}
    - {each: true, insert: "$WAIT($DETAIL);", after: BARRIER_AFTER}
    - {each: true, replace: SPLIT, with: "{ const auto $NAME = $VALUE; $WAIT($DETAIL); $STORE $NAME; }"}
    - {each: true, replace: SPLIT_IN_BRACES, with: "const auto $NAME = $VALUE; $WAIT($DETAIL); $STORE $NAME;"}

conditions:
  built-by-cuda-13:
    doc: A file that always includes HIP's runtime has HIP's shuffles, which take no mask.
    where:
      - configuration: target
      - not: {has: {include: hip/hip_runtime.h, where: {not: {guard: {regex: .}}}}}
  lacks-mask:
    doc: CUDA 13 compiles it, and no other branch of its `#if` has the form with a mask.
    where:
      # The host pass, which alone reads a branch for targets before sm_75, still has the old forms.
      - pass: device
      - not:
          other-branches:
            contains: {regex: '\b__(?:shfl\w*|ballot|any|all)_sync\b|\b__activemask\b|\b(?:shfl|vote)[.\w]*\.sync\b', region: uncommented}
      - built-by-cuda-13: true
  replaces-intrinsic:
    doc: This overload does without the intrinsic, and no helper above it calls the name before it is declared.
    takes: {name: CALL}
    where:
      - regex: '\A[^{]*+\{(?![\s\S]*(?i:shfl|shuffle|vote|ballot|__any|__all))'
      - any:
          - has: {scope: before, pattern: $CALL:name, where: {declaration: true}}
          - not: {has: {scope: before, pattern: $CALL:name, where: {directive: none, configuration: target}}}
  calls-unmasked:
    doc: The name means CUDA's old intrinsic, or an overload of the project's that passes on to it.
    takes: {name: CALL}
    where:
      - CALL: {declaration: false}
      - not: {enclosed-by: {is: "function ${CALL}_sync"}}
      - lacks-mask: true
      - not:
          CALL:
            overloads:
              - configuration: target
              - not: {regex: '\A\w+\s*\(\s*\)'} # it cannot take the call
              - any: [{directive: define}, {regex: _sync\b}, {replaces-intrinsic: {name: CALL}}]
      # An old overload that stands beside its new form is kept for old callers.
      - not:
          enclosed-by: {is: function $CALL}
          has: {regex: '\b(?<CALL>__\w+)_sync\b', where: {declaration: true}}
  expects-few-lanes:
    doc: Its function asks which lanes are there where it has not parted them, and its callers are not in sight.
    where:
      - lanes: {unseen-callers: {regex: .}}
      - has: {scope: function, pattern: [__ballot(1), __ballot(true), __activemask()], where: {lanes: all}}
  takes-full-mask:
    where: {lanes: all, expects-few-lanes: false}
  shared-with-others:
    doc: HIP reads it too, or another build that the project gives a function of this name.
    takes: {name: CALL}
    where:
      any:
        - configuration: hip
        - {configuration: cpu, CALL: {overloads: {configuration: cpu}}, not: {CALL: {overloads: {configuration: target}}}}
  assuming:
    doc: Under `lanes` or `race`, what the fix takes for granted.
    takes: {otherwise: OTHERWISE}
    binds: [ASSUMED]
    where:
      any:
        - unseen-callers: {replace: [{'.+': 'all lanes of the warp call $0 together, whose callers are not all in sight'}], as: ASSUMED}
        - OTHERWISE: {as: ASSUMED}
  may-load-volatile-object:
    doc: The memory may hold a class with operators for volatile objects, which `auto` cannot copy.
    where:
      - has:
          scope: function
          pattern: volatile $ELEMENT:name
          where: {ELEMENT: {not: {regex: '^(?:(?:un)?signed|bool|char|short|int|long|float|double|__shared__|\w+_t)$'}}}
      - any:
          - has: {scope: unit, regex: &volatile-operator '\boperator\s*[-+*/%&|^]?=?\s*\([^()]*(?:\bvolatile\b|\)\s*(?:const\s+)?volatile\b)'}
          - has: {scope: folder, regex: *volatile-operator}
  already-handed-down:
    doc: An earlier run gave its function helper objects, which a new fix would have to nest in.
    where: {has: {scope: function, pattern: "$_:(cuda13_if|cuda13_switch|cuda13_loop|cuda13_exits|cuda13_choose)"}}

rules:
  - id: cuda13/warp-shfl
    summary: A shuffle has no mask of lanes
    message: &full-message $CALL was removed; use ${CALL}_sync with the full mask, assuming that $ASSUMED
    doc: |
      From sm_70 on, the lanes of a warp need not run together, so a shuffle names those that take
      part. The mask goes first. It is the full one where no branch, loop or jump on the way from a
      kernel can differ between lanes; any other place is left to `cuda13/warp-shfl-divergent`.
      Where a function's callers are not all in sight, the message names the function. Code that
      HIP builds too gets a macro, which leaves HIP the call that it had.
    safety: unsafe
    pattern: $CALL:({{shuffles}})($$$ARGS)
    where: &all-lanes
      - calls-unmasked: {name: CALL}
      - takes-full-mask: true
      - lanes: {assuming: {otherwise: every lane that has not exited gets here, as: ASSUMED}}
    cases: &other-builds
      - where: {shared-with-others: {name: CALL}}
        edits: [{replace: CALL, with: CUDA13_MASKED}, {add-item: "$CALL, 0xffffffff", before: ARGS}]
        blocks: [warp-masked]
    edits: &full [{replace: CALL, with: "${CALL}_sync"}, {add-item: "0xffffffff", before: ARGS}]

  - id: cuda13/warp-vote
    summary: A vote has no mask of lanes
    message: *full-message
    doc: The mask goes first, and what `cuda13/warp-shfl` says of it holds here too.
    safety: unsafe
    pattern: $CALL:({{votes}})($$$ARGS)
    where: *all-lanes
    cases: *other-builds
    edits: *full

  - id: cuda13/warp-vote-wrapper
    summary: A vote goes through CUDA's `ballot`, `any` or `all`, which have no mask of lanes
    message: $CALL votes without a mask, which ptxas refuses; write __$CALL with a bool for it and run cushift again, which chooses the mask
    doc: |
      The headers still declare these, so the error comes from ptxas and names no line of yours.
      They convert their argument to `bool`, where the forms with underscores convert it to `int`.
    mentions: [__device__, __global__, __shared__, threadIdx]
    pattern: $CALL:(ballot|any|all)($PREDICATE)
    where:
      - CALL: {declaration: false}
      - any: [{directive: define}, {marked-as: [device, kernel, unseen]}]
      - lacks-mask: true
      - CALL: {own: false}
      - any: [{directive: define}, {space: [device, both]}]
      - CALL: {refers-to: [ballot, any, all]}
      # Where a vector library's header is missing, its `any` resolves to CUDA's.
      - not: {PREDICATE: {type: {kind: [struct, class]}}}

  - id: cuda13/warp-shfl-divergent
    summary: A shuffle or vote without a mask stands where only some lanes may get
    message: $CALL was removed; use ${CALL}_sync with the lanes that take this way, assuming that $ASSUMED
    doc: |
      The full mask would hang here, and `__activemask()` may miss lanes that are late. The fix takes
      a ballot at each branch, loop and jump on the way from the kernel, and hands the result down
      through calls as a further parameter, whose default is the full mask. Where it cannot, as
      across a `goto`, the message names the place.
    safety: unsafe
    pattern:
      - $CALL:({{shuffles}})($$$ARGS)
      - $CALL:({{votes}})($$$ARGS)
    where:
      - calls-unmasked: {name: CALL}
      - takes-full-mask: false
      - not: {CALL: __ballot, ARGS: ["1", "true"], lanes: all}
      - lanes:
          - {mask: {as: MASK}, step-group: {as: GROUP}}
          - assuming: {otherwise: they met again wherever their paths join, as: ASSUMED}
          - &steps
            steps:
              - {mask: {as: OUTER}, name: {as: NAME}, detail: {as: DETAIL}}
              - tagged: {in: {"true": [cuda13_lanes, "cuda13_lanes{", "}"], "false": [unsigned, "", ""]}, as: [TYPE, OPEN, CLOSE]}
              - any:
                  - configuration: {in: {hip: [cuda13_ballot, cuda13_syncwarp, hip]}, as: [VOTE, WAIT, HELPED]}
                  - role: [barrier, barrier-after, split]
                    space: {in: {both: [cuda13_ballot, cuda13_syncwarp, host]}, as: [VOTE, WAIT, HELPED]}
                  - role: [{replace: [{.+: __ballot_sync}], as: VOTE}, {replace: [{.+: __syncwarp}], as: WAIT}]
              # HELPED is bound once a step needs the generated header.
              - any:
                  - role: [{in: [branch, switch, loop, exits, choice]}, {as: HELPED}]
                  - tagged: {is: "true", as: HELPED}
                  - tagged: false
              - any:
                  - {role: ballot, as: BALLOT}
                  - {role: loop-mask, as: LOOP_MASK}
                  - {role: loop-ballot, as: LOOP_BALLOT}
                  - {role: branch, as: BRANCH}
                  - {role: switch, as: SWITCH}
                  - {role: loop, as: LOOP}
                  - {role: test, as: TEST}
                  - {role: turn, as: TURN}
                  - {role: exits, as: EXITS}
                  - {role: arm, as: ARM}
                  - {role: choice, as: CHOICE}
                  - {role: choices, as: CHOICES}
                  - {role: parameter, as: PARAMETERS}
                  - {role: default, as: DEFAULTS}
                  - {role: formal, as: FORMALS}
                  - {role: argument, as: ARGUMENTS}
                  - {role: first-parameter, as: FIRST_PARAMETER}
                  - {role: first-argument, as: FIRST_ARGUMENT}
                  - {role: overload, as: OVERLOAD}
                  - {role: barrier, as: BARRIER}
                  - {role: barrier-after, as: BARRIER_AFTER}
                  - {role: split, follows: {regex: '\{'}, precedes: {regex: '\}'}, store: {as: STORE}, value: {as: VALUE}, as: SPLIT_IN_BRACES}
                  - {role: split, store: {as: STORE}, value: {as: VALUE}, as: SPLIT}
    group: $GROUP
    cases:
      - where: {already-handed-down: true}
        message: $CALL was removed; pass ${CALL}_sync the mask of the lanes that get here, narrowed from those that this function already has
      - where: {lanes: {obstacle: {as: OBSTACLE}}}
        message: $CALL was removed; {{parted-beyond-sight}}, and pass it to ${CALL}_sync
      - where: {expects-few-lanes: true}
        message: $CALL was removed, and this function seems made for some of the lanes; keep one __activemask() from its start, and pass that to ${CALL}_sync
      - where: {shared-with-others: {name: CALL}, not: {any: [{follows: "::"}, {OVERLOAD: {regex: .}}]}}
        edits:
          - {replace: CALL, with: CUDA13_SOME_LANES}
          - {add-item: "$CALL, $MASK", before: ARGS}
          - "{{hand-down}}"
        blocks: [warp-some-lanes]
      - where: {shared-with-others: {name: CALL}}
        message: $CALL was removed and only some lanes may get here, in code that another build shares; for CUDA alone, take their mask with __ballot_sync before they part, and pass it to ${CALL}_sync
      - where: {HELPED: {regex: .}}
        edits: &some
          - {replace: CALL, with: "${CALL}_sync"}
          - {add-item: $MASK, before: ARGS}
          - "{{hand-down}}"
        blocks: [warp-lanes]
    edits: *some

  - id: cuda13/warp-macro
    summary: A macro is another name for a shuffle or vote without a mask
    message: $CALL was removed; make $MACRO pass the full mask to ${CALL}_sync, assuming that every lane that has not exited gets to each use that is not in sight
    doc: The macro takes arguments from now on, so that the mask can go in front of them.
    safety: unsafe
    regex: '#\s*define\s+(?<MACRO>\w+)[ \t]+(?<CALL>{{shuffles}}|{{votes}})(?=[ \t\r]*$)'
    where: {calls-unmasked: {name: CALL}}
    cases:
      - where: {CALL: {lanes: {obstacle: {as: OBSTACLE}}}}
        message: $CALL was removed, and only some lanes may use $MACRO ($OBSTACLE); give the macro parameters, and cushift will hand it their mask
      - where: {shared-with-others: {name: CALL}}
        edits:
          - {replace: MACRO, with: $MACRO(...)}
          - {replace: CALL, with: "CUDA13_MASKED($CALL, 0xffffffff, __VA_ARGS__)"}
        blocks: [warp-masked]
    edits:
      - {replace: MACRO, with: $MACRO(...)}
      - {replace: CALL, with: "${CALL}_sync(0xffffffff, __VA_ARGS__)"}

  - id: cuda13/warp-ballot-active
    summary: __ballot(1) asks which lanes are here, and the callers are not in sight
    message: __ballot was removed; use __activemask, assuming that any set of lanes that run together will do
    doc: |
      The idiom stands in code that only some lanes call, where the full mask would be wrong. Lanes
      that took the same branch may now arrive in several groups, each with its own answer. Where
      the callers are in sight, the other rules give the exact set.
    safety: unsafe
    pattern: $CALL:({{votes}})($ALWAYS)
    where:
      - {CALL: __ballot, ALWAYS: ["1", "true"]}
      - calls-unmasked: {name: CALL}
      - {lanes: all, expects-few-lanes: true}
    cases:
      - where: {shared-with-others: {name: CALL}}
        message: __ballot was removed, and another build shares this code; use __activemask() for CUDA alone, if any set of lanes that run together will do
    fix: __activemask()

  - id: cuda13/ptx-shfl
    summary: A shfl or vote instruction in inline PTX has no mask of lanes
    message: $CALL needs .sync and a mask of lanes as its last operand
    doc: |
      In PTX the mask goes last. It is chosen as for `cuda13/warp-shfl` and
      `cuda13/warp-shfl-divergent`; one that is not the full mask becomes a further input.
    safety: unsafe
    mentions: [shfl, vote, nshfl, tshfl, nvote, tvote]
    region: strings
    regex: '(?:\b|(?<=\\[nt]))(?<CALL>shfl(?=\.(?:up|down|bfly|idx)\.b32)|vote(?=\.(?:ballot\.b32|(?:all|any|uni)\.pred)))'
    where:
      - any: [{directive: define}, {assembly: {regex: .}}]
      - lacks-mask: true
      - lanes:
          - {mask: {as: MASK}, step-group: {as: GROUP}}
          - assuming: {otherwise: they met again wherever their paths join, as: ASSUMED}
          - *steps
    group: $GROUP
    cases:
      - where: {lanes: {obstacle: {as: OBSTACLE}}}
        message: $CALL needs .sync and a mask as its last operand; {{parted-beyond-sight}}
      - where:
          - &operands-end
            inside:
              region: strings
              regex: '(?:shfl\.(?:{{ptx-operand}},){3}|vote\.{{ptx-operand}},){{ptx-operand}}(?<END>)\s*;'
          - lanes: all
        message: &ptx-message $CALL needs .sync and a mask; pass that of the lanes that get here, assuming that $ASSUMED
        edits: [{replace: CALL, with: $CALL.sync}, {replace: END, with: ", 0xffffffff"}]
      - where:
          - all: &takes-input
            - *operands-end
            - already-handed-down: false
            - assembly: {operand-count: {as: NUMBER}, inputs-end: {as: INPUTS_END}, separator: {as: SEPARATOR}}
          - HELPED: {regex: .}
        message: *ptx-message
        edits: &further-input
          - {replace: CALL, with: $CALL.sync}
          - {replace: END, with: ", %$NUMBER"}
          - {replace: INPUTS_END, with: '$SEPARATOR "r"(unsigned($MASK))'}
          - "{{hand-down}}"
        blocks: [warp-lanes]
      - where: *takes-input
        message: *ptx-message
        edits: *further-input

  - id: cuda13/warp-synchronous
    summary: Lanes of a warp exchange values through memory, with no barrier between
    message: lanes no longer run in lock step, so they race on $MEMORY; part the steps with __syncwarp, assuming that $ASSUMED
    doc: |
      One lane writes what another lane of its warp reads, as in a leader's broadcast, a warp's
      queue or the tail of a reduction. Nothing warns of it. The fix puts `__syncwarp` between all
      accesses of the function that may meet, with the mask that a shuffle would get there. A
      statement that both reads and writes such places loads first, and stores after the barrier.
    safety: unsafe
    mentions: [[__shared__, volatile], [__device__, __global__, threadIdx]]
    pattern: $_:(__shared__|volatile|threadIdx)
    where:
      - race:
          - {name: {as: MEMORY}, as: RACE}
          - {pass: device, built-by-cuda-13: true}
          - assuming: {otherwise: they met again wherever their paths join, as: ASSUMED}
          - *steps
    at: RACE
    cases:
      - where: {race: {obstacle: {as: OBSTACLE}}}
        message: lanes no longer run in lock step, so they race on $MEMORY; put __syncwarp between each write and what other lanes do with it ($OBSTACLE)
      - where: {any: [{SPLIT: {regex: .}}, {SPLIT_IN_BRACES: {regex: .}}], RACE: {may-load-volatile-object: true}}
        message: lanes no longer run in lock step, so they race on $MEMORY; load each value, call __syncwarp, store it and call __syncwarp again (a volatile object of a class may have no copy constructor)
      - where: {RACE: {already-handed-down: true}}
        message: lanes no longer run in lock step, so they race on $MEMORY; put __syncwarp between each write and what other lanes do with it, with the masks that this function already has
      - where: {HELPED: {regex: .}}
        edits: ["{{hand-down}}"]
        blocks: [warp-lanes]
    edits: ["{{hand-down}}"]
