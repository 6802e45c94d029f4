# Thrust's tuples, traits and other types.
pack: cuda13
conditions:
  used-outside-tuple:
    doc: The template has the subject, one of its parameters, elsewhere than in the tuple of them all.
    takes: {template: TEMPLATE, key: KEY, first: FIRST, last: LAST}
    where:
      as: ELEMENT
      TEMPLATE:
        contains:
          pattern: $ELEMENT:name
          where: {not: {any: [{follows: $KEY}, {inside: ["tuple<$FIRST, $$$_, $LAST>", "$_::tuple<$FIRST, $$$_, $LAST>"]}]}}

  includes-thrust-tuples:
    where: {has: {scope: includes, regex: '\bthrust\s*(?:::\s*(?:make_)?(?:tuple|zip_iterator)\b|;)'}}

  lacks-get:
    doc: libclang finds no member `get` in a tuple here.
    where: {diagnostic: {regex: "named 'get' in '[^']*tuple"}}
  sees-other-get:
    doc: The code declares a `get` of its own, or uses a library that has one.
    where:
      any:
        - has: {scope: includes, pattern: get, where: {declaration: true}}
        - has: {scope: includes, pattern: [boost, cute, cutlass, nlohmann]}

terms:
  thrust-detail-traits:
    [enable_if, conditional, is_same, is_convertible, is_base_of, is_void, is_integral, is_floating_point,
     is_arithmetic, is_pointer, is_reference, is_const, add_const, remove_const, remove_cv,
     remove_reference, make_unsigned]
  thrust-detail-integers:
    [int8_t, int16_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t, intptr_t, uintptr_t, intmax_t]
  thrust-iterator-traits:
    {iterator_value: value_type, iterator_difference: difference_type,
     iterator_reference: reference, iterator_pointer: pointer,
     iterator_value_t: value_type, iterator_difference_t: difference_type,
     iterator_reference_t: reference, iterator_pointer_t: pointer}

