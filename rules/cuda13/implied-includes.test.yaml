examples:
  cuda13/include-thrust:
    - keep: |
        #include <vision/reduce.hpp>
        __device__ void f(int a, int b) { reduce(thrust::tie(a, b)); }
    - status: fixable
      before: |
        #include <thrust/device_vector.h>
        void f(thrust::host_vector<int> h, int *a) { thrust::sort(a, a + 2); thrust::sort(a, a + 4); thrust::reduce(a, a); }
      after: |
        #include <thrust/device_vector.h>
        #include <thrust/host_vector.h>
        #include <thrust/sort.h>
        void f(thrust::host_vector<int> h, int *a) { thrust::sort(a, a + 2); thrust::sort(a, a + 4); thrust::reduce(a, a); }
    - status: fixable
      before: |
        #include <cub/cub.cuh>
        using namespace thrust;
        int *a, *b;
        auto both = make_zip_iterator(make_tuple(a, b));
      after: |
        #include <cub/cub.cuh>
        #include <thrust/iterator/zip_iterator.h>
        using namespace thrust;
        int *a, *b;
        auto both = make_zip_iterator(make_tuple(a, b));
    - files: {common.h: "#include <thrust/sort.h>\n"}
      keep: |
        #include "common.h"
        void f() { thrust::sequence(thrust::device, a, b); std::unique(a, b); }
    - files: {.github/workflows/ci.yml: "cuda: [12.9, 13.0]\n"}
      keep: |
        #include <sparse/convert.cuh>
        #include <thrust/sequence.h>
        void f(int *a) { thrust::exclusive_scan(a, a + 2, a); }
    - keep: |
        #include <rmm/device_uvector.hpp>
        #include <thrust/sort.h>
        rmm::device_uvector<thrust::pair<int, int>> *pairs;

    - keep: |
        #include <thrust/system/system_error.h>
        void report(const thrust::system_error &error);
    - keep: |
        {% extends 'common.cu' %}
        {% block body %} thrust::device_ptr<int> first(data); {% endblock %}
    - keep: |
        #include <thrust/random/linear_congruential_engine.h>
        thrust::minstd_rand engine;
  cuda13/include-std:
    - keep: |
        #include <cub/cub.cuh>
        #include <torch/extension.h>
        std::vector<int> sizes;
    - keep: |
        #include <queue>
        #include <thrust/pair.h>
        std::vector<int> sizes;
    - keep: |
        #include <cooperative_groups.h>
        #include <cudnn_frontend.h>
        std::unordered_map<int, int> plans;
    - keep: |
        #include "sums.h"
        std::unordered_map<int, int> totals;
      files: {sums.h: "#include <thrust/reduce.h>"}
