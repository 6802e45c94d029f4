pack: cuda13
doc: |
  Moves old CUDA code and its build files to CUDA 13. Migrated code still builds with the older
  toolkits that the project supports. What the fixes need goes into one generated header.
params:
  min-toolkit:
    doc: >
      The oldest major version of CUDA that the code must build with: 11, 12 or 13. `auto` is 13 if
      every `find_package` of CUDA asks for it, 11 if the project's CI builds with that beside a
      newer one, and otherwise 12.
    default: auto
    regex: '^(?:auto|1[123])$'
  unbuilt:
    doc: >
      What becomes of code that no build compiles. `auto` leaves it out in a project whose CI or build
      files know CUDA 12 or 13 or tools of that time, and `check` never does.
    default: auto
    regex: '^(?:auto|check)$'
  header:
    doc: The generated header. It is included by relative path, so it needs no -I.
    default: cuda13_compat.h
    path: true
header:
  path: "{{header}}"
  generated: true
  guard-blocks: true
  outdated: cuda13/outdated-header
  preamble: |
    /* Shims for what CUDA 13 removed or changed. Written by cushift; yours to edit. */
include-in-branch: true
assume:
  CUDART_VERSION: {min: 13000}
  CUDA_VERSION: {min: 13000}
  __CUDART_API_VERSION: {min: 13000}
  __CUDACC_VER_MAJOR__: {min: 13, always-defined: false}
  __CUDACC_VER_MINOR__: {max: 99, always-defined: false}
  __CUDACC_VER_BUILD__: {max: 999, always-defined: false}
  __CUDA_ARCH__: {min: 750, undefined-in-a-pass: true}
  THRUST_VERSION: {min: 300000}
  THRUST_MAJOR_VERSION: {min: 3}
  CUB_VERSION: {min: 300000}
  CUB_MAJOR_VERSION: {min: 3}
  CCCL_VERSION: {min: 3000000}
  CCCL_MAJOR_VERSION: {min: 3}
# Only editors define these, and what projects declare for them are stubs.
settled:
  undefined: [__INTELLISENSE__, __CDT_PARSER__, __JETBRAINS_IDE__, __CLION_IDE__, __RESHARPER__]
configurations:
  cuda-12:
    title: CUDA 12
    while:
      any:
        - param: {min-toolkit: {in: ["11", "12"]}}
        - {param: {min-toolkit: auto}, asks-for-13-alone: false}
    assume:
      CUDART_VERSION: {min: 12000, max: 12999}
      CUDA_VERSION: {min: 12000, max: 12999}
      __CUDART_API_VERSION: {min: 12000, max: 12999}
      __CUDACC_VER_MAJOR__: {min: 12, max: 12, always-defined: false}
      __CUDACC_VER_MINOR__: {max: 99, always-defined: false}
      __CUDACC_VER_BUILD__: {max: 999, always-defined: false}
      __CUDA_ARCH__: {min: 500, undefined-in-a-pass: true}
      THRUST_VERSION: {min: 200000, max: 299999}
      THRUST_MAJOR_VERSION: {min: 2, max: 2}
      CUB_VERSION: {min: 200000, max: 299999}
      CUB_MAJOR_VERSION: {min: 2, max: 2}
  cuda-11:
    title: CUDA 11
    while:
      any:
        - param: {min-toolkit: "11"}
        - param: {min-toolkit: auto}
          all: [{ci-builds-with: {major: "11"}}, {any: [{ci-builds-with: {major: "12"}}, {ci-builds-with: {major: "13"}}]}]
    assume:
      CUDART_VERSION: {min: 11000, max: 11999}
      CUDA_VERSION: {min: 11000, max: 11999}
      __CUDART_API_VERSION: {min: 11000, max: 11999}
      __CUDACC_VER_MAJOR__: {min: 11, max: 11, always-defined: false}
      __CUDACC_VER_MINOR__: {max: 99, always-defined: false}
      __CUDACC_VER_BUILD__: {max: 999, always-defined: false}
      __CUDA_ARCH__: {min: 350, undefined-in-a-pass: true}
      THRUST_VERSION: {min: 100900, max: 199999}
      THRUST_MAJOR_VERSION: {min: 1, max: 1}
      CUB_VERSION: {min: 100900, max: 199999}
      CUB_MAJOR_VERSION: {min: 1, max: 1}
  hip:
    title: HIP
    defines: [__HIPCC__, __HIP__, __HIPCC_RTC__, __HIP_DEVICE_COMPILE__, __HIP_PLATFORM_AMD__, __HIP_PLATFORM_HCC__, __HCC__, __AMDGCN__]
    switches: '^(?!.*(?:{{cuda-words}}|{{negation}}))(?:.*_)?(?:HIP|HIPCC|ROCM|(?:HIP|ROC)(?:BLAS|FFT|RAND|SOLVER|SPARSE))(?:_|$)'
    headers: '^(?:hip|hipblas|hipsparse|hipsolver|hiprand|hipfft|hipcub|rocprim|rocblas|rocsparse|rocrand|rocsolver|rocfft|rccl|miopen|ck|ck_tile)[/.]|^hip_runtime'
    lacks: '{{of-cuda}}'
    only: ["*.hip", "*.hip.*"]
  sycl:
    title: SYCL
    defines: [SYCL_LANGUAGE_VERSION, __SYCL_DEVICE_ONLY__]
    switches: '^(?!.*(?:{{cuda-words}}|{{negation}}))(?:.*_)?(?:SYCL|DPCPP)(?:_|$)'
    headers: '^(?:sycl|CL)/sycl\.hpp$'
    lacks: '{{of-cuda}}'
    only: ["*.dp.*"]
    never: ["*.cu", "*.cuh"]
  musa:
    title: MUSA or MACA
    switches: '^(?!.*(?:{{cuda-words}}|{{negation}}))(?:.*_)?(?:MUSA|MOORE|MACA|METAX)(?:_|$)'
    headers: '^(?:musa|mcr/mc)_runtime'
    only: ["*.mu", "*.maca"]
  cpu:
    title: a machine without CUDA
    lacks: '{{of-cuda}}'
    never: ["*.cu", "*.cuh"]
