# The types that Thrust and CUB now work out for a result.
pack: cuda13

terms:
  narrow-number: '^(?:bool|(?:(?:un)?signed\s+)?(?:char|short)|unsigned\s+short\s+int|(?:std::)?u?int(?:8|16)_t|uchar|ushort)$'
  int-number: '^(?:(?:unsigned\s+)?int|unsigned|(?:std::)?u?int32_t|uint)$'
  beyond-int: '^(?:(?:unsigned\s+)?long(?:\s+long)?(?:\s+int)?|(?:std::)?(?:u?int64_t|size_t|ptrdiff_t)|float|double)$'

conditions:
  returned-as:
    doc: Waits for libclang, and gives the result type of the subject's function if that is known.
    binds: RESULT
    where:
      - diagnostic: {}
      - any: [{returns: {kind: [bool, signed, unsigned, float, struct, class], spelling: {as: RESULT}}}, {}]

  asks-result-on-host:
    doc: The subject is an operator that is passed to an algorithm which needs its result type in host code.
    where:
      - argument-of: [{as: ALGORITHM}, {not: {precedes: {regex: '\(\s*(?:thrust::)?seq\b'}}}]
      - any:
          - ALGORITHM:
              in: [Reduce, ReduceByKey, TransformReduce, InclusiveScan, InclusiveScanInit, ExclusiveScan]
              follows: &cub-class {regex: '\b(?<CLASS>DeviceReduce|DeviceSegmentedReduce|DeviceScan)\s*::'}
            CLASS: {in-cub: true, toolkit-cub: true}
          - ALGORITHM: {in: [InclusiveScanByKey, ExclusiveScanByKey], follows: *cub-class}
            position: "6"
            CLASS: {in-cub: true, toolkit-cub: true}
          - any:
              - ALGORITHM: [reduce, transform_reduce]
              - {ALGORITHM: [transform_inclusive_scan, inner_product], precedes: ","}
            ALGORITHM: {in-thrust: true, toolkit-thrust: true}

  points-to-number:
    doc: The subject is a pointer or an iterator into a variable, whose declaration shows this element type.
    binds: [VARIABLE, ELEMENT]
    where:
      - regex: '^(?:thrust::device_pointer_cast\s*\(\s*)?(?:\w+(?:\.|->))*?(?<VARIABLE>\w+)(?:\.c?(?:begin|end)\(\)|\.data\(\))?\s*\)?\s*(?:[-+]|$)'
      # A declaration that is out of sight is no reason for a finding.
      - any:
          - VARIABLE:
              declared-as:
                regex: '^(?:[\w:]*(?:vector|device_ptr)\s*<\s*(?:const\s+)?)?(?<ELEMENT>[\w: ]*\w)\s*(?:[,>]|$)'
                ELEMENT: {any: [{regex: "{{narrow-number}}"}, {regex: "{{int-number}}"}, {regex: "{{beyond-int}}"}]}
          - {}
      - ELEMENT: {not: ""}

