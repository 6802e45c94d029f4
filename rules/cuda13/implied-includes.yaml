# Headers that used to come along with others. What a header still brings in is what the
# preprocessor reports for it with CUDA 13.0 and libstdc++ 12; headers go by their bare names.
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

  with-thrust-for-each: "advance counting_iterator discard_iterator distance for_each functional
    system_error tuple"
  with-thrust-transform: "{{with-thrust-for-each}} pair transform zip_function zip_iterator"
  with-thrust-memory: "{{with-thrust-transform}} copy fill generate swap uninitialized_fill"
  with-thrust-copy: "{{with-thrust-memory}} permutation_iterator replace scan scatter"
  with-thrust-reduce: "{{with-thrust-copy}} constant_iterator reduce"
  with-thrust-extrema: "{{with-thrust-reduce}} execution_policy extrema merge reverse
    reverse_iterator transform_iterator transform_reduce"
  thrust-headers-brought-by:
    thrust/adjacent_difference.h: "{{with-thrust-memory}}"
    thrust/binary_search.h: "{{with-thrust-memory}}"
    thrust/copy.h: "{{with-thrust-copy}}"
    thrust/count.h: "{{with-thrust-reduce}} transform_iterator transform_reduce"
    thrust/device_allocator.h: "{{with-thrust-memory}} device_ptr"
    thrust/device_delete.h: "{{with-thrust-memory}} device_free device_ptr"
    thrust/device_free.h: "{{with-thrust-memory}} device_ptr"
    thrust/device_make_unique.h: "{{with-thrust-memory}} device_allocator device_malloc device_new
      device_ptr"
    thrust/device_malloc.h: "{{with-thrust-memory}} device_ptr"
    thrust/device_malloc_allocator.h: "{{with-thrust-memory}} device_free device_malloc device_ptr"
    thrust/device_new.h: "{{with-thrust-memory}} device_malloc device_ptr"
    thrust/device_new_allocator.h: "{{with-thrust-memory}} device_delete device_free device_malloc
      device_new device_ptr"
    thrust/device_ptr.h: "{{with-thrust-memory}}"
    thrust/device_reference.h: "{{with-thrust-memory}} device_ptr"
    thrust/device_vector.h: "{{with-thrust-reduce}} device_allocator device_ptr equal find mismatch
      reverse_iterator transform_iterator"
    thrust/distance.h: "advance"
    thrust/equal.h: "{{with-thrust-reduce}} find mismatch transform_iterator"
    thrust/execution_policy.h: "{{with-thrust-copy}} merge reverse reverse_iterator
      transform_iterator"
    thrust/extrema.h: "{{with-thrust-extrema}}"
    thrust/fill.h: "{{with-thrust-for-each}} generate pair"
    thrust/find.h: "{{with-thrust-reduce}} transform_iterator"
    thrust/for_each.h: "{{with-thrust-for-each}}"
    thrust/functional.h: "tuple"
    thrust/gather.h: "{{with-thrust-transform}} permutation_iterator"
    thrust/generate.h: "{{with-thrust-for-each}}"
    thrust/host_vector.h: "{{with-thrust-reduce}} equal find mismatch reverse_iterator
      transform_iterator"
    thrust/inner_product.h: "{{with-thrust-reduce}} transform_iterator transform_reduce"
    thrust/logical.h: "{{with-thrust-reduce}} find transform_iterator"
    thrust/memory.h: "{{with-thrust-memory}}"
    thrust/merge.h: "{{with-thrust-memory}}"
    thrust/mismatch.h: "{{with-thrust-reduce}} find transform_iterator"
    thrust/partition.h: "{{with-thrust-extrema}} count find remove sequence sort tabulate"
    thrust/per_device_resource.h: "counting_iterator discard_iterator functional system_error tuple"
    thrust/random.h: "pair"
    thrust/reduce.h: "{{with-thrust-reduce}}"
    thrust/remove.h: "{{with-thrust-copy}}"
    thrust/replace.h: "{{with-thrust-transform}}"
    thrust/reverse.h: "{{with-thrust-memory}} reverse_iterator"
    thrust/scan.h: "{{with-thrust-memory}} replace"
    thrust/scatter.h: "{{with-thrust-memory}} permutation_iterator replace scan"
    thrust/sequence.h: "{{with-thrust-transform}} tabulate"
    thrust/set_operations.h: "{{with-thrust-extrema}}"
    thrust/shuffle.h: "{{with-thrust-memory}} random replace scan transform_iterator
      transform_output_iterator"
    thrust/sort.h: "{{with-thrust-extrema}} find sequence tabulate"
    thrust/swap.h: "{{with-thrust-for-each}} pair zip_function zip_iterator"
    thrust/system_error.h: "functional tuple"
    thrust/tabulate.h: "{{with-thrust-transform}}"
    thrust/transform.h: "{{with-thrust-transform}}"
    thrust/transform_reduce.h: "{{with-thrust-reduce}} transform_iterator"
    thrust/transform_scan.h: "{{with-thrust-memory}} replace scan transform_iterator"
    thrust/uninitialized_copy.h: "{{with-thrust-copy}}"
    thrust/uninitialized_fill.h: "{{with-thrust-for-each}} fill generate pair"
    thrust/unique.h: "{{with-thrust-reduce}} count transform_iterator transform_reduce"
    thrust/universal_allocator.h: "{{with-thrust-memory}}"
    thrust/universal_ptr.h: "{{with-thrust-memory}}"
    thrust/universal_vector.h: "{{with-thrust-reduce}} equal find mismatch reverse_iterator
      transform_iterator"
    thrust/zip_function.h: "tuple"
    thrust/iterator/constant_iterator.h: "counting_iterator"
    thrust/iterator/discard_iterator.h: "counting_iterator"
    thrust/iterator/offset_iterator.h: "counting_iterator"
    thrust/iterator/tabulate_output_iterator.h: "counting_iterator"
    thrust/iterator/transform_iterator.h: "functional tuple"
    thrust/iterator/zip_iterator.h: "advance pair tuple"
    thrust/system/cuda/error.h: "functional tuple"
    thrust/system/cuda/execution_policy.h: "counting_iterator discard_iterator functional
      system_error tuple"
    thrust/system/cuda/memory.h: "{{with-thrust-memory}}"
    thrust/system/cuda/memory_resource.h: "{{with-thrust-memory}}"
    thrust/system/cuda/pointer.h: "{{with-thrust-memory}}"
    thrust/system/cuda/vector.h: "{{with-thrust-reduce}} equal find mismatch reverse_iterator
      transform_iterator"
    thrust/random/normal_distribution.h: "pair"
    thrust/random/uniform_int_distribution.h: "pair"
    thrust/random/uniform_real_distribution.h: "pair"
    cub/cub.cuh: "advance constant_iterator distance functional reverse_iterator system_error tuple"
    cub/device/device_adjacent_difference.cuh: "functional system_error tuple"
    cub/device/device_copy.cuh: "constant_iterator"
    cub/device/device_for.cuh: "advance distance tuple"
    cub/device/device_memcpy.cuh: "constant_iterator"
    cub/device/device_merge.cuh: "functional system_error tuple"
    cub/device/device_reduce.cuh: "constant_iterator"
    cub/device/device_run_length_encode.cuh: "constant_iterator"
    cub/device/device_segmented_sort.cuh: "constant_iterator functional reverse_iterator
      system_error tuple"
    cub/device/device_transform.cuh: "tuple"
    thrust/mr/device_memory_resource.h: "{{with-thrust-memory}}"
    thrust/mr/disjoint_pool.h: "{{with-thrust-reduce}} binary_search equal find host_vector mismatch
      reverse_iterator transform_iterator"
    thrust/mr/disjoint_sync_pool.h: "{{with-thrust-reduce}} binary_search equal find host_vector
      mismatch reverse_iterator transform_iterator"
    thrust/mr/disjoint_tls_pool.h: "{{with-thrust-reduce}} binary_search equal find host_vector
      mismatch reverse_iterator transform_iterator"
    thrust/mr/host_memory_resource.h: "{{with-thrust-memory}}"
    thrust/mr/pool.h: "{{with-thrust-reduce}} equal find host_vector mismatch reverse_iterator
      transform_iterator"
    thrust/mr/sync_pool.h: "{{with-thrust-reduce}} equal find host_vector mismatch reverse_iterator
      transform_iterator"
    thrust/mr/tls_pool.h: "{{with-thrust-reduce}} equal find host_vector mismatch reverse_iterator
      transform_iterator"
    thrust/mr/universal_memory_resource.h: "{{with-thrust-memory}}"
    thrust/system/omp/execution_policy.h: "{{with-thrust-reduce}} adjacent_difference binary_search
      count extrema find merge partition remove reverse reverse_iterator sequence sort tabulate
      transform_iterator transform_reduce unique"
    thrust/system/omp/memory.h: "{{with-thrust-memory}}"
    thrust/system/omp/memory_resource.h: "{{with-thrust-memory}}"
    thrust/system/omp/pointer.h: "{{with-thrust-memory}}"
    thrust/system/omp/vector.h: "{{with-thrust-reduce}} equal find mismatch reverse_iterator
      transform_iterator"
    thrust/system/cpp/execution_policy.h: "{{with-thrust-copy}} merge reverse reverse_iterator
      transform_iterator"
    thrust/system/cpp/memory.h: "{{with-thrust-memory}}"
    thrust/system/cpp/memory_resource.h: "{{with-thrust-memory}}"
    thrust/system/cpp/pointer.h: "{{with-thrust-memory}}"
    thrust/system/cpp/vector.h: "{{with-thrust-reduce}} equal find mismatch reverse_iterator
      transform_iterator"

  # A later use adds nothing to the first, unless the first is conditional.
  first-use-of-name:
    not:
      has:
        scope: before
        regex: '\b(?<LIBRARY>thrust|std)\s*::\s*(?<NAME>\w+)'
        where: {not: {guard: {regex: .}}}

