examples:
  cuda13/mem-advise:
    - status: fixable
      files: {version.h: "#if CUDART_VERSION >= 11020\n#endif\n", .clang-format: "ColumnLimit: 84\n"}
      before: |
        #include <cuda_runtime.h>
        void pin(void *data, const size_t *devices_by_their_rank) {
          if (!data) { return; }
          cudaMemAdvise(data,
                        64,
                        cudaMemAdviseSetAccessedBy,
                        devices_by_their_rank[0]);
        }
      after: |
        #include <cuda_runtime.h>
        void pin(void *data, const size_t *devices_by_their_rank) {
          if (!data) { return; }
        #if CUDART_VERSION >= 13000
          cudaMemLocation loc{cudaMemLocationTypeDevice, 0};
          loc.id = devices_by_their_rank[0];
          if (loc.id == cudaCpuDeviceId) { loc.type = cudaMemLocationTypeHost; }
          cudaMemAdvise(data, 64, cudaMemAdviseSetAccessedBy, loc);
        #else
          cudaMemAdvise(data,
                        64,
                        cudaMemAdviseSetAccessedBy,
                        devices_by_their_rank[0]);
        #endif
        }
    - status: fixable
      before: |
        #include <cuda_runtime.h>
        void pin(void *data) { cudaMemAdvise(data, 64, cudaMemAdviseSetAccessedBy, cudaCpuDeviceId); }
      after: |
        #include <cuda_runtime.h>
        #include "cuda13_compat.h"
        void pin(void *data) { cuda13_cudaMemAdvise(data, 64, cudaMemAdviseSetAccessedBy, cudaCpuDeviceId); }
    - path: pin.c
      keep: |
        #include <cuda.h>
        void pin(CUdeviceptr data, CUmemLocation at) { cuMemAdvise(data, 64, CU_MEM_ADVISE_SET_ACCESSED_BY, at); }
    - status: manual
      before: |
        #define TRY(call, ...) look_up(#call)(__VA_ARGS__)
        void pin(void *data, int gpu) { TRY(cudaMemAdvise, data, 64, cudaMemAdviseSetAccessedBy, gpu); }
    - status: fixable
      files: {version.h: "#if CUDART_VERSION >= 11020\n#endif\n"}
      before: |
        #include <cuda_runtime.h>
        void pin(void *data, int gpu) {
          cudaMemAdvise(data, 64, cudaMemAdviseSetAccessedBy, gpu);
        }
      after: |
        #include <cuda_runtime.h>
        void pin(void *data, int gpu) {
        #if CUDART_VERSION >= 13000
          cudaMemLocation loc{cudaMemLocationTypeDevice, gpu};
          if (loc.id == cudaCpuDeviceId) {
            loc.type = cudaMemLocationTypeHost;
          }
          cudaMemAdvise(data, 64, cudaMemAdviseSetAccessedBy, loc);
        #else
          cudaMemAdvise(data, 64, cudaMemAdviseSetAccessedBy, gpu);
        #endif
        }
    - status: fixable
      files: {version.h: "#if CUDART_VERSION >= 11020\n#endif\n"}
      before: |
        #include <cuda.h>
        void pin(CUdeviceptr data) {
          cuMemAdvise(data, 64, CU_MEM_ADVISE_SET_ACCESSED_BY, CU_DEVICE_CPU);
        }
      after: |
        #include <cuda.h>
        void pin(CUdeviceptr data) {
        #if CUDA_VERSION >= 13000
          CUmemLocation loc{CU_MEM_LOCATION_TYPE_HOST, 0};
          cuMemAdvise(data, 64, CU_MEM_ADVISE_SET_ACCESSED_BY, loc);
        #else
          cuMemAdvise(data, 64, CU_MEM_ADVISE_SET_ACCESSED_BY, CU_DEVICE_CPU);
        #endif
        }
    - status: fixable
      set: {min-toolkit: "13"}
      before: |
        #include <cuda.h>
        void pin(CUdeviceptr data) { cuMemAdvise(data, 64, CU_MEM_ADVISE_SET_ACCESSED_BY, 1); }
      after: |
        #include <cuda.h>
        #include "cuda13_compat.h"
        void pin(CUdeviceptr data) { cuMemAdvise(data, 64, CU_MEM_ADVISE_SET_ACCESSED_BY, cuda13_cuMemLocation(1)); }
    - keep: |
        #include <cuda_runtime.h>
        void pin(void *p, int device) {
        #if CUDART_VERSION >= 13000
          cudaMemLocation place = {cudaMemLocationTypeDevice, device};
        #else
          int place = device;
        #endif
          cudaMemAdvise(p, 8, cudaMemAdviseSetReadMostly, place);
        }
    - status: fixable
      before: |
        #include <cuda_runtime.h>
        namespace pool { cudaMemLocation place; }
        int place;
        void pin(void *p) { cudaMemAdvise(p, 8, cudaMemAdviseSetReadMostly, place); }
      after: |
        #include <cuda_runtime.h>
        #include "cuda13_compat.h"
        namespace pool { cudaMemLocation place; }
        int place;
        void pin(void *p) { cuda13_cudaMemAdvise(p, 8, cudaMemAdviseSetReadMostly, place); }

  cuda13/mem-prefetch:
    - status: fixable
      path: fetch.c
      files: {version.h: "#if CUDART_VERSION >= 11020\n#endif\n"}
      before: |
        #include <cuda_runtime_api.h>
        void fetch(void *data, long long gpu) {
          if (!data) return;
          cudaMemPrefetchAsync(data, 64, gpu, 0);
        }
      after: |
        #include <cuda_runtime_api.h>
        void fetch(void *data, long long gpu) {
          if (!data) return;
        #if CUDART_VERSION >= 13000
          struct cudaMemLocation loc = {cudaMemLocationTypeDevice, 0};
          loc.id = gpu;
          if (loc.id == cudaCpuDeviceId) loc.type = cudaMemLocationTypeHost;
          cudaMemPrefetchAsync(data, 64, loc, 0, 0);
        #else
          cudaMemPrefetchAsync(data, 64, gpu, 0);
        #endif
        }
    - status: fixable
      files: {version.h: "#if CUDART_VERSION >= 11020\n#endif\n", .clang-format: "BasedOnStyle: LLVM\n"}
      before: |
        #include <cuda_runtime.h>
        void warm(void *first_page, size_t bytes_to_move, unsigned n, cudaStream_t copy_stream) {
          if (!first_page)
            return;
          auto status = cudaMemPrefetchAsync(first_page, bytes_to_move, n, copy_stream);
        }
      after: |
        #include <cuda_runtime.h>
        void warm(void *first_page, size_t bytes_to_move, unsigned n, cudaStream_t copy_stream) {
          if (!first_page)
            return;
        #if CUDART_VERSION >= 13000
          cudaMemLocation loc{cudaMemLocationTypeDevice, 0};
          loc.id = n;
          if (loc.id == cudaCpuDeviceId)
            loc.type = cudaMemLocationTypeHost;
          auto status = cudaMemPrefetchAsync(first_page, bytes_to_move, loc, 0,
                                             copy_stream);
        #else
          auto status = cudaMemPrefetchAsync(first_page, bytes_to_move, n, copy_stream);
        #endif
        }
    - status: fixable
      before: |
        #include <cuda_runtime.h>
        void warm(void *data, int gpu) { cudaMemPrefetchAsync(data, 64, gpu); }
      after: |
        #include <cuda_runtime.h>
        #include "cuda13_compat.h"
        void warm(void *data, int gpu) { cuda13_cudaMemPrefetchAsync(data, 64, gpu, 0); }
    - status: fixable
      set: {min-toolkit: "13"}
      before: |
        #include <cuda_runtime.h>
        void warm(void *data, cudaStream_t s) { cudaMemPrefetchAsync(data, 64, 1, s); }
      after: |
        #include <cuda_runtime.h>
        #include "cuda13_compat.h"
        void warm(void *data, cudaStream_t s) { cudaMemPrefetchAsync(data, 64, cuda13_cudaMemLocation(1), 0, s); }
    - status: manual
      before: |
        #define TRY(call, ...) look_up(#call)(__VA_ARGS__)
        void warm(void *data, int gpu) { TRY(cudaMemPrefetchAsync, data, 64, gpu, 0); }
    - status: fixable
      files: {version.h: "#if CUDART_VERSION >= 11020\n#endif\n"}
      before: |
        #include <cuda_runtime.h>
        void warm(void *data, int gpu) {
          cudaMemPrefetchAsync(data, 64, gpu, 0);
        }
      after: |
        #include <cuda_runtime.h>
        void warm(void *data, int gpu) {
        #if CUDART_VERSION >= 13000
          cudaMemLocation loc{cudaMemLocationTypeDevice, gpu};
          if (loc.id == cudaCpuDeviceId) {
            loc.type = cudaMemLocationTypeHost;
          }
          cudaMemPrefetchAsync(data, 64, loc, 0, 0);
        #else
          cudaMemPrefetchAsync(data, 64, gpu, 0);
        #endif
        }
    - status: fixable
      path: fetch.c
      files: {version.h: "#if CUDART_VERSION >= 11020\n#endif\n"}
      before: |
        #include <cuda_runtime_api.h>
        void fetch(void *data) {
          cudaMemPrefetchAsync(data, 64, cudaCpuDeviceId, 0);
        }
      after: |
        #include <cuda_runtime_api.h>
        void fetch(void *data) {
        #if CUDART_VERSION >= 13000
          struct cudaMemLocation loc = {cudaMemLocationTypeHost, 0};
          cudaMemPrefetchAsync(data, 64, loc, 0, 0);
        #else
          cudaMemPrefetchAsync(data, 64, cudaCpuDeviceId, 0);
        #endif
        }
    - status: fixable
      files: {version.h: "#if CUDART_VERSION >= 11020\n#endif\n"}
      before: |
        #include <cuda_runtime.h>
        void bounce(void *data) {
          cudaMemPrefetchAsync(data, 64, 1, 0);
          cudaMemPrefetchAsync(data, 64, cudaCpuDeviceId, 0);
        }
      after: |
        #include <cuda_runtime.h>
        #include "cuda13_compat.h"
        void bounce(void *data) {
          cuda13_cudaMemPrefetchAsync(data, 64, 1, 0);
          cuda13_cudaMemPrefetchAsync(data, 64, cudaCpuDeviceId, 0);
        }
    - status: manual
      before: |
        template <class... Rest> void warm(void *data, Rest... rest) { cudaMemPrefetchAsync(data, 64, rest...); }

  cuda13/memcpy-batch:
    - status: unsafe
      set: {min-toolkit: "13"}
      before: void copy(cudaMemcpy3DBatchOp *all, size_t bad) { cudaMemcpy3DBatchAsync(2, all, &bad, 0, 0); }
      after: void copy(cudaMemcpy3DBatchOp *all, size_t bad) { cudaMemcpy3DBatchAsync(2, all, 0, 0); }
    - status: unsafe
      before: |
        #include <cuda_runtime.h>
        void copy(void **all, size_t *sizes, cudaMemcpyAttributes how, size_t bad) {
          cudaMemcpyBatchAsync(all, all + 2, sizes, 2, how, &bad, 0);
          cudaMemcpyBatchAsync(all, all + 2, sizes, 2, &how, sizes, 1, &bad, 0);
        }
      after: |
        #include <cuda_runtime.h>
        #include "cuda13_compat.h"
        void copy(void **all, size_t *sizes, cudaMemcpyAttributes how, size_t bad) {
          cuda13_cudaMemcpyBatchAsync_uniform(all, all + 2, sizes, 2, how, &bad, 0);
          cuda13_cudaMemcpyBatchAsync(all, all + 2, sizes, 2, &how, sizes, 1, &bad, 0);
        }

  cuda13/memcpy-array:
    - status: unsafe
      before: |
        #include <cuda_runtime.h>
        void load(cudaArray_t image, void *pixels) { cudaMemcpyToArrayAsync(image, 0, 0, pixels, 4096, cudaMemcpyDefault); }
      after: |
        #include <cuda_runtime.h>
        #include "cuda13_compat.h"
        void load(cudaArray_t image, void *pixels) { cuda13_cudaMemcpyToArrayAsync(image, 0, 0, pixels, 4096, cudaMemcpyDefault, 0); }
    - status: manual
      before: |
        #ifdef __HIPCC__
        #include <hip/hip_runtime.h>
        #define cudaArray_t hipArray_t
        #define cudaMemcpyToArray hipMemcpyToArray
        #else
        #include <cuda_runtime.h>
        #endif
        void load(cudaArray_t image, void *pixels) { cudaMemcpyToArray(image, 0, 0, pixels, 64, {}); }
    - status: unsafe
      before: |
        #include <cuda_runtime.h>
        void copy(cudaArray_t to, cudaArray_t from, void *pixels) {
          cudaMemcpyArrayToArray(to, 0, 0, from, 0, 0, 64);
          cudaMemcpyFromArray(pixels, to, 0, 0, 64, cudaMemcpyDefault);
        }
      after: |
        #include <cuda_runtime.h>
        #include "cuda13_compat.h"
        void copy(cudaArray_t to, cudaArray_t from, void *pixels) {
          cuda13_cudaMemcpyArrayToArray(to, 0, 0, from, 0, 0, 64, cudaMemcpyDeviceToDevice);
          cuda13_cudaMemcpyFromArray(pixels, to, 0, 0, 64, cudaMemcpyDefault);
        }
