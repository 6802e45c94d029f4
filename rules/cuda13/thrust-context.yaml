# Whose Thrust a name belongs to, and what is gone without a replacement.
pack: cuda13
conditions:
  built-with-thrust-copy:
    doc: A copy of Thrust in the tree keeps the old names for the code that is built against it.
    where:
      any:
        - has-absent-thrust: true
        - has: {scope: tree, paths: ["**/thrust/version.h"], pattern: "#define THRUST_VERSION"}
          any:
            - path: {regex: '(?:^|/)thrust/'}
              has: {regex: '\bnamespace\s+thrust\b|\bTHRUST_NAMESPACE_BEGIN\b|\bTHRUST_BEGIN_NS\b|thrust/detail/config'}
            - build-has-thrust-copy: true
            - has: {scope: unit, paths: ["**/thrust/version.h"], pattern: "#define THRUST_VERSION"}

  may-hide-thrust:
    doc: >
      The unit spells Thrust's namespace in some way other than a plain `thrust::`. This spares most
      files from a search for names as common as those of the library.
    where:
      - has:
          scope: tree
          regex: &hiding
            - '\bthrust\b(?!\s*::|/)|\bTHRUST_N(?:S_QUALIFIER|AMESPACE_BEGIN)\b'
            - '(?:\bnamespace\s|::)\s*thrust\b|\busing\s+thrust\s*::\s*{{thrust-removed-names}}\b'
      - has: {scope: unit, regex: *hiding}

  toolkit-thrust:
    doc: The subject names something of the toolkit's Thrust, which the project does not supply itself.
    # The fixes suit rocThrust and Thrust's other backends too, so HIP is no reason for doubt.
    where: {built-with-thrust-copy: false, whole-name: {own: false}, configuration: [target, hip]}

  used-from-thrust:
    doc: The same, where a replacement can stand. thrust-using-namespace sees to using-declarations.
    where: {using-declaration: false, toolkit-thrust: true}

  in-thrust:
    doc: The subject is looked up in Thrust's namespace, however that is spelled.
    where: {namespace: {regex: '(?:^|::)(?:thrust|THRUST_NS_QUALIFIER)$'}}

terms:
  thrust-removed-names:
    [unary_function, binary_function, identity, not1, not2, optional, nullopt, nullopt_t, make_optional,
     numeric_limits, null_type, void_t, remove_cvref_t, iterator_value, iterator_difference,
     iterator_reference, iterator_pointer]
  thrust-removed-headers:
    limits.h: numeric_limits
    optional.h: optional
    type_traits/remove_cvref.h: remove_cvref_t
    type_traits/void_t.h: void_t
    system/cuda/experimental/pinned_allocator.h: pinned_allocator
    detail/minmax.h: max
  # What has all that code could use of a private header.
  thrust-private-headers:
    detail/algorithm_wrapper.h: algorithm
    detail/memory_wrapper.h: memory
    detail/numeric_wrapper.h: numeric
    detail/cstdint.h: cstdint
    detail/swap.h: thrust/swap.h
    detail/cpp11_required.h: thrust/detail/config.h
    detail/cpp14_required.h: thrust/detail/config.h
    detail/modern_gcc_required.h: thrust/detail/config.h
    detail/config/compiler_fence.h: thrust/detail/config.h
    detail/config/cpp_compatibility.h: thrust/detail/config.h
    detail/config/debug.h: thrust/detail/config.h
    detail/config/deprecated.h: thrust/detail/config.h
    detail/config/exec_check_disable.h: thrust/detail/config.h
    detail/config/forceinline.h: thrust/detail/config.h
    detail/config/global_workarounds.h: thrust/detail/config.h
    detail/config/host_device.h: thrust/detail/config.h
  # The public header that took a private one in.
  thrust-merged-headers:
    detail/functional/argument.h: thrust/functional.h
    detail/functional/composite.h: thrust/functional.h
    detail/functional/placeholder.h: thrust/functional.h
    detail/functional/value.h: thrust/functional.h
    detail/tuple_algorithms.h: thrust/tuple.h
    detail/tuple_transform.h: thrust/tuple.h
    iterator/detail/constant_iterator_base.h: thrust/iterator/constant_iterator.h
    iterator/detail/discard_iterator_base.h: thrust/iterator/discard_iterator.h
    iterator/detail/permutation_iterator_base.h: thrust/iterator/permutation_iterator.h
    iterator/detail/reverse_iterator_base.h: thrust/iterator/reverse_iterator.h
    iterator/detail/zip_iterator_base.h: thrust/iterator/zip_iterator.h
    iterator/detail/iterator_traversal_tags.h: thrust/iterator/iterator_traits.h
    iterator/detail/is_iterator_category.h: thrust/iterator/iterator_traits.h
    iterator/detail/minimum_category.h: thrust/iterator/iterator_traits.h
    iterator/detail/universal_categories.h: thrust/iterator/iterator_traits.h
  thrust-dropped-headers:
    detail/integer_traits.h: std::numeric_limits
    detail/numeric_traits.h: std::numeric_limits and <type_traits>
    detail/integer_math.h: <cuda/cmath> and <cuda/std/bit>
    detail/mpl/math.h: constexpr functions
    detail/util/align.h: std::align
    detail/complex/c99math.h: <cuda/std/cmath>
    detail/type_traits/function_traits.h: std::invoke_result
    detail/type_traits/result_of_adaptable_function.h: std::invoke_result
    detail/type_traits/has_trivial_assign.h: std::is_trivially_copy_assignable
    detail/type_traits/iterator/is_discard_iterator.h: a trait of the project's own
    detail/select_system.h: an explicit execution policy
    detail/execute_with_dependencies.h: streams and events
    detail/dependencies_aware_execution_policy.h: streams and events
    iterator/detail/distance_from_result.h: std::iterator_traits
    iterator/detail/join_iterator.h: a transform_iterator that picks the range
  compiler-macros: [THRUST_HOST_COMPILER, THRUST_DEVICE_COMPILER, CUB_HOST_COMPILER, CUB_DEVICE_COMPILER]
  thrust-without-successor:
    unary_negate: use the type of a call to not_fn
    binary_negate: use the type of a call to not_fn
    unary_traits: use decltype of the call
    binary_traits: use decltype of the call
  thrust-header-of-type:
    {complex: complex.h, pair: pair.h, tuple: tuple.h, device_vector: device_vector.h,
     host_vector: host_vector.h, device_ptr: device_ptr.h, device_reference: device_reference.h,
     device_allocator: device_allocator.h, device_malloc_allocator: device_malloc_allocator.h,
     counting_iterator: iterator/counting_iterator.h, zip_iterator: iterator/zip_iterator.h,
     transform_iterator: iterator/transform_iterator.h}