rules:
  - id: cuda13/include-thrust
    summary: A part of Thrust is used without its header
    message: thrust::$NAME needs <$PATH>, which the other includes no longer bring in
    doc: |
      Each release of Thrust includes less of itself. The header is added unless something that is
      compiled with the file includes it, or includes a header that still brings it in.
    pattern: [$LIBRARY::$NAME, $NAME]
    mentions: thrust
    where:
      - NAME: {in: "{{thrust-header-of}}", as: HEADER}
        any:
          - all: [{LIBRARY: [thrust, "::thrust"]}, "{{first-use-of-name}}"]
          - LIBRARY: {regex: '^$'}
            NAME: {not: [min, max, remove, swap]}
            has: {scope: before, regex: '\busing\s+namespace\s+thrust\s*;'}
            precedes: {regex: '[<(]'}
            not: {any: [{follows: {regex: '::|\.|->'}}, {has: {regex: '\busing\s+namespace\s+std\s*;'}}]}
        HEADER: {replace: [{'^\w+_iterator$': iterator/$0}, {'^.+': thrust/$0.h}], as: PATH}
      - not:
          has:
            scope: unit
            include: $INCLUDED
            mentions: [thrust, cub]
            where:
              any:
                - INCLUDED: {is: $PATH}
                - INCLUDED: {in: "{{thrust-headers-brought-by}}", as: BROUGHT}
                  BROUGHT: {has-word: $HEADER}
                - INCLUDED: {regex: '^cub/(?:cub|util_type|util_ptx|util_device)\.|^cub/(?:device|block|warp|thread)/'}
                  HEADER: [counting_iterator, discard_iterator]
      - not: "{{thrust-copy-in-use}}"
      - any: [{LIBRARY: {regex: .}}, {own: false}]
    includes: [<$PATH>]
    examples:
      - before: |
          #include <thrust/device_vector.h>
          void f(thrust::host_vector<int> h) { thrust::sort(a, b); thrust::sort(c, d); thrust::reduce(a, b); }
        after: |
          #include <thrust/device_vector.h>
          #include <thrust/host_vector.h>
          #include <thrust/sort.h>
          void f(thrust::host_vector<int> h) { thrust::sort(a, b); thrust::sort(c, d); thrust::reduce(a, b); }
      - before: |
          #include <cub/cub.cuh>
          using namespace thrust;
          auto both = make_zip_iterator(make_tuple(a, b));
        after: |
          #include <cub/cub.cuh>
          #include <thrust/iterator/zip_iterator.h>
          using namespace thrust;
          auto both = make_zip_iterator(make_tuple(a, b));
      - files: {common.h: "#include <thrust/sort.h>\n"}
        keep: |
          #include "common.h"
          void f() { thrust::sequence(thrust::device, a, b); std::unique(a, b); }

  - id: cuda13/include-std
    summary: A standard header that Thrust, CUB or cooperative groups no longer bring in
    message: std::$NAME needs <$HEADER>, which the toolkit's headers no longer bring in
    doc: |
      It applies to a file that names one of those libraries, when nothing that is compiled with it
      brings the header in. A unit that includes a C++ library from outside the tree is left alone,
      since that may well bring it.
    pattern: [$LIBRARY::$NAME, $NAME]
    mentions: [thrust, cub, cooperative_groups]
    where:
      - NAME:
          in:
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
          as: HEADER
        any:
          - all: [{LIBRARY: [std, "::std"]}, "{{first-use-of-name}}"]
          - LIBRARY: {regex: '^$'}
            NAME: [vector, unordered_map, function, cout, cerr, stringstream, ostringstream]
            has: {scope: before, regex: '\busing\s+namespace\s+std\s*;'}
            precedes: {regex: '<|(?<=stream )\w'}
            not: {follows: {regex: '::|\.|->'}}
      - not:
          has:
            scope: unit
            include: $INCLUDED
            where:
              any:
                - INCLUDED: {is: $HEADER}
                - INCLUDED:
                    regex: '^(?!thrust/|cub/|cuda/|cooperative_groups/|sys/|GL/|nvtx3/).*(?:/|\.(?:hpp|hh|hxx|cuh)$)'
                  in-tree: false
                - INCLUDED:
                    replace:
                      - '^thrust/(?:device_(?:vector|allocator|make_unique)|universal_\w+|system/cuda/(?:memory\w*|vector))\.h$': +array atomic chrono iostream memory mutex tuple vector
                      - '^thrust/host_vector\.h$': +array atomic chrono iostream memory tuple vector
                      - '^thrust/mr/.*': +chrono mutex tuple vector
                      - '^thrust/complex\.h$': +sstream
                      - '^thrust/(?:random|system_error).*|^cub/\w+/(?:block|warp)_load\.cuh$': +iostream
                      - '^thrust/system/cuda/execution_policy\.h$': +array atomic iostream
                      - '^thrust/(?:fill|for_each|generate|uninitialized_fill)\.h$|^cub/device/.*': +array atomic iostream memory tuple
                      - '^thrust/(?!(?:addressof|advance|distance|functional|pair|tuple|version|zip_function)\.)\w+\.h$': +array atomic chrono iostream memory tuple
                      - '^cub/cub\.cuh$': +array atomic chrono iostream map memory mutex set tuple
                      - '^cub/util_allocator\.cuh$': +chrono map mutex set tuple
                      - '^cub/util_device\.cuh$': +array atomic
                      - '^cooperative_groups\.h$': +chrono
                      - '^functional$': +algorithm array tuple unordered_map vector
                      - '^regex$': +algorithm functional map memory sstream tuple vector
                      - '^future$': +atomic chrono functional memory mutex thread tuple
                      - '^(?:condition_variable|filesystem)$': +chrono memory mutex sstream tuple
                      - '^(?:mutex|shared_mutex|thread)$': +chrono mutex tuple
                      - '^(?:map|memory|unordered_map|unordered_set)$': +tuple
                      - '^(?:complex|iomanip)$': +sstream
                      - '^(?:queue|random)$': +vector
                      - '^valarray$': +algorithm
                      - '^[^+].*': ''
                    as: BROUGHT
                  BROUGHT: {has-word: $HEADER}
      - has: {scope: unit, include: [thrust/$TOOLKIT_FILE, cub/$TOOLKIT_FILE, cooperative_groups.h], where: {in-tree: false}}
      - any: [{LIBRARY: {regex: .}}, {own: false}]
    includes: [<$HEADER>]
    examples:
      - before: |
          #include <cub/cub.cuh>
          void show(std::vector<int> v) { std::sort(v.begin(), v.end()); std::cout << v[0]; }
        after: |
          #include <cub/cub.cuh>
          #include <algorithm>
          #include <vector>
          void show(std::vector<int> v) { std::sort(v.begin(), v.end()); std::cout << v[0]; }
      - keep: |
          #include <cub/cub.cuh>
          #include <torch/extension.h>
          std::vector<int> sizes;
      - keep: |
          #include <queue>
          #include <thrust/pair.h>
          std::vector<int> sizes;
