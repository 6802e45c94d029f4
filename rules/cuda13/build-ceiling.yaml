# Builds that stop on purpose under CUDA 13.
pack: cuda13
rules:
  - id: cuda13/toolkit-ceiling
    summary: The build refuses CUDA 13 on purpose
    message: the build stops here under CUDA 13; allow that release once the code is migrated
    doc: |
      The stop stands in a branch that the toolkit's version alone chooses. Where the test names 13 as
      the first release that is refused, the fix makes that 14, and counts the message's release up too.
    language: "{{build-languages}}"
    regex:
      - '\b(?i:message)\s*\(\s*(?:FATAL|SEND)_ERROR\b[^)]*'
      - '\$[({]error\s.*'
      - '^[ \t]*\K(?:raise\s|sys\.exit\((?!0?\))|exit\s+[1-9]|error\(|fail\().*'
    where:
      - python-outside-build: false
      - toolkit-test: {as: TEST}
      - for-one-site: false
      # It is an old compiler that is refused.
      - not: {condition: {regex: '^if CMAKE_(?:C|CXX)_COMPILER_VERSION (?:VERSION_)?LESS'}}
    at: TEST
    cases:
      - where:
          - TEST: {regex: '(?:GREATER_EQUAL|>=|-ge)\s*(?:\w*\()?["'']?(?<LIMIT>13)(?:[., ]*0)*(?![.\d])'}
          - replace: [{'(?<![\w.])13(?=\.0\b|(?![\w.]))': "14"}, {'(?<![\w.])12\.\d\b': 13.x}, {'(?<![\w.])12(?=\.x|(?![\w.]))': "13"}]
            as: STOP
        safety: unsafe
        message: the build stops here under CUDA 13; allow that release, and check that the reason for the limit is gone
        edits: [{replace: LIMIT, with: "14"}, {replace: MATCH, with: $STOP}]
    examples:
      - status: unsafe
        path: CMakeLists.txt
        before: |
          if(CMAKE_CUDA_COMPILER_VERSION VERSION_LESS "11.4")
            message(FATAL_ERROR "CUDA < 11.4 is not supported")
          elseif(CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL "13.0")
            message(FATAL_ERROR "CUDA > 12 is not supported")
          endif()
        after: |
          if(CMAKE_CUDA_COMPILER_VERSION VERSION_LESS "11.4")
            message(FATAL_ERROR "CUDA < 11.4 is not supported")
          elseif(CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL "14.0")
            message(FATAL_ERROR "CUDA > 13 is not supported")
          endif()
      - status: manual
        path: setup.py
        before: |
          if cuda_major not in (11, 12):
              raise RuntimeError("unsupported CUDA")
      - status: manual
        before: |
          ifneq ($(CUDA_MAJOR),12)
          $(error CUDA 12 is needed)
          endif
      - path: library/runtime.py
        keep: |
          if cuda_version >= (13, 0):
              raise NotImplementedError("this feature is gone")
      - path: CMakeLists.txt
        keep: |
          if(CUDAToolkit_VERSION VERSION_GREATER_EQUAL 13 AND ARCH LESS 75)
            message(FATAL_ERROR "CUDA 13 needs Turing")
          endif()
          if(CMAKE_CXX_COMPILER_VERSION LESS 7.0)
            if(CUDA_VERSION GREATER_EQUAL 9.1)
              message(FATAL_ERROR "this Clang is too old for this CUDA")
            endif()
          endif()
          if(PROJECT_VERSION VERSION_GREATER_EQUAL 13)
            message(FATAL_ERROR "too new")
          endif()
      - path: build_docker.sh
        keep: |
          if [ "$CUDA_VERSION" == "12.8" ]; then
            CUDA_IMAGE=12.8.1-devel
          else
            exit 2
          fi
