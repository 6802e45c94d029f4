examples:
  cuda13/cub-operators:
    - status: fixable
      before: |
        #include <cub/cub.cuh>
        #include <cuda_fp16.h>
        #include <mma.h>
        cub::Sum add;
      after: |
        #include <cub/cub.cuh>
        #include <cuda/std/functional>
        #include <cuda_fp16.h>
        #include <mma.h>
        ::cuda::std::plus<> add;
    - status: fixable
      before: |
        #include <mma.h>
        #include <cub/cub.cuh>
        #include <cuda_fp16.h>
        cub::Sum add;
      after: |
        #include <mma.h>
        #include <cub/cub.cuh>
        #include <cuda_fp16.h>
        #include <cuda/std/functional>
        ::cuda::std::plus<> add;
    - status: fixable
      before: |
        #include <cub/cub.cuh>
        template <class Op> struct Scan {};
        #define TOTAL(x) Warp(temp).Reduce(x, ::cub::Sum())
        Scan<cub::Inequality> scan;
      after: |
        #include <cub/cub.cuh>
        #include <cuda/std/functional>
        template <class Op> struct Scan {};
        #define TOTAL(x) Warp(temp).Reduce(x, ::cuda::std::plus<>())
        Scan<::cuda::std::not_equal_to<>> scan;
    - keep: |
        #if CUB_VERSION < 200800
        using Add = cub::Sum;
        #endif
        int n = cub::DeviceReduce::Sum(temp, bytes, in, out, n);
    - keep: |
        namespace cub { using Sum = ::cuda::std::plus<>; struct Equality { int unused; }; }
        cub::Sum add;
        cub::Equality same;
    - files:
        ext/cub/util_namespace.cuh: "#define CUB_NS_PREFIX\n"
        ext/cub/cub.cuh: '#include "util_namespace.cuh"'
      keep: |
        #include "ext/cub/cub.cuh"
        cub::Sum add;
    - files:
        ext/cub/util_namespace.cuh: "#define CUB_NS_PREFIX\n"
        Makefile: "FLAGS = -I ext\n"
      keep: |
        #include <cub/cub.cuh>
        cub::Sum add;
    - status: fixable
      before: |
        #include <cub/thread/thread_operators.cuh>
        #ifdef __HIPCC__
        namespace cub = hipcub;
        #endif
        cub::Sum add;
      after: |
        #include <cub/thread/thread_operators.cuh>
        #include "cuda13_compat.h"
        #ifdef __HIPCC__
        namespace cub = hipcub;
        #endif
        cuda13_Sum add;
    - status: fixable
      before: |
        #ifdef __HIPCC__
        #include <hipcub/hipcub.hpp>
        namespace cub = hipcub;
        #else
        #include <cub/thread/thread_operators.cuh>
        #endif
        cub::Sum add;
      after: |
        #ifdef __HIPCC__
        #include <hipcub/hipcub.hpp>
        namespace cub = hipcub;
        #else
        #include <cub/thread/thread_operators.cuh>
        #endif
        #if CUB_VERSION >= 300000
        ::cuda::std::plus<> add;
        #else
        cub::Sum add;
        #endif
    - path: lib/lib_cub/agent/agent_scan.cuh
      keep: cub::Sum add;
      files: {lib/lib_cub/util_namespace.cuh: "#define CUB_NS_PREFIX"}

  cuda13/cub-max-min:
    - status: unsafe
      before: |
        #include <cub/thread/thread_operators.cuh>
        #if CUDART_VERSION >= 11020
        #define HAS_POOLS
        #endif
        int larger(int a, int b) {
          return cub::Max()(a, b);
        }
      after: |
        #include <cub/thread/thread_operators.cuh>
        #if CUDART_VERSION >= 11020
        #define HAS_POOLS
        #endif
        int larger(int a, int b) {
        #if CUB_VERSION >= 300000
          return ::cuda::maximum<>()(a, b);
        #else
          return cub::Max()(a, b);
        #endif
        }
    - status: unsafe
      files: {version.h: "#if CUDART_VERSION >= 11020\n#endif\n"}
      before: |
        #include <cub/thread/thread_operators.cuh>

        cub::Min a, b; cub::Min c; cub::Min d; cub::Min e;
      after: |
        #include <cub/thread/thread_operators.cuh>

        #if CUB_VERSION >= 300000
        #include <cuda/functional>
        using CubMin = ::cuda::minimum<>;
        #else
        using CubMin = cub::Min;
        #endif

        CubMin a, b; CubMin c; CubMin d; CubMin e;
    - status: fixable
      path: least.cuh
      before: |
        #include <cub/thread/thread_operators.cuh>
        #if CUDART_VERSION >= 11020
        #define HAS_POOLS
        #endif
        cub::Min a, b; cub::Min c; cub::Min d; cub::Min e;
      after: |
        #include <cub/thread/thread_operators.cuh>
        #include "cuda13_compat.h"
        #if CUDART_VERSION >= 11020
        #define HAS_POOLS
        #endif
        cuda13_minimum a, b; cuda13_minimum c; cuda13_minimum d; cuda13_minimum e;
    - status: unsafe
      set: {min-toolkit: "13"}
      before: |
        #include <cub/thread/thread_operators.cuh>
        #include <cuda/functional>
        struct fp8 {} top; namespace cub { template <class> struct Limits; }
        namespace cub { template <> struct Limits<fp8> { static fp8 Max() { return top; } }; }
        auto high = cub::Max(); auto low = cub::Min{}; auto both = cub::ArgMax();
      after: |
        #include <cub/thread/thread_operators.cuh>
        #include <cuda/functional>
        struct fp8 {} top; namespace cub { template <class> struct Limits; }
        namespace cub { template <> struct Limits<fp8> { static fp8 Max() { return top; } }; }
        auto high = ::cuda::maximum<>(); auto low = ::cuda::minimum<>{}; auto both = cub::ArgMax();
    - status: fixable
      before: |
        #include <cub/thread/thread_operators.cuh>
        auto high = cub::Max();
      after: |
        #include <cub/thread/thread_operators.cuh>
        #include "cuda13_compat.h"
        auto high = cuda13_maximum();

  cuda13/cub-max-min-functions:
    - status: manual
      before: int most = cub::max(next(), 1);
    - status: manual
      before: |
        #define NEXT counter++
        int most = cub::max(NEXT, 1);
    - status: fixable
      before: |
        const int n = 100, TILE = 8;
        int least = cub::min(n, TILE), most = cub::max(n, 1);
      after: |
        const int n = 100, TILE = 8;
        int least = ((n) < (TILE) ? (n) : (TILE)), most = (n < 1 ? 1 : n);

  cuda13/cub-iterators:
    - status: fixable
      before: |
        #include <cub/cub.cuh>
        template <class From, class To> struct Cast { To operator()(From) const; };
        using A = int; using B = unsigned; using T = float; using Op = Cast<T, T>;
        cub::TransformInputIterator<unsigned int, Cast<A, B>, cub::CountingInputIterator<int>> *a;
        cub::TransformInputIterator<T, Op, const T *, long> *b;
        cub::CountingInputIterator<int, long long> *c;
        cub::ConstantInputIterator<float, int> d(1);
      after: |
        #include <cub/cub.cuh>
        #include <thrust/iterator/constant_iterator.h>
        #include <thrust/iterator/counting_iterator.h>
        #include <thrust/iterator/transform_iterator.h>
        template <class From, class To> struct Cast { To operator()(From) const; };
        using A = int; using B = unsigned; using T = float; using Op = Cast<T, T>;
        thrust::transform_iterator<Cast<A, B>, thrust::counting_iterator<int>, unsigned int, unsigned int> *a;
        thrust::transform_iterator<Op, const T *, T, T> *b;
        thrust::counting_iterator<int, thrust::use_default, thrust::use_default, long long> *c;
        thrust::constant_iterator<float, int> d(1);
    - status: fixable
      before: |
        #include <thrust/reduce.h>
        struct Op { __host__ __device__ int operator()(int x) const { return x; } };
        cub::DiscardOutputIterator<> unwanted;
        int sum(cub::TransformInputIterator<int, Op, int *> first) { return thrust::reduce(first, first + 8); }
      after: |
        #include <thrust/iterator/counting_iterator.h>
        #include <thrust/reduce.h>
        #include "cuda13_compat.h"
        struct Op { __host__ __device__ int operator()(int x) const { return x; } };
        cuda13_discard_iterator<> unwanted;
        int sum(cuda13_transform_iterator<int, Op, int *> first) { return thrust::reduce(first, first + 8); }
    - status: manual
      before: Wrap<cub::CountingInputIterator> wrapped;
    - status: fixable
      before: |
        #include <cub/util_type.cuh>
        struct Twice { __host__ __device__ int operator()(int x) const { return 2 * x; } };
        auto doubled(int *in) -> cub::TransformInputIterator<int, Twice, int *> { return {in, Twice()}; }
      after: |
        #include <cub/util_type.cuh>
        #include <thrust/iterator/transform_iterator.h>
        struct Twice { __host__ __device__ int operator()(int x) const { return 2 * x; } };
        auto doubled(int *in) -> thrust::transform_iterator<Twice, int *, int, int> { return {in, Twice()}; }
    - status: manual
      before: |
        cub::TransformInputIterator<Arguments...> converted;
    - status: manual
      before: |
        namespace cub = hipcub;
        cub::CountingInputIterator<int> numbers(0);

  cuda13/cub-mutex:
    - status: fixable
      select: [cuda13/cub-mutex-call, cuda13/cub-removed-header]
      before: |
        #include <cub/host/mutex.cuh>
        struct Door { void Lock(); };
        struct Pool { cub::Mutex busy; };
        void f(Pool *pool, Door &door) { pool->busy.Lock(); door.Lock(); pool->busy.Unlock(); }
      after: |
        #include <mutex>
        struct Door { void Lock(); };
        struct Pool { std::mutex busy; };
        void f(Pool *pool, Door &door) { pool->busy.lock(); door.Lock(); pool->busy.unlock(); }

  cuda13/cub-texref-iterator:
    - status: manual
      before: |
        Wrap<cub::TexRefInputIterator> wrapped;

  cuda13/cub-divide-round-up:
    - status: fixable
      before: |
        #include <cub/util_type.cuh>
        int tiles = cub::DivideAndRoundUp(1000, 128);
      after: |
        #include <cub/util_type.cuh>
        #include "cuda13_compat.h"
        int tiles = cuda13_ceil_div(1000, 128);

  cuda13/cub-swap:
    - status: manual
      before: |
        namespace cub = hipcub;
        void f(int a, int b) { cub::Swap(a, b); }
