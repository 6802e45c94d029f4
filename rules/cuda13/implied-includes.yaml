# Headers that used to come along with others. They go by their bare names.
pack: cuda13
terms:
  thrust-header-of:
    {adjacent_difference: adjacent_difference, advance: advance, next: advance, prev: advance,
     binary_search: binary_search, lower_bound: binary_search, upper_bound: binary_search,
     equal_range: binary_search, complex: complex, copy: copy, copy_n: copy, copy_if: copy,
     count: count, count_if: count, device_allocator: device_allocator,
     device_delete: device_delete, device_free: device_free, device_malloc: device_malloc,
     device_malloc_allocator: device_malloc_allocator, device_new: device_new,
     device_ptr: device_ptr, device_pointer_cast: device_ptr, device_vector: device_vector,
     distance: distance, equal: equal, device: execution_policy, host: execution_policy,
     min: extrema, max: extrema, min_element: extrema, max_element: extrema,
     minmax_element: extrema, fill: fill, fill_n: fill, find: find, find_if: find,
     find_if_not: find, for_each: for_each, for_each_n: for_each, plus: functional,
     minus: functional, multiplies: functional, divides: functional, modulus: functional,
     negate: functional, square: functional, equal_to: functional, not_equal_to: functional,
     greater: functional, greater_equal: functional, less: functional, less_equal: functional,
     logical_and: functional, logical_or: functional, logical_not: functional, bit_and: functional,
     bit_or: functional, bit_xor: functional, maximum: functional, minimum: functional,
     project1st: functional, project2nd: functional, placeholders: functional, gather: gather,
     gather_if: gather, generate: generate, generate_n: generate, host_vector: host_vector,
     inner_product: inner_product, all_of: logical, any_of: logical, none_of: logical, merge: merge,
     merge_by_key: merge, mismatch: mismatch, pair: pair, make_pair: pair, partition: partition,
     partition_copy: partition, stable_partition: partition, stable_partition_copy: partition,
     partition_point: partition, is_partitioned: partition, default_random_engine: random,
     minstd_rand: random, uniform_int_distribution: random, uniform_real_distribution: random,
     normal_distribution: random, reduce: reduce, reduce_by_key: reduce, remove: remove,
     remove_if: remove, remove_copy: remove, remove_copy_if: remove, replace: replace,
     replace_if: replace, replace_copy: replace, replace_copy_if: replace, reverse: reverse,
     reverse_copy: reverse, inclusive_scan: scan, exclusive_scan: scan, inclusive_scan_by_key: scan,
     exclusive_scan_by_key: scan, scatter: scatter, scatter_if: scatter, sequence: sequence,
     set_union: set_operations, set_union_by_key: set_operations, set_intersection: set_operations,
     set_intersection_by_key: set_operations, set_difference: set_operations,
     set_difference_by_key: set_operations, set_symmetric_difference: set_operations,
     set_symmetric_difference_by_key: set_operations, shuffle: shuffle, shuffle_copy: shuffle,
     sort: sort, sort_by_key: sort, stable_sort: sort, stable_sort_by_key: sort, is_sorted: sort,
     is_sorted_until: sort, swap: swap, swap_ranges: swap, system_error: system_error,
     tabulate: tabulate, transform: transform, transform_if: transform,
     transform_reduce: transform_reduce, transform_inclusive_scan: transform_scan,
     transform_exclusive_scan: transform_scan, tuple: tuple, make_tuple: tuple, tie: tuple,
     uninitialized_copy: uninitialized_copy, uninitialized_copy_n: uninitialized_copy,
     uninitialized_fill: uninitialized_fill, uninitialized_fill_n: uninitialized_fill,
     unique: unique, unique_copy: unique, unique_by_key: unique, unique_by_key_copy: unique,
     unique_count: unique, zip_function: zip_function, make_zip_function: zip_function,
     constant_iterator: constant_iterator, make_constant_iterator: constant_iterator,
     counting_iterator: counting_iterator, make_counting_iterator: counting_iterator,
     discard_iterator: discard_iterator, make_discard_iterator: discard_iterator,
     permutation_iterator: permutation_iterator, make_permutation_iterator: permutation_iterator,
     reverse_iterator: reverse_iterator, make_reverse_iterator: reverse_iterator,
     transform_iterator: transform_iterator, make_transform_iterator: transform_iterator,
     transform_output_iterator: transform_output_iterator,
     make_transform_output_iterator: transform_output_iterator, zip_iterator: zip_iterator,
     make_zip_iterator: zip_iterator}

  standard-header-of:
    {sort: algorithm, stable_sort: algorithm, partial_sort: algorithm,
     nth_element: algorithm, find: algorithm, find_if: algorithm, count: algorithm,
     count_if: algorithm, for_each: algorithm, transform: algorithm, generate: algorithm,
     copy_if: algorithm, copy_n: algorithm, remove_if: algorithm, reverse: algorithm,
     unique: algorithm, shuffle: algorithm, min_element: algorithm, max_element: algorithm,
     minmax_element: algorithm, all_of: algorithm, any_of: algorithm, none_of: algorithm,
     upper_bound: algorithm, binary_search: algorithm, is_sorted: algorithm,
     clamp: algorithm, array: array, atomic: atomic, chrono: chrono, function: functional,
     bind: functional, cout: iostream, cerr: iostream, cin: iostream, clog: iostream,
     map: map, multimap: map, shared_ptr: memory, make_shared: memory, mutex: mutex,
     lock_guard: mutex, set: set, multiset: set, stringstream: sstream,
     ostringstream: sstream, istringstream: sstream, thread: thread, tuple: tuple,
     make_tuple: tuple, tie: tuple, unordered_map: unordered_map, vector: vector}

