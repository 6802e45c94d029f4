examples:
  cuda13/ctx-create:
    - status: fixable
      before: |
        #include <cuda.h>
        #define TRY(call, arguments) ((void)#call, call arguments)
        void open(CUcontext *context) { TRY(cuCtxCreate, (context, 0, 1)); }
      after: |
        #include <cuda.h>
        #include "cuda13_compat.h"
        #define TRY(call, arguments) ((void)#call, call arguments)
        void open(CUcontext *context) { TRY(cuda13_cuCtxCreate, (context, 0, 1)); }
    - status: fixable
      set: {min-toolkit: "13"}
      before: |
        #include <cuda.h>
        void open(CUcontext *context) { cuCtxCreate(context, 0, 1); }
      after: |
        #include <cuda.h>
        void open(CUcontext *context) { cuCtxCreate(context, NULL, 0, 1); }
    - status: manual
      before: |
        #define TRY(call, ...) look_up(#call)(__VA_ARGS__)
        void open(CUcontext *context) { TRY(cuCtxCreate, context, 0, 1); }
    - path: loader.c
      keep: |
        static int (*cuCtxCreate)(void **, unsigned, int);
        void open(void **context) { cuCtxCreate(context, 0, 1); }
    - status: fixable
      files: {version.h: "#if CUDART_VERSION >= 11020\n#endif\n"}
      before: |
        #include <cuda.h>
        #define CHECK(call) (call == CUDA_SUCCESS)
        bool open(CUcontext *context) {
          if (!CHECK(
                cuCtxCreate(context, 0, 1))) /* the first
                                                device */
            return false;
          return true;
        }
      after: |
        #include <cuda.h>
        #define CHECK(call) (call == CUDA_SUCCESS)
        bool open(CUcontext *context) {
        #if CUDA_VERSION >= 13000
          if (!CHECK(
                cuCtxCreate(context, NULL, 0, 1))) /* the first
                                                device */
        #else
          if (!CHECK(
                cuCtxCreate(context, 0, 1))) /* the first
                                                device */
        #endif
            return false;
          return true;
        }
    - keep: |
        void open(CUcontext *context) {
        #ifdef HAS_CREATE_PARAMS
          cuCtxCreate(context, NULL, 0, 1);
        #else
          cuCtxCreate(context, 0, 1);
        #endif
        }

    - keep: |
        #include "loader.h"
        int start(CUcontext *context) { return cuCtxCreate(context, 0, 0); }
      files:
        loader.h: |
          typedef struct CUctx_st *CUcontext;
          #define LOADED(NAME) extern int (*NAME)(CUcontext *, unsigned, int);
          LOADED(cuCtxCreate)
  cuda13/ctx-create-versioned:
    - status: fixable
      set: {min-toolkit: "13"}
      select: [cuda13/ctx-create]
      before: |
        #include <cuda.h>
        void open(CUcontext *context) { cuCtxCreate_v2(context, 0, 1); }
      after: |
        #include <cuda.h>
        void open(CUcontext *context) { cuCtxCreate(context, NULL, 0, 1); }
    - keep: void *find(void *driver) { return dlsym(driver, "cuCtxCreate_v2"); }
    - status: fixable
      before: |
        #include <cuda.h>
        void open(CUcontext *context) { cuCtxCreate_v3(context, NULL, 0, 0, 1); }
      after: |
        #include <cuda.h>
        #include "cuda13_compat.h"
        void open(CUcontext *context) { cuda13_cuCtxCreate_v3(context, NULL, 0, 0, 1); }

  cuda13/cu-get-proc-address:
    - status: fixable
      before: |
        #include <cuda.h>
        void find(void **out) { cuGetProcAddress("cuMemFree", out, 3020, 0); }
      after: |
        #include <cuda.h>
        void find(void **out) { cuGetProcAddress("cuMemFree", out, 3020, 0, NULL); }
    - status: fixable
      set: {min-toolkit: "11"}
      before: |
        #include <cuda.h>
        void find(void **out) {
          cuGetProcAddress("cuMemFree", out, 3020, 0);
        }
      after: |
        #include <cuda.h>
        void find(void **out) {
        #if CUDA_VERSION >= 12000
          cuGetProcAddress("cuMemFree", out, 3020, 0, NULL);
        #else
          cuGetProcAddress("cuMemFree", out, 3020, 0);
        #endif
        }
    - status: manual
      set: {min-toolkit: "11"}
      before: |
        #define FIND(name, out) cuGetProcAddress(name, out, 3020, 0)
        void find(void **out) { FIND("cuMemFree", out); }

  cuda13/cu-stream-mem-ops:
    - status: unsafe
      before: |
        #include <cuda.h>
        auto wanted = CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_MEM_OPS;
      after: |
        #include <cuda.h>
        auto wanted = CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_MEM_OPS_V1;
    - status: unsafe
      set: {min-toolkit: "11"}
      before: |
        #include <cuda.h>
        auto wanted = CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_MEM_OPS;
      after: |
        #include <cuda.h>
        #if CUDA_VERSION >= 12000
        auto wanted = CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_MEM_OPS_V1;
        #else
        auto wanted = CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_MEM_OPS;
        #endif

  cuda13/cu-compute-capability:
    - status: fixable
      before: |
        #include <cuda.h>
        CUresult ask(int *version) { return cuDeviceComputeCapability(version, version + 1, 0); }
      after: |
        #include <cuda.h>
        #include "cuda13_compat.h"
        CUresult ask(int *version) { return cuda13_cuDeviceComputeCapability(version, version + 1, 0); }
    - status: manual
      before: |
        #define TRY(call, ...) look_up(#call)(__VA_ARGS__)
        void ask(int *version) { TRY(cuDeviceComputeCapability, version, version + 1, 0); }

  cuda13/cu-launch-grid:
    - status: manual
      before: void again(CUfunction step) { cuLaunchGrid(step, 8, 8); }
