examples:
  cuda13/include-for-error:
    - status: fixable
      build-output: "example.cu:2:35: error: 'next' is not a member of 'boost'"
      before: |
        #include <boost/utility.hpp>
        int *after(int *p) { return boost::next(p); }
      after: |
        #include <boost/next_prior.hpp>
        #include <boost/utility.hpp>
        int *after(int *p) { return boost::next(p); }
    - status: fixable
      build-output: "example.cu:2:32: error: 'uint8_t' is not a member of 'std'; did you mean 'wint_t'?"
      before: |
        #include <cstddef>
        int narrow(int v) { return std::uint8_t(v); }
      after: |
        #include <cstddef>
        #include <cstdint>
        int narrow(int v) { return std::uint8_t(v); }
    - status: fixable
      build-output: 'example.cu(2): error: identifier "FLT_MAX" is undefined'
      before: |
        #include <stdio.h>
        float top = FLT_MAX;
      after: |
        #include <stdio.h>
        #include <float.h>
        float top = FLT_MAX;
    - status: fixable
      build-output: 'example.cu(3): error: identifier "stderr" is undefined'
      before: |
        #include <stdlib.h>
        #define DIE() (fputs("no", stderr), exit(1))
        void f() { DIE(); }
      after: |
        #include <stdlib.h>
        #include <stdio.h>
        #define DIE() (fputs("no", stderr), exit(1))
        void f() { DIE(); }
    - status: fixable
      build-output: 'example.cu(2): error: namespace "thrust" has no member "sequence"'
      before: |
        #include <thrust/pair.h>
        void f(int *v) { thrust::sequence(v, v + 2); }
      after: |
        #include <thrust/pair.h>
        #include <thrust/sequence.h>
        void f(int *v) { thrust::sequence(v, v + 2); }
    - build-output: 'example.cu(1): error: identifier "own_name" is undefined'
      keep: int a = own_name;
    - status: fixable
      path: check.cpp
      build-output: "check.cpp:1:12: error: 'cudaError_t' was not declared in this scope"
      before: |
        void check(cudaError_t status);
      after: |
        #include <cuda_runtime.h>

        void check(cudaError_t status);
  cuda13/include-own-header:
    - status: unsafe
      build-output: 'example.cu(2): error: identifier "lane" is undefined'
      files:
        util/lane.cuh: |
          #pragma once
          inline __device__ int lane() { return threadIdx.x % 32; }
      before: |
        #include <stdio.h>
        template <class T> __device__ T at(T *v) { return v[lane()]; }
      after: |
        #include <stdio.h>
        #include "util/lane.cuh"
        template <class T> __device__ T at(T *v) { return v[lane()]; }
  cuda13/declare-before-use:
    - status: unsafe
      build-output: 'example.cu(2): error: identifier "lane" is undefined'
      before: |
        template <class T>
        __device__ T at(T *v) { return v[lane(32)]; }
        inline __device__ int lane(int width) { return threadIdx.x % width; }
      after: |
        inline __device__ int lane(int width);

        template <class T>
        __device__ T at(T *v) { return v[lane(32)]; }
        inline __device__ int lane(int width) { return threadIdx.x % width; }
  cuda13/cccl-folder-for-error:
    - status: fixable
      build-output: &misses-thrust "a.cpp:1:10: fatal error: thrust/pair.h: No such file or directory"
      build-command: g++ -c a.cpp
      path: CMakeLists.txt
      before: |
        find_package(CUDA REQUIRED)
        cuda_add_executable(app a.cpp)
      after: |
        find_package(CUDA REQUIRED)
        include_directories(SYSTEM ${CUDA_TOOLKIT_INCLUDE}/cccl)
        cuda_add_executable(app a.cpp)
    - status: fixable
      build-output: *misses-thrust
      build-command: g++ -c a.cpp
      path: CMakeLists.txt
      before: |
        find_package(CUDAToolkit)
      after: |
        find_package(CUDAToolkit)
        include_directories(SYSTEM ${CUDAToolkit_TARGET_DIR}/include/cccl)
    - status: fixable
      build-output: *misses-thrust
      build-command: g++ -c a.cpp
      before: |
        CXXFLAGS = -O2
        app: a.o
      after: |
        CXXFLAGS = -O2 -I/usr/local/cuda/include/cccl
        app: a.o
