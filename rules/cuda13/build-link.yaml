# The libraries and options that CUDA 13 no longer has.
pack: cuda13
conditions:
  nvtx-is-handled:
    doc: The build already chooses between NVTX 3 and the old library, or supplies the library itself.
    where:
      any:
        - condition: {regex: '(?i)nvtx3|^if TARGET \S*nvToolsExt'}
        - {condition: {regex: .}, has: {regex: '(?i)nvtx3'}}
        - has: {language: cmake, regex: '(?i:add_library)\s*\(\s*(?:CUDA::)?nvToolsExt\b'}

  is-linked:
    where: {any: [{feeds: link}, {variable: {regex: '(?i)lib(?:s|raries)$'}}]}

rules:
  - id: cuda13/link-nvtx
    summary: The nvToolsExt library is gone; NVTX 3 is header-only
    message: CUDA 13 has no nvToolsExt library; NVTX 3 needs only libdl
    doc: |
      The link changes together with the includes of `nvToolsExt.h`, since the old header needs
      the library. Fortran bindings, which have no header, need `-lnvtx3interop` instead.
    language: "{{build-languages}}"
    regex: '(?<![\w:-])(?:-lnvToolsExt|(?:lib)?nvToolsExt(?:64_1)?(?:\.so[.\d]*|\.lib)?|\$\{CUDA_nvToolsExt_LIBRARY\})(?![\w.*])'
    where:
      - not: {follows: {regex: '--exclude[ =]*'}}
      - not: {command: find_library, line: {regex: '\brequired\s*:\s*false\b'}}
      - nvtx-is-handled: false
      # The name is that of a library which the build registers itself, as with BLT.
      - not: {is: nvToolsExt, has: {language: cmake, regex: '\b\w+_library\s*\(\s*NAME\s+nvToolsExt\s+LIBRARIES\s+\$'}}
      - reaches-cuda-13: true
    cases:
      - where: {regex: '^-l', list: -l=dl, removal: {as: OPTION}}
        group: nvtx
        edits: [{remove: OPTION}]
      - where: {regex: '^-l'}
        group: nvtx
        fix: -ldl
      - where: {regex: '^(?:nvToolsExt|\$.*)$', is-linked: true, path: {regex: '(?i)cmake[^/]*$'}}
        group: nvtx
        fix: ${CMAKE_DL_LIBS}
      - where: {regex: '\.so', is-linked: true, path: {regex: '(?i)cmake[^/]*$'}, word: {regex: '^[^<>]*/lib\w+[.\w]*$', as: FILE}}
        group: nvtx
        edits: [{replace: FILE, with: "${CMAKE_DL_LIBS}"}]
      - where: {is: nvToolsExt, is-linked: true, path: {regex: '\.py$'}}
        group: nvtx
        fix: dl
      - where: {inside: {regex: '(?<SEARCH>(?i:find_library)\s*\(\s*(?<RESULT>\w+)\s[^()]*\))'}}
        group: nvtx
        safety: unsafe
        message: CUDA 13 has no nvToolsExt library; NVTX 3 needs only libdl, assuming that $RESULT is only linked
        edits: [{replace: SEARCH, with: "set($RESULT ${CMAKE_DL_LIBS})"}]
      - message: CUDA 13 has no $MATCH; include <nvtx3/nvToolsExt.h> and link libdl instead
    flags: [{regex: '^-l=?nvToolsExt$', with: ""}]

  - id: cuda13/cmake-nvtx-target
    summary: The target CUDA::nvToolsExt is gone
    message: CUDA 13 has no target CUDA::nvToolsExt; NVTX 3 needs only the toolkit's headers and libdl
    doc: |
      It changes together with the includes of `nvToolsExt.h`. `CUDA::nvtx3` is used where the project
      asks for CMake 3.25, which brought it. If CMake still misses the target, a dependency's package file names it, and that dependency needs an update.
    language: cmake
    regex: '\bCUDA::nvToolsExt\b'
    where:
      - nvtx-is-handled: false
      - reaches-cuda-13: true
    group: nvtx
    cases:
      - where:
          any:
            - has: {regex: &new-cmake '(?i:cmake_minimum_required)\s*\(\s*VERSION\s+"?(?:3\.(?:2[5-9]|3\d)|[4-9]\.)'}
            - has: {scope: tree, regex: *new-cmake, paths: [/CMakeLists.txt]}
        fix: CUDA::nvtx3
      - where: {inside: {regex: '"[^"\n]*"|\$<[^\s]*'}}
        safety: unsafe
        message: CUDA 13 has no target CUDA::nvToolsExt; link CUDA::nvtx3, and check that every build has CMake 3.25
        fix: CUDA::nvtx3
    fix: CUDA::toolkit ${CMAKE_DL_LIBS}

  - id: cuda13/flag-m32
    summary: nvcc no longer builds 32-bit code
    message: nvcc refuses -m32; build 64-bit code, assuming that nothing relies on the size of a pointer
    doc: An option that is chosen by a test of the platform stays.
    safety: unsafe
    language: "{{build-languages}}"
    mentions: [m32, machine]
    regex: '(?<![\d.])32\b'
    where:
      - option: {name: -m}
      - feeds: nvcc
      - not: {condition: {regex: '32|64|86|(?i:darwin|sizeof|arch)'}}
      - reaches-cuda-13: true
    fix: "64"
    flags: [{regex: '^(-m=?|--machine=)32$', with: "${1}64"}]

  - id: cuda13/flag-abi-no
    summary: ptxas no longer takes -abi=no
    message: ptxas refuses -abi=no; device code always follows the ABI
    doc: The option is removed, and other options for ptxas stay.
    language: "{{build-languages}}"
    regex: '(?<![\w-])-abi=no\b'
    where:
      - option: {name: -Xptxas, value: {as: VALUE}}
      - reaches-cuda-13: true
    cases:
      - where: {VALUE: -abi=no, removal: {as: OPTION}}
        edits: [{remove: OPTION}]
      - where: {VALUE: [{regex: '[ ,]'}, {replace: [{'-abi=no[ ,]|[ ,]-abi=no': ''}], as: REST}]}
        edits: [{replace: VALUE, with: $REST}]
    flags:
      - {regex: '^(?:-Xptxas|--ptxas-options)=-abi=no$|-abi=no,|,-abi=no$', with: ""}

  - id: cuda13/link-cufft-nocallback
    summary: The library cufft_static_nocallback is gone
    message: CUDA 13 has no cufft_static_nocallback; link cufft_static
    doc: With an older toolkit, `cufft_static` needs a device link step, which is what the other library spared.
    language: "{{build-languages}}"
    regex: '_static\K_nocallback\b'
    where:
      - reaches-cuda-13: true
      - not: {condition: {regex: '^if TARGET \S*_nocallback'}}
    cases:
      - where: {configuration: cuda-12}
        safety: unsafe
        message: CUDA 13 has no cufft_static_nocallback; link cufft_static, and check that a build with CUDA 12 has a device link step
        fix: ""
    fix: ""