rules:
  - id: cuda13/thrust-using-namespace
    summary: A removed Thrust name is reached through a using, an alias or a wrapping namespace
    message: $NAME here is thrust::$NAME, which CUDA 13 no longer has
    doc: |
      The name is spelled `thrust::NAME`, and the rule for that name takes over in the same run.
      Names that the project declares itself, or may take from `std`, stay.
    pattern:
      - using $NS::$NAME:({{thrust-removed-names}});
      - $NAME:({{thrust-removed-names}})
    at: WHOLE
    where:
      - may-hide-thrust: true
      - built-with-thrust-copy: false
      - NAME: {qualified-as: {as: [WHOLE, NS]}}
      - any:
          - regex: '^using\b'
          - {NS: {not: ["", thrust, "::thrust", std, "::std"]}, WHOLE: {using-declaration: false}}
          - {NS: "", after-colons: false}
      - NAME: {in-thrust: true, toolkit-thrust: true}
      # The standard library has most of these names too.
      - any:
          - NAME: {any: [{regex: ^iterator_|^null_type}, {not: {namespace: [std, cuda::std]}}]}
          - has: {scope: includes, pattern: [using thrust::$NAME;, using ::thrust::$NAME;]}
      # These go with their header, or stay with it.
      - any: [{NAME: {regex: '^(?:numeric_limits|void_t|remove_cvref_t)$', replace: {^: "thrust "}, as: GROUP}}, {}]
    group: $GROUP
    cases:
      - where: {regex: '^using\b', path: {regex: '\.(?:cu|cc|cpp|cxx)$'}}
        fix: ""
      - where: {regex: '^using\b'}
        safety: unsafe
        message: thrust::$NAME is gone; drop the declaration, assuming that no code names it through this namespace
        fix: ""
      - where: {any: [{NS: ["", THRUST_NS_QUALIFIER]}, {NAME: {only-in: {namespace: thrust, alias: NS}}}]}
        edits: &plainly [{replace: WHOLE, with: "thrust::$NAME"}]
      - safety: unsafe
        message: $NS::$NAME is gone from CUDA 13; replace it, assuming that $NS is the toolkit's Thrust in every build
        edits: *plainly
    examples:
      - status: fixable
        select: [cuda13/thrust-unary-function]
        before: |
          #include <thrust/version.h>
          using namespace thrust;
          struct Square : public unary_function<float, float> {};
        after: |
          #include <thrust/version.h>
          using namespace thrust;
          struct Square {};

  - id: cuda13/thrust-removed-header
    summary: A Thrust header that CUDA 13 does not have
    message: thrust/$FILE is gone from CUDA 13
    doc: The rules for the names that it declared include the headers of their replacements.
    include: thrust/$FILE
    where:
      - FILE: {in: "{{thrust-removed-headers}}", as: NAME}
      - {includes-toolkit-header: true, built-with-thrust-copy: false}
    cases:
      - where: {NAME: max}
        fix: thrust/extrema.h
      - where: {needed-by-older-code: {name: NAME}}
        message: thrust/$FILE is gone from CUDA 13; include it under the test of the version that the uses of $NAME have
      - where: {NAME: optional, uses-macro-of: {prefix: {text: THRUST_OPTIONAL}, as: MACRO}}
        message: thrust/$FILE is gone from CUDA 13; replace $MACRO, which it defined, and then drop it
      - where: {NAME: optional}
        safety: unsafe
        message: thrust/optional.h is gone from CUDA 13; drop it, assuming that cuda::std::optional will do
        fix: ""
    group: thrust $NAME
    fix: ""
    examples:
      - status: fixable
        before: |
          #include <thrust/detail/minmax.h>
          #include <thrust/limits.h>
        after: |
          #include <thrust/extrema.h>

  - id: cuda13/thrust-private-header
    summary: A private header of Thrust that CUDA 13.0 or 13.2 does not have
    message: thrust/$FILE is gone from CUDA 13; include <$NEW>
    doc: Headers under `detail/` were never public. Some went with CUDA 13.0, and some with 13.2.
    include: thrust/$FILE
    where:
      - FILE:
          any:
            - {in: "{{thrust-private-headers}}", as: NEW}
            - {in: "{{thrust-merged-headers}}", as: NEW}
            - {regex: ^detail/functional/operators/, replace: {.+: thrust/functional.h}, as: NEW}
            - {in: "{{thrust-dropped-headers}}", as: ADVICE}
      - any: [{NEW: ""}, {not: {included-beside: {header: NEW}}}]
      - {includes-toolkit-header: true, built-with-thrust-copy: false}
    cases:
      - where: {NEW: ""}
        message: thrust/$FILE is gone from CUDA 13; for what it declared, use $ADVICE
      - where: {FILE: {in: "{{thrust-private-headers}}"}}
        fix: <$NEW>
      - safety: unsafe
        message: thrust/$FILE is gone from CUDA 13; include <$NEW>, assuming that the code uses none of its private names
        fix: <$NEW>
    examples:
      - status: fixable
        before: |
          #include <thrust/detail/cstdint.h>
          #include <thrust/detail/config/host_device.h>
        after: |
          #include <cstdint>
          #include <thrust/detail/config.h>

  - id: cuda13/thrust-async
    summary: Thrust's asynchronous algorithms, events and futures were removed
    message: $MATCH is gone; call the ordinary algorithm with thrust::cuda::par_nosync.on(stream)
    doc: |
      An algorithm that returns a value still blocks; CUB's `Device*` algorithms leave it on the
      device instead. Rebuild dependencies between futures with `cudaEventRecord` and `cudaStreamWaitEvent`.
    regex:
      - '\bthrust\s*::\s*async\b(?:\s*::\s*\w+)?'
      - '\bthrust\s*::\s*(?:device_event|device_future|device_unique_eager_event|device_unique_eager_future|when_all)\b'
      - '(?<=[<"])thrust/(?:async(?=/)|event|future|system/cuda/future)[\w/]*\.h'
    region: uncommented
    where: {built-with-thrust-copy: false, any: [{regex: ^thrust/}, {own: false}]}
    examples:
      - status: manual
        before: auto sorted = thrust::async::sort(policy, first, last);

  - id: cuda13/thrust-no-successor
    summary: A removed part of Thrust that needs other code in its place
    message: thrust::$NAME is gone from CUDA 13; $ADVICE
    doc: The message names what to use. None of these is a plain rename.
    pattern: thrust::$NAME:({{thrust-without-successor}})
    where: {NAME: {in: "{{thrust-without-successor}}", as: ADVICE}, toolkit-thrust: true}
    examples:
      - status: manual
        before: thrust::unary_negate<Odd> even(odd);

  - id: cuda13/thrust-forward-declaration
    summary: A Thrust type is declared by the project
    message: this declares a second thrust::$NAME; include <thrust/$HEADER> instead, assuming that every user of this file can find Thrust
    doc: Thrust's types live in a versioned inline namespace, so only its own headers can declare them.
    pattern: template <$$$_> $_:(struct|class) $NAME:({{thrust-header-of-type}});
    mentions: thrust
    where:
      - NAME: {in: "{{thrust-header-of-type}}", as: HEADER}
        inside: {pattern: "namespace thrust { $$$BODY }", where: {as: WHOLE}}
        not: {enclosed-by: {not: namespace thrust}}
      - built-with-thrust-copy: false
    cases:
      - where: {BODY: {is: $MATCH}}
        edits: [{remove: WHOLE}]
    safety: unsafe
    fix: ""
    includes: [<thrust/$HEADER>]
    examples:
      - status: unsafe
        before: |
          #include <vector>
          namespace thrust { template <typename T, typename A> class device_vector; }
          void fill();
        after: |
          #include <vector>
          #include <thrust/device_vector.h>
          void fill();

  - id: cuda13/thrust-macros
    summary: Thrust's macros for language features were removed
    message: $MATCH is gone; write $NEW
    doc: "`[[nodiscard]]` and `inline constexpr` need C++17, as Thrust itself now does."
    rename:
      THRUST_NODISCARD: "[[nodiscard]]"
      THRUST_INLINE_CONSTANT: inline constexpr
      THRUST_INLINE_INTEGRAL_MEMBER_CONSTANT: static constexpr
      THRUST_CONSTEXPR: constexpr
      THRUST_NOEXCEPT: noexcept
      THRUST_OVERRIDE: override
      THRUST_FINAL: final
      THRUST_DEPRECATED: "[[deprecated]]"
      __thrust_exec_check_disable__: _Pragma("nv_exec_check_disable")
    where: {directive: [none, define], not: {guard: {is: if defined $MATCH}}, toolkit-thrust: true}
    cases:
      - where: {is: THRUST_DEPRECATED}
        safety: unsafe
        message: $MATCH is gone; write $NEW, assuming that it stands where a standard attribute may
        fix: $NEW
      - where: {is: __thrust_exec_check_disable__, any: [{not: {dialect: cuda}}, {configuration: hip}]}
        safety: unsafe
        message: $MATCH is gone; write $NEW, assuming that other compilers than nvcc may warn of an unknown pragma
        fix: $NEW
    examples:
      - status: fixable
        before: THRUST_NODISCARD bool empty() THRUST_NOEXCEPT;
        after: "[[nodiscard]] bool empty() noexcept;"
      - keep: |
          #ifdef THRUST_DEPRECATED
          THRUST_DEPRECATED void old();
          #endif

  - id: cuda13/thrust-compiler-macros
    summary: Thrust's and CUB's macros that name the compiler were removed
    message: $NAME is gone, so this compares 0 with 0; test the compiler's own macro
    doc: |
      An `#if` takes both undefined names for 0, so each `==` is true and each `!=` false, with no
      diagnostic. Test `__CUDACC__`, `_MSC_VER`, `__clang__` or `__GNUC__`.
    pattern:
      - $NAME:({{compiler-macros}}) == $VALUE:name
      - $NAME:({{compiler-macros}}) != $VALUE:name
      - $NAME:({{compiler-macros}})
    where:
      NAME: {any: [{regex: ^CUB, toolkit-cub: true}, {regex: ^THRUST, toolkit-thrust: true}]}
      any: [{NAME: {regex: ^CUB_HOST, replace: {^: "cub "}, as: GROUP}}, {}]
    group: $GROUP
    cases:
      - where:
          directive: [if, elif]
          regex: '(?<NOT>!?)='
          VALUE: {regex: '^(?:THRUST|CUB)_(?<WHICH>\w+)$'}
          WHICH:
            in:
              HOST_COMPILER_MSVC: defined(_MSC_VER)
              HOST_COMPILER_CLANG: (defined(__clang__) && !defined(_MSC_VER))
              HOST_COMPILER_GCC: (defined(__GNUC__) && !defined(__clang__))
              DEVICE_COMPILER_NVCC: defined(__CUDACC__)
              DEVICE_COMPILER_MSVC: (defined(_MSC_VER) && !defined(__CUDACC__))
              DEVICE_COMPILER_CLANG: (defined(__clang__) && !defined(__CUDACC__))
              DEVICE_COMPILER_GCC: (defined(__GNUC__) && !defined(__clang__) && !defined(__CUDACC__))
            as: TEST
        safety: unsafe
        message: $NAME is gone, so this compares 0 with 0; test $NOT$TEST, assuming that CUDA code is compiled by nvcc
        fix: $NOT$TEST
    examples:
      - status: unsafe
        before: |
          #if THRUST_DEVICE_COMPILER != THRUST_DEVICE_COMPILER_NVCC || CUB_HOST_COMPILER == CUB_HOST_COMPILER_MSVC
          #endif
        after: |
          #if !defined(__CUDACC__) || defined(_MSC_VER)
          #endif
