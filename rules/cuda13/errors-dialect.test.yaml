examples:
  cuda13/old-dialect:
    - status: unsafe
      build-output: &throws "a.cpp:7:17: error: ISO C++17 does not allow dynamic exception specifications"
      build-command: g++ -c a.cpp
      before: &flags |
        CFLAGS = -O2
        CXXFLAGS = -O2
      after: |
        CFLAGS = -O2
        CXXFLAGS = -O2 -std=gnu++14
    - status: unsafe
      build-output: *throws
      build-command: g++ -c -o a.o a.cpp
      before: |
        app: a.o
      after: |
        CXXFLAGS += -std=gnu++14
        app: a.o
    - status: unsafe
      build-output: *throws
      build-command: gcc -c a.cpp
      before: "a.o: ; gcc -c a.cpp"
      after: "a.o: ; gcc -c a.cpp -std=gnu++14"
    - status: unsafe
      build-output: "a.c:6:19: error: too many arguments to function 'launch'; expected 0, have 2"
      build-command: /usr/bin/cc -o a.o -c a.c
      path: CMakeLists.txt
      before: |
        project(old C CUDA)
      after: |
        project(old C CUDA)
        add_compile_options($<$<COMPILE_LANGUAGE:C>:-std=gnu17>)
    - status: unsafe
      build-output: &ambiguous 'example.cu(4): error: "byte" is ambiguous'
      build-command: nvcc -c example.cu
      before: "a.o: ; nvcc -c example.cu"
      after: "a.o: ; nvcc -c example.cu -std=c++14"
    - build-output: *ambiguous
      build-command: nvcc -c example.cu
      keep: "a.o: ; nvcc -c example.cu"
      files: {example.cu: "#include <thrust/sort.h>"}
    - build-output: *throws
      build-command: g++ -std=c++17 -c a.cpp
      keep: *flags

  cuda13/std-name-clash:
    - status: unsafe
      build-output: *ambiguous
      before: |
        #include <thrust/pair.h>
        using namespace std;
        typedef unsigned char byte;
        byte first, *rest = (::byte *)0;
      after: |
        #include <thrust/pair.h>
        using namespace std;
        typedef unsigned char byte;
        ::byte first, *rest = (::byte *)0;

    - status: unsafe
      build-output: "example.cu:4:20: error: reference to 'hash' is ambiguous"
      before: |
        #include <string>
        using namespace std;
        int hash(int key);
        int slot() { return hash(7); }
      after: |
        #include <string>
        using namespace std;
        int hash(int key);
        int slot() { return ::hash(7); }
  cuda13/cuda-namespace-clash:
    - status: fixable
      build-output: 'example.cu(3): error: "cuda" is ambiguous'
      before: |
        #include <thrust/sequence.h>
        using namespace thrust;
        void number(int *p) { sequence(cuda::par, p, p + 9); sequence(thrust::cuda::par, p, p + 9); }
      after: |
        #include <thrust/sequence.h>
        using namespace thrust;
        void number(int *p) { sequence(thrust::cuda::par, p, p + 9); sequence(thrust::cuda::par, p, p + 9); }
  cuda13/bare-syncthreads:
    - status: fixable
      build-output: 'example.cu(1): error: identifier "syncthreads" is undefined'
      before: __global__ void wait() { syncthreads(); }
      after: __global__ void wait() { __syncthreads(); }
  cuda13/complex-keyword:
    - status: fixable
      build-output: 'example.cu(2): error: expected a ")"'
      before: |
        #include <complex.h>
        void transform(float complex *values);
      after: |
        #include <complex.h>
        void transform(float _Complex *values);
  cuda13/host-source-under-nvcc:
    - status: fixable
      path: main.cpp
      build-output: "/cuda/ptx_helper_functions.h:42:1: error: '__cvta_generic_to_shared' was not declared in this scope"
      build-command: nvcc -c main.cpp
      before: |
        #include <vector>
        #include <thrust/device_vector.h>
      after: |
        #ifndef __CUDACC__
        #undef __NVCC__ /* or Thrust and CUB take this file for CUDA */
        #endif
        #include <vector>
        #include <thrust/device_vector.h>
  cuda13/standard-asked-for:
    - status: unsafe
      build-output: &torch "all.h:5:2: error: #error C++20 or later compatible compiler is required to use PyTorch."
      path: CMakeLists.txt
      before: |
        project(op CXX CUDA)
        set(CMAKE_CUDA_STANDARD 17)
        set_property(TARGET op PROPERTY CXX_STANDARD 14)
      after: |
        project(op CXX CUDA)
        set(CMAKE_CUDA_STANDARD 20)
        set_property(TARGET op PROPERTY CXX_STANDARD 20)
    - status: unsafe
      build-output: *torch
      path: CMakeLists.txt
      before: |
        project(op CXX)
      after: |
        project(op CXX)
        set(CMAKE_CXX_STANDARD 20)
    - status: unsafe
      build-output: "port.h:9:2: error: #error C++ versions less than C++14 are not supported."
      before: |
        CXXFLAGS = -std=c++11
        NVCCFLAGS = -std=c++17
      after: |
        CXXFLAGS = -std=c++14
        NVCCFLAGS = -std=c++17

  cuda13/pointer-against-zero:
    - status: unsafe
      build-output: |
        example.cpp:1:28: error: ordered comparison of pointer with integer zero ('int*' and 'int')
        example.cpp:2:28: error: ordered comparison of pointer with integer zero ('int*' and 'int')
      path: example.cpp
      before: |
        bool has(int *p) { return p > 0; }
        bool lacks(int *p, int n) { return p <= 0 || n <= 0; }
        bool some(int n) { return n > 0; }
      after: |
        bool has(int *p) { return p != 0; }
        bool lacks(int *p, int n) { return p == 0 || n <= 0; }
        bool some(int n) { return n > 0; }
    - status: manual
      build-output: "example.cpp:1:31: error: ordered comparison of pointer with integer zero ('int*' and 'int')"
      path: example.cpp
      before: bool failed(int *p) { return p < 0; }

  cuda13/constructor-as-type:
    - status: fixable
      build-output: "example.cu(2): error: type name is not allowed"
      before: |
        struct Grid { Grid(int); };
        Grid::Grid(int) { Grid::Grid *next = new Grid::Grid(3); }
      after: |
        struct Grid { Grid(int); };
        Grid::Grid(int) { Grid *next = new Grid(3); }

    - status: fixable
      build-output: 'example.cu(2): error: overloaded function "Grid::Grid" is not a type name'
      before: |
        struct Grid { Grid(); static Grid *only; };
        Grid::Grid *Grid::only;
      after: |
        struct Grid { Grid(); static Grid *only; };
        Grid *Grid::only;
  cuda13/macro-trips-header:
    - status: unsafe
      build-output: 'stl_pair.h:750:15: error: macro "swap" requires 2 arguments, but only 1 given'
      before: |
        #ifndef swap
        #define swap(a, b) { int t = a; a = b; b = t; }
        #endif
        #include <vector>
        void order(int a, int b) { if (a > b) swap(a, b); }
      after: |
        #ifndef swap_macro
        #define swap_macro(a, b) { int t = a; a = b; b = t; }
        #endif
        #include <vector>
        void order(int a, int b) { if (a > b) swap_macro(a, b); }
      files: {other.cu: "#include <utility>\nvoid f(int a, int b) { using std::swap; swap(a, b); }"}

  cuda13/own-shuffle:
    - status: fixable
      path: a.cu
      build-output: &own-shuffle 'a.cu(2): error: function "__shfl_up(double, unsigned int, int)" has already been defined'
      before: |
        #if __CUDA_ARCH__ <= 300
        __device__ double __shfl_up(double v, unsigned by, int width) { return v; }
        #endif
      after: |
        #if __CUDA_ARCH__ <= 300
        #ifdef __CUDA_ARCH__
        __device__ double __shfl_up(double v, unsigned by, int width) { return v; }
        #endif
        #endif
    - path: a.cu
      build-output: *own-shuffle
      keep: |
        #if defined(__CUDA_ARCH__) && __CUDA_ARCH__ <= 300
        __device__ double __shfl_up(double v, unsigned by, int width) { return v; }
        #endif

  cuda13/own-nvtx-macros:
    - status: fixable
      build-output: 'nvToolsExt.h:1099:45: error: macro "nvtxRangePop" passed 1 arguments, but takes just 0'
      before: |
        #ifndef MARKERS
        #define nvtxRangePushA(name)
        #define nvtxRangePop()
        #endif
        #include <thrust/fill.h>
      after: |
        #ifndef MARKERS
        #define CCCL_DISABLE_NVTX
        #define nvtxRangePushA(name)
        #define nvtxRangePop()
        #endif
        #include <thrust/fill.h>
  cuda13/own-status-text:
    - status: unsafe
      build-output: &ambiguous-again 'a.cu(5): error: more than one instance of function "solver::cusparseGetErrorString" matches the argument list:'
      before: |
        #include <cusparse.h>
        #include <stdio.h>
        namespace solver {
        static const char *cusparseGetErrorString(cusparseStatus_t status) { return "failed"; }
        void tell(cusparseStatus_t status) { puts(cusparseGetErrorString(status)); }
        }
        void theirs(cusparseStatus_t status) { puts(::cusparseGetErrorString(status)); }
      after: |
        #include <cusparse.h>
        #include <stdio.h>
        namespace solver {
        static const char *own_cusparseGetErrorString(cusparseStatus_t status) { return "failed"; }
        void tell(cusparseStatus_t status) { puts(own_cusparseGetErrorString(status)); }
        }
        void theirs(cusparseStatus_t status) { puts(::cusparseGetErrorString(status)); }
    - build-output: *ambiguous-again
      keep: void tell(cusparseStatus_t status) { puts(cusparseGetErrorString(status)); }
