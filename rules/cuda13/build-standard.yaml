# Thrust, CUB and libcu++ need C++17 from CUDA 13, and a host compiler must be told where they are.
pack: cuda13
terms:
  cccl-header: '(?:^|/)(?:thrust|cub)/|^cuda/(?:std/|__|[\w/]+$)|^cooperative_groups(?:\.h$|/)'
  cccl-words: [thrust, cub, cuda, cooperative_groups]
  host-sources: ["*.cc", "*.cpp", "*.cxx", "*.c++", "*.C"]
  old-standard: '(?:98|03|0x|11|1y|14)\b'
  standard-flag-changes:
    - {regex: '^(--?std=(?:c|gnu)\+\+){{old-standard}}', with: "${1}17", reaching: '{{cccl-header}}'}
  needs-cxx17: >-
    <$HEADER> needs C++17 from CUDA 13; raise the standard, assuming that the other sources and
    the host compiler allow it

conditions:
  overruled-by-17:
    doc: A later option of the same list asks for a newer standard, and the last one counts.
    where:
      - list: {regex: &newer-standard '-std=(?:c|gnu)\+\+(?:17|1z|2\w)\b'}
      - has: {scope: after, regex: *newer-standard}

  falls-back-from-17:
    doc: The build takes C++17 where the compiler has it.
    where:
      any:
        - condition: {regex: '(?i)^else (?!.*\bnot\b).*(?:(?:have|has|supports?)_\w*(?:cxx|cpp)_?17|(?:cxx|cpp)_?17_support)'}
        - {condition: {regex: '(?i)^else (?!.*\bnot\b).*(?:cxx|cpp)_?17'}, is-maintained: true}
        # It is the last resort of a search through the compiler's features.
        - condition: {regex: '^if "?(?:cxx|cuda)_std_98"? IN_LIST'}

  includes-toolkit-cccl:
    doc: The include is of the toolkit's Thrust, CUB, libcu++ or cooperative groups.
    takes: {header: HEADER}
    where:
      - HEADER: {regex: '{{cccl-header}}'}
      # NVRTC has options of its own.
      - not: {needs-macro: __CUDACC_RTC__}
      - any: [{in-tree: false}, {HEADER: {regex: '^(?!thrust/|cub/|cuda/)'}}]
      # With this macro, the main header of cooperative groups takes nothing from CCCL.
      - not:
          HEADER: cooperative_groups.h
          has: {scope: tree, language: "{{build-languages}}", regex: '_CG_LIMIT_INCLUDED_DEPENDENCIES\b'}

  tree-reaches-cccl:
    binds: HEADER
    where:
      has: {scope: tree, language: cuda, mentions: "{{cccl-words}}", include: $HEADER, where: {includes-toolkit-cccl: {header: HEADER}}}

  folder-reaches-cccl:
    binds: HEADER
    where:
      has: {scope: folder, language: cuda, mentions: "{{cccl-words}}", include: $HEADER, where: {includes-toolkit-cccl: {header: HEADER}}}

  serves-tree:
    doc: A folder's own build file answers for that folder; a fragment, or one with no sources, for the tree.
    where:
      not: {any: [{vendored: {regex: .}}, {project-without-cuda: true}]}
      any:
        - path: {regex: '(?i)\.(?:mk|mak|bzl|tpl|inc|config|conf|def|rules|common)(?:\.in)?$|(?:^|/)make\.'}
        - path: {regex: '(?i)^(?:[^/]*|.*(?:cmake|modules|config|build)[^/]*/.*)\.cmake(?:\.in)?$'}
        - path: {regex: '(?<FOLDER>[^/]+)/CMakeLists\.txt$'}
          has: {scope: tree, language: cmake, pattern: include($FILE), where: {FILE: {regex: '(?<NAMED>[^/"]+)/CMakeLists\.txt'}, NAMED: {is: $FOLDER}}}
        - not:
            any:
              - path: {regex: '(?i)(?:^|/)(?:example|sample|demo)s?/(?:.*\.sh|.+/CMakeLists\.txt)$'}
              - has: {scope: folder, language: cuda, include: $ANY_HEADER}

  sources-reach-cccl:
    doc: A source that this build file answers for reaches these libraries.
    binds: HEADER
    where:
      any: [{folder-reaches-cccl: {as: HEADER}}, {serves-tree: true, tree-reaches-cccl: {as: HEADER}}]

  is-host-source-with-cccl:
    doc: For a host compiler, cooperative_groups.h is empty.
    binds: HEADER
    where:
      - dialect: c++
      - has: {scope: includes, language: cuda, mentions: "{{cccl-words}}", include: $HEADER, where: {HEADER: {regex: '{{cccl-header}}', not: cooperative_groups.h}, in-tree: false, configuration: target, not: {needs-macro: [__CUDACC_RTC__, __CUDACC__, __NVCC__]}}}

  host-sources-reach-cccl:
    doc: The same for a source that the host compiler gets, which with -x c++ may be a .cu file.
    binds: HEADER
    where:
      any:
        - has: {scope: folder, language: cuda, paths: "{{host-sources}}", regex: '\A', region: anywhere, where: {is-host-source-with-cccl: {as: HEADER}}}
        - serves-tree: true
          has: {scope: tree, language: cuda, paths: "{{host-sources}}", regex: '\A', region: anywhere, where: {is-host-source-with-cccl: {as: HEADER}}}
        - has: {language: "{{build-languages}}", regex: '(?<![\w-])-x[ \t]*c\+\+(?![\w-])'}
          folder-reaches-cccl: {as: HEADER}

  project-without-cuda:
    doc: The file starts a project of its own, which compiles no CUDA.
    where:
      - has: {regex: '\b(?i:project)\s*\('}
      - not: {has: {regex: '\.cu\b|\bCUDA(?:Toolkit)?[\s)]|''cuda''|(?i:add_subdirectory)\s*\(|(?i:\binclude)\s*\((?!\s*\w+\s*\))|CMAKE_MODULE_PATH'}}
      - not: {has: {scope: folder, language: cuda, paths: ["*.cu"], regex: '\A', region: anywhere}}

  for-host-compiler-only:
    doc: The option is seen to reach a host compiler, and not nvcc. FindCUDA hands CMake's C++ flags on.
    where:
      - feeds: [c, c++]
      - not: {feeds: nvcc}
      - not:
          flows-to: {regex: ^CMAKE_CXX_FLAGS}
          has: {scope: tree, language: cmake, regex: '(?i)find_package\s*\(\s*CUDA[\s)]'}

  plain-extension:
    doc: setuptools knows no nvcc, unless the script teaches it.
    where: {path: {regex: '\.py$'}, flows-to: extra_compile_args, not: {has: {regex: '(?i:nvcc)|CUDAExtension|\.cu["'']\s*[],)]'}}}

