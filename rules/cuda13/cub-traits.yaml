# CUB's type traits and limits.
pack: cuda13
blocks:
  cub-limit: |
    /* Before CUDA 13, numeric_limits gives 0 for __half and __nv_bfloat16. */
    #if defined(__CUDACC__) && CUDART_VERSION < 13000
    #define CUDA13_$LIMIT(...) CUB_NS_QUALIFIER::Traits<__VA_ARGS__>::$MEMBER()
    #else
    #define CUDA13_$LIMIT(...) (::cuda::std::numeric_limits<__VA_ARGS__>::$STANDARD)()
    #endif

rules:
  - id: cuda13/cub-int2type
    summary: cub::Int2Type was removed
    message: cub::Int2Type is gone; use ::cuda::std::integral_constant<int, N>, assuming that no template reads VALUE from it
    doc: |
      The type stays `int` for `true` and `false` too, so that overloads still match. `VALUE` becomes
      `value` on the type itself, and on its aliases and variables in the same file.
    pattern: [cub::$NAME<$$$N>::VALUE, cub::$NAME<$$$N>, cub::$NAME]
    where: [{NAME: Int2Type}, "{{cccl-not-a-using-declaration}}", "{{from-toolkit-cub}}"]
    cases:
      - "{{cub-shared-with-hip}}"
      - where: {N: {regex: '^$'}}
        message: cub::Int2Type<N> is gone; use ::cuda::std::integral_constant<int, N>
      - where: {MATCH: {regex: 'VALUE$'}}
        message: cub::Int2Type is gone; use ::cuda::std::integral_constant<int, N>::value
        safety: safe
        fix: ::cuda::std::integral_constant<int, $$$N>::value
    safety: unsafe
    fix: ::cuda::std::integral_constant<int, $$$N>
    includes: [<cuda/std/type_traits>]
    examples:
      - select: [cuda13/cub-int2type-value]
        before: |
          #include <cuda/std/type_traits>
          using Last = cub::Int2Type<true>;
          template <int I> int step(cub::Int2Type<I> at) { return at.VALUE + decltype(at)::VALUE; }
          int sum(Other at) { return at.VALUE + Last::VALUE + cub::Int2Type<2>::VALUE + cub::Log2<4>::VALUE; }
        after: |
          #include <cuda/std/type_traits>
          using Last = ::cuda::std::integral_constant<int, true>;
          template <int I> int step(::cuda::std::integral_constant<int, I> at) { return at.value + decltype(at)::value; }
          int sum(Other at) { return at.VALUE + Last::value + ::cuda::std::integral_constant<int, 2>::value + cub::Log2<4>::VALUE; }

  - id: cuda13/cub-int2type-value
    summary: VALUE is read from a cub::Int2Type
    message: $HOLDER becomes an integral_constant, whose member is value
    doc: It is renamed together with the type.
    regex: '(?:\bdecltype\s*\(\s*(?<HOLDER>\w+)\s*\)\s*::|(?<![\w.>])(?<ALIAS>\w+)\s*(?:::|\.))\s*(?<MEMBER>VALUE)\b'
    mentions: Int2Type
    where:
      - any: [{HOLDER: {regex: .}}, {ALIAS: {as: HOLDER}}]
      - any:
          - has: {scope: function, regex: '\b(?<NAME>Int2Type)\s*{{cccl-angles}}[\s&]*(?<HOLDER>\w+)'}
          - has:
              scope: before
              regex:
                - '\busing\s+(?<HOLDER>\w+)\s*=\s*[\w:]*\b(?<NAME>Int2Type)\b'
                - '\btypedef\s+[\w:]*\b(?<NAME>Int2Type)\s*{{cccl-angles}}\s*(?<HOLDER>\w+)'
                - '\b(?:struct|class)\s+(?<HOLDER>\w+)\s*:\s*(?:public\s+)?[\w:]*\b(?<NAME>Int2Type)\b'
      - has: {regex: '\bcub\s*::\s*Int2Type\b|\busing\s+namespace\s+cub\b'}
      - "{{from-toolkit-cub}}"
      - not: "{{cub-is-hipcub-too}}"
    safety: unsafe
    edits: [{replace: MEMBER, with: value}]
    examples:
      - keep: |
          template <int N> struct Int2Type { enum { VALUE = N }; };
          int f(Int2Type<1> one) { return one.VALUE; }

  - id: cuda13/cub-type-traits
    summary: cub::If, Equals, EnableIf and RemoveQualifiers were removed
    message: cub::$NAME is gone; use ::cuda::std::$TRAIT, whose member is in lower case
    doc: "`Type` becomes `type`, and `VALUE` becomes `value`. `DeviceSelect::If` remains."
    pattern: [cub::$NAME<$$$ARGUMENTS>::$MEMBER, cub::$NAME]
    where:
      - NAME: {in: {If: conditional, Equals: is_same, EnableIf: enable_if, RemoveQualifiers: remove_cv}, as: TRAIT}
      - "{{cccl-not-a-using-declaration}}"
      - "{{from-toolkit-cub}}"
    cases:
      - "{{cub-shared-with-hip}}"
      - where: {MEMBER: {in: {Type: type, VALUE: value}, as: RENAMED}}
        fix: ::cuda::std::$TRAIT<$$$ARGUMENTS>::$RENAMED
        includes: [<cuda/std/type_traits>]
      - where: [{MEMBER: NEGATE}, {not: "{{cccl-after-colons}}"}]
        fix: "!::cuda::std::is_same<$$$ARGUMENTS>::value"
        includes: [<cuda/std/type_traits>]
    examples:
      - before: |
          #include <cuda/std/type_traits>
          typedef typename cub::If<(cub::Equals<T, void>::VALUE), int, T>::Type Out;
          bool differ = cub::Equals<A, B>::NEGATE;
        after: |
          #include <cuda/std/type_traits>
          typedef typename ::cuda::std::conditional<(::cuda::std::is_same<T, void>::value), int, T>::type Out;
          bool differ = !::cuda::std::is_same<A, B>::value;

  - id: cuda13/cub-limits
    summary: cub::FpLimits was removed, and Max and Lowest of cub::Traits are deprecated
    message: replace cub::$NAME<T>::$MEMBER() by ::cuda::std::numeric_limits<T>::$STANDARD()
    doc: |
      In CUDA 12.0 `numeric_limits` knows neither `__half` nor `__nv_bfloat16`, and gives 0 for them.
      A type that may be one of those goes through a macro that keeps CUB's value there.
    pattern: cub::$NAME<$$$T>::$MEMBER()
    where:
      - NAME: [FpLimits, Traits, NumericTraits]
        MEMBER: {in: {Max: [max, MAX_OF], Lowest: [lowest, LOWEST_OF]}, as: [STANDARD, LIMIT]}
      - "{{from-toolkit-cub}}"
    cases:
      - "{{cub-shared-with-hip}}"
      - where:
          any:
            - "{{only-13}}"
            - T: {regex: '^(?:\s*(?:std::)?(?:(?:un)?signed|char|short|int|long|float|double|size_t|u?int\d+_t)\b)+$'}
        fix: ::cuda::std::numeric_limits<$$$T>::$STANDARD()
        includes: [<cuda/std/limits>]
      - where: {not: "{{cccl-after-colons}}"}
        fix: CUDA13_$LIMIT($$$T)
        includes: [<cuda/std/limits>]
        blocks: [cub-limit]
    examples:
      - before: |
          #include <cuda/std/limits>
          float low = cub::FpLimits<float>::Lowest(), high = cub::Traits<unsigned int>::Max();
        after: |
          #include <cuda/std/limits>
          float low = ::cuda::std::numeric_limits<float>::lowest(), high = ::cuda::std::numeric_limits<unsigned int>::max();

  - id: cuda13/cub-fp-limits
    summary: cub::FpLimits is specialised or named
    message: cub::FpLimits is gone; use or specialise ::cuda::std::numeric_limits, with max() and lowest()
    doc: CUB now asks `::cuda::std::numeric_limits` for the limits of a project's own number type.
    regex: '\b(?:struct\s+(?:(?:::)?cub::)?|(?<!using )cub::)(?<NAME>FpLimits)\s*(?>{{cccl-angles}})(?!\s*::\s*(?:Max|Lowest)\s*\()'
    mentions: FpLimits
    where: ["{{from-toolkit-cub}}"]
    examples:
      - before: namespace cub { template <> struct FpLimits<fp8> { static fp8 Max(); }; }
      - keep: float top = cub::FpLimits<float>::Max();

  - id: cuda13/cub-traits-category
    summary: CATEGORY and PRIMITIVE of cub::Traits were removed
    message: cub::$NAME<T>::$MEMBER is gone; use a standard type trait, assuming that $T is not __half, __nv_bfloat16 or a type with traits of its own
    doc: CUB counted the 16-bit floating-point types as primitive. The standard traits do not.
    pattern:
      - cub::$NAME<$$$T>::$MEMBER == $CATEGORY
      - cub::$NAME<$$$T>::$MEMBER != $CATEGORY
      - cub::$NAME<$$$T>::$MEMBER
    where:
      - NAME: [Traits, NumericTraits]
        MEMBER: [CATEGORY, PRIMITIVE, NULL_TYPE]
        any: [{MEMBER: CATEGORY}, {CATEGORY: {regex: '^$'}}]
      - "{{from-toolkit-cub}}"
      - any: [{MEMBER: {precedes: {regex: '(?<NOT>!)='}}}, {}]
      - any: [{CATEGORY: {regex: '^(?:(?:::)?cub::)?(?:Category::)?(?<KIND>\w+)$'}}, {}]
    cases:
      - "{{cub-shared-with-hip}}"
      - where: {MEMBER: PRIMITIVE}
        safety: unsafe
        fix: ::cuda::std::is_arithmetic<$$$T>::value
        includes: [<cuda/std/type_traits>]
      - where: "{{cccl-after-colons}}"
      - where: {KIND: {in: {FLOATING_POINT: is_floating_point, UNSIGNED_INTEGER: is_unsigned}, as: TRAIT}}
        safety: unsafe
        fix: $NOT::cuda::std::$TRAIT<$$$T>::value
        includes: [<cuda/std/type_traits>]
      - where: {KIND: SIGNED_INTEGER}
        safety: unsafe
        fix: $NOT(::cuda::std::is_integral<$$$T>::value && ::cuda::std::is_signed<$$$T>::value)
        includes: [<cuda/std/type_traits>]
      - where: {KIND: NOT_A_NUMBER, NOT: {in: {"": "!", "!": ""}, as: OPPOSITE}}
        safety: unsafe
        fix: $OPPOSITE::cuda::std::is_arithmetic<$$$T>::value
        includes: [<cuda/std/type_traits>]
    examples:
      - before: |
          #include <cuda/std/type_traits>
          bool a = cub::Traits<K>::CATEGORY != cub::FLOATING_POINT && cub::Traits<K>::PRIMITIVE;
          bool b = cub::Traits<K>::CATEGORY == cub::SIGNED_INTEGER, c = cub::Traits<K>::CATEGORY == NOT_A_NUMBER;
        after: |
          #include <cuda/std/type_traits>
          bool a = !::cuda::std::is_floating_point<K>::value && ::cuda::std::is_arithmetic<K>::value;
          bool b = (::cuda::std::is_integral<K>::value && ::cuda::std::is_signed<K>::value), c = !::cuda::std::is_arithmetic<K>::value;
      - before: Sorter<cub::Traits<K>::CATEGORY> sorter;