rules:
  - id: cuda13/device-lambda-result
    summary: An algorithm needs the result type of a __device__ lambda
    message: this algorithm needs the result type of its operator in host code; give the __device__ lambda a trailing return type
    doc: |
      The host compiler sees only a placeholder for such a lambda, which knows its result from a
      trailing return type alone. Marking it `__host__` too would fail where it calls device functions.
    pattern:
      - "[$$$_] __device__ ($$$PARAMETERS) { $$$BODY }"
      - "[$$$_] __device__ ($$$PARAMETERS) mutable { $$$BODY }"
    mentions: [DeviceReduce, DeviceSegmentedReduce, DeviceScan, thrust]
    where:
      - any:
          - asks-result-on-host: true
          - follows: auto $OPERATOR:name =
            OPERATOR: {uses: {asks-result-on-host: true}}
      # Whether the algorithm is ever instantiated for the host is not seen here.
      - moved-to-cuda-13: false
      - regex: '(?s)^[^{]*(?<END>\)|mutable)\s*\{'
      - any:
          - BODY: {contains: "[$$$_]($$$_) { $$$_ }"}
          - BODY: {contains: {pattern: return $VALUE;, where: {VALUE: {returned-as: {as: RESULT}}}}}
    cases:
      - where: {RESULT: {not: ""}}
        edits: [{replace: END, with: "$END -> $RESULT"}]
      - where:
          PARAMETERS: {regex: '^(?:const\s+)?(?<RESULT>(?!auto\b)[\w:]+)(?:\s+const)?[\s&]+\w+\s*,\s*(?:const\s+)?\k<RESULT>\b'}
        safety: unsafe
        message: this algorithm needs the result type of its operator in host code; declare it, assuming that the lambda returns $RESULT
        edits: [{replace: END, with: "$END -> $RESULT"}]
    examples:
      - status: fixable
        compiles: false
        before: |
          void most(size_t bytes, short *in, int *out) {
            auto either = [] __device__ (short a, short b) { return a | b; };
            cub::DeviceReduce::Reduce(NULL, bytes, in, out, 8, either, 0);
          }
        after: |
          void most(size_t bytes, short *in, int *out) {
            auto either = [] __device__ (short a, short b) -> int { return a | b; };
            cub::DeviceReduce::Reduce(NULL, bytes, in, out, 8, either, 0);
          }

  - id: cuda13/thrust-scan-type
    summary: A scan no longer sums in the type of its output
    message: this scan now sums in $INPUT, the type of its input; convert each item to $OUTPUT, assuming that the sums are meant in that type
    doc: |
      Since CUDA 11.2 a scan sums in the type of its initial value, or else of its input. It used to
      sum in that of its output. So flags that are scanned into positions overflow, with no diagnostic.
      The rule knows pointers, vectors and `device_ptr`s by their declarations. Of inputs, it reports
      those that are narrower than `int`.
    safety: unsafe
    pattern: thrust::$SCAN:(inclusive_scan|exclusive_scan)($$$ARGUMENTS)
    where:
      - ARGUMENTS:
          contains:
            pattern: $FIRST, $LAST, $RESULT
            where:
              FIRST: {position: ["1", "2"], points-to-number: {as: [RANGE, INPUT]}}
              LAST: {has-word: $RANGE}
              RESULT: {points-to-number: {as: [TARGET, OUTPUT]}}
      - any:
          - RESULT: {precedes: {regex: '\)'}}
            INPUT: {regex: "{{narrow-number}}"}
            OUTPUT: {not: {regex: "{{narrow-number}}"}}
          - SCAN: exclusive_scan
            RESULT: {precedes: {regex: ',\s*(?<START>0)\s*\)'}}
            OUTPUT: {regex: "{{beyond-int}}"}
            INPUT: {not: {regex: "{{narrow-number}}"}}
      - toolkit-thrust: true
    cases:
      - where: {START: "0"}
        message: this scan now sums in int, the type of its initial value; start from a $OUTPUT, assuming that the sums are meant in that type
        edits: [{replace: START, with: static_cast<$OUTPUT>(0)}]
        includes: []
        blocks: []
      - where: {SCAN: exclusive_scan}
        message: this scan now sums in $INPUT, the type of its input; start from a $OUTPUT, assuming that the sums are meant in that type
        edits: [{add-item: static_cast<$OUTPUT>(0), after: RESULT}]
        includes: []
        blocks: []
    edits:
      - {replace: SCAN, with: transform_inclusive_scan}
      - {add-item: "cuda13_identity<$OUTPUT>(), thrust::plus<$OUTPUT>()", after: RESULT}
    includes: [<thrust/transform_scan.h>]
    blocks: [thrust-identity]
    examples:
      - status: unsafe
        before: |
          #include <thrust/scan.h>
          void places(const bool *keep, int n, long *at) { thrust::exclusive_scan(keep, keep + n, at); }
        after: |
          #include <thrust/scan.h>
          void places(const bool *keep, int n, long *at) { thrust::exclusive_scan(keep, keep + n, at, static_cast<long>(0)); }