conditions:
  first-use:
    doc: No earlier name needs the same header, unless in another branch of a conditional.
    takes: {header: HEADER}
    where:
      - guard: {replace: {'\n': " "}, as: GUARDS}
      - not:
          has:
            scope: before
            pattern: ["thrust::$NAME:({{thrust-header-of}})", "std::$NAME:({{standard-header-of}})"]
            where:
              - regex: '^(?<LIBRARY>\w+)'
              - NAME: {header-of: {library: LIBRARY, as: ITS_HEADER}}
              - ITS_HEADER: {is: $HEADER}
              - guard: {replace: {'\n': " "}, as: ITS_GUARDS}
              - ITS_GUARDS: {any: [{is: ""}, {is: $GUARDS}]}
  header-of:
    doc: The subject is a name of that library. Gives the path of its header.
    takes: {library: LIBRARY}
    binds: PATH
    where:
      any:
        - {LIBRARY: std, in: "{{standard-header-of}}", as: PATH}
        - LIBRARY: thrust
          in: "{{thrust-header-of}}"
          as: BARE
          BARE: {replace: [{'^\w+_iterator$': iterator/$0}, {'^.+': thrust/$0.h}], as: PATH}
  brings:
    doc: What the subject, the path of an include, brings in. Any of CUB's algorithms brings what its sort does.
    binds: [THRUST, STANDARD]
    where:
      any:
        - {in: "{{headers-brought-by}}", as: [THRUST, STANDARD]}
        - replace: [{'^cub/device/.+': cub/device/device_radix_sort.cuh}, {'^thrust/system/system_error': thrust/system_error}]
          as: LIKE
          LIKE: {in: "{{headers-brought-by}}", as: [THRUST, STANDARD]}
  foreign-library:
    doc: The subject is the path of a C++ header from outside the tree and the toolkit.
    where:
      regex: '/|\.(?:hpp|hh|hxx|cuh)$|^cudnn_frontend\.h$'
      not: {regex: '^(?:thrust|cub|cuda|cooperative_groups|sys|GL|nvtx3)/'}

