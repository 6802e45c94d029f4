# Arguments and members that CUB's classes lost.
pack: cuda13
rules:
  - id: cuda13/cub-debug-synchronous
    summary: CUB's device algorithms lost their debug_synchronous argument
    message: $NAME::$ALGORITHM no longer takes debug_synchronous; drop $DEBUG
    doc: |
      It has had no effect since CUDA 12.0; define `CUB_DEBUG_SYNC` instead. The argument is known by
      being a `bool`, or by following the stream.
    pattern:
      - $NS::$NAME::$ALGORITHM($$$_, $STREAM, $DEBUG)
      - $NS::$NAME::$ALGORITHM<$$$_>($$$_, $STREAM, $DEBUG)
      - $NAME::$ALGORITHM($$$_, $STREAM, $DEBUG)
    where:
      - NAME: [DeviceAdjacentDifference, DeviceHistogram, DeviceMergeSort, DevicePartition,
               DeviceRadixSort, DeviceReduce, DeviceRunLengthEncode, DeviceScan,
               DeviceSegmentedRadixSort, DeviceSegmentedReduce, DeviceSegmentedSort, DeviceSelect]
      - any:
          - DEBUG: ["true", "false"]
          - DEBUG: {has: {scope: function, regex: '\bbool\s+(?<DEBUG>\w+)'}}
          - STREAM: {has: {scope: function, regex: '\bcudaStream_t[\s&]+(?<STREAM>\w+)'}}
          - DEBUG: {regex: '(?i)^(?!.*stream).*debug'}
          - STREAM: {regex: '(?i)stream_?(?:\(\))?$'}
            DEBUG: {not: {regex: '(?i)stream|^(?:0|NULL|nullptr)$'}}
            not: {has: {scope: function, regex: '\bcudaStream_t[\s&]+(?<DEBUG>\w+)'}}
      - "{{ns-is-cub}}"
      - "{{from-toolkit-cub}}"
    cases:
      - where: {DEBUG: {pure: false}}
        safety: unsafe
        message: $NAME::$ALGORITHM no longer takes debug_synchronous; drop $DEBUG, assuming that it has no side effect
        edits: [{remove: DEBUG}]
    edits: [{remove: DEBUG}]
    examples:
      - before: |
          void f(cudaStream_t s, bool check) {
            cub::DeviceScan::InclusiveSum(temp, bytes, in, out, n, 0, true);
            cub::DeviceRadixSort::SortKeys<Key>(temp, bytes, keys, n, 0, 32, s,
                                                options.verbose);
            ::cub::DeviceSelect::If(temp, bytes, in, out, count, n, odd, queue[0], check);
          }
        after: |
          void f(cudaStream_t s, bool check) {
            cub::DeviceScan::InclusiveSum(temp, bytes, in, out, n, 0);
            cub::DeviceRadixSort::SortKeys<Key>(temp, bytes, keys, n, 0, 32, s);
            ::cub::DeviceSelect::If(temp, bytes, in, out, count, n, odd, queue[0]);
          }
      - keep: |
          void f(cudaStream_t s) {
            cub::DeviceRadixSort::SortKeys(temp, bytes, keys, n, 0, bits);
            cub::DeviceScan::InclusiveSum(temp, bytes, in, out, per_stream, s);
            hipcub::DeviceScan::InclusiveSum(temp, bytes, in, out, n, s, false);
          }

  - id: cuda13/cub-ptx-arch-parameter
    summary: CUB's block and warp templates lost their last parameter, PTX_ARCH
    message: cub::$NAME no longer takes an architecture; drop $ARCH
    doc: It has been ignored since CUDA 12.0. In `WarpExchange` an algorithm has taken its place.
    pattern: ["$NS::$NAME<$$$KEPT, $ARCH>", "$NAME<$$$KEPT, $ARCH>"]
    where:
      - NAME:
          in: {BlockAdjacentDifference: 4, BlockDiscontinuity: 4, BlockExchange: 6, BlockHistogram: 7,
               BlockLoad: 6, BlockRadixRank: 8, BlockRadixRankMatch: 6, BlockRadixSort: 10,
               BlockRakingLayout: 2, BlockReduce: 5, BlockScan: 5, BlockShuffle: 4, BlockStore: 6,
               WarpExchange: 3, WarpLoad: 4, WarpMergeSort: 4, WarpReduce: 2, WarpScan: 2, WarpStore: 4}
          as: PARAMETERS
      # The arguments before the last are counted by their commas.
      - KEPT:
          replace: [{'//.*|/\*[\s\S]*?\*/': ''}, {'\((?:[^()]++|(?R))*\)': ''}, {'<(?:[^<>]++|(?R))*>': ''}, {'[^,]': ''}]
          as: COMMAS
        COMMAS:
          in: {",": 2, ",,": 3, ",,,": 4, ",,,,": 5, ",,,,,": 6, ",,,,,,": 7, ",,,,,,,": 8, ",,,,,,,,,": 10}
          as: GIVEN
        GIVEN: {is: $PARAMETERS}
        any: [{NAME: {not: WarpExchange}}, {ARCH: {regex: '(?i)^\d+$|arch'}}]
      - "{{ns-is-cub}}"
      - "{{from-toolkit-cub}}"
    edits: [{remove: ARCH}]
    examples:
      - before: |
          using Scan = cub::WarpScan<Pair<int, int>, 16, PTX_ARCH>;
          using Load = cub::BlockLoad<T, 128, 4, cub::BLOCK_LOAD_DIRECT, 1, 1, 700>;
        after: |
          using Scan = cub::WarpScan<Pair<int, int>, 16>;
          using Load = cub::BlockLoad<T, 128, 4, cub::BLOCK_LOAD_DIRECT, 1, 1>;
      - keep: |
          using Scan = cub::WarpScan<Pair<int, int>, 16>;
          using Swap = cub::WarpExchange<T, 4, 32, cub::WARP_EXCHANGE_SHUFFLE>;
          using Own = mine::WarpScan<T, 16, 2>;

  - id: cuda13/cub-allocator-debug
    summary: cub::CachingDeviceAllocator's long constructor lost its debug argument
    message: this constructor of cub::CachingDeviceAllocator no longer takes debug; drop $DEBUG, assuming that the log is not needed
    doc: Define `CUB_DEBUG_LOG` for the log. The constructor `(skip_cleanup, debug)` remains.
    pattern: ["$CALLEE($_, $_, $_, $_, $_, $DEBUG)", "$CALLEE{$_, $_, $_, $_, $_, $DEBUG}"]
    mentions: CachingDeviceAllocator
    where:
      - any:
          - CALLEE: {regex: '(?<!hipcub::)\b(?<NAME>CachingDeviceAllocator)\s*>?$'}
          - CALLEE: {regex: '(?<VARIABLE>\w+)$'}
            has: {regex: '(?<!hipcub::)\b(?<NAME>CachingDeviceAllocator)\s+(?<VARIABLE>\w+)'}
      - not: {has: {scope: includes, regex: '\b(?:struct|class)\s+CachingDeviceAllocator\s*[{:]', mentions: CachingDeviceAllocator}}
      - "{{from-toolkit-cub}}"
    cases:
      - where: {DEBUG: ["false", "0"]}
        message: this constructor of cub::CachingDeviceAllocator no longer takes debug; drop $DEBUG
        edits: [{remove: DEBUG}]
    safety: unsafe
    edits: [{remove: DEBUG}]
    examples:
      - before: |
          cub::CachingDeviceAllocator pool(2, 8, 20, limit, true, false), *more;
          auto *heap = new cub::CachingDeviceAllocator{2, 8, 20, limit, true, verbose};
        after: |
          cub::CachingDeviceAllocator pool(2, 8, 20, limit, true), *more;
          auto *heap = new cub::CachingDeviceAllocator{2, 8, 20, limit, true};
      - keep: cub::CachingDeviceAllocator pool(true, false);

  - id: cuda13/cub-flag-heads
    summary: cub::BlockAdjacentDifference lost FlagHeads and FlagTails
    message: FlagHeads and FlagTails are now only in cub::BlockDiscontinuity; use that, assuming that the flag operator is symmetric
    doc: |
      BlockDiscontinuity passes the two neighbours to the operator in the opposite order.
      `SubtractLeft` is no rename: input and output swap places, and the first item differs.
    pattern: [$NS::$NAME, $NAME]
    where:
      - NAME: BlockAdjacentDifference
        any: [{NS: {regex: .}}, {not: "{{cccl-after-colons}}", precedes: {regex: <}}]
        has: {regex: '\.\s*(?:template\s+)?Flag(?:Heads|Tails|HeadsAndTails)\b'}
        not: {all: [{has: {regex: '\.\s*Subtract(?:Left|Right)'}}, {has: BlockDiscontinuity}]}
      - "{{ns-is-cub}}"
      - "{{from-toolkit-cub}}"
    cases:
      - where: {has: {regex: '\.\s*Subtract(?:Left|Right)'}}
        message: FlagHeads and FlagTails are now only in cub::BlockDiscontinuity; give them an object of that class
    safety: unsafe
    edits: [{replace: NAME, with: BlockDiscontinuity}]
    includes: [<cub/block/block_discontinuity.cuh>]
    examples:
      - before: |
          #include <cub/block/block_adjacent_difference.cuh>
          void f() { cub::BlockAdjacentDifference<int, 64>(temp).FlagTails(last, keys, differ); }
        after: |
          #include <cub/block/block_adjacent_difference.cuh>
          #include <cub/block/block_discontinuity.cuh>
          void f() { cub::BlockDiscontinuity<int, 64>(temp).FlagTails(last, keys, differ); }
      - keep: void f() { cub::BlockAdjacentDifference<int, 64>(temp).SubtractLeft(keys, gaps, minus); }
