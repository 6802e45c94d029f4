examples:
  cuda13/warp-shfl:
    - status: unsafe
      before: |
        #ifdef __INTELLISENSE__
        #define __shfl(a, b) 1
        #endif
        __global__ void first(int *v) { v[threadIdx.x] = __shfl(v[threadIdx.x], 0); }
      after: |
        #ifdef __INTELLISENSE__
        #define __shfl(a, b) 1
        #endif
        __global__ void first(int *v) { v[threadIdx.x] = __shfl_sync(0xffffffff, v[threadIdx.x], 0); }
    - status: unsafe
      before: |
        #define SWAP(v) __shfl_xor(v, 1, 16)
        __device__ float total(float v, int width) {
          for (int d = width / 2; d > 0; d >>= 1) v += __shfl_down(v, d);
          return v;
        }
        __global__ void sum(float *v, int n) {
          if (threadIdx.x >= n) return;
          float mine = SWAP(v[threadIdx.x]);
          for (int i = 0; i < threadIdx.x; i++) mine += i;
          if (blockIdx.x == 0) v[threadIdx.x] = total(mine, warpSize);
        }
      after: |
        #define SWAP(v) __shfl_xor_sync(0xffffffff, v, 1, 16)
        __device__ float total(float v, int width) {
          for (int d = width / 2; d > 0; d >>= 1) v += __shfl_down_sync(0xffffffff, v, d);
          return v;
        }
        __global__ void sum(float *v, int n) {
          if (threadIdx.x >= n) return;
          float mine = SWAP(v[threadIdx.x]);
          for (int i = 0; i < threadIdx.x; i++) mine += i;
          if (blockIdx.x == 0) v[threadIdx.x] = total(mine, warpSize);
        }
    - keep: |
        #ifdef HAVE_MASKS
        #define FIRST(v) __shfl_sync(~0u, v, 0)
        #else
        #define FIRST(v) __shfl(v, 0)
        #endif
        #if defined(__HIP_PLATFORM_AMD__)
        #define LAST(v) __shfl(v, 63)
        #endif
        #if defined(__CUDA_ARCH__) && (__CUDA_ARCH__ >= 700)
        #else
        #define SECOND(v) __shfl(v, 1)
        #endif
        #if __CUDA_ARCH__ < 700
        #define THIRD(v) __shfl(v, 2)
        #endif
        #ifdef HAVE_MASKS
        #define FOURTH(v) __shfl_sync(~0u, v, 3)
        #else
        #if __CUDA_ARCH__ >= 300
        #define FOURTH(v) __shfl(v, 3)
        #endif
        #endif
    - keep: |
        __device__ int __shfl(int v, int lane);
        __device__ int first(int v) { return __shfl(v, 0); }
        __device__ int __shfl(int v, int lane) { return exchange(v, lane); }
    - status: unsafe
      before: |
        __device__ double __shfl(double v, int lane) { return __hiloint2double(__shfl(__double2hiint(v), lane), 0); }
      after: |
        __device__ double __shfl(double v, int lane) { return __hiloint2double(__shfl_sync(0xffffffff, __double2hiint(v), lane), 0); }
    - status: unsafe
      before: |
        __device__ float warp_sum(float v) { for (int d = 16; d; d /= 2) v += __shfl_down(v, d); return v; }
        __global__ void rows(float *v, int count) {
          for (int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32; row < count; row += gridDim.x * blockDim.x / 32)
            v[row] = warp_sum(v[threadIdx.x]);
          if (threadIdx.y == 0 && threadIdx.x < 64) v[0] = warp_sum(v[1]);
        }
        void start(float *v) { dim3 block(128, 2); rows<<<9, block>>>(v, 5); }
      after: |
        __device__ float warp_sum(float v) { for (int d = 16; d; d /= 2) v += __shfl_down_sync(0xffffffff, v, d); return v; }
        __global__ void rows(float *v, int count) {
          for (int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32; row < count; row += gridDim.x * blockDim.x / 32)
            v[row] = warp_sum(v[threadIdx.x]);
          if (threadIdx.y == 0 && threadIdx.x < 64) v[0] = warp_sum(v[1]);
        }
        void start(float *v) { dim3 block(128, 2); rows<<<9, block>>>(v, 5); }
    - status: unsafe
      before: |
        struct Tile { int width; };
        template <int width> __global__ void spread(int *v) { if (width > 4) *v = __shfl(*v, 0); }
      after: |
        struct Tile { int width; };
        template <int width> __global__ void spread(int *v) { if (width > 4) *v = __shfl_sync(0xffffffff, *v, 0); }
    - status: unsafe
      before: |
        #ifdef __HIP_PLATFORM_AMD__
        #include <hip/hip_runtime.h>
        #endif
        __global__ void spread(int *v) { *v = __shfl(*v, 0); }
      after: |
        #ifdef __HIP_PLATFORM_AMD__
        #include <hip/hip_runtime.h>
        #endif
        #include "cuda13_compat.h"

        __global__ void spread(int *v) { *v = CUDA13_MASKED(__shfl, 0xffffffff, *v, 0); }
    - keep: |
        __device__ int2 __shfl_sync(unsigned mask, int2 v, int lane);
        __device__ int2 __shfl(int2 v, int lane) { return make_int2(__shfl(v.x, lane), 0); }
    - keep: |
        __device__ int __shfl(int v, int lane) { return emulated(v, lane); }
        __global__ void spread(int *v) { *v = __shfl(*v, 0); }
    - keep: |
        #define __shfl(v, lane) __shfl_sync(~0u, v, lane)
        __global__ void spread(int *v) { *v = __shfl(*v, 0); }
    - keep: |
        #include <hip/hip_runtime.h>
        __global__ void spread(int *v) { *v = __shfl(*v, 0); }
  cuda13/warp-vote:
    - status: unsafe
      before: |
        __device__ unsigned __ballot() { return 1; }
        __global__ void k(unsigned *out) { *out = __ballot(threadIdx.x & 1); }
      after: |
        __device__ unsigned __ballot() { return 1; }
        __global__ void k(unsigned *out) { *out = __ballot_sync(0xffffffff, threadIdx.x & 1); }
    - status: unsafe
      before: |
        __device__ int votes(bool yes) { return __any(yes) ? __popc(::__ballot(yes)) : 0; }
      after: |
        __device__ int votes(bool yes) { return __any_sync(0xffffffff, yes) ? __popc(::__ballot_sync(0xffffffff, yes)) : 0; }
    - status: unsafe
      before: |
        #ifdef __HIP_PLATFORM_AMD__
        #include <hip/hip_runtime.h>
        #endif
        __global__ void count(int *v) { *v = __any(*v); }
      after: |
        #ifdef __HIP_PLATFORM_AMD__
        #include <hip/hip_runtime.h>
        #endif
        #include "cuda13_compat.h"

        __global__ void count(int *v) { *v = CUDA13_MASKED(__any, 0xffffffff, *v); }
  cuda13/warp-vote-wrapper:
    - status: manual
      before: |
        __global__ void count(unsigned *v) { v[0] = ballot(v[threadIdx.x] > 1); }
    - status: manual
      before: |
        #define EVERY(v) all(v)
        __device__ bool done(bool mine) { return EVERY(mine); }
    - keep: |
        namespace sets {
        struct flags { __device__ bool all(int n) const { return n; } };
        __device__ bool any(flags f) { return f.all(1); }
        }
        __device__ bool some(sets::flags f) { return sets::any(f) || any(f); }
    - keep: |
        #include <cooperative_groups.h>
        __device__ bool some(bool mine) { return cooperative_groups::coalesced_threads().any(mine); }
    - keep: "#define HAS_ERRORS(flags) any(flags)"
  cuda13/warp-shfl-divergent:
    - status: unsafe
      before: |
        __global__ void halves(int *v, int n) {
          if (threadIdx.x < n)
            v[0] = __shfl(v[0], 0);
          else
            v[1] = __any(v[1]);
        }
      after: |
        __global__ void halves(int *v, int n) {
          const unsigned branch_mask = __ballot_sync(0xffffffff, threadIdx.x < n);
          if (threadIdx.x < n)
            v[0] = __shfl_sync(branch_mask, v[0], 0);
          else
            v[1] = __any_sync(~branch_mask, v[1]);
        }
    - status: unsafe
      before: |
        __device__ int part(int v, int lane) { return __shfl(v, lane); }
        __device__ int2 __shfl(int2 v, int lane) { return make_int2(part(v.x, lane), 0); }
      after: |
        __device__ int part(int v, int lane, unsigned warp_mask = 0xffffffff) { return __shfl_sync(warp_mask, v, lane); }
        __device__ int2 __shfl_sync(unsigned warp_mask, int2 v, int lane) { return make_int2(part(v.x, lane, warp_mask), 0); }
    - status: unsafe
      before: |
        __device__ float warp_sum(float v) { return v + __shfl_down(v, 16); }
        __global__ void rows(float *v) {
          if (threadIdx.x / 32 == 0 && threadIdx.y == 0) *v = warp_sum(*v);
        }
        void start(float *v) { rows<<<1, 256>>>(v); rows<<<1, dim3(48, 2)>>>(v); }
      after: |
        __device__ float warp_sum(float v, unsigned warp_mask = 0xffffffff) { return v + __shfl_down_sync(warp_mask, v, 16); }
        __global__ void rows(float *v) {
          const unsigned branch_mask = __ballot_sync(0xffffffff, threadIdx.x / 32 == 0 && threadIdx.y == 0);
          if (threadIdx.x / 32 == 0 && threadIdx.y == 0) *v = warp_sum(*v, branch_mask);
        }
        void start(float *v) { rows<<<1, 256>>>(v); rows<<<1, dim3(48, 2)>>>(v); }
    - status: unsafe
      before: |
        __device__ int from_partner(int v, int n) {
          if (threadIdx.x >= n)
            return 0;
          return __shfl_xor(v, 1);
        }
        __global__ void pair_up(int *v, int n) {
          if (threadIdx.y == 0) *v = from_partner(*v, n);
          for (int i = threadIdx.x; i < n; i += 32) v[i] += from_partner(v[i], n);
          *v += from_partner(*v, n);
        }
      after: |
        #include "cuda13_compat.h"

        __device__ int from_partner(int v, int n, unsigned warp_mask = 0xffffffff) {
          cuda13_exits lanes_after_1(warp_mask);
          if (threadIdx.x >= n)
            return 0;
          lanes_after_1.regroup();
          return __shfl_xor_sync(lanes_after_1.mask, v, 1);
        }
        __global__ void pair_up(int *v, int n) {
          const unsigned branch_mask = __ballot_sync(0xffffffff, threadIdx.y == 0);
          if (threadIdx.y == 0) *v = from_partner(*v, n, branch_mask);
          unsigned loop_mask = 0xffffffff;
          for (int i = threadIdx.x; loop_mask = __ballot_sync(loop_mask, i < n), i < n; i += 32) v[i] += from_partner(v[i], n, loop_mask);
          *v += from_partner(*v, n);
        }
    - status: manual
      before: |
        __global__ void drain(int *v) {
        again:
          v[threadIdx.x] -= __any(v[threadIdx.x]);
          if (v[threadIdx.x] > 0) goto again;
        }
    - status: unsafe
      before: |
        static __device__ int2 __shfl(int2 v, int lane) { return make_int2(__shfl(v.x, lane), __shfl(v.y, lane)); }
        __global__ void spread(int2 *v, int n) {
          if (threadIdx.x < n) v[threadIdx.x] = __shfl(v[threadIdx.x], 0);
        }
      after: |
        static __device__ int2 __shfl_sync(unsigned warp_mask, int2 v, int lane) { return make_int2(__shfl_sync(warp_mask, v.x, lane), __shfl_sync(warp_mask, v.y, lane)); }
        __global__ void spread(int2 *v, int n) {
          const unsigned branch_mask = __ballot_sync(0xffffffff, threadIdx.x < n);
          if (threadIdx.x < n) v[threadIdx.x] = __shfl_sync(branch_mask, v[threadIdx.x], 0);
        }
    - status: unsafe
      before: |
        #define KERNEL_LOOP(i, n) for (int i = threadIdx.x; i < (n); i += blockDim.x)
        __device__ void make_place(int &place) { place = threadIdx.x % 32; }
        __global__ void tally(int *v, int n) {
          int count = 0, place = 0;
          KERNEL_LOOP(i, n) count++;
          make_place(place);
          if (count) v[0] = __shfl(count, 0);
          if (place < 16) v[1] = __shfl(place, 0);
        }
      after: |
        #define KERNEL_LOOP(i, n) for (int i = threadIdx.x; i < (n); i += blockDim.x)
        __device__ void make_place(int &place) { place = threadIdx.x % 32; }
        __global__ void tally(int *v, int n) {
          int count = 0, place = 0;
          KERNEL_LOOP(i, n) count++;
          make_place(place);
          const unsigned branch_mask = __ballot_sync(0xffffffff, bool(count));
          if (count) v[0] = __shfl_sync(branch_mask, count, 0);
          const unsigned branch_mask_2 = __ballot_sync(0xffffffff, place < 16);
          if (place < 16) v[1] = __shfl_sync(branch_mask_2, place, 0);
        }
    - status: unsafe
      before: |
        __device__ __noinline__ int first(int v) { return __shfl(v, 0); }
        __global__ void spread(int *v) {
          if (threadIdx.x < 4)
            *v = first(*v);
        }
      after: |
        __device__ __noinline__ int first(int v, unsigned warp_mask = 0xffffffff) { return __shfl_sync(warp_mask, v, 0); }
        __global__ void spread(int *v) {
          const unsigned branch_mask = __ballot_sync(0xffffffff, threadIdx.x < 4);
          if (threadIdx.x < 4) {
            *v = first(*v, branch_mask);
            __syncwarp(branch_mask);
          }
        }
    - status: manual
      before: |
        #define IF_FIRST_LANES if (threadIdx.x < 4)
        __global__ void first(int *v) { IF_FIRST_LANES *v = __shfl(*v, 0); }
    - status: manual
      before: |
        struct Cell { friend __device__ int first(Cell, int v) { return __shfl(v, 0); } };
        __global__ void use(int *v) { if (threadIdx.x < 4) *v = first(Cell(), *v); }
    - status: manual
      before: |
        __device__ int leader(int v) { return __shfl(v, __ffs(__activemask()) - 1); }
    - status: unsafe
      before: |
        #ifdef __HIP_PLATFORM_AMD__
        #include <hip/hip_runtime.h>
        #endif
        __global__ void spread(int *v) { if (threadIdx.x < 4) *v = __shfl(*v, 0); }
      after: |
        #ifdef __HIP_PLATFORM_AMD__
        #include <hip/hip_runtime.h>
        #endif
        #include "cuda13_compat.h"

        __global__ void spread(int *v) { const unsigned branch_mask = cuda13_ballot(0xffffffff, threadIdx.x < 4);
        if (threadIdx.x < 4) *v = CUDA13_SOME_LANES(__shfl, branch_mask, *v, 0); }
    - status: manual
      before: |
        #ifdef __HIP_PLATFORM_AMD__
        #include <hip/hip_runtime.h>
        #endif
        __global__ void spread(int *v) { if (threadIdx.x < 4) *v = ::__shfl(*v, 0); }
    - status: manual
      before: |
        __global__ void walk(int *v, int n) {
          for (int i = threadIdx.x; n--, i < n; i += 32) v[i] = __shfl(v[i], 0);
        }
    - status: manual
      before: |
        struct cuda13_exits { unsigned mask; };
        __global__ void again(int *v) { cuda13_exits kept; if (threadIdx.x < 4) *v = __shfl(*v, 0); }
  cuda13/warp-macro:
    - status: unsafe
      before: |
        #define BALLOT __ballot
      after: |
        #define BALLOT(...) __ballot_sync(0xffffffff, __VA_ARGS__)
    - status: manual
      before: |
        #define BALLOT __ballot
        __global__ void count(int *v) { if (threadIdx.x < 5) *v = BALLOT(*v); }
    - status: unsafe
      before: |
        #ifdef __HIP_PLATFORM_AMD__
        #include <hip/hip_runtime.h>
        #endif
        #define BALLOT __ballot
      after: |
        #ifdef __HIP_PLATFORM_AMD__
        #include <hip/hip_runtime.h>
        #endif
        #include "cuda13_compat.h"

        #define BALLOT(...) CUDA13_MASKED(__ballot, 0xffffffff, __VA_ARGS__)
  cuda13/warp-ballot-active:
    - status: unsafe
      before: |
        __device__ int leader() { return __ffs(__ballot(true)) - 1; }
      after: |
        __device__ int leader() { return __ffs(__activemask()) - 1; }
    - status: manual
      before: |
        #ifdef __HIP_PLATFORM_AMD__
        #include <hip/hip_runtime.h>
        #endif
        __device__ int leader() { return __ffs(__ballot(true)) - 1; }
  cuda13/ptx-shfl:
    - status: unsafe
      before: |
        __device__ void step(int v) {
          asm("{ .reg .pred p;\n\tshfl.bfly.b32 %0|p, %0, "
              "1, 31; vote.any.pred p, !p; }" : "+r"(v));
        }
      after: |
        __device__ void step(int v) {
          asm("{ .reg .pred p;\n\tshfl.sync.bfly.b32 %0|p, %0, "
              "1, 31, 0xffffffff; vote.sync.any.pred p, !p, 0xffffffff; }" : "+r"(v));
        }
    - status: unsafe
      before: |
        __global__ void first(int *v, int mine) {
          if (threadIdx.x < 8) asm volatile("shfl.idx.b32 %0, %1, 0, 31;" : "=r"(*v) : "r"(mine) : "memory");
        }
      after: |
        __global__ void first(int *v, int mine) {
          const unsigned branch_mask = __ballot_sync(0xffffffff, threadIdx.x < 8);
          if (threadIdx.x < 8) asm volatile("shfl.sync.idx.b32 %0, %1, 0, 31, %2;" : "=r"(*v) : "r"(mine), "r"(unsigned(branch_mask)) : "memory");
        }
    - keep: |
        const char *help = "uses shfl.up.b32 d, a, b, c;";
    - status: unsafe
      before: |
        __global__ void first(int *v, int mine) {
          if (v[threadIdx.x]) asm volatile("shfl.idx.b32 %0, %1, 0, 31;" : "=r"(*v) : "r"(mine));
        }
      after: |
        #include "cuda13_compat.h"

        __global__ void first(int *v, int mine) {
          if (const cuda13_if lanes_1 = cuda13_if(0xffffffff, v[threadIdx.x])) asm volatile("shfl.sync.idx.b32 %0, %1, 0, 31, %2;" : "=r"(*v) : "r"(mine), "r"(unsigned(lanes_1.mask)));
        }
    - status: manual
      before: |
        __global__ void drain(int *v) {
        again:
          asm volatile("shfl.idx.b32 %0, %0, 0, 31;" : "+r"(v[threadIdx.x]));
          if (v[threadIdx.x] > 0) goto again;
        }
    - status: manual
      before: |
        #define SHUFFLE(operands) asm("shfl.idx.b32 " operands)
  cuda13/warp-synchronous:
    - status: unsafe
      before: |
        __host__ __device__ void finish(volatile int *sums, int t) {
          sums[t] += sums[t + 1];
        }
      after: |
        #include "cuda13_compat.h"

        __host__ __device__ void finish(volatile int *sums, int t) {
          const auto loaded = sums[t + 1]; cuda13_syncwarp(); sums[t] += loaded;
        }
    - status: unsafe
      before: |
        __device__ void finish(volatile int *sums, int t) {
          sums[t] += sums[t + 2];
          sums[t] += sums[t + 1];
        }
      after: |
        __device__ void finish(volatile int *sums, int t) {
          { const auto loaded = sums[t + 2]; __syncwarp(); sums[t] += loaded; }
          __syncwarp();
          { const auto loaded = sums[t + 1]; __syncwarp(); sums[t] += loaded; }
        }
    - status: unsafe
      before: |
        template <int N> __device__ void finish(volatile int *sums, int t) {
          if (N > 2) { sums[t] += sums[t + 2]; }
          if (N > 1) { sums[t] += sums[t + 1]; }
        }
      after: |
        template <int N> __device__ void finish(volatile int *sums, int t) {
          if (N > 2) { const auto loaded = sums[t + 2]; __syncwarp(); sums[t] += loaded; }
          __syncwarp();
          if (N > 1) { const auto loaded = sums[t + 1]; __syncwarp(); sums[t] += loaded; }
        }
    - status: manual
      before: |
        struct Sum { int n; __device__ void operator+=(volatile Sum &b) volatile { n += b.n; } };
        template <class T> __device__ void finish(volatile T *sums, int t) {
          sums[t] += sums[t + 2];
          sums[t] += sums[t + 1];
        }
    - keep: |
        __device__ void halve(volatile int *sums, int t, int n) {
          if (t < n) { sums[t] += sums[t + n]; }
          __syncthreads();
        }
    - status: unsafe
      before: |
        __global__ void sum(const float *in, float *out) {
          __shared__ float s[64];
          const unsigned t = threadIdx.x;
          s[t] = in[t];
          __syncthreads();
          if (t < 32) {
            volatile float *v = s;
            v[t] += v[t + 32];
        #pragma unroll
            for (int d = 16; d; d /= 2)
              v[t] += v[t + d];
          }
          if (t == 0) *out = s[0];
        }
        void start(float *v) { sum<<<1, 64>>>(v, v); }
      after: |
        __global__ void sum(const float *in, float *out) {
          __shared__ float s[64];
          const unsigned t = threadIdx.x;
          s[t] = in[t];
          __syncthreads();
          if (t < 32) {
            volatile float *v = s;
            v[t] += v[t + 32];
            __syncwarp();
        #pragma unroll
            for (int d = 16; d; d /= 2) {
              __syncwarp();
              { const auto loaded = v[t + d]; __syncwarp(); v[t] += loaded; }
            }
          }
          if (t == 0) *out = s[0];
        }
        void start(float *v) { sum<<<1, 64>>>(v, v); }
    - status: unsafe
      before: |
        __global__ void work(int *next, int *done, int tasks) {
          __shared__ volatile int task[4];
          const int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
          for (;;) {
            if (lane == 0) task[warp] = atomicAdd(next, 1);
            const int mine = task[warp];
            if (mine >= tasks) return;
            done[mine * 32 + lane] = 1;
          }
        }
      after: |
        __global__ void work(int *next, int *done, int tasks) {
          __shared__ volatile int task[4];
          const int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
          for (;;) {
            __syncwarp();
            if (lane == 0) task[warp] = atomicAdd(next, 1);
            __syncwarp();
            const int mine = task[warp];
            if (mine >= tasks) return;
            done[mine * 32 + lane] = 1;
          }
        }
    - status: unsafe
      before: |
        __device__ void put(volatile int *queue, int at, int v) { queue[at] = v; }
        __global__ void compact(int *v) {
          __shared__ int queue[32], count;
          if (threadIdx.x == 0) count = 0;
          __syncthreads();
          if (v[threadIdx.x]) put(queue, atomicAdd(&count, 1), v[threadIdx.x]);
          if (threadIdx.x < count) v[threadIdx.x] = queue[threadIdx.x];
        }
      after: |
        __device__ void put(volatile int *queue, int at, int v) { queue[at] = v; }
        __global__ void compact(int *v) {
          __shared__ int queue[32], count;
          if (threadIdx.x == 0) count = 0;
          __syncthreads();
          if (v[threadIdx.x]) put(queue, atomicAdd(&count, 1), v[threadIdx.x]);
          __syncwarp();
          if (threadIdx.x < count) v[threadIdx.x] = queue[threadIdx.x];
        }
    - status: unsafe
      before: |
        __global__ void relax(int *v) {
          __shared__ volatile int s[32];
          for (int i = 0; i < v[threadIdx.x]; i++) {
            s[threadIdx.x] = i;
            v[32] += s[threadIdx.x ^ 1];
          }
        }
      after: |
        #include "cuda13_compat.h"

        __global__ void relax(int *v) {
          __shared__ volatile int s[32];
          for (cuda13_loop lanes_2(0xffffffff); lanes_2.once();)
          for (int i = 0; lanes_2.stays(i < v[threadIdx.x]); i++) {
            s[threadIdx.x] = i;
            __syncwarp(lanes_2.mask);
            v[32] += s[threadIdx.x ^ 1];
            __syncwarp(lanes_2.mask);
          }
        }
    - status: manual
      before: |
        __global__ void settle(int *v) {
          __shared__ volatile int s[33];
          s[threadIdx.x] = v[threadIdx.x];
        again:
          v[threadIdx.x] -= s[threadIdx.x + 1];
          if (v[0] > 0) goto again;
        }
    - status: unsafe
      before: |
        #ifdef __HIP_PLATFORM_AMD__
        #include <hip/hip_runtime.h>
        #endif
        __global__ void shift(int *v) {
          __shared__ volatile int s[33];
          s[threadIdx.x] = v[threadIdx.x];
          v[threadIdx.x] = s[threadIdx.x + 1];
        }
      after: |
        #ifdef __HIP_PLATFORM_AMD__
        #include <hip/hip_runtime.h>
        #endif
        #include "cuda13_compat.h"

        __global__ void shift(int *v) {
          __shared__ volatile int s[33];
          s[threadIdx.x] = v[threadIdx.x];
          cuda13_syncwarp();
          v[threadIdx.x] = s[threadIdx.x + 1];
        }
    - status: manual
      before: |
        struct cuda13_exits { unsigned mask; };
        __global__ void shift(int *v) {
          __shared__ volatile int s[33];
          cuda13_exits kept;
          s[threadIdx.x] = v[threadIdx.x];
          v[threadIdx.x] = s[threadIdx.x + 1];
        }
    - keep: |
        __global__ void carve(float *v, int n) {
          extern __shared__ float all[];
          float *first = &all[0], *second = &all[n];
          second[threadIdx.x] = v[threadIdx.x];
          v[0] = first[(int)v[threadIdx.x]];
        }
    - status: unsafe
      before: |
        __device__ unsigned scan(unsigned own, volatile unsigned *s, unsigned size) {
          const unsigned at = 2 * threadIdx.x - (threadIdx.x & (size - 1)) + size;
          s[at] = own;
          for (unsigned offset = 1; offset < size; offset <<= 1)
            s[at] += s[at - offset];
          return s[at];
        }
        struct Shift {
          volatile float *cells;
          __device__ float operator()(float v) const {
            cells[threadIdx.x] = v;
            return cells[threadIdx.x + 1];
          }
        };
      after: |
        __device__ unsigned scan(unsigned own, volatile unsigned *s, unsigned size) {
          const unsigned at = 2 * threadIdx.x - (threadIdx.x & (size - 1)) + size;
          s[at] = own;
          __syncwarp();
          unsigned loop_mask = 0xffffffff;
          for (unsigned offset = 1; loop_mask = __ballot_sync(loop_mask, offset < size), offset < size; offset <<= 1) {
            { const auto loaded = s[at - offset]; __syncwarp(loop_mask); s[at] += loaded; }
            __syncwarp(loop_mask);
          }
          return s[at];
        }
        struct Shift {
          volatile float *cells;
          __device__ float operator()(float v) const {
            cells[threadIdx.x] = v;
            __syncwarp();
            return cells[threadIdx.x + 1];
          }
        };
    - status: manual
      before: |
        __global__ void fold() {
          __shared__ volatile float v[64];
          auto step = [&](int t) { v[t] += v[t + 16]; };
          step(threadIdx.x);
        }
    - keep: |
        #define ARCH __CUDA_ARCH__
        __device__ int scan(int v, volatile int *s, int t) {
        #if ARCH >= 300
          return v + __shfl_up_sync(~0u, v, 1);
        #else
          s[t] = v;
          return v + s[t - 1];
        #endif
        }
        __global__ void sums(int *v) { __shared__ int s[33]; *v = scan(*v, s + 1, threadIdx.x); }
    - keep: |
        __device__ void wait_for_all() { __syncthreads(); }
        __global__ void reverse(int *v, int n) {
          __shared__ int s[256], own[256];
          s[threadIdx.x] = own[threadIdx.x] = v[threadIdx.x];
          wait_for_all();
          own[threadIdx.x] += s[255 - threadIdx.x];
          for (int half = blockDim.x / 2; half; half >>= 1) {
            __syncthreads();
            if (threadIdx.x < half) s[threadIdx.x] += s[threadIdx.x + half];
          }
          v[threadIdx.x] = own[threadIdx.x];
        }
    - keep: |
        __global__ void load(const float *in, int rows) {
            __shared__ float tile[4][128];
            for (int m = 0; m < rows; ++m) {
                float *row = tile[m];
                row[threadIdx.x] = in[m * 128 + threadIdx.x];
            }
            __syncthreads();
        }
    - keep: |
        __global__ void sum_two() {
          extern __shared__ float pairs[];
          float *weights = pairs + 2 * blockDim.x;
          const unsigned t = threadIdx.x;
          for (unsigned half = blockDim.x / 2, all = blockDim.x; half > 0; half >>= 1, all >>= 1) {
            if (t + 2 * half < all) {
              weights[t] += weights[t + 2 * half];
              pairs[2 * t] += pairs[2 * t + 4 * half];
            }
            __syncthreads();
          }
        }