conditions:
  moved-to-cuda-13:
    doc: Its CI builds with CUDA 13, so what breaks every build with that release would have shown.
    where:
      any:
        - has:
            scope: tree
            language: text
            paths: "{{ci-files}}"
            regex: '(?i)^[^#\n]*?(?:(?:cuda|ctk)[a-z_-]*[\s:=/"''[]{0,5}(?:1[12][\d.]*["'', ]+)*13[._-]?\d\b|\bcu130\b)'
        - has: {scope: tree, language: text, paths: ["*cuda13*.y*ml", "*cuda-13*.y*ml", "*cu130*.y*ml"], regex: '\A', region: anywhere}
  asks-for-13-alone:
    where:
      - has: {scope: tree, language: cmake, regex: '{{finds-cuda}}\s+1[3-9]\b'}
      - not: {has: {scope: tree, language: cmake, regex: '{{finds-cuda}}(?!\s+1[3-9]\b)'}}
  ci-builds-with:
    takes: {major: MAJOR}
    where:
      has:
        scope: tree
        language: text
        paths: "{{ci-files}}"
        regex: ['(?<![\d.])(?<MAJOR>1[1-3])\.\d\b', '(?i)cuda[-_:]?(?<MAJOR>1[1-3])\d?(?![\da-z])']
        where: {inside: {regex: '(?im)^[^#\n]*cuda[^#\n]*'}}
terms:
  ci-files: [".github/workflows/*", ".gitlab-ci.yml", ".gitlab/**/*.yml", ".circleci/*.yml", "ci/*.y*ml", ".ci/*.y*ml", ".buildkite/*.y*ml",
             "azure-pipelines*.yml", "Jenkinsfile", ".jenkins"]
  finds-cuda: '(?i:find_package)\s*\(\s*CUDA(?:Toolkit)?\b'
  cuda-words: CUDA|NVCC|NVIDIA|_OR_
  negation: (?:^|_)(?:NO|NOT|WITHOUT|DISABLE|DISABLED)_
  # Its macros, functions and headers, and a project's switches for it.
  of-cuda: '^(?!.*(?:HIP|ROCM|{{negation}}))(?:.*(?:CUDA|NVCC)|cu(?:da|blas|sparse|fft|rand|solver|dnn|[A-Z])|CU[a-z_])'
