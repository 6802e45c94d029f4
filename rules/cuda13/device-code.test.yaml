examples:
  cuda13/atomic-add-double:
    - status: fixable
      before: |
        #include <math.h>
        static __inline__ __device__
        double atomicAdd(double* sum, double term) {
          return *sum += term;
        } // slow
      after: |
        #include <math.h>
        #if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 600
        static __inline__ __device__
        double atomicAdd(double* sum, double term) {
          return *sum += term;
        } // slow
        #endif
    - status: fixable
      before: |
        #if __CUDA_ARCH__ < 600
        __device__ double atomicAdd(double *sum, double term) { return 0; }
        #endif
      after: |
        #if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 600
        __device__ double atomicAdd(double *sum, double term) { return 0; }
        #endif
    - keep: |
        namespace mine {
        __device__ double atomicAdd(double *sum, double term) { return 0; }
        }
        #if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 600
        #else
        __device__ double atomicAdd(double *sum, double term) { return 0; }
        #endif
        __device__ double2 atomicAdd(double2 *sum, double2 term) { return term; }
    - status: fixable
      before: |
        #ifdef __HIPCC__
        #include <hip/hip_runtime.h>
        #else
        #include <cuda_runtime.h>
        #endif
        __device__ double atomicAdd(double *sum, double term) { return 0; }
      after: |
        #ifdef __HIPCC__
        #include <hip/hip_runtime.h>
        #else
        #include <cuda_runtime.h>
        #endif
        #if !defined(__CUDACC__) || (defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 600)
        __device__ double atomicAdd(double *sum, double term) { return 0; }
        #endif
    - keep: |
        __device__ int atomicAdd(int *sum, int term) { return __nvvm_atom_add_gen_i(sum, term); }
        __device__ double atomicAdd(double *sum, double term) { return __nvvm_atom_add_gen_d(sum, term); }
    - path: serial.h
      keep: |
        #ifndef __CUDACC__
        inline double atomicAdd(double *sum, double term) { return *sum += term; }
        #endif

  cuda13/half-member-x:
    - status: fixable
      before: |
        #include <cuda_fp16.h>
        __device__ void negate(__half *h, __half2 pair, __half_raw raw) {
          h->x = raw.x;
          h[1].x ^= h[2].x;
          pair.x = h[0];
        }
        unsigned bits_of(half value) { return value.x; }
      after: |
        #include <cuda_fp16.h>
        __device__ void negate(__half *h, __half2 pair, __half_raw raw) {
          *h = __ushort_as_half(raw.x);
          reinterpret_cast<unsigned short &>(h[1]) ^= __half_as_ushort(h[2]);
          pair.x = h[0];
        }
        unsigned bits_of(half value) { return static_cast<__half_raw>(value).x; }
    - path: maths.h
      keep: |
        namespace maths {
        struct half { unsigned short x; };
        inline bool is_zero(const half &h) { return !h.x; }
        }
    - status: manual
      before: |
        #include <cuda_fp16.h>
        __device__ unsigned first(float value) {
        #ifndef WIDE
          __half h = __float2half(value);
        #else
          float2 h = {value, value};
        #endif
          return h.x;
        }

  cuda13/half-float2half-rn:
    - status: unsafe
      before: |
        __device__ ushort2 squeeze(float v, unsigned short *out) {
          unsigned short low = __float2half_rn(v);
          *out = __float2half_rn(v - __half2float(low));
          return make_ushort2(__float2half_rn(v), __float2half_rn(-v));
        }
      after: |
        #include <cuda_fp16.h>

        __device__ ushort2 squeeze(float v, unsigned short *out) {
          unsigned short low = __half_as_ushort(__float2half_rn(v));
          *out = __half_as_ushort(__float2half_rn(v - __half2float(__ushort_as_half(low))));
          return make_ushort2(__half_as_ushort(__float2half_rn(v)), __half_as_ushort(__float2half_rn(-v)));
        }
    - keep: |
        #include <cuda_fp16.h>
        __device__ void round_trip(float *v, __half h) { h = __float2half_rn(*v); *v = __half2float(h); }
    - keep: |
        __device__ float widen(unsigned short bits) { return __half2float(__ushort_as_half(bits)); }
    - keep: |
        #include <cuda_fp16.h>
        #include <absent.h>
        __device__ float second(unsigned bits) {
            union { unsigned i; __half_raw h[2]; unsigned short s[2]; } value = {bits};
            return __half2float(value.h[1]);
        }

    - keep: "template <class T> __device__ float scaled(const T *scale) { return __half2float(*scale); }"
      files: {CHANGELOG: "2025: faster"}
  cuda13/intrinsic-bit-casts:
    - status: fixable
      before: |
        #define SIGN(v) (float_as_uint(v) >> 31)
        __device__ float one() { return ::int_as_float(0x3f800000); }
      after: |
        #define SIGN(v) (__float_as_uint(v) >> 31)
        __device__ float one() { return ::__int_as_float(0x3f800000); }
    - keep: |
        #define int_as_float(i) __int_as_float(i)
        __device__ float one() { return int_as_float(0x3f800000); }

  cuda13/intrinsic-mul24:
    - status: fixable
      before: |
        __device__ long long high(long long a, unsigned long long b, int c, unsigned short d) {
          return mul64hi(a, a) + mul64hi(a, b) + mulhi(c, d) + umul24(c, c);
        }
      after: |
        __device__ long long high(long long a, unsigned long long b, int c, unsigned short d) {
          return __mul64hi(a, a) + __umul64hi(a, b) + __mulhi(c, d) + __umul24(c, c);
        }
    - keep: |
        __device__ uint64_t mul64hi(uint64_t a, uint64_t b) { return __umul64hi(a, b); }
        __device__ uint64_t scale(uint64_t a) { return mul64hi(a, a); }

  cuda13/intrinsic-saturate:
    - status: fixable
      before: |
        __device__ float3 saturate(float3 c) { return make_float3(saturate(c.x), saturate(c.y * 2), 1); }
        __device__ float3 shade(float3 c) { return saturate(c); }
      after: |
        __device__ float3 saturate(float3 c) { return make_float3(__saturatef(c.x), __saturatef(c.y * 2), 1); }
        __device__ float3 shade(float3 c) { return saturate(c); }
    - status: unsafe
      before: |
        #define TO_BYTE(v) (saturate(v) * 255)
      after: |
        #define TO_BYTE(v) (__saturatef(v) * 255)

  cuda13/intrinsic-float2int:
    - status: fixable
      before: |
        __device__ float snap(float v) { return int2float(float2int(v) + float2int(v, cudaRoundMinInf)); }
      after: |
        __device__ float snap(float v) { return __int2float_rn(__float2int_rz(v) + __float2int_rd(v)); }
    - status: manual
      before: |
        __device__ int rounded(float v, cudaRoundMode mode) { return float2int(v, mode); }

  cuda13/device-synchronize:
    - status: manual
      before: |
        __global__ void split(int depth) { if (depth) split<<<2, 1>>>(depth - 1); cudaDeviceSynchronize(); }
    - status: manual
      before: |
        #define kernel extern "C" __global__
        kernel void parent() { cudaDeviceSynchronize(); }
    - keep: |
        __global__ void leaf() {}
        void run() { leaf<<<1, 1>>>(); cudaDeviceSynchronize(); }

  cuda13/sync-depth-limit:
    - status: unsafe
      before: |
        #include <cuda_runtime.h>
        cudaError_t prepare(int depth) {
          cudaDeviceSetLimit(cudaLimitDevRuntimeSyncDepth, depth);
          return cudaDeviceSetLimit(cudaLimitDevRuntimeSyncDepth, depth + 1);
        }
      after: |
        #include <cuda_runtime.h>
        cudaError_t prepare(int depth) {
          return cudaSuccess;
        }
    - status: manual
      before: |
        void deepen(int &depth) { cudaDeviceSetLimit(cudaLimitDevRuntimeSyncDepth, ++depth); }
    - status: unsafe
      before: |
        void check(cudaError_t);
        void prepare() { check(cudaDeviceSetLimit(cudaLimitDevRuntimeSyncDepth, 4)); }
      after: |
        void check(cudaError_t);
        void prepare() { check(cudaSuccess); }

  cuda13/multi-grid-group:
    - status: manual
      before: |
        using namespace cooperative_groups;
        __device__ void meet() { this_multi_grid().sync(); }

  cuda13/vector-double4:
    - status: unsafe
      set: {min-toolkit: "13"}
      before: |
        __device__ double4 splat(double v, ulonglong2 seed) { return make_double4(v, v, v, v); }
      after: |
        __device__ double4_16a splat(double v, ulonglong2 seed) { return make_double4_16a(v, v, v, v); }
    - status: manual
      before: |
        __device__ double4 make_double4(float4 v) { return make_double4(v.x, v.y, v.z, v.w); }
    - path: cpu.cpp
      keep: |
        #include <sycl/sycl.hpp>
        using namespace sycl;
        double4 sum;
    - status: unsafe
      before: |
        #include <cuda_runtime.h>
        __device__ long4 origin() { return make_long4(0, 0, 0, 0); }
      after: |
        #include <cuda_runtime.h>
        #include "cuda13_compat.h"
        __device__ long4_16a origin() { return make_long4_16a(0, 0, 0, 0); }
    - status: manual
      before: |
        #ifdef __HIPCC__
        #include <hip/hip_runtime.h>
        #else
        #include <cuda_runtime.h>
        #endif
        __device__ double4 sum;
    - status: manual
      before: |
        #define WIDE(type) type##4
        __device__ double4 twice(WIDE(double) v);
    - keep: |
        #ifndef __CUDACC__
        struct alignas(16) double4 { double x, y, z, w; };
        #endif
        using wide = double4;
    - keep: |
        using portable::double4;
        __device__ double4 sum;
    - keep: |
        __device__ double4 sum;
        __device__ double4_32a wide_sum;
    - keep: |
        #include <array>
        #define VECTOR_OF(T) using T##4 = std::array<T, 4>;
        namespace own { VECTOR_OF(double) double4 origin; }
