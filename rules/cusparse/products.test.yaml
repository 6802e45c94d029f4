examples:
  cuda13/cusparse-csrmv:
    - status: manual
      path: precision.h
      before: |
        #ifdef WITH_SPARSE
        #include <cusparse.h>
        #endif
        #define real_routine cusparseDcsrmv
    - keep: |
        #include <cusparse.h>
        #ifndef WITH_OLD_API
        auto multiply = cusparseSpMV;
        #else
        auto multiply = cusparseScsrmv;
        #endif
    - status: fixable
      compiles: false
      files:
        times.c: |
          #if CUSPARSE_VERSION >= 11000
          void *multiply = (void *)real_csrmv;
          #endif
      path: precision.h
      before: |
        #include <cusparse.h>
        #define real_csrmv cusparseDcsrmv
      after: |
        #include <cusparse.h>
        #include "cusparse12_compat.h"
        #define real_csrmv cusparseDcsrmv
    - files:
        times.c: |
          #define GENERIC_API 11000
          #if CUSPARSE_VERSION < GENERIC_API
          void *multiply = (void *)real_csrmv;
          #endif
      path: precision.h
      keep: |
        #define real_csrmv cusparseDcsrmv
    - status: manual
      before: cusparseHybMat_t matrix;
    - status: manual
      before: |
        #include <cusparse.h>
        void times(cusparseHandle_t h, cusparseMatDescr_t lower, float *v, int *rows, int *columns, float *x) {
          cusparseSetMatType(lower, CUSPARSE_MATRIX_TYPE_SYMMETRIC);
          cusparseScsrmv(h, CUSPARSE_OPERATION_NON_TRANSPOSE, 4, 4, 7, v, lower, v, rows, columns, x, v, x + 4);
        }
    - keep: |
        #include <cusparse.h>
        #if CUSPARSE_VERSION < 11000
        auto multiply = cusparseDcsrmv;
        #endif
    - status: fixable
      before: |
        #include <cusparse.h>
        auto vector = cusparseScsrmv, balanced = cusparseScsrmv_mp;
        auto dense = cusparseCcsrmm;
        auto sparse = cusparseZcsrgemm;
        auto count = cusparseXcsrgemmNnz;
      after: |
        #include <cusparse.h>
        #include "cusparse12_compat.h"
        auto vector = cusparseScsrmv, balanced = cusparseScsrmv_mp;
        auto dense = cusparseCcsrmm;
        auto sparse = cusparseZcsrgemm;
        auto count = cusparseXcsrgemmNnz;
    - status: manual
      before: |
        auto extended = cusparseCsrmvEx;
        csrgemm2Info_t plan;
    - status: unsafe
      before: |
        #include <cusparse.h>
        auto storage = CUSPARSE_MATRIX_TYPE_TRIANGULAR;
        auto vector = cusparseScsrmv;
        auto dense = cusparseScsrmm;
      after: |
        #include <cusparse.h>
        #include "cusparse12_compat.h"
        auto storage = CUSPARSE_MATRIX_TYPE_TRIANGULAR;
        auto vector = cusparseScsrmv;
        auto dense = cusparseScsrmm;
    - keep: |
        #include <hipsparse/hipsparse.h>
        csrgemm2Info_t plan;
    - files: {.gitlab-ci.yml: "image: nvidia/cuda:12.4.1-devel-ubuntu22.04\n"}
      keep: |
        #include <cusparse.h>
        template <class... A> int product(A... all) { return cusparseScsrgemm2(all...); }

    - status: manual
      before: |
        #include <cusparse.h>
        cusparseAlgMode_t algorithm;
  cusparse/symmetric-storage:
    - keep: |
        void describe(Matrix *a) { cusparseSetMatType(a->descr, CUSPARSE_MATRIX_TYPE_SYMMETRIC); }
