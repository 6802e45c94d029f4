# What the rules for build files share.
pack: cuda13
terms:
  for-pytorch-1: '(?i)^(?:if (?!.*\b(?:or|not)\b).*torch[._]*(?:version|major)[^<>=]*<=?|else (?!.*\b(?:and|not)\b).*torch[._]*(?:version|major)[^<>=]*>=?)\D*(?:1[.,]|2[., ]+0\b)|^if not \(?TORCH_MAJOR >= 2\b'
  older-toolkit: '(?i)cuda\w*[-:=/ "]{0,3}v?{{older-major}}[.-]\d|\bcu1[0-2]\d\b|nvcr\.io/nvidia/\w+:2[0-4]\.'
  newer-toolkit: '(?i)cuda\w*[-:=/ "]{0,3}v?1[3-9]\b|\bcu1[3-9]\d\b'
  build-languages: [make, cmake, starlark, python, shell, meson]
  older-major: '(?:[7-9]|1[0-2])'
  ci-folder: '(?i)(?:^|/)(?:\.?ci|\.\w+ci|\.github|\.gitlab|\.?jenkins|\.buildkite|github[-_]actions)/'
  left-for-a-test: add a test for CUDA 13, or set cuda13.min-toolkit=13
  dead-archs: ["10", "11", "12", "13", "20", "21", "30", "32", "35", "37", "50", "52", "53", "60",
               "61", "62", "70", "72"]
  dead-arch-words: ["sm_{{dead-archs}}", "compute_{{dead-archs}}"]
  dead-arch: '(?:sm|compute|lto)_{{dead-archs}}\b'
  assuming-turing: >-
    assuming that nothing relies on warps running in lock step; $GPUS GPUs are dropped

