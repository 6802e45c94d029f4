# Warp-level operations, which need a mask of lanes on every target that CUDA 13 has.
pack: cuda13

terms:
  # Only the host pass reads a branch for targets before sm_75, and it still has the old forms.
  old-target: '[\s(]*(?:[1-6]\d\d|7[0-4]\d)\b'
  for-old-targets:
    guard:
      regex: >-
        (?x) ^if \s [\s(]* (?:!\s*defined[\s(]*__CUDA_ARCH__[\s)]*\|\|)? [^|]* __CUDA_ARCH__ [\s)]* (?:<=?{{old-target}}|<[\s(]*750\b) [^|]* $
        | ^else \s [\s(]* (?:defined[\s(]*__CUDA_ARCH__[\s)]*&&)? [^&]* __CUDA_ARCH__ [\s)]* (?:>=?{{old-target}}|>=[\s(]*750\b) [^&]* $
  plain-lines: '(?:(?![ \t]*#[ \t]*(?:if|endif)).*\n)*+'
  # One branch of an #if has the new form, so the other is the fallback for old toolkits.
  is-warp-fallback:
    all:
      - guard: {regex: .}
      - inside:
          regex:
            - '^[ \t]*#[ \t]*if.*\n{{plain-lines}}[ \t]*#[ \t]*endif'
            # The fallback may be all in an #if of its own.
            - '^[ \t]*#[ \t]*if.*\n(?:(?![ \t]*#[ \t]*(?:if|el|endif)).*\n)*+[ \t]*#[ \t]*else\s*#[ \t]*if.*\n{{plain-lines}}[ \t]*#[ \t]*endif\s*#[ \t]*endif'
          where:
            regex: '(?m)^[ \t]*#[ \t]*el(?:se|if)'
            contains: {regex: '\b__(?:shfl\w*|ballot|any|all)_sync\b|\b__activemask\b|\b(?:shfl|vote)[.\w]*\.sync\b', region: uncommented}
  # Old shuffles took 32 bits, so projects added overloads for 64 that the new ones cover.
  only-wide-overloads:
    not:
      has:
        scope: unit
        mentions: [__shfl, __shfl_up, __shfl_down, __shfl_xor, __ballot, __any, __all]
        regex: '\b(?<CALL>__(?:shfl(?:_up|_down|_xor)?|ballot|any|all))\b(?!\s*\(\s*(?:const\s+)?(?:double|(?:unsigned\s+)?long|u?int64_t)\b(?![^}]*_sync\b))'
        where: {declaration: true}
  # An overload for the project's own type passes the parts on to CUDA's.
  in-own-overload:
    all:
      - directive: none
      - has: {scope: function, regex: '\b(?<CALL>__\w+)\s*\([^()]*\)\s*\{'}
      - not: {has: {regex: '\b(?<CALL>__\w+)_sync\b'}}
  calls-unmasked:
    all:
      - "{{compiled-by-nvcc}}"
      - not: {any: ["{{for-old-targets}}", "{{is-warp-fallback}}"]}
      - CALL: {declaration: false}
      - any: ["{{only-wide-overloads}}", "{{in-own-overload}}", {CALL: {own: false}}]

  warp-width: '(?:32|warp|\w*warp_?(?:size|sz|threads)|\w*threads_?per_?warp)'
  # For a subject that is an expression: binds REST to it, less the parts that a warp has in common.
  without-uniform-parts:
    as: REST
    replace:
      - '\b__(?:ballot|any|all|shfl)(?:_sync)?\s*(\((?:[^()]++|(?-1))*\))': ""
      - '(?i)(?:[\w.]+|(\((?:[^()]++|(?-1))*\)))\s*(?:>>\s*(?:5|\w*log\w*warp\w*|warp_?(?:shift|bits))|/\s*{{warp-width}})\b': ""
      - '(?i)(?<![-+*%&|^\w.])(?:threadIdx\.x|tid|tx)\s*(?:<|>=)\s*(?:{{warp-width}}|64|128|256|512)\s*(?=$|\)|&&|\|\|)': ""
      - '(?s)\A[^;]*;\s*;.*': "" # a for loop whose test is a vote
  names-lane: {regex: '(?i)\bthreadIdx\.x\b|\bthread_rank\b|\b(?:\w*_)?lane(?:_?id|_?idx)?\b|\btid\b'}
  assignment: '(?<![\w.])(?<TARGET>\w+)\s*=(?!=)(?<VALUE>(?:[^;,(){}]++|(\((?:[^()]++|(?-1))*\)))+)'
  # For a subject that is a condition: it names the lane, or a variable that was computed from it.
  # The counter of a for loop is judged by the loop's own head. "not: not:" drops the captures.
  depends-on-lane:
    not:
      not:
        - "{{without-uniform-parts}}"
        - {replace: [{'(?s)^[^;]*?(\w+)\s*=[^;]*;.*|.+': $1}], as: COUNTER}
        - any:
            - REST: "{{names-lane}}"
            - has:
                scope: function
                regex: "{{assignment}}"
                where:
                  - REST: {has-word: $TARGET}
                  - not: {TARGET: {is: $COUNTER}}
                  - VALUE: "{{without-uniform-parts}}"
                  - any:
                      - REST: "{{names-lane}}"
                      - has:
                          scope: function
                          regex: '(?<![\w.])(?<SOURCE>\w+)\s*=(?!=)(?<ORIGIN>[^;,{}]+)'
                          where:
                            - REST: {has-word: $SOURCE}
                            - ORIGIN: "{{without-uniform-parts}}"
                            - REST: "{{names-lane}}"

  # These look at the statements around CALL. The first binds HEAD to a condition that only some
  # lanes pass; the rest build on it.
  under-lane-condition:
    all:
      - condition: {regex: .}
      - has:
          scope: function
          regex: '\b(?<KEYWORD>if|while|for)\s*\((?<HEAD>(?:[^()]++|\((?&HEAD)\))*)\)'
          where:
            - CALL: {condition: {any: [{is: if $HEAD}, {is: else $HEAD}]}}
            - HEAD: "{{depends-on-lane}}"
  # The lane decides a ?:, && or || in front of the call.
  in-lane-choice:
    inside:
      regex: '(?<=[(,;{}=]|return)(?<CHOICE>(?:[\w\s.<>!&|%+\-*/\[\]]|[=!<>]=|(\((?:[^()]++|(?-1))*\)))+)(?:\?|&&|\|\|)(?:[^;,?(){}]|(\((?:[^()]++|(?-1))*\)))*'
      where: [{not: {CHOICE: {has-word: $CALL}}}, {CHOICE: "{{depends-on-lane}}"}]
  diverges: {any: ["{{under-lane-condition}}", "{{in-lane-choice}}"]}
  diverges-once:
    all:
      - "{{under-lane-condition}}"
      - not: {HEAD: {regex: '\b__(?:shfl|ballot|any|all)'}}
      - not: "{{in-lane-choice}}"
      - not:
          has:
            scope: function
            regex: '\b(?:if|while|for)\s*\((?<OTHER>(?:[^()]++|\((?&OTHER)\))*)\)'
            where:
              - not: {OTHER: {is: $HEAD}}
              - CALL: {condition: {any: [{is: if $OTHER}, {is: else $OTHER}]}}
              - OTHER: "{{depends-on-lane}}"
  diverges-at-one-if:
    all:
      - "{{diverges-once}}"
      - KEYWORD: if
      - not: {HEAD: {regex: ';|^\s*(?:const\s+)?\w+[\s*&]+\w+\s*=(?!=)'}}
      - has:
          scope: before
          regex: '\bif\s*\(\s*(?<TEST>(?:[^()]|\((?&TEST)\))*?)\s*\)'
          where: {TEST: {is: $HEAD}}
  # The mask is declared beside the counter, so that needs 32 bits. A lane must not leave the loop
  # or skip a turn unseen.
  diverges-at-one-loop:
    all:
      - "{{diverges-once}}"
      - KEYWORD: for
      - inside:
          regex: '\bfor\s*\((?<LOOP>\s*(?:(?:std::)?(?:int|unsigned|long|uint|size_t|ptrdiff_t|u?int(?:32|64)_t)\s+)+\w+\s*=[^;]*?(?<START_END>)\s*;\s*(?<TEST>[^;,]+?)\s*;(?:[^()]++|(\((?:[^()]++|(?-1))*\)))*)\)\s*(?:{{balanced-braces}}|[^;{}]*;)'
          where:
            - LOOP: {is: $HEAD}
            - not: {regex: '\b(?:break|continue|goto|return)\b'}

  in-inline-ptx:
    all:
      - any:
          - directive: define
          - inside: {regex: '\b(?:asm|__asm|__asm__)\b[\s\w]*\((?:"(?:\\.|[^"\\])*+"|[^";])*+'}
      - not: {any: ["{{for-old-targets}}", "{{is-warp-fallback}}"]}
  # Part of a regex. An operand may run across adjacent string literals.
  ptx-operand: '(?:[^;,"]|"[^";:]*")+?'

blocks:
  warp-split:
    between: "{{for-nvcc}}"
    text: |
      /* if (const cuda13_split split = cuda13_split(condition)) branches as the condition does. In
       * either branch, split.lanes is the mask of the lanes that went the same way. */
      struct cuda13_split {
          bool taken;
          unsigned lanes;

          __device__ explicit cuda13_split(bool condition) : taken(condition)
          {
              const unsigned passed = __ballot_sync(0xffffffff, condition);
              const unsigned failed = __ballot_sync(0xffffffff, !condition);

              lanes = condition ? passed : failed;
          }
          __device__ explicit operator bool() const { return taken; }
      };
  warp-loop:
    between: "{{for-nvcc}}"
    text: |
      /* The test of a loop that lanes leave at different times. It returns the condition, and
       * narrows the mask to the lanes that take another turn. */
      template <class Mask> __device__ __forceinline__ bool cuda13_stays(Mask &lanes, bool condition)
      {
          lanes = (Mask)__ballot_sync((unsigned)lanes, condition);
          return condition;
      }

rules:
  - id: cuda13/warp-shfl
    summary: A shuffle has no mask of lanes
    message: $CALL was removed; use ${CALL}_sync with the full mask, assuming that every lane that has not exited gets here
    doc: |
      From sm_70 on, the lanes of a warp need not run together, so a shuffle names those that take
      part. The mask goes first. A shuffle under a condition that depends on the lane is left to
      `cuda13/warp-shfl-divergent`. Only the function that holds the call is looked at: check that
      its callers do not diverge, and that no `break`, `continue` or `switch` parts the lanes.
    safety: unsafe
    pattern: $CALL($$$ARGS)
    where:
      - CALL: [__shfl, __shfl_up, __shfl_down, __shfl_xor]
      - "{{calls-unmasked}}"
      - not: "{{diverges}}"
    fix: ${CALL}_sync(0xffffffff, $$$ARGS)
    examples:
      - before: |
          #define SWAP(v) __shfl_xor(v, 1, 16)
          __device__ float total(float v) {
            int warp = threadIdx.x / 32;
            for (int i = threadIdx.x; __any_sync(~0u, i < v); i += 32) v -= __shfl(v, 0);
            for (int d = threadIdx.x; d < 64; d += 32) v += d;
            if (warp == 0 && threadIdx.x < 32)
              for (int d = 16; d > 0; d >>= 1) v += __shfl_down(v, d);
            return v;
          }
        after: |
          #define SWAP(v) __shfl_xor_sync(0xffffffff, v, 1, 16)
          __device__ float total(float v) {
            int warp = threadIdx.x / 32;
            for (int i = threadIdx.x; __any_sync(~0u, i < v); i += 32) v -= __shfl_sync(0xffffffff, v, 0);
            for (int d = threadIdx.x; d < 64; d += 32) v += d;
            if (warp == 0 && threadIdx.x < 32)
              for (int d = 16; d > 0; d >>= 1) v += __shfl_down_sync(0xffffffff, v, d);
            return v;
          }
      - keep: |
          #ifdef HAVE_MASKS
          #define FIRST(v) __shfl_sync(~0u, v, 0)
          #else
          #define FIRST(v) __shfl(v, 0)
          #endif
          #if defined(__HIP_PLATFORM_AMD__)
          #define LAST(v) __shfl(v, 63)
          #endif
          #if defined(__CUDA_ARCH__) && (__CUDA_ARCH__ >= 700)
          #else
          #define SECOND(v) __shfl(v, 1)
          #endif
          #if __CUDA_ARCH__ < 700
          #define THIRD(v) __shfl(v, 2)
          #endif
          #ifdef HAVE_MASKS
          #define FOURTH(v) __shfl_sync(~0u, v, 3)
          #else
          #if __CUDA_ARCH__ >= 300
          #define FOURTH(v) __shfl(v, 3)
          #endif
          #endif

  - id: cuda13/warp-vote
    summary: A vote has no mask of lanes
    message: $CALL was removed; use ${CALL}_sync with the full mask, assuming that every lane that has not exited gets here
    doc: The mask goes first, and what `cuda13/warp-shfl` says of it holds here too.
    safety: unsafe
    pattern: $CALL($$$ARGS)
    where:
      - CALL: [__ballot, __any, __all]
      - not: {CALL: __ballot, ARGS: ["1", "true"]}
      - "{{calls-unmasked}}"
      - not: "{{diverges}}"
    fix: ${CALL}_sync(0xffffffff, $$$ARGS)
    examples:
      - before: |
          __device__ int votes(bool yes) { return __any(yes) ? __popc(::__ballot(yes)) : 0; }
        after: |
          __device__ int votes(bool yes) { return __any_sync(0xffffffff, yes) ? __popc(::__ballot_sync(0xffffffff, yes)) : 0; }

  - id: cuda13/warp-shfl-divergent
    summary: A shuffle or vote without a mask stands where only some lanes get
    message: $CALL was removed, and only some lanes get here; pass ${CALL}_sync a mask from a __ballot_sync before they part
    doc: |
      The full mask would be undefined behaviour here, and `__activemask()` may name only some of
      the lanes that took the branch. Under a single `if` or counted `for` that depends on the lane,
      the fix takes a ballot of its condition. Under nested conditions, other loops or `?:`, do that
      by hand, narrowing the mask at each step.
    safety: unsafe
    pattern: $CALL($$$ARGS)
    where:
      - CALL: [__shfl, __shfl_up, __shfl_down, __shfl_xor, __ballot, __any, __all]
      - not: {CALL: __ballot, ARGS: ["1", "true"]}
      - "{{calls-unmasked}}"
      - not: {not: "{{diverges}}"}
    cases:
      - where: "{{diverges-at-one-if}}"
        message: $CALL was removed; use ${CALL}_sync with the lanes that take this branch, assuming that every lane that has not exited gets to the if
        fix: ${CALL}_sync(cuda13_branch.lanes, $$$ARGS)
        edits: [{replace: TEST, with: const cuda13_split cuda13_branch = cuda13_split($TEST)}]
        blocks: [warp-split]
      - where: "{{diverges-at-one-loop}}"
        message: $CALL was removed; use ${CALL}_sync with the lanes that are still in the loop, assuming that every lane that has not exited gets to its start
        fix: ${CALL}_sync(cuda13_lanes, $$$ARGS)
        edits:
          - {replace: START_END, with: ", cuda13_lanes = 0xffffffff"}
          - {replace: TEST, with: "cuda13_stays(cuda13_lanes, $TEST)"}
        blocks: [warp-loop]
    examples:
      - before: |
          __global__ void pair_up(int *v, int n) {
            int i = blockIdx.x * blockDim.x + threadIdx.x;
            if (i < n) {
              v[i] += __shfl_xor(v[i], 1);
            } else if (n > 2)
              n = 2;
            else
              #pragma unroll
              for (int k = 0; k < 2; k++) n = __all(n);
          }
        after: |
          #include "cuda13_compat.h"

          __global__ void pair_up(int *v, int n) {
            int i = blockIdx.x * blockDim.x + threadIdx.x;
            if (const cuda13_split cuda13_branch = cuda13_split(i < n)) {
              v[i] += __shfl_xor_sync(cuda13_branch.lanes, v[i], 1);
            } else if (n > 2)
              n = 2;
            else
              #pragma unroll
              for (int k = 0; k < 2; k++) n = __all_sync(cuda13_branch.lanes, n);
          }
      - before: |
          __global__ void scan(int *v, int n) {
            for (int i = threadIdx.x; i < n; i += 32) v[i] += __shfl_up(v[i], 1) + __any(i);
          }
        after: |
          #include "cuda13_compat.h"

          __global__ void scan(int *v, int n) {
            for (int i = threadIdx.x, cuda13_lanes = 0xffffffff; cuda13_stays(cuda13_lanes, i < n); i += 32) v[i] += __shfl_up_sync(cuda13_lanes, v[i], 1) + __any_sync(cuda13_lanes, i);
          }
      - before: |
          __global__ void scan(int *v, int n) {
            for (short i = threadIdx.x; i < n; i += 32) v[i] += __shfl_up(v[i], 1);
            for (int i = threadIdx.x; i < n; i += 32) { v[i] += __shfl_up(v[i], 1); if (v[i]) break; }
          }
      - before: |
          __device__ int left(int v, int lane) { return lane > 0 ? __shfl_up(v, 1) : 0; }
          __device__ bool alone(int v, int lane) { return lane == 0 && __any(v); }
          __device__ void drain(int v, int lane) { do { v = __shfl(v, 0) - 1; } while (v > lane); }

  - id: cuda13/warp-macro
    summary: A macro is another name for a shuffle or vote without a mask
    message: $CALL was removed; make $MACRO pass the full mask to ${CALL}_sync, assuming that every lane that has not exited gets to each use
    doc: The macro takes arguments from now on, so that the mask can go in front of them.
    safety: unsafe
    mentions: [__shfl, __shfl_up, __shfl_down, __shfl_xor, __ballot, __any, __all]
    regex: '#\s*define\s+(?<MACRO>\w+)[ \t]+(?<CALL>__(?:shfl(?:_up|_down|_xor)?|ballot|any|all))(?=[ \t\r]*$)'
    where: "{{calls-unmasked}}"
    edits:
      - {replace: MACRO, with: $MACRO(...)}
      - {replace: CALL, with: "${CALL}_sync(0xffffffff, __VA_ARGS__)"}
    examples:
      - before: |
          #define BALLOT __ballot
        after: |
          #define BALLOT(...) __ballot_sync(0xffffffff, __VA_ARGS__)

  - id: cuda13/warp-ballot-active
    summary: __ballot(1) asks which lanes are here
    message: __ballot was removed; use __activemask, assuming that any set of lanes that run together will do
    doc: |
      The idiom stands in divergent code, where the full mask would be wrong. Lanes that took the
      same branch may now arrive in several groups, each with its own answer.
    safety: unsafe
    pattern: $CALL($ALWAYS)
    where: [{CALL: __ballot}, {ALWAYS: ["1", "true"]}, "{{calls-unmasked}}"]
    fix: __activemask()
    examples:
      - before: |
          __device__ int leader() { return __ffs(__ballot(true)) - 1; }
        after: |
          __device__ int leader() { return __ffs(__activemask()) - 1; }

  - id: cuda13/ptx-shfl
    summary: A shfl or vote instruction in inline PTX has no mask of lanes
    message: $CALL needs .sync and a mask of lanes as its last operand
    doc: |
      In PTX the mask goes last. The fix passes the full mask, and so leaves an instruction under a
      condition that depends on the lane to you: see `cuda13/warp-shfl-divergent`.
    safety: unsafe
    mentions: [shfl, vote, nshfl, tshfl, nvote, tvote]
    region: strings
    regex: '(?:\b|(?<=\\[nt]))(?<CALL>shfl(?=\.(?:up|down|bfly|idx)\.b32)|vote(?=\.(?:ballot\.b32|(?:all|any|uni)\.pred)))'
    where: "{{in-inline-ptx}}"
    cases:
      - where:
          - inside:
              region: strings
              regex: '(?:shfl\.(?:{{ptx-operand}},){3}|vote\.{{ptx-operand}},){{ptx-operand}}(?<END>)\s*;'
          - not: "{{diverges}}"
        message: $CALL needs .sync and a mask; pass the full one, assuming that every lane that has not exited gets here
        edits: [{replace: CALL, with: $CALL.sync}, {replace: END, with: ", 0xffffffff"}]
    examples:
      - before: |
          __device__ void step(int v) {
            asm("{ .reg .pred p;\n\tshfl.bfly.b32 %0|p, %0, "
                "1, 31; vote.any.pred p, !p; }" : "+r"(v));
          }
        after: |
          __device__ void step(int v) {
            asm("{ .reg .pred p;\n\tshfl.sync.bfly.b32 %0|p, %0, "
                "1, 31, 0xffffffff; vote.sync.any.pred p, !p, 0xffffffff; }" : "+r"(v));
          }
      - keep: |
          const char *help = "uses shfl.up.b32 d, a, b, c;";

  - id: cuda13/warp-synchronous
    summary: A reduction in volatile memory assumes that a warp runs in lock step
    message: lanes no longer run in lock step, so this step races on $ARRAY; put __syncwarp() between each read and write
    doc: |
      Every target of CUDA 13 schedules threads independently, and nothing warns of it. Read into a
      register, call `__syncwarp()`, write, and call it again; or reduce with `__shfl_down_sync`.
    mentions: [[volatile], [__device__, __global__, __shared__, threadIdx]]
    regex: '\b(?<ARRAY>\w++)\s*+(*SKIP)\[\s*(?<INDEX>[\w.]+)\s*\]\s*[-+*|&^]?=(?!=)[^;{}]*?\b\k<ARRAY>\s*\[\s*\k<INDEX>\s*[-+^][^;{}]*;'
    where:
      - has: {scope: function, regex: '\bvolatile\b[\w\s*]*?\b(?<ARRAY>\w+)\s*[\[=,;)]'}
      # This is tried after every statement, so an unbounded look for the barrier is quadratic.
      - not: {precedes: {regex: '(?<=;)\s*+\K(?=(?:[^;{}]*+(?<=\]);){0,32}[\s}]*+[\w:.]*(?i:sync|barrier))\S'}}
      - not: {has: {scope: function, regex: '\b__syncwarp\b'}}
      # One finding stands for a run of steps.
      - not:
          follows: {regex: '\[\s*[\w.]+\s*[-+^][^;{}]*;[\s}]*(?:if\s*\([^;{}]*\)[\s{]*)?'}
      - "{{compiled-by-nvcc}}"
      - has: {scope: function, regex: '\b__(?:device|global|shared)__\b|\bthreadIdx\b'}
    examples:
      - before: |
          __device__ void finish(volatile int *sums, int t) {
            sums[t] += sums[t + 2];
            sums[t] += sums[t + 1];
          }
      - keep: |
          __device__ void halve(volatile int *sums, int t, int n) {
            if (t < n) { sums[t] += sums[t + n]; }
            __syncthreads();
          }
