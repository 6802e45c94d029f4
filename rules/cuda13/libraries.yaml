pack: cuda13

# CUDA 13 ships cuFFT 12 and cuSPARSE 12.6.
assume:
  CUFFT_VERSION: {min: 12000}
  CUFFT_VER_MAJOR: {min: 12}
  CUSPARSE_VERSION: {min: 12600}
  CUSPARSE_VER_MAJOR: {min: 12}
  CUBLAS_VERSION: {min: 130000}
  CUBLAS_VER_MAJOR: {min: 13}

terms:
  sparse-precisions: [S, D, C, Z, X]
  sparse-replacements:
    axpyi: cusparseAxpby
    doti: cusparseSpVV
    dotci: cusparseSpVV
    gthr: cusparseGather
    gthrz: cusparseGather
    sctr: cusparseScatter
    roti: cusparseRot
    csr2csc: cusparseCsr2cscEx2
    csr2dense: cusparseSparseToDense
    csc2dense: cusparseSparseToDense
    dense2csr: cusparseDenseToSparse_convert
    dense2csc: cusparseDenseToSparse_convert
    csrgeam: csrgeam2
    csrgeamNnz: csrgeam2Nnz
    gemmi: cusparseSpMM
    csrsv_analysis: cusparseSpSV_analysis
    csrsv_solve: cusparseSpSV_solve
    csrsm_analysis: cusparseSpSM_analysis
    csrsm_solve: cusparseSpSM_solve
    csrilu0: csrilu02
    csric0: csric02
    gtsv: gtsv2
    gtsv_nopivot: gtsv2_nopivot
    gtsvStridedBatch: gtsv2StridedBatch

