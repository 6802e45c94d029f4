pack: cub
doc: |
  CUB ships inside the toolkit from CUDA 11. This pack moves a project from its vendored copy to
  the toolkit's, in its sources and in its Bazel, CMake and Make files. A copy that a version test
  keeps for toolkits before 13 stays in use there.
assume:
  CUDART_VERSION: {min: 13000}
  CUDA_VERSION: {min: 13000}
  __CUDACC_VER_MAJOR__: {min: 13, always-defined: false}
params:
  prefixes:
    doc: The include prefixes that led to the vendored copy.
    default: [gpu/cub/, third_party/cub/, external/cub_archive/cub/]
    regex: '\w/?$'

rules:
  - id: cub/include-prefix
    summary: CUB is included through the prefix of a vendored copy
    message: include CUB as cub/$FILE, which the toolkit provides
    doc: |
      Keeps the quotes or angle brackets, and the spacing. When the old path leads to a real file
      in the tree, the fix is unsafe: the toolkit's CUB may differ from that copy.
    safety: safe
    include: "{{prefixes}}$REST"
    where:
      MATCH: {regex: '^.(?:{{prefixes}})(?:(?<=/)|/)(?:cub/)?(?<FILE>.+).$'}
    cases:
      - where: {in-tree: true}
        safety: unsafe
        message: include CUB as cub/$FILE; check that the toolkit's copy can replace the one in this tree
        fix: cub/$FILE
    fix: cub/$FILE
    examples:
      - status: fixable
        before: |
          #include "gpu/cub/device/device_reduce.cuh"
          #  include   <third_party/cub/cub.cuh>  // reductions
        after: |
          #include "cub/device/device_reduce.cuh"
          #  include   <cub/cub.cuh>  // reductions
      - status: fixable
        before: '#include "third_party/cub/cub/util_type.cuh"'
        after: '#include "cub/util_type.cuh"'
      - status: fixable
        set: {prefixes: vendor/cub}
        before: '#include "vendor/cub/cub.cuh"'
        after: '#include "cub/cub.cuh"'
      - status: unsafe
        before: '#include "third_party/cub/cub.cuh"'
        after: '#include "cub/cub.cuh"'
        files: {third_party/cub/cub.cuh: "namespace cub {}"}
      - keep: |
          #include <cuda_runtime.h>
          #if CUDART_VERSION >= 11050
          #include <cub/cub.cuh>
          #else
          #include "third_party/cub/cub.cuh"
          #endif
      - keep: |
          #include "my_gpu/cub/cub.cuh"
          #include "gpu/cublas.h"
          // #include "gpu/cub/cub.cuh"

  - id: cub/include-macro
    summary: A macro holds the path of a vendored CUB header
    message: name CUB as cub/$FILE; check that this macro is only used to include it
    doc: The same as `cub/include-prefix`, for a path that reaches `#include` through a macro.
    safety: unsafe
    regex: '#[ \t]*define[ \t]+\w+[\s\\]+["<](?<PATH>{{prefixes}}(?:(?<=/)|/)(?:cub/)?(?<FILE>[\w/.]+))[">]'
    edits: [{replace: PATH, with: cub/$FILE}]
    examples:
      - status: unsafe
        before: '#define REDUCE_HEADER "gpu/cub/block/block_reduce.cuh"'
        after: '#define REDUCE_HEADER "cub/block/block_reduce.cuh"'
      - keep: '#define HEADER "my_gpu/cub/cub.cuh"'
