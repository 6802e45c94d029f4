# What <thrust/functional.h> lost.
pack: cuda13
conditions:
  declares-other-result:
    doc: |
      The subject is a functor's base class, and names another result than an operator() returns.
      Transform iterators took their type from the base; they now take it from the operator.
    takes: {result: RESULT}
    binds: CLASS
    where:
      - base-of: {as: CLASS, body: {as: BODY}}
      - BODY: {contains: {pattern: operator(), where: {not: {follows-result: {result: RESULT}}}}}

  follows-result:
    takes: {result: RESULT}
    where:
      follows:
        pattern: $RETURNED:type
        where:
          RETURNED: {replace: {'\b(?:__\w+__|inline|constexpr|virtual)\s+': ''}, as: BARE}
          BARE: {any: [{is: $RESULT}, {in: [result_type]}]}

  names-misdeclared-functor:
    doc: The subject names, or is a variable of, a class whose base declares another result.
    where:
      as: FUNCTOR
      has:
        scope: unit
        pattern:
          - thrust::unary_function<$_, $RESULT>
          - unary_function<$_, $RESULT>
          - cuda13_unary_function<$_, $RESULT>
        where:
          declares-other-result: {result: RESULT, as: CLASS}
          FUNCTOR: {any: [{has-word: $CLASS}, {declared-as: {has-word: $CLASS}}]}

  base-is-idle:
    doc: Nothing reads the typedefs of the base class, or names it other than as a base.
    takes: {name: NAME}
    where:
      not:
        any:
          - base-of: {body: {regex: '\b(?:\w*(?:result|argument)_type|(?:unary|binary)_function)\b'}}
          - has: {scope: unit, regex: '(?<!engine|Engine|RNG|rng)::\s*\w*(?:result|argument)_type\b'}
          - has: {scope: unit, pattern: [std::not1, std::not2, std::bind1st, std::bind2nd]}
          - has: {scope: unit, pattern: "thrust::$NAME:(unary_function|binary_function)<$$$_>", where: {not: {base-of: {}}}}

  converts-nothing:
    doc: The subject is an identity that keeps the type, or gives a bool to an algorithm that only tests it.
    takes: {type: T}
    where:
      any:
        - T: ["", void]
        - T: bool
          inside:
            pattern: ["thrust::$_:({{testing-algorithms}})($$$_, $PREDICATE)"]
            where: {PREDICATE: {regex: '^thrust::identity\s*<\s*bool\s*>\s*(?:\(\)|\{\})$'}}

terms:
  testing-algorithms: [all_of, any_of, none_of, count_if, find_if, find_if_not]
  functor-typedefs: [result_type, argument_type, first_argument_type, second_argument_type]

