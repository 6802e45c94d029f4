pack: cusparse
part-of: cuda13

terms:
  products:
    - cusparse{{precisions}}csrmv
    - cusparse{{precisions}}csrmv_mp
    - cusparse{{precisions}}csrmm
    - cusparse{{precisions}}csrmm2
    - cusparse{{precisions}}csrgemm
    - cusparseXcsrgemmNnz
  products-without-shim:
    ["cusparse{{precisions}}csrgemm2", "cusparse{{precisions}}csrgemm2_bufferSizeExt",
     cusparseXcsrgemm2Nnz, csrgemm2Info_t, cusparseCreateCsrgemm2Info, cusparseDestroyCsrgemm2Info,
     cusparseCsrmvEx, cusparseCsrmvEx_bufferSize, cusparseAlgMode_t]
  hyb-format:
    ["cusparse{{precisions}}hybmv", "cusparse{{precisions}}hybsv_analysis",
     "cusparse{{precisions}}hybsv_solve", "cusparse{{precisions}}csr2hyb", "cusparse{{precisions}}csc2hyb",
     "cusparse{{precisions}}dense2hyb", "cusparse{{precisions}}hyb2csr", "cusparse{{precisions}}hyb2csc",
     "cusparse{{precisions}}hyb2dense", cusparseHybMat_t, cusparseCreateHybMat, cusparseDestroyHybMat]
  took-symmetric: ["cusparse{{precisions}}csrmv", "cusparse{{precisions}}csrmm"]
  half-stored: [CUSPARSE_MATRIX_TYPE_SYMMETRIC, CUSPARSE_MATRIX_TYPE_HERMITIAN, CUSPARSE_MATRIX_TYPE_TRIANGULAR]

conditions:
  stores-half-somewhere:
    doc: Some descriptor of the project stands for one triangle of a matrix.
    where: {has: {scope: tree, pattern: "$_:({{half-stored}})"}}

rules:
  - id: cuda13/cusparse-csrmv
    summary: The typed cuSPARSE products and the HYB format were removed
    message: $NAME was removed; the generated header defines it over the generic API
    doc: |
      `csrmv`, `csrmm`, `csrmm2` and `csrgemm` get shims that keep the index base, transposes,
      pointer mode, stream and status. Their workspace comes from the device's memory pool, which is
      told to keep 64 MiB. The generic API has no symmetric storage: for such a descriptor they
      return `CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED`, so store the whole matrix.
    pattern:
      - $NAME:({{products}})
      - $NAME:({{products-without-shim}})
      - $NAME:({{hyb-format}})
    where:
      # A call with a pack fails only once it is instantiated, which a build with CUDA 12 would have shown.
      - not: {precedes: {regex: '\(\w+\.\.\.\)'}, is-maintained: true}
      - {cusparse-name: true, routine: {as: [ROUTINE, T, TYPE]}}
    cases:
      - where: {outside-switch: true}
        message: $NAME {{outside-switch-advice}}
      - where: {NAME: "{{hyb-format}}"}
        message: $NAME was removed with the HYB format; keep the matrix in CSR, and use cusparseSpMV
      - where: {ROUTINE: [CsrmvEx, CsrmvEx_bufferSize, AlgMode_t]}
        message: $NAME was removed; use cusparseSpMV
      - where: {NAME: "{{products-without-shim}}"}
        message: $NAME was removed; use cusparseSpGEMM, and csrgeam2 to add a third matrix
      - where:
          precedes: ($$$ARGUMENTS)
          has:
            scope: unit
            pattern: cusparseSetMatType($DESCRIPTOR, $_:({{half-stored}}))
            where: {ARGUMENTS: {item: {is: $DESCRIPTOR}}}
        message: $NAME was removed, and the generic API needs all of $DESCRIPTOR's matrix, not one triangle
      - where: {ROUTINE: csrmv, stores-half-somewhere: true}
        safety: unsafe
        message: &whole $NAME was removed; assuming that this matrix is stored whole, unlike another in the project
        blocks: [csrmv]
      - where: {ROUTINE: csrmm, stores-half-somewhere: true}
        safety: unsafe
        message: *whole
        blocks: [csrmm]
      - {where: {ROUTINE: [csrmv, csrmv_mp]}, blocks: [csrmv]}
      - {where: {ROUTINE: csrmm}, blocks: [csrmm]}
      - {where: {ROUTINE: csrmm2}, blocks: [csrmm2]}
      - {where: {ROUTINE: csrgemm}, blocks: [csrgemm]}
      - {where: {ROUTINE: csrgemmNnz}, blocks: [csrgemm-count]}
    examples:
      - status: fixable
        before: |
          #include <cusparse.h>
          auto multiply = cusparseDcsrmm2;
        after: |
          #include <cusparse.h>
          #include "cusparse12_compat.h"
          auto multiply = cusparseDcsrmm2;

  - id: cusparse/symmetric-storage
    summary: A matrix of which one triangle is stored may reach a product
    message: csrmv and csrmm now fail for a $STORAGE; if $DESCRIPTOR reaches one, store the whole matrix
    doc: |
      The generic API has no symmetric storage, so the shims return
      `CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED`. A call that names the descriptor is reported
      itself, by `cuda13/cusparse-csrmv`. This rule is for a descriptor that gets there under another name.
    pattern: cusparseSetMatType($DESCRIPTOR, $STORAGE:(CUSPARSE_MATRIX_TYPE_SYMMETRIC|CUSPARSE_MATRIX_TYPE_HERMITIAN))
    where:
      - has: {scope: tree, pattern: "$_:({{took-symmetric}})"}
      - not:
          has:
            scope: unit
            pattern: $_:({{took-symmetric}})($$$ARGUMENTS)
            where: {ARGUMENTS: {item: {is: $DESCRIPTOR}}}
    examples:
      - status: manual
        before: |
          void describe(Matrix *a) { cusparseSetMatType(a->descr, CUSPARSE_MATRIX_TYPE_SYMMETRIC); }
          void times(cusparseMatDescr_t d) { cusparseDcsrmv(h, op, n, n, nnz, one, d, v, rows, columns, x, zero, y); }