rules:
  - id: cuda13/include-thrust
    summary: A part of Thrust is used without its header
    message: thrust::$NAME needs <$PATH>, which the other includes do not bring in with every CUDA 13
    doc: |
      Each release of Thrust includes less of itself. The header is added unless something that is
      compiled with the file includes it, or includes a header that brings it in with both CUDA 13.0
      and 13.2. A unit that includes no header of Thrust or CUB, but a C++ library from outside the
      tree, gets Thrust from that library and is left alone. So is any unit with such a library in a
      project whose CI builds with CUDA 13.
    pattern: ["thrust::$NAME:({{thrust-header-of}})", "$NAME:({{thrust-header-of}})"]
    mentions: thrust
    where:
      - any:
          - not: {is: $NAME}
          - has: {pattern: using namespace thrust;}
            after-colons: false
            precedes: {regex: '[<(]'}
            NAME: {not: [min, max, remove, swap]}
      - NAME: {in: "{{thrust-header-of}}", as: HEADER, header-of: {library: thrust, as: PATH}}
      - not: {has: {include: $PATH}}
      - first-use: {header: PATH}
      # A Jinja template gets its includes from the one that it extends.
      - not: {has: {regex: '\{%-?\s*(?:extends|include)\b', region: anywhere}}
      - built-with-thrust-copy: false
      - not:
          has:
            scope: unit
            include: $INCLUDED
            mentions: [thrust, cub]
            where:
              any:
                - INCLUDED: {is: $PATH}
                - {HEADER: random, INCLUDED: {regex: ^thrust/random/}}
                - {INCLUDED: {brings: {as: [BROUGHT, STANDARD]}}, BROUGHT: {has-word: $HEADER}}
      - any:
          - {has: {scope: unit, include: [thrust/$_, cub/$_]}, moved-to-cuda-13: false}
          - not: {has: {scope: unit, include: $INCLUDED, where: {INCLUDED: {foreign-library: true}, in-tree: false}}}
      # RAPIDS includes most of Thrust, and of a release of its own.
      - not: {has: {scope: unit, include: [raft/$_, rmm/$_, cudf/$_], where: {in-tree: false}}}
      # Which of two namesakes is meant is not worth a parse.
      - not: {is: $NAME, overloads: {}}
      - not:
          has:
            scope: includes
            pattern: $_:(struct|class) $OWN:name
            mentions: [thrust, THRUST_NAMESPACE_BEGIN]
            where: {OWN: {is: $NAME, in-thrust: true}}
      - NAME: {in-thrust: true, not: {namespace: std}, toolkit-thrust: true}
    includes: [<$PATH>]
    examples:
      - status: fixable
        before: |
          #include <thrust/device_vector.h>
          long size(thrust::device_vector<int> &v) { return thrust::distance(v.begin(), v.end()); }
        after: |
          #include <thrust/device_vector.h>
          #include <thrust/distance.h>
          long size(thrust::device_vector<int> &v) { return thrust::distance(v.begin(), v.end()); }

  - id: cuda13/include-std
    summary: A standard header that Thrust, CUB or cooperative groups no longer bring in
    message: std::$NAME needs <$HEADER>, which the toolkit's headers no longer bring in
    doc: |
      It applies to a file that names one of those libraries, when nothing that is compiled with it
      brings the header in. A unit that includes a C++ library from outside the tree is left alone,
      since that may well bring it.
    pattern:
      - std::$NAME:({{standard-header-of}})
      - $NAME:(vector|unordered_map|function|cout|cerr|stringstream|ostringstream)
    mentions: [thrust, cub, cooperative_groups]
    where:
      - any:
          - not: {is: $NAME}
          - {after-colons: false, precedes: {regex: '<|(?<=stream )\w'}, as: BARE}
      - NAME: {in: "{{standard-header-of}}", as: HEADER}
      - not: {has: {include: $HEADER}}
      - first-use: {header: HEADER}
      - has: {scope: unit, include: [thrust/$_, cub/$_, cooperative_groups.h], where: {in-tree: false}}
      - any: [{BARE: ""}, {namespace: std}]
      - not:
          has:
            scope: unit
            include: $INCLUDED
            where:
              any:
                - INCLUDED: {is: $HEADER}
                - {INCLUDED: {foreign-library: true}, in-tree: false}
                - {INCLUDED: {brings: {as: [THRUST, BROUGHT]}}, BROUGHT: {has-word: $HEADER}}
      # Every configuration has the standard headers.
      - {whole-name: {own: false}, configuration: [target, hip]}
    includes: [<$HEADER>]
    examples:
      - status: fixable
        before: |
          #include <cub/cub.cuh>
          void show(std::vector<int> v) { std::sort(v.begin(), v.end()); std::cout << v[0]; }
        after: |
          #include <cub/cub.cuh>
          #include <algorithm>
          #include <vector>
          void show(std::vector<int> v) { std::sort(v.begin(), v.end()); std::cout << v[0]; }
