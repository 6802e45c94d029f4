examples:
  cuda13/cudacc-ver:
    - status: fixable
      before: |
        #if defined __CUDACC_VER__ && __CUDACC_VER__ >= 70500
        #endif
      after: |
        #if defined __CUDACC_VER_MAJOR__ && (__CUDACC_VER_MAJOR__ * 10000 + __CUDACC_VER_MINOR__ * 100) >= 70500
        #endif
    - keep: |
        #if defined(__CUDACC_VER_MAJOR__) && __CUDACC_VER_MAJOR__ >= 9
        #define NVCC (__CUDACC_VER_MAJOR__ * 10000)
        #elif defined(__CUDACC_VER__)
        #define NVCC __CUDACC_VER__
        #endif

  cuda13/header-texture:
    - status: fixable
      before: |
        #include "surface_functions.h"
        #include <texture_fetch_functions.h>
      after: |
        #include "cuda_runtime.h"

  cuda13/header-math-hpp:
    - status: fixable
      before: |
        #include <math_functions.hpp>
      after: |
        #include <cuda_runtime.h>
    - status: fixable
      before: |
        #include <cuda_runtime.h>
        #include <math_functions.hpp>
      after: |
        #include <cuda_runtime.h>

    - status: fixable
      before: |
        #include "device_functions_decls.h"
        #include <sm_11_atomic_functions.h>
      after: |
        #include "cuda_runtime.h"
  cuda13/header-internal:
    - status: fixable
      before: |
        #include <cuda_runtime.h>
        #include <device_functions.h>
      after: |
        #include <cuda_runtime.h>
    - files: {math_functions.h: "float half_of(float);\n"}
      keep: |
        #include "math_functions.h"
    - status: fixable
      before: |
        #include <host_defines.h>
      after: |
        #include <cuda_runtime.h>

  cuda13/header-nvtx:
    - status: fixable
      before: |
        #if __has_include(<nvToolsExt.h>)
        #include "nvToolsExtCuda.h"
        #endif
      after: |
        #if __has_include(<nvtx3/nvToolsExt.h>)
        #include "nvtx3/nvToolsExtCuda.h"
        #endif
    - keep: |
        #if __has_include(<nvtx3/nvToolsExt.h>)
        #include <nvtx3/nvToolsExt.h>
        #else
        #include <nvToolsExt.h>
        #endif
    - status: fixable
      before: '#include "../include/nvToolsExtSync.h"'
      after: '#include "../include/nvtx3/nvToolsExtSync.h"'