conditions:
  names-only-older-toolkit:
    where: [{has: {regex: '{{older-toolkit}}'}}, {not: {has: {regex: '{{newer-toolkit}}'}}}]

  for-one-site:
    doc: The file is for one machine or test job, with the GPU and the toolkit that this has.
    where:
      any:
        - path: {regex: '(?i)(?:^|/)(?:host[-_]?configs?|sites|machines|comps|cmake/caches)/|makefile[._-](?:legacy|deprecated|obsolete)$'}
        - path: {regex: '(?i)(?:cuda|nvcc)[-_]?{{older-major}}(?!\d)[^/]*\.(?:ba)?sh$|jenkins[^/.]*$'}
        - has: {regex: '\bmodule\s+(?:-\w+\s+)?load\b.*\bcuda\b(?!/1[3-9])|\bnvidia/cuda:{{older-major}}\.'}
          path: {regex: '\.(?:ba)?sh$'}
        - path: {regex: '\.(?:ba)?sh$'}
          has: {regex: '\bmodule\s+(?:load|swap|switch)\b'}
          not: {has: {regex: '{{newer-toolkit}}'}}
          is-maintained: true
        - path: {regex: '(?:{{ci-folder}}|(?:^|/)(?:jenkins|travis)).*\.(?:sh|bash|py)$'}
          not: {has: {regex: '(?i)cuda_?(?:version|major)'}}
        - {path: {regex: '\.(?:ba)?sh$'}, names-only-older-toolkit: true, any: [{path: {regex: '(?i)docker|conda|packag|wheel'}}, {moved-to-cuda-13: true}]}

  unused-gpu-tables:
    doc: A copy of FindCUDA's tables of GPUs, which the build never asks.
    where:
      - path: {regex: '/select_compute_arch\.cmake$'}
      - not: {has: {scope: tree, language: cmake, regex: '(?i)\bcuda_(?:select_nvcc_arch_flags|detect_installed_gpus)\s*\(|\$\{CUDA_(?:KNOWN|COMMON|ALL)_GPU', where: {path: {not: {regex: '/select_compute_arch\.cmake$'}}}}}

  reaches-cuda-13:
    doc: The text has an effect on a build with CUDA 13. It is unknown under an unclear test of the version.
    where:
      - for-one-site: false
      # A copy of CMake's module only looks for what a toolkit may have.
      - not: {path: {regex: '(?i)(?:^|/)(?:Find|Modules/)CUDAToolkit\.cmake$'}}
      - unused-gpu-tables: false
      - takes-effect: true
      - not: {condition: {regex: '^if (?:HIP_PLATFORM STREQUAL "?(?:amd|hip-clang|hcc)"?|(?i:false|0|off))$'}}
      # From CMake 3.18, enabling the language has defined that variable.
      - not:
          - condition: {regex: '^if NOT DEFINED CMAKE_CUDA_ARCHITECTURES$'}
          - has: {scope: before, regex: '(?i:cmake_minimum_required)\s*\(\s*VERSION\s+(?:3\.(?:1[89]|[2-9]\d)|4\.)'}
          - has: {scope: before, regex: '\b(?i:project)\s*\([^()]*\sCUDA\b', where: {not: {condition: {regex: .}}}}
      # The build has asked nvcc what it supports.
      - not: {condition: {regex: '^else [^ ]*help.*all-major|^if [^ ]*help.*\b{{dead-arch}}'}}
      - not: {condition: {regex: '{{for-pytorch-1}}'}}
      - taken: true

  python-outside-build:
    doc: A module of the library itself. These are often large, and this spares them the parser.
    where:
      - path: [{regex: '\.py$'}, {not: {regex: '(?i)setup|build|install|conf|compil'}}]
      - not:
          has:
            regex: [nvcc, cmake, setuptools, distutils, cpp_extension, =compute_, CUDAARCHS, CAPABILIT,
                    '-(?:gencode|arch|gpu-arch)', '_ARCH(?:S|ITECTURE|_LIST)', '_arch(?:_list|(?:itecture)?s *= *[[("''])']

  tests-cuda-12:
    doc: The project is alive. Its CI builds with CUDA 12, or its build files and scripts know such a release.
    where:
      any:
        - ci-builds-with: {major: "12"}
        - has:
            scope: tree
            language: "{{build-languages}}"
            regex:
              - '(?i)(?:cuda|ctk|nvcc)\w*(?:version|major)\w*[^\w=<>\n]*(?:\w*(?:less|greater|equal)\w*|-[gl][et]|[<>]=?|==)\W*12(?:0\d0)?(?!\d)'
              - '\bload\b.*\bcuda/12\b|\bnvidia/cuda:12\.'

  for-other-platform:
    doc: Only a build for HIP or Fortran gets the text, or one with a host compiler that CUDA 13 does not take.
    where:
      any:
        - condition: {regex: '^if CMAKE_CXX_COMPILER_ID (?:STREQUAL|MATCHES) "?(?:XL|XLClang|Fujitsu)"?$'}
        - {feeds: [hip, fortran], not: {feeds: [nvcc, c++]}}
        - variable: {regex: '^(?:HIP|ROCM)'}
        - condition: {regex: '(?i)^if (?!.*\b(?:not|or)\b).*backend\W* (?:STREQUAL|MATCHES) "?(?:vulkan|opencl|metal|sycl)"?$'}
        - path: {regex: '(?i)(?<![a-z])(?:hip|rocm)(?![a-z])'}
          not: {feeds: nvcc}
        - condition: {regex: '(?i)^if (?!.*(?:\bnot\b|\bor\b|ifn|cuda|nvidia|[,"]\s*(?:0|off|no)\b)).*(?<![a-z])(?:hip|rocm)(?![a-z])'}

  chosen-by-pytorch:
    doc: The option is one of a PyTorch extension, for which PyTorch chooses standard and architectures.
    where:
      - path: {regex: '\.py$'}
      - has: {region: code, regex: '\btorch\.utils\b.*\bcpp_extension\b'}
      - not: {command: [system, run, call, check_call, check_output, Popen]}

  left-to-pytorch:
    doc: The extension names no GPU after Turing, so PyTorch had better choose them all.
    where:
      - chosen-by-pytorch: true
      - has:
          regex: '\b{{dead-arch}}'
          where: {architecture: {form: [flag, gencode], refused: true, newest: {below: 80}}, reaches-cuda-13: true}
