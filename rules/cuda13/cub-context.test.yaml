examples:
  cuda13/cub-using-namespace:
    - status: fixable
      compiles: false
      before: |
        namespace prim = cub;
        auto first() -> cub::Sum;
        auto second() -> prim::Sum;
      after: |
        namespace prim = cub;
        auto first() -> cub::Sum;
        auto second() -> cub::Sum;
    - status: fixable
      select: [cuda13/cub-operators, cuda13/cub-cta-sync]
      before: |
        #include <cub/util_type.cuh>
        #include <cuda/std/functional>
        namespace prim = ::cub;
        using cub::Equality;
        using namespace cub;
        template <class Scan> __device__ void f(Scan scan, int x) { scan.Sum(x, Sum(), prim::Difference{}, Equality()); CTA_SYNC(); }
      after: |
        #include <cub/util_type.cuh>
        #include <cuda/std/functional>
        namespace prim = ::cub;
        using namespace cub;
        template <class Scan> __device__ void f(Scan scan, int x) { scan.Sum(x, ::cuda::std::plus<>(), ::cuda::std::minus<>{}, ::cuda::std::equal_to<>()); __syncthreads(); }
    - keep: |
        using namespace cub;
        void f() { DeviceReduce::Sum(a, b); cub::DeviceSelect::If(a); Traits<int>::UnsignedBits u; }
    - keep: auto op = Sum(), other = hipcub::Max();
    - status: unsafe
      path: ops.cuh
      before: |
        #include <cub/util_type.cuh>
        using cub::Sum;
      after: |
        #include <cub/util_type.cuh>

  cuda13/cub-ns-prefix:
    - status: manual
      before: "#define CUB_NS_PREFIX OPEN_NAMESPACE"

  cuda13/cub-removed-header:
    - status: manual
      before: |
        #include <cub/util_deprecated.cuh>
        CUB_DEPRECATED_BECAUSE("slow") void sort();
    - status: manual
      select: [cuda13/thrust-compiler-macros]
      before: |
        #include <cub/util_compiler.cuh>
        int compiler = CUB_HOST_COMPILER;
    - status: manual
      select: [cuda13/cub-using-namespace, cuda13/cub-iterators]
      before: |
        #include <cub/iterator/counting_input_iterator.cuh>
        using namespace cub;
        CountingInputIterator<int> numbers(0);
        Walk<CountingInputIterator> walk;
    - status: fixable
      select: [cuda13/cub-using-namespace, cuda13/cub-iterators]
      compiles: false
      before: |
        #ifndef USE_HIP
        #include <cub/iterator/counting_input_iterator.cuh>
        #include <thrust/iterator/counting_iterator.h>
        #else
        #include <hip/hip_runtime.h>
        #endif
        #ifndef USE_HIP
        using namespace cub;
        CountingInputIterator<int> numbers(0);
        #endif
      after: |
        #ifndef USE_HIP
        #include <thrust/iterator/counting_iterator.h>
        #else
        #include <hip/hip_runtime.h>
        #endif
        #ifndef USE_HIP
        using namespace cub;
        thrust::counting_iterator<int> numbers(0);
        #endif
    - files:
        .gitmodules: |
          [submodule "cub"]
            path = external/cub
            url = https://github.com/NVlabs/cub
      keep: |
        #include <cub/iterator/counting_input_iterator.cuh>
    - status: manual
      before: |
        #include <cub/iterator/counting_input_iterator.cuh>
        #if CUB_VERSION < 300000
        cub::CountingInputIterator<int> numbers(0);
        #endif
    - status: manual
      before: |
        #include <cub/grid/grid_barrier.cuh>
        cub::GridBarrierLifetime barrier;
    - status: unsafe
      before: |
        #include <cub/util_type.cuh>
        #include <cub/iterator/tex_ref_input_iterator.cuh>
      after: |
        #include <cub/util_type.cuh>
    - status: fixable
      files:
        Makefile: NVCCFLAGS = -Iext
        ext/cub/util_namespace.cuh: "#define CUB_NS_PREFIX\n"
        ext/cub/iterator/transform_input_iterator.cuh: '#include "../util_namespace.cuh"'
      before: |
        #include <thrust/sort.h>
        #include <cub/iterator/transform_input_iterator.cuh>
      after: |
        #include <thrust/sort.h>
    - path: ext/cub/detail/check.cuh
      files:
        Makefile: NVCCFLAGS = -Iext
        sort.cu: "#include <thrust/sort.h>"
        ext/cub/util_namespace.cuh: "#define CUB_NS_PREFIX\n"
        ext/cub/util_compiler.cuh: '#include "util_namespace.cuh"'
      keep: "#include <cub/util_compiler.cuh>"
