examples:
  cuda13/thread-api:
    - status: manual
      before: |
        #define LOAD(name) name##_loaded = find(#name)
        void load() { LOAD(cudaThreadExit); }
    - status: fixable
      before: |
        #define WAIT() check(cudaThreadSynchronize())
        cudaError_t (*at_end)() = ::cudaThreadExit;
      after: |
        #define WAIT() check(cudaDeviceSynchronize())
        cudaError_t (*at_end)() = ::cudaDeviceReset;
    - status: fixable
      before: |
        #define CHECK_LAST_ERROR cudaGetLastError();
        void finish() {
          CHECK_LAST_ERROR // a macro with its own semicolon
          cudaThreadSynchronize();
        }
      after: |
        #define CHECK_LAST_ERROR cudaGetLastError();
        void finish() {
          CHECK_LAST_ERROR // a macro with its own semicolon
          cudaDeviceSynchronize();
        }
    - keep: |
        #define cudaThreadSynchronize cudaDeviceSynchronize
        void wait() { cudaThreadSynchronize(); }
    - keep: |
        #if CUDART_VERSION < 4000
        void quit() { cudaThreadExit(); }
        #endif
    - status: manual
      before: |
        #define cudaDeviceSynchronize cudaThreadSynchronize
        void wait() { cudaDeviceSynchronize(); }
    - keep: |
        #define WAIT() cudaThreadSynchronize()
        #if CUDART_VERSION < 4000
        void f() { WAIT(); }
        #endif
    - path: include/as_hip.h
      keep: "#define hipThreadSynchronize cudaThreadSynchronize"

  cuda13/runtime-v2-properties:
    - status: fixable
      before: void fill(cudaDeviceProp *gpu) { cudaGetDeviceProperties_v2(gpu, 1); }
      after: void fill(cudaDeviceProp *gpu) { cudaGetDeviceProperties(gpu, 1); }

  cuda13/runtime-v2-suffix:
    - status: manual
      before: |
        #define LOAD(name) name##_loaded = find(#name)
        void load() {
            LOAD(cudaMemAdvise_v2);
        }
    - status: fixable
      set: {min-toolkit: "13"}
      before: void lap(float *ms, cudaEvent_t a, cudaEvent_t b) { cudaEventElapsedTime_v2(ms, a, b); }
      after: void lap(float *ms, cudaEvent_t a, cudaEvent_t b) { cudaEventElapsedTime(ms, a, b); }
    - status: fixable
      files: {version.h: "#if CUDART_VERSION >= 11020\n#endif\n"}
      before: |
        #include <cuda_runtime.h>
        void lap(float *ms, cudaEvent_t a, cudaEvent_t b) {
          cudaEventElapsedTime_v2(ms, a, b);
        }
      after: |
        #include <cuda_runtime.h>
        void lap(float *ms, cudaEvent_t a, cudaEvent_t b) {
        #if CUDART_VERSION >= 13000
          cudaEventElapsedTime(ms, a, b);
        #else
          cudaEventElapsedTime_v2(ms, a, b);
        #endif
        }
    - status: fixable
      before: |
        #include <cuda_runtime.h>
        void lap(float *ms, cudaEvent_t a, cudaEvent_t b) { cudaEventElapsedTime_v2(ms, a, b); }
      after: |
        #include <cuda_runtime.h>
        #include "cuda13_compat.h"
        void lap(float *ms, cudaEvent_t a, cudaEvent_t b) { cuda13_cudaEventElapsedTime_v2(ms, a, b); }

  cuda13/runtime-v2-symbol:
    - status: manual
      before: void *find(void *library) { return dlsym(library, "cudaGraphAddNode_v2"); }
    - status: manual
      before: void *find(void *library) { return dlsym(library, "cudaGetDeviceProperties_v2"); }
    - keep: const char *label = "cudaGetDeviceProperties_v2";
    - keep: void *hook(void *plugin) { return dlsym(plugin, "cudaPluginInit_v2"); }