rules:
  - id: cuda13/cusparse-algorithm-names
    summary: cuSPARSE algorithms were renamed
    message: $NAME was removed; use $NEW
    doc: The new names say which of `cusparseSpMV` and `cusparseSpMM` they are for.
    pattern: $NAME
    where:
      NAME:
        as: NEW
        in:
          CUSPARSE_MV_ALG_DEFAULT: CUSPARSE_SPMV_ALG_DEFAULT
          CUSPARSE_COOMV_ALG: CUSPARSE_SPMV_COO_ALG1
          CUSPARSE_CSRMV_ALG1: CUSPARSE_SPMV_CSR_ALG1
          CUSPARSE_CSRMV_ALG2: CUSPARSE_SPMV_CSR_ALG2
          CUSPARSE_MM_ALG_DEFAULT: CUSPARSE_SPMM_ALG_DEFAULT
          CUSPARSE_COOMM_ALG1: CUSPARSE_SPMM_COO_ALG1
          CUSPARSE_COOMM_ALG2: CUSPARSE_SPMM_COO_ALG2
          CUSPARSE_COOMM_ALG3: CUSPARSE_SPMM_COO_ALG3
          CUSPARSE_CSRMM_ALG1: CUSPARSE_SPMM_CSR_ALG1
      all: ["{{is-code}}", {own: false}]
    fix: $NEW
    examples:
      - before: auto how = CUSPARSE_COOMV_ALG;
        after: auto how = CUSPARSE_SPMV_COO_ALG1;
      - keep: |
          #if CUSPARSE_VERSION < 11400
          auto how = CUSPARSE_MV_ALG_DEFAULT;
          #endif

  - id: cuda13/cusparse-csr2csc-alg2
    summary: CUSPARSE_CSR2CSC_ALG2 was removed
    message: CUSPARSE_CSR2CSC_ALG2 was removed; CUSPARSE_CSR2CSC_ALG1 is the only algorithm
    doc: A `case` for it is left to you, since the switch is likely to have one for ALG1 too.
    pattern: CUSPARSE_CSR2CSC_ALG2
    where: ["{{is-code}}", {own: false}]
    cases:
      - where: {not: {follows: case}}
        fix: CUSPARSE_CSR2CSC_ALG1
    examples:
      - before: auto how = CUSPARSE_CSR2CSC_ALG2;
        after: auto how = CUSPARSE_CSR2CSC_ALG1;

  - id: cuda13/cusparse-csrmv
    summary: The typed cuSPARSE products and the HYB format were removed
    message: $NAME was removed; use cusparseSpMV, cusparseSpMM or cusparseSpGEMM on a CSR or COO descriptor
    doc: |
      Describe the matrix with `cusparseCreateCsr`, which now takes the index base, and the vectors
      with `cusparseCreateDnVec`. Ask for the size of the work buffer, allocate it, then multiply.
      Symmetric storage is not supported: store the whole matrix.
    pattern: $NAME
    where:
      NAME:
        in:
          - cusparse{{sparse-precisions}}csrmv
          - cusparse{{sparse-precisions}}csrmv_mp
          - cusparse{{sparse-precisions}}csrmm
          - cusparse{{sparse-precisions}}csrmm2
          - cusparse{{sparse-precisions}}csrgemm
          - cusparse{{sparse-precisions}}csrgemm2
          - cusparse{{sparse-precisions}}hybmv
          - cusparse{{sparse-precisions}}csr2hyb
          - cusparse{{sparse-precisions}}dense2hyb
          - cusparse{{sparse-precisions}}hyb2csr
          - cusparse{{sparse-precisions}}hyb2dense
          - cusparseXcsrgemmNnz
          - cusparseXcsrgemm2Nnz
          - cusparseCsrmvEx
          - cusparseHybMat_t
          - cusparseCreateHybMat
          - cusparseDestroyHybMat
        own: false
    examples:
      - before: auto multiply = cusparseDcsrmm2;

  - id: cuda13/cusparse-csrsv2
    summary: The csrsv2 triangular solver was removed
    message: $NAME was removed; solve with cusparseSpSV
    doc: |
      Create a `cusparseSpSVDescr_t`, then call `cusparseSpSV_bufferSize`, `_analysis` and `_solve`.
      The fill mode and the diagonal type are attributes of the matrix's descriptor, and the buffer
      must live until the last solve. For csrsm2, use `cusparseSpSM` in the same way.
    pattern: $NAME
    where:
      NAME:
        in:
          - csrsv2Info_t
          - csrsm2Info_t
          - cusparseSolveAnalysisInfo_t
          - cusparseCreateCsrsv2Info
          - cusparseDestroyCsrsv2Info
          - cusparseXcsrsv2_zeroPivot
          - cusparse{{sparse-precisions}}csrsv2_bufferSize
          - cusparse{{sparse-precisions}}csrsv2_bufferSizeExt
          - cusparse{{sparse-precisions}}csrsv2_analysis
          - cusparse{{sparse-precisions}}csrsv2_solve
          - cusparse{{sparse-precisions}}csrsm2_analysis
          - cusparse{{sparse-precisions}}csrsm2_solve
        own: false
    examples:
      - before: csrsv2Info_t lower;

  - id: cuda13/cusparse-legacy
    summary: Other routines of the old cuSPARSE API were removed
    message: $NAME was removed; use $NEW
    doc: |
      Most replacements take descriptors of the matrices and vectors, and a work buffer whose size
      you ask for first. None is a plain rename.
    pattern: $NAME
    where:
      - NAME:
          in:
            - cusparse{{sparse-precisions}}axpyi
            - cusparse{{sparse-precisions}}doti
            - cusparse{{sparse-precisions}}dotci
            - cusparse{{sparse-precisions}}gthr
            - cusparse{{sparse-precisions}}gthrz
            - cusparse{{sparse-precisions}}sctr
            - cusparse{{sparse-precisions}}roti
            - cusparse{{sparse-precisions}}csr2csc
            - cusparse{{sparse-precisions}}csr2dense
            - cusparse{{sparse-precisions}}csc2dense
            - cusparse{{sparse-precisions}}dense2csr
            - cusparse{{sparse-precisions}}dense2csc
            - cusparse{{sparse-precisions}}csrgeam
            - cusparse{{sparse-precisions}}gemmi
            - cusparse{{sparse-precisions}}csrsv_analysis
            - cusparse{{sparse-precisions}}csrsv_solve
            - cusparse{{sparse-precisions}}csrsm_analysis
            - cusparse{{sparse-precisions}}csrsm_solve
            - cusparse{{sparse-precisions}}csrilu0
            - cusparse{{sparse-precisions}}csric0
            - cusparse{{sparse-precisions}}gtsv
            - cusparse{{sparse-precisions}}gtsv_nopivot
            - cusparse{{sparse-precisions}}gtsvStridedBatch
            - cusparseXcsrgeamNnz
          regex: '^cusparse[SDCZX](?<ROUTINE>.+)'
      - ROUTINE: {in: "{{sparse-replacements}}", as: NEW}
      - NAME: {own: false}
    examples:
      - before: auto transpose = cusparseScsr2csc;
      - keep: auto transpose = cusparseCsr2cscEx2;

  - id: cuda13/thrust-normal-distribution
    summary: Thrust's normal_distribution is no longer experimental
    message: thrust::random::experimental was removed; use thrust::random::normal_distribution
    doc: The class is the same, one namespace further out.
    pattern: $NS::experimental::normal_distribution
    where: {NS: {regex: '^(?:::)?thrust(?:::random)?$'}}
    fix: $NS::normal_distribution
    examples:
      - before: thrust::random::experimental::normal_distribution<float> noise(0, 1);
        after: thrust::random::normal_distribution<float> noise(0, 1);
      - keep: mine::experimental::normal_distribution<float> noise(0, 1);

  - id: cuda13/cublas-both-headers
    summary: cublas.h and cublas_v2.h can no longer be included together
    message: cublas.h cannot be included with cublas_v2.h; assuming that nothing uses the API without handles
    doc: |
      `cublas_v2.h` stays. Port calls of the old API first: `cublasInit` becomes `cublasCreate`, and
      each routine takes the handle, an operation instead of a letter, and pointers to its scalars.
    safety: unsafe
    include: cublas.h
    where:
      - "{{toolkit-include}}"
      - any:
          - not: {guard: {regex: .}}
            has: {scope: unit, include: cublas_v2.h}
          # Not where the two are alternatives.
          - guard: {as: GUARD}
            has:
              scope: unit
              include: cublas_v2.h
              where: {any: [{not: {guard: {regex: .}}}, {guard: {is: $GUARD}}]}
    cases:
      - where:
          has:
            scope: unit
            regex: '\b(?<OLD>cublas(?:Init|Shutdown|Alloc|Free|GetError|SetKernelStream|Status)\b|cublas[SDCZ]\w+(?=\s*\(\s*''))'
        message: cublas.h cannot be included with cublas_v2.h; port $OLD and the rest of the API without handles first
      - where: {has: {include: cublas_v2.h, where: {not: {guard: {regex: .}}}}}
        fix: ""
      - fix: cublas_v2.h
    examples:
      - before: |
          #include <cublas_v2.h>
          #include <cublas.h>
        after: |
          #include <cublas_v2.h>
      - before: |
          #include <cublas_v2.h>
          #include <cublas.h>
          void start() { cublasInit(); }
      - keep: |
          #ifdef OLD_BLAS
          #include <cublas.h>
          #else
          #include <cublas_v2.h>
          #endif