rules:
  - id: cuda13/thrust-optional
    summary: thrust::optional was removed
    message: thrust::$NAME is gone; use that of cuda::std, assuming that only the members of std::optional are called
    doc: |
      Extras such as `map` and `take` have no counterpart of the same name. CUDA 12.0 has no
      `cuda::std::optional`, so the header picks the namespace.
    pattern: thrust::$NAME:(optional|nullopt|nullopt_t|make_optional|bad_optional_access|in_place|in_place_t)
    where: {used-from-thrust: true}
    cases:
      - where: {only-cccl-3: true}
        fix: ::cuda::std::$NAME
        includes: [<cuda/std/optional>]
        blocks: []
    safety: unsafe
    fix: cuda13_std::$NAME
    blocks: [thrust-optional]
    examples:
      - status: unsafe
        set: {min-toolkit: "13"}
        select: [cuda13/thrust-removed-header]
        before: |
          #include <thrust/optional.h>
          thrust::optional<float> best = thrust::nullopt;
        after: |
          #include <cuda/std/optional>
          ::cuda::std::optional<float> best = ::cuda::std::nullopt;

  - id: cuda13/thrust-type-traits
    summary: thrust::numeric_limits, void_t and remove_cvref_t were removed
    message: thrust::$NAME is gone; use that of std
    doc: |
      The standard ones suit every backend of Thrust, and rocThrust. `remove_cvref_t` came with C++20,
      so it is spelled in two steps. `thrust::numeric_limits` derived from that of `std`, and so saw a
      project's specialisations. That of `cuda::std` does not, and gives `T()` for a type that it does not know.
    pattern:
      - thrust::$NAME:(numeric_limits|void_t|remove_cvref_t|remove_cvref)<$$$T>
      - thrust::$NAME:(numeric_limits|void_t|remove_cvref_t|remove_cvref)
    where: {used-from-thrust: true}
    cases:
      - where: {regex: '\w$'}
        group: thrust $NAME
      - where: {NAME: numeric_limits}
        fix: std::numeric_limits<$$$T>
        includes: [<limits>]
      - {where: {NAME: remove_cvref_t}, fix: std::remove_cv_t<std::remove_reference_t<$$$T>>}
      - {where: {NAME: remove_cvref}, fix: std::remove_cv<std::remove_reference_t<$$$T>>}
    fix: std::void_t<$$$T>
    includes: [<type_traits>]
    examples:
      - status: fixable
        before: |
          #include <vector>
          using R = float;
          thrust::remove_cvref_t<R> low = thrust::numeric_limits<R>::lowest();
        after: |
          #include <vector>
          #include <limits>
          #include <type_traits>
          using R = float;
          std::remove_cv_t<std::remove_reference_t<R>> low = std::numeric_limits<R>::lowest();

  - id: cuda13/thrust-detail-traits
    summary: Thrust's private copies of standard traits and integer types were removed
    message: thrust::detail::$NAME is gone; use std::$NAME
    doc: They were never public, but code written before C++11 often borrowed them.
    pattern:
      - thrust::detail::$NAME:({{thrust-detail-traits}})
      - thrust::detail::$NAME:({{thrust-detail-integers}})
    where: {toolkit-thrust: true}
    cases:
      - {where: {NAME: "{{thrust-detail-integers}}"}, fix: std::$NAME, includes: [<cstdint>]}
      - where: {NAME: {regex: ^is_}, not: {precedes: "<$$$_>::value"}}
        safety: unsafe
        message: thrust::detail::$NAME is gone; use std::$NAME, assuming that no overload expects thrust::detail::true_type from it
        fix: std::$NAME
    fix: std::$NAME
    includes: [<type_traits>]
    examples:
      - status: fixable
        before: |
          #include <thrust/detail/type_traits.h>
          #include <type_traits>
          using A = int; using B = int;
          typename thrust::detail::enable_if<thrust::detail::is_same<A, B>::value>::type f(thrust::detail::true_type);
        after: |
          #include <thrust/detail/type_traits.h>
          #include <type_traits>
          using A = int; using B = int;
          typename std::enable_if<std::is_same<A, B>::value>::type f(thrust::detail::true_type);

  - id: cuda13/thrust-iterator-traits
    summary: thrust::iterator_value and its relatives are deprecated
    message: thrust::$NAME is deprecated; use $MEMBER of std::iterator_traits
    doc: "`thrust::iterator_system` and `thrust::iterator_traversal` remain."
    required: false
    pattern:
      - thrust::$NAME:({{thrust-iterator-traits}})<$$$ITERATOR>::type
      - thrust::$NAME:({{thrust-iterator-traits}})<$$$ITERATOR>
    where: {NAME: {in: "{{thrust-iterator-traits}}", as: MEMBER}, toolkit-thrust: true}
    cases:
      - where: {regex: type$, NAME: {not: {regex: _t$}}}
        fix: std::iterator_traits<$$$ITERATOR>::$MEMBER
        includes: [<iterator>]
      - where: {regex: '>$', NAME: {regex: _t$}, not: {follows: {regex: '::|\btypename'}}}
        fix: typename std::iterator_traits<$$$ITERATOR>::$MEMBER
        includes: [<iterator>]
    examples:
      - status: fixable
        before: |
          #include <iterator>
          using It = int *;
          typename thrust::iterator_reference<It>::type at(thrust::iterator_difference_t<It> i);
        after: |
          #include <iterator>
          using It = int *;
          typename std::iterator_traits<It>::reference at(typename std::iterator_traits<It>::difference_type i);

  - id: cuda13/thrust-tuple-get
    summary: thrust::tuple lost its member function get
    message: a thrust::tuple has no member get; call thrust::get<$N>
    doc: |
      In a template, the object's type is not known. There the fix is offered when the code includes
      Thrust and declares no `get` template of its own.
    pattern:
      - $TUPLE.get<$N>()
      - $TUPLE.template get<$N>()
      - $POINTER->get<$N>()
      - $POINTER->template get<$N>()
    where:
      - regex: '(?<GET>get)\s*<[^<>]*>\s*\(\s*\)$'
        N: {regex: '^(?:\d+[uU]?|[A-Z][A-Z0-9_]*|[a-z]|[Ii]n?de?x)$'}
      - includes-thrust-tuples: true
      - built-with-thrust-copy: false
      - any:
          - any: [{TUPLE: {regex: '^(?<VARIABLE>\w+)$'}}, {POINTER: {regex: '^(?<VARIABLE>\w+)$'}}]
            has: {scope: function, pattern: thrust::tuple<$$$_>, where: {declares: {is: $VARIABLE}}}
          - {GET: {follows: template}, N: {regex: '^\d+[uU]?$', as: ASSUMED}, sees-other-get: false}
          - GET: {lacks-get: true}
          # libclang gives up on a statement at the first of them.
          - {sees-other-get: false, line: {lacks-get: true}, N: {as: ASSUMED}}
          - TUPLE: {not: "", type: {regex: '^(?:thrust|cuda)::[\w:]*tuple'}}
          - POINTER: {not: "", type: {points-to: {regex: '^(?:thrust|cuda)::[\w:]*tuple'}}}
    cases:
      - where: {ASSUMED: {not: ""}, TUPLE: {not: ""}}
        safety: unsafe
        message: a thrust::tuple has no member get; call thrust::get<$N>, assuming that $TUPLE is one
        fix: thrust::get<$N>($TUPLE)
      - where: {ASSUMED: {not: ""}}
        safety: unsafe
        message: a thrust::tuple has no member get; call thrust::get<$N>, assuming that $POINTER points to one
        fix: thrust::get<$N>(*$POINTER)
      - where: {TUPLE: {not: ""}}
        fix: thrust::get<$N>($TUPLE)
      - where: {POINTER: {not: ""}}
        fix: thrust::get<$N>(*$POINTER)
    examples:
      - status: unsafe
        before: |
          thrust::tuple<int, int> range;
          template <class T> int span(T t, T *p) { return t.template get<1>() - p->template get<0>(); }
        after: |
          thrust::tuple<int, int> range;
          template <class T> int span(T t, T *p) { return thrust::get<1>(t) - thrust::get<0>(*p); }
        compiles: false

  - id: cuda13/thrust-null-type
    summary: thrust::null_type was removed
    message: thrust::null_type is gone; thrust::tuple is variadic and has no padding
    doc: Trailing padding is deleted. Rewrite a template over all ten elements as a variadic one.
    pattern: thrust::null_type
    where: {used-from-thrust: true}
    cases:
      - where:
          inside: ["tuple<$_, $$$REST>", "$_::tuple<$_, $$$REST>"]
          follows: ","
          precedes: {regex: '(?=(?:,\s*thrust::null_type\s*)*>)[,>]'}
          REST: {not: {contains: {pattern: "$_<$$$INNER>", where: {INNER: {has-word: null_type}}}}}
        edits: [{remove: MATCH}]
    examples:
      - status: fixable
        before: |
          #include <thrust/tuple.h>
          template <class T, int N> struct Box {};
          thrust::tuple<Box<int, 2>, char, thrust::null_type, thrust::null_type> entry;
        after: |
          #include <thrust/tuple.h>
          template <class T, int N> struct Box {};
          thrust::tuple<Box<int, 2>, char> entry;

  - id: cuda13/thrust-tuple-parameters
    summary: A template over all ten elements of a thrust::tuple no longer fits a shorter one
    message: thrust::tuple is variadic, so this fits only tuples of ten elements; make $FIRST to $LAST one parameter pack
    doc: |
      Every tuple used to have ten template arguments, padded with `null_type`. The parameters become
      a pack where the template uses them for nothing else. A tuple that is not spelled
      `thrust::tuple` is passed over in a project that has variadic templates over tuples already.
    pattern: tuple<$FIRST:name, $_:name, $_:name, $_:name, $_:name, $_:name, $_:name, $_:name, $_:name, $LAST:name>
    members: true
    where:
      - regex: '^(?<NAME>tuple)\s*<\s*(?<ELEMENTS>[^>]*\w)'
      - inside:
          pattern: ["template <$$$HEAD> $$$SIGNATURE { $$$_ }"]
          where: {as: TEMPLATE}
      - HEAD:
          contains:
            regex: '\b(?<KEY>typename|class)\s+(?<FIRST>\w+)(?:\s*,\s*\k<KEY>\s+\w+){8}\s*,\s*\k<KEY>\s+(?<LAST>\w+)'
            where: {as: PARAMETERS}
      - NAME: {in-thrust: true, toolkit-thrust: true}
      - any: [{follows: "thrust::"}, {not: {has: {scope: tree, pattern: [tuple<$_:name...>, $_::tuple<$_:name...>]}}}]
    cases:
      - where: {not: {ELEMENTS: {item: {used-outside-tuple: {template: TEMPLATE, key: KEY, first: FIRST, last: LAST}}}}}
        safety: unsafe
        message: thrust::tuple is variadic; make $FIRST to $LAST one parameter pack, assuming that no other overload takes shorter tuples
        edits: [{replace: PARAMETERS, with: $KEY... $FIRST}, {replace: ELEMENTS, with: $FIRST...}]
        group: tuple $FIRST $TEMPLATE
    examples:
      - status: unsafe
        before: |
          #include <thrust/tuple.h>
          template <class A, class B, class C, class D, class E, class F, class G, class H, class I, class J>
          int first(const thrust::tuple<A, B, C, D, E, F, G, H, I, J> &row) { return thrust::get<0>(row); }
          int one = first(thrust::make_tuple(1, 2));
        after: |
          #include <thrust/tuple.h>
          template <class... A>
          int first(const thrust::tuple<A...> &row) { return thrust::get<0>(row); }
          int one = first(thrust::make_tuple(1, 2));

  - id: cuda13/thrust-pinned-allocator
    summary: thrust::cuda::experimental::pinned_allocator was removed
    message: pinned_allocator is gone; use cuda13_pinned_allocator
    doc: |
      The header's allocator calls `cudaMallocHost`, as the old one did. Thrust's own successor is
      `thrust::mr::stateless_resource_allocator<T, thrust::universal_host_pinned_memory_resource>`,
      with which `data()` returns a Thrust pointer and not `T *`.
    pattern: [using $NS::pinned_allocator;, $NS::pinned_allocator]
    where:
      - NS: {regex: '^(?:::)?(?:thrust::)?(?:system::)?cuda::experimental$'}
      - {regex: '(?<NAME>pinned_allocator)', using-declaration: false}
      - NAME: {toolkit-thrust: true}
    cases:
      - where: {regex: '^using\b', function: ""}
        fix: template <class T> using pinned_allocator = cuda13_pinned_allocator<T>;
      - where: {regex: '^using\b'}
        group: thrust pinned_allocator
    fix: cuda13_pinned_allocator
    blocks: [thrust-pinned-allocator]
    examples:
      - status: manual
        before: void f() { using thrust::system::cuda::experimental::pinned_allocator; }