rules:
  - id: cuda13/std-cxx17
    summary: Sources that use Thrust, CUB, libcu++ or cooperative groups are built below C++17
    message: "{{needs-cxx17}}"
    doc: |
      Plain CUDA still builds as C++11, so the option changes only where the sources in the build
      file's folder, or what they include, reach one of these libraries. A fragment such as
      `flags.mk` answers for the whole tree. An option that only the host compiler gets changes
      when a C++ source reaches them. The `*_IGNORE_DEPRECATED_CPP_DIALECT` macros are no fix.

      Where the build knows its toolkit's version, CUDA 13 gets a branch of its own. Elsewhere the
      change is left to you if the project's CI or build files know CUDA 12.
    safety: unsafe
    language: "{{build-languages}}"
    regex: '(?<![\w.+])(?<DIALECT>(?:c|gnu)\+\+)?(?<YEAR>{{old-standard}})(?!\.)'
    where:
      - any:
          - DIALECT: {regex: .}
            any: [{option: {name: -std}}, {word: {regex: '(?:^|[=,])(?:-std=|[-/]std:|(?:cuda|cpp)_std=)'}}]
          - python-outside-build: false
            word: {is: $MATCH}
            expands-in: {regex: '-std=(?:(?:c|gnu)\+\+)?@'}
      - not: {variable: {regex: '_COMPILE_OPTION$|^CMAKE_REQUIRED_FLAGS$|^a[cx]_'}} # CMake's and Autoconf's own
      - not: {variable: {regex: '^LDFLAGS$'}, not: {feeds: [nvcc, c++]}}
      - falls-back-from-17: false
      - overruled-by-17: false
      - chosen-by-pytorch: false
      - for-other-platform: false
      - reaches-cuda-13: true
      - not: {path: {regex: '\.sh$'}, not: {any: [{feeds: nvcc}, {has: {regex: '(?i)nvcc|cuda|\.cu\b'}}, {feeds: c++, folder-reaches-cccl: {as: OWN_HEADER}}]}}
      - not: {path: {regex: '\.py$'}, not: {any: [{has: {regex: '(?i)nvcc|\.cu\b'}}, {has: {regex: '(?i)cuda'}, folder-reaches-cccl: {as: OWN_HEADER}}]}}
      - sources-reach-cccl: {as: HEADER}
      - any: [{for-host-compiler-only: false, plain-extension: false}, {host-sources-reach-cccl: {as: HOST_HEADER}}]
    cases: &for-cuda-13-alone
      - where: {YEAR: {own-branch: [{instead: {replace: [{<PLACE>: "17"}], as: NEW}}, {as: OLD}]}}
        edits: [{replace: OLD, with: $NEW}]
      - where: {configuration: cuda-12, tests-cuda-12: true}
        message: <$HEADER> needs C++17 from CUDA 13, but this project's other builds read this standard too; {{left-for-a-test}}
    edits: [{replace: YEAR, with: "17"}]
    flags: "{{standard-flag-changes}}"

  - id: cuda13/cmake-cuda-standard
    summary: CMake builds sources that use Thrust, CUB, libcu++ or cooperative groups below C++17
    message: "{{needs-cxx17}}"
    doc: |
      CUDA standard 17 needs CMake 3.18. The C++ standard is raised too when a C++ source reaches
      these libraries, or when the project sets no CUDA standard, since CMake then uses it for both.
      CUDA 13 gets a branch of its own as in `cuda13/std-cxx17`.
    safety: unsafe
    language: cmake
    regex: '(?<![\w.+])(?<FEATURE>(?:cuda|cxx)_std_)?(?<YEAR>{{old-standard}})'
    where:
      - word: {is: $MATCH}
      - any:
          - any: [{FEATURE: cuda_std_}, {flows-to: [CMAKE_CUDA_STANDARD, CUDA_STANDARD]}]
            project-without-cuda: false
          - flows-to: [CMAKE_CXX_STANDARD, CXX_STANDARD]
          # This feature is a minimum, which counts where the compiler's default is older.
          - FEATURE: cxx_std_
            has: {regex: '\.cu\b'}
            not: {has: {scope: tree, regex: 'CMAKE_CXX_STANDARD\s+"?(?:17|2\d)'}}
      - falls-back-from-17: false
      # nvcc then defaults to 17 too, which meets this minimum.
      - not: {FEATURE: cuda_std_, has: {regex: '_std_(?:17|2\d)\b'}}
      - for-other-platform: false
      - reaches-cuda-13: true
      - any:
          - FEATURE: cuda_std_
          - flows-to: [CMAKE_CUDA_STANDARD, CUDA_STANDARD]
          - not: {has: {scope: tree, regex: 'CUDA_STANDARD\s+"?[\d$]|cuda_std_\d'}}
            any: [{not: {has: {scope: tree, regex: '\b(?i:project)\s*\('}}}, {has: {scope: tree, regex: '\.cu\b|\bCUDA[\s)]|(?i:cuda_add_)'}}]
          - host-sources-reach-cccl: {as: HOST_HEADER}
      - sources-reach-cccl: {as: HEADER}
    cases: *for-cuda-13-alone
    edits: [{replace: YEAR, with: "17"}]
    flags: "{{standard-flag-changes}}"

  - id: cuda13/cmake-find-cccl
    summary: CMake looks for a header of Thrust or CUB where CUDA 13 no longer has it
    message: CUDA 13 has $HEADER below include/cccl, where this search does not look
    doc: CMake tries each folder with the suffix and then without, so older toolkits are found as before.
    language: cmake
    pattern: find_path($VARIABLE $$$REST)
    where:
      - REST: {regex: '(?<![^\s"])(?<HEADER>(?:thrust|cub|cuda/std)/[\w./]+)'}
      - REST: {regex: '(?i)/cuda\b|\$(?:ENV)?\{\w*CUDA', not: {regex: '(?i)cccl|\bPATH_SUFFIXES\b'}}
      # Its short form takes no keywords.
      - REST: {regex: '\b(?:NAMES|HINTS|PATHS)\b(?s:.*?)(?<LAST>"[^"]*"|[^\s"]+)\z'}
      - taken: true
    at: HEADER
    edits: [{add-item: PATH_SUFFIXES cccl, after: LAST}]
    examples:
      - status: fixable
        before: find_path(THRUST_DIR NAMES thrust/version.h HINTS ${CUDA_INCLUDE_DIRS})
        after: find_path(THRUST_DIR NAMES thrust/version.h HINTS ${CUDA_INCLUDE_DIRS} PATH_SUFFIXES cccl)
      - keep: find_path(THRUST_DIR NAMES thrust/version.h HINTS ${CUDA_INCLUDE_DIRS} ${CUDA_INCLUDE_DIRS}/cccl)
      - keep: find_path(THRUST_DIR NAMES thrust/version.h HINTS ${CMAKE_SOURCE_DIR}/extern)

  - id: cuda13/cccl-include-path
    summary: A host compiler no longer finds Thrust, CUB or libcu++ in the toolkit's include folder
    message: CUDA 13 moved <$HOST_HEADER> to include/cccl, which only nvcc adds by itself
    doc: |
      The folder is added beside the toolkit's include folder when a C++ source reaches these
      headers. With CUDA 12 it does not exist, which compilers ignore. Do not write `<cccl/...>`.
    language: "{{build-languages}}"
    regex:
      - |-
        (?x) (?<![\w-]) (?<OPTION>(?:-I|-isystem)[ ]?) (?<QUOTE>"?)
        (?<FOLDER> [^\s"',;]*(?i:cuda)[^\s"',;]*/include | \$[({]\w*CUDA\w*INC\w*[)}] ) /? \k<QUOTE> (?![^\s"')])
      - |-
        (?x) (?<![^\s(]) (?<QUOTE>"?)
        (?<FOLDER> \$\{(?:CUDA_INCLUDE_DIRS|CUDA_TOOLKIT_INCLUDE|CUDAToolkit_INCLUDE_DIRS|CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES)\}
                 | (?:\$\{CUDA\w*\}|/[\w/]*/cuda[\d.-]*)/include ) /? \k<QUOTE> (?![^\s)])
      - '\bos\.path\.join\(\s*(?i:\w*cuda\w*),\s*(?<QUOTE>["''])include["'']\s*\)'
    where:
      - any:
          - regex: '^-'
            any: [{feeds: [c, c++]}, {not: {feeds: nvcc}}]
            not: {list: -x=cu}
          - command: [include_directories, target_include_directories]
          - variable: {regex: '(?i)include_dir'}
      # Only FindCUDA sets this one, which FindCUDAToolkit has replaced.
      - not:
          regex: '\{CUDA_INCLUDE_DIRS\}'
          has: {scope: tree, language: cmake, regex: '{{finds-cuda}}'}
          not: {has: {scope: tree, language: cmake, regex: '(?i:find_package)\s*\(\s*(?:CUDA|Torch)\b|\bFindCUDA\b|\(\s*(?:APPEND\s+)?CUDA_INCLUDE_DIRS\s'}}
      - not: {has: {scope: tree, language: "{{build-languages}}", regex: '[/"'']cccl\b|CCCL_INC|find_package\s*\(\s*(?:CCCL|Thrust)\b|\brapids_cpm_init\b'}}
      - has-absent-thrust: false
      - for-other-platform: false
      - reaches-cuda-13: true
      - sources-reach-cccl: {as: HEADER}
      - host-sources-reach-cccl: {as: HOST_HEADER}
    cases:
      - where: {regex: '^os', replace: [{'(["''])include["'']': '$0, $1cccl$1'}], as: JOINED}
        edits: [{add-item: $JOINED, after: MATCH}]
      # CMake would drop a second -isystem as a repeated option.
      - where: {OPTION: {regex: '^-isystem '}, path: {regex: '(?i)cmake[^/]*$'}}
        edits: [{add-item: -I$QUOTE$FOLDER/cccl$QUOTE, after: MATCH}]
      - where: {inside: {regex: '(?<WHOLE>(?<MARK>["''])-I[^\s"'']+\k<MARK>)'}}
        edits: [{add-item: $MARK$OPTION$FOLDER/cccl$MARK, after: WHOLE}]
    edits: [{add-item: $OPTION$QUOTE$FOLDER/cccl$QUOTE, after: MATCH}]
