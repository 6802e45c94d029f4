# Lists of architectures that CMake itself brings, and that are older than the toolkit.
pack: cuda13
conditions:
  may-detect-gpus:
    doc: The call asks the GPUs at hand, since its list is Auto, missing, or a variable with no other default.
    takes: {list: LIST}
    where:
      any:
        - LIST: {regex: '^(?:"?Auto"?)?$'}
        - LIST: {regex: '^"?\$\{(?<NAME>\w+)\}"?$'}
          any:
            - has: {scope: tree, regex: '\b(?:Auto|Common|All)\b', where: {flows-to: {is: $NAME}}}
            - not: {any: [{condition: {is: if $NAME}}, {has: {scope: tree, regex: '(?i:set)\s*\(\s*(?<NAME>\w+)\s+"?[\w$]'}}]}

rules:
  - id: cuda13/cmake-architectures-all
    summary: CMake's own list of all architectures may be older than the toolkit
    message: a CMake older than CUDA 13 has Maxwell, Pascal and Volta in $LIST, and lacks the newest GPUs
    doc: CUDA 13 gets the list of all that it supports. Older toolkits keep that of CMake.
    language: cmake
    regex: '\$\{(?<LIST>CMAKE_CUDA_ARCHITECTURES_ALL(?:_MAJOR)?)\}'
    where:
      - reaches-cuda-13: true
      - LIST:
          in:
            CMAKE_CUDA_ARCHITECTURES_ALL: 75-real 80-real 86-real 87-real 88-real 89-real 90-real 100-real 103-real 110-real 120-real 121
            CMAKE_CUDA_ARCHITECTURES_ALL_MAJOR: 75-real 80-real 90-real 100-real 110-real 120
          as: ARCHS
      - not: {condition: {regex: '\bCMAKE_VERSION\W+VERSION_GREATER\w*\W+(?:4|3\.31)'}}
      # The project has taken the list into its own hands.
      - not: {has: {scope: before, regex: '(?i:set|list)\s*\((?:\w+\s)?\s*(?<LIST>\w+)\s'}}
      - not: {has: {scope: before, regex: '\$\{(?<LIST>\w+)\}', where: {takes-effect: true}}}
      - not:
          variable: {as: NAME}
          has: {scope: after, regex: '(?i:list)\s*\(\s*(?:REMOVE_ITEM|FILTER)\s+(?<NAME>\w+)'}
    edits:
      - before: MATCH
        insert: |-
          if(CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 13.0)
            set($LIST $ARCHS)
          endif()
    flags: "{{arch-flag-changes}}"
    examples:
      - status: fixable
        before: set(CMAKE_CUDA_ARCHITECTURES ${CMAKE_CUDA_ARCHITECTURES_ALL_MAJOR})
        after: |-
          if(CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 13.0)
            set(CMAKE_CUDA_ARCHITECTURES_ALL_MAJOR 75-real 80-real 90-real 100-real 110-real 120)
          endif()
          set(CMAKE_CUDA_ARCHITECTURES ${CMAKE_CUDA_ARCHITECTURES_ALL_MAJOR})
      - keep: |
          message(STATUS "known: ${CMAKE_CUDA_ARCHITECTURES_ALL}")
          set(ARCHS ${CMAKE_CUDA_ARCHITECTURES_ALL})
          list(FILTER ARCHS EXCLUDE REGEX "^[3-7][0-3]")

  - id: cuda13/cmake-select-arch
    summary: cuda_select_nvcc_arch_flags takes its architectures from CMake, not from the toolkit
    message: FindCUDA's lists of architectures hold Kepler, Maxwell, Pascal and Volta, which CUDA 13 refuses
    doc: |
      The lists behind `Common` and `All` are set anew for CUDA 13. `Auto` falls back on the first on a
      machine without a GPU. They end with PTX for 9.0, which later GPUs run, since FindCUDA does not
      read an architecture of two digits.
    language: cmake
    regex: '\b(?i:cuda_select_nvcc_arch_flags|cuda_detect_installed_gpus)\s*\(\s*\w+\s*(?<LIST>[^()\s]*)(?=\s*\))'
    where:
      - any: [{LIST: {regex: '^"?(?:All|Common)"?$'}}, {may-detect-gpus: {list: LIST}}]
      - taken: true
      - not: {has: {scope: tree, regex: '(?i)(?:function|macro)\s*\(\s*cuda_select_nvcc_arch_flags'}}
      - not: {has: {scope: before, regex: '\(\s*(?:FILTER\s+|REMOVE_ITEM\s+)?CUDA_COMMON_GPU_ARCHITECTURES\b'}}
      # CMake's own list has PTX for a plain number, and no "+PTX".
      - any:
          - regex: '^(?i:cuda_detect)(?<PTX>)'
            has: {scope: after, regex: '\b(?:CMAKE_)?CUDA_ARCHITECTURES\b'}
            not: {has: {scope: after, regex: PTX}}
          - replace: {'(?s).+': +PTX}
            as: PTX
    edits:
      - before: MATCH
        insert: |-
          if(NOT CUDA_VERSION VERSION_LESS 13.0)
            set(CUDA_COMMON_GPU_ARCHITECTURES "7.5;8.0;8.6;8.9;9.0$PTX")
            set(CUDA_KNOWN_GPU_ARCHITECTURES ${CUDA_COMMON_GPU_ARCHITECTURES})
          endif()
    flags: "{{arch-flag-changes}}"
    examples:
      - status: fixable
        before: |
          set(WANTED "All" CACHE STRING "GPUs")
          CUDA_SELECT_NVCC_ARCH_FLAGS(B ${WANTED})
        after: |
          set(WANTED "All" CACHE STRING "GPUs")
          if(NOT CUDA_VERSION VERSION_LESS 13.0)
            set(CUDA_COMMON_GPU_ARCHITECTURES "7.5;8.0;8.6;8.9;9.0+PTX")
            set(CUDA_KNOWN_GPU_ARCHITECTURES ${CUDA_COMMON_GPU_ARCHITECTURES})
          endif()
          CUDA_SELECT_NVCC_ARCH_FLAGS(B ${WANTED})
      - status: fixable
        before: |
          cuda_detect_installed_gpus(FOUND)
          string(REPLACE "." "" CMAKE_CUDA_ARCHITECTURES "${FOUND}")
        after: |
          if(NOT CUDA_VERSION VERSION_LESS 13.0)
            set(CUDA_COMMON_GPU_ARCHITECTURES "7.5;8.0;8.6;8.9;9.0")
            set(CUDA_KNOWN_GPU_ARCHITECTURES ${CUDA_COMMON_GPU_ARCHITECTURES})
          endif()
          cuda_detect_installed_gpus(FOUND)
          string(REPLACE "." "" CMAKE_CUDA_ARCHITECTURES "${FOUND}")
      - keep: cuda_select_nvcc_arch_flags(FLAGS 8.0)
      - keep: |
          if(WANTED)
            cuda_select_nvcc_arch_flags(FLAGS ${WANTED})
          endif()
