examples:
  cuda13/cufft-error-codes:
    - status: fixable
      before: |
        #include <cufft.h>
        #define NAME(known) \
          if (code == static_cast<int>(known)) return #known;
        const char *name(int code) {
          NAME(CUFFT_INVALID_DEVICE)
          NAME(CUFFT_PARSE_ERROR)
          return "";
        }
      after: |
        #include <cufft.h>
        #define NAME(known) \
          if (code == static_cast<int>(known)) return #known;
        const char *name(int code) {
          NAME(CUFFT_INVALID_DEVICE)
        #if CUFFT_VERSION < 12000
          NAME(CUFFT_PARSE_ERROR)
        #endif
          return "";
        }
    - status: fixable
      before: |
        #include <cufft.h>
        #define NAME(code) case code: return #code
        const char *name(cufftResult code) {
          switch (code) {
            case CUFFT_PARSE_ERROR:
              return "bad text; }"; // never seen
            case CUFFT_INVALID_VALUE:
            case CUFFT_INCOMPLETE_PARAMETER_LIST:
              return "bad call";
            NAME(CUFFT_LICENSE_ERROR);
          }
        }
      after: |
        #include <cufft.h>
        #define NAME(code) case code: return #code
        const char *name(cufftResult code) {
          switch (code) {
        #if CUFFT_VERSION < 12000
            case CUFFT_PARSE_ERROR:
              return "bad text; }"; // never seen
        #endif
            case CUFFT_INVALID_VALUE:
        #if CUFFT_VERSION < 12000
            case CUFFT_INCOMPLETE_PARAMETER_LIST:
        #endif
              return "bad call";
        #if CUFFT_VERSION < 12000
            NAME(CUFFT_LICENSE_ERROR);
        #endif
          }
        }

    - keep: |
        #include <cufft.h>
        #ifdef CUFFT_PARSE_ERROR
        bool unparsed(cufftResult code) { return code == CUFFT_PARSE_ERROR; }
        #endif
    - keep: |
        #ifdef _CUFFT_H_
        bool unparsed(cufftResult code) { return code == CUFFT_PARSE_ERROR; }
        #endif
      files: {CHANGELOG: "2025: faster"}
    - path: helper_cuda.h
      keep: |
        #ifdef _CUFFT_H_
        inline bool is_syntax(cufftResult result) { return result == CUFFT_PARSE_ERROR; }
        #endif
  cuda13/cu-target-compute:
    - status: unsafe
      before: |
        #include <cuda.h>
        #define NAME(target) case target: return #target;
        const char *name(CUjit_target target) {
          switch (target) {
          NAME(CU_TARGET_COMPUTE_13)
          default: return "";
          }
        }
      after: |
        #include <cuda.h>
        #define NAME(target) case target: return #target;
        const char *name(CUjit_target target) {
          switch (target) {
        #if CUDA_VERSION < 9000
          NAME(CU_TARGET_COMPUTE_13)
        #endif
          default: return "";
          }
        }
    - status: unsafe
      before: |
        #include <cuda.h>
        int major_of(CUjit_target target) {
          switch (target) {
          case CU_TARGET_COMPUTE_20:
          case CU_TARGET_COMPUTE_21: return 2;
          default: return target / 10;
          }
        }
      after: |
        #include <cuda.h>
        int major_of(CUjit_target target) {
          switch (target) {
        #if CUDA_VERSION < 12000
          case CU_TARGET_COMPUTE_20:
          case CU_TARGET_COMPUTE_21: return 2;
        #endif
          default: return target / 10;
          }
        }
    - keep: |
        #include <cuda.h>
        #ifdef GRID_FORCED_VERSION
        #define GRID_TOOLKIT GRID_FORCED_VERSION
        #else
        #define GRID_TOOLKIT CUDA_VERSION
        #endif
        #if GRID_TOOLKIT < 11080
        CUjit_target oldest = CU_TARGET_COMPUTE_20;
        #endif