rules:
  - id: cuda13/thrust-unary-function
    summary: thrust::unary_function and thrust::binary_function were removed
    message: thrust::$NAME is gone; cuda13_$NAME has the same typedefs
    doc: |
      The base gave only the typedefs `result_type`, `argument_type`, `first_argument_type` and
      `second_argument_type`. It is deleted where nothing reads them, and otherwise a shim from
      the header takes its place. See also `cuda13/thrust-transform-result`.
    pattern:
      - thrust::$NAME:(unary_function|binary_function)<$$$_, $RESULT>
      - thrust::$NAME:(unary_function|binary_function)
    where: {regex: '^(?<CLASS>thrust\W+\w+)', used-from-thrust: true}
    cases:
      - where:
          NAME: unary_function
          declares-other-result: {result: RESULT, as: FUNCTOR}
          has: {scope: unit, pattern: [thrust::transform_iterator, thrust::make_transform_iterator]}
        safety: unsafe
        message: >-
          thrust::$NAME is gone, and transform iterators now ignore that $FUNCTOR declares the result
          $RESULT; assuming that each one over it is made where $FUNCTOR is named
        edits: [{replace: CLASS, with: cuda13_$NAME}]
        blocks: [thrust-unary-function]
      - where:
          base-of: {}
          base-is-idle: {name: NAME}
          any:
            - {follows: {regex: '(?<BEFORE>\s*,\s*(?:(?:public|protected|private|virtual)\s+)*(?:::)?)'}}
            - {follows: {regex: '(?<BEFORE>\s*(?<!:):\s*(?:(?:public|protected|private|virtual)\s+)*(?:::)?)'}, precedes: {regex: '\{'}}
        message: thrust::$NAME is gone; a functor needs no base class
        edits: [{replace: BEFORE, with: ""}, {replace: MATCH, with: ""}]
      - where: {NAME: unary_function}
        edits: [{replace: CLASS, with: cuda13_$NAME}]
        blocks: [thrust-unary-function]
      - edits: [{replace: CLASS, with: cuda13_$NAME}]
        blocks: [thrust-binary-function]

  - id: cuda13/thrust-transform-result
    summary: A transform iterator no longer takes its type from the functor's result_type
    message: this iterator now has the type that operator() of $FUNCTOR returns; give it the functor's result_type again, assuming that the code relies on that conversion
    doc: |
      It matters where the two differ. With a `result_type` of `int` and an operator that returns
      `bool`, `thrust::reduce` counted, and now stops at 1. The operator stays as it is, since other
      algorithms always took its own type.
    safety: unsafe
    pattern:
      - thrust::make_transform_iterator($_, $FUNCTOR)
      - thrust::transform_iterator<$FUNCTOR, $SOURCE>
    where:
      - not: {argument-of: cuda13_with_result_type}
      - built-with-thrust-copy: false
      - FUNCTOR: {names-misdeclared-functor: true}
    cases:
      - where: {SOURCE: {not: ""}}
        edits: [{add-item: typename $FUNCTOR::result_type, after: SOURCE}]
      - where: {after-colons: false}
        edits: [{replace: MATCH, with: cuda13_with_result_type($MATCH)}]
        blocks: [thrust-declared-result]

  - id: cuda13/thrust-identity
    summary: thrust::identity was removed
    message: thrust::identity is gone; use cuda13_identity
    doc: |
      CUDA 12.0 has no `cuda::std::identity`, which also does not convert its argument to `T`. The
      header gets a functor that does. Where the conversion makes no difference, a few uses in a
      project that tests the toolkit's version itself go under such a test instead.
    pattern: [thrust::identity<$$$T>, thrust::identity]
    where: {used-from-thrust: true}
    cases:
      - where: {only-cccl-3: true, converts-nothing: {type: T}}
        message: &standard thrust::identity is gone; use ::cuda::std::identity
        fix: ::cuda::std::identity
        includes: [<cuda/std/functional>]
        blocks: []
      - where: {converts-nothing: {type: T}, fits-cccl-test: {name: identity, as: PART}}
        message: *standard
        edits: [{replace: MATCH, with: "::cuda::std::identity"}, {branch: PART, if: THRUST_VERSION >= 300000}]
        blocks: []
      - where: {only-cccl-3: true}
        safety: unsafe
        message: thrust::identity is gone; use ::cuda::std::identity, assuming that nothing relies on the conversion to $T
        fix: ::cuda::std::identity
        includes: [<cuda/std/functional>]
        blocks: []
      - where: {regex: '>$'}
        fix: cuda13_identity<$$$T>
        blocks: [thrust-identity]
    fix: cuda13_identity
    blocks: [thrust-identity]
    examples:
      - status: unsafe
        set: {min-toolkit: "13"}
        before: |
          #include <cuda/std/functional>
          auto kept = thrust::identity<bool>();
        after: |
          #include <cuda/std/functional>
          auto kept = ::cuda::std::identity();

  - id: cuda13/thrust-not1
    summary: thrust::not1 and thrust::not2 were removed
    message: $MATCH is gone; use not_fn
    doc: CUDA 12.0 has no `cuda::std::not_fn` before C++17, so the header gets one.
    rename: {thrust::not1: cuda13_not_fn, thrust::not2: cuda13_not_fn}
    where: {used-from-thrust: true}
    cases:
      - where: {only-cccl-3: true}
        fix: ::cuda::std::not_fn
        includes: [<cuda/std/functional>]
        blocks: []
    blocks: [thrust-not-fn]
    examples:
      - status: fixable
        set: {min-toolkit: "13"}
        before: |
          #include <cuda/std/functional>
          struct is_odd { bool operator()(int) const; };
          auto even = thrust::not1(is_odd());
        after: |
          #include <cuda/std/functional>
          struct is_odd { bool operator()(int) const; };
          auto even = ::cuda::std::not_fn(is_odd());

  - id: cuda13/thrust-result-type
    summary: The typedefs of Thrust's functors are deprecated
    message: $MEMBER of thrust::$NAME is deprecated; name the type itself
    doc: |
      Comparisons and logical operators give `bool`. A template that reads these typedefs from its
      parameter is not found; there, use `decltype` of the call.
    required: false
    pattern: ["typename $FUNCTOR::$MEMBER:({{functor-typedefs}})", "$FUNCTOR::$MEMBER:({{functor-typedefs}})"]
    mentions: thrust
    where:
      - not: {follows: typename}
        any:
          - FUNCTOR: {regex: '(?s)^(?:::)?thrust::(?<NAME>\w+)\s*<\s*(?<T>.+?)\s*>$'}
          - FUNCTOR: {regex: '^\w+$'}
            has: {scope: before, pattern: thrust::$NAME<$$$T>, where: {declares: {role: alias, is: $FUNCTOR}}}
            not: {has: {regex: '\b(?:class|typename)\s+(?<FUNCTOR>\w+)\s*[,>=]'}}
        NAME:
          in: {plus: same, minus: same, multiplies: same, divides: same, modulus: same, negate: same,
               square: same, maximum: same, minimum: same, bit_and: same, bit_or: same, bit_xor: same,
               equal_to: bool, not_equal_to: bool, less: bool, less_equal: bool, greater: bool,
               greater_equal: bool, logical_and: bool, logical_or: bool, logical_not: bool}
          as: GIVES
      - NAME: {toolkit-thrust: true}
    cases:
      - where: {GIVES: bool, MEMBER: result_type}
        fix: bool
      # A pointer or a name of two words does not fit wherever a typedef does.
      - where: {T: {regex: '[\s*&]'}, any: [{T: {regex: '[*&]'}}, {precedes: {regex: '[({]'}}]}
    fix: $T
