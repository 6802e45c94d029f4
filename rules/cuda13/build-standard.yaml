# Thrust, CUB and libcu++ need C++17 from CUDA 13, and C++17 refuses some old spellings.
pack: cuda13
terms:
  cccl-header: '(?:^|/)(?:thrust|cub)/|^cuda/(?:std/|__|[\w/]+$)|^cooperative_groups(?:\.h$|/)'
  cccl-words: [thrust, cub, cuda, cooperative_groups]
  toolkit-cccl-include:
    - HEADER: {regex: '{{cccl-header}}'}
    - any: [{in-tree: false}, {HEADER: {regex: '^(?!thrust/|cub/|cuda/)'}}]
  tree-reaches-cccl:
    has: {scope: tree, language: cuda, mentions: "{{cccl-words}}", include: $HEADER, where: "{{toolkit-cccl-include}}"}
  # A folder's own build file answers for that folder; a fragment, or one with no sources, for the tree.
  serves-tree:
    any:
      - path: {regex: '(?i)\.(?:cmake|mk|mak|bzl|tpl|inc|config|conf|def|rules|common)(?:\.in)?$|(?:^|/)make\.'}
      - not: {has: {scope: folder, language: cuda, mentions: include, include: $ANY_HEADER}}
  sources-reach-cccl:
    any:
      - has: {scope: folder, language: cuda, mentions: "{{cccl-words}}", include: $HEADER, where: "{{toolkit-cccl-include}}"}
      - all: ["{{serves-tree}}", "{{tree-reaches-cccl}}"]
  host-sources: ["*.cc", "*.cpp", "*.cxx", "*.c++", "*.C"]
  host-source-reaches-cccl:
    - dialect: c++
    - has: {scope: includes, mentions: "{{cccl-words}}", include: $HOST_HEADER, where: {HOST_HEADER: {regex: '{{cccl-header}}'}, in-tree: false}}
  host-sources-reach-cccl:
    any:
      - has: {scope: folder, language: cuda, paths: "{{host-sources}}", regex: '\A', region: anywhere, where: "{{host-source-reaches-cccl}}"}
      - all:
          - "{{serves-tree}}"
          - has: {scope: tree, language: cuda, paths: "{{host-sources}}", regex: '\A', region: anywhere, where: "{{host-source-reaches-cccl}}"}
      # A .cu file is handed to the host compiler.
      - all:
          - has: {regex: '(?<![\w-])-x[ \t]*c\+\+(?![\w-])'}
          - has: {scope: folder, language: cuda, mentions: "{{cccl-words}}", include: $HOST_HEADER, where: {HOST_HEADER: {regex: '{{cccl-header}}'}, in-tree: false}}

  host-compiler: '^\t[ \t@]*(?:\$[({](?:CXX|CC|GXX)[)}]|[gc]\+\+|gcc|clang\+\+)[ \t]'
  # The option is on a host compiler's command, or in a variable that only such commands use.
  for-host-compiler-only:
    any:
      - line: {regex: '\bCMAKE_CXX_FLAGS'}
        not: {has: {scope: tree, language: cmake, regex: '(?i)find_package\s*\(\s*CUDA[\s)]|(?:CUDA|NVCC)_FLAGS.*CMAKE_CXX_FLAGS'}}
      - not: {has: {scope: tree, language: make, regex: '(?i)\b(?:CXX|CC|GXX)[ \t]*[:?]?=.*nvcc'}}
        any:
          - line: {regex: '{{host-compiler}}'}
          - line: {regex: '^(?:override\s+)?(?<HOLDER>\w+)\s*[:+?]?='}
            has: {regex: '{{host-compiler}}.*', where: {has-word: $HOLDER}}
            not:
              has:
                regex: '\$[({](?<HOLDER>\w+)'
                where: {not: {line: {regex: '{{host-compiler}}'}}}
  old-standard: '(?:98|03|0x|11|1y|14)\b'
  standard-flag-changes:
    - {regex: '^(--?std=(?:c|gnu)\+\+){{old-standard}}', with: "${1}17", reaching: '{{cccl-header}}'}
  needs-cxx17: >-
    <$HEADER> needs C++17 from CUDA 13; raise the standard, assuming that the other sources and
    the host compiler allow it

rules:
  - id: cuda13/std-cxx17
    summary: Sources that use Thrust, CUB, libcu++ or cooperative groups are built below C++17
    message: "{{needs-cxx17}}"
    doc: |
      Plain CUDA still builds as C++11, so the option changes only where the sources in the build
      file's folder, or what they include, reach one of these libraries. A fragment such as
      `flags.mk` answers for the whole tree. An option that only the host compiler gets changes
      when a C++ source reaches them. The `*_IGNORE_DEPRECATED_CPP_DIALECT` macros are no fix.
    safety: unsafe
    language: "{{build-languages}}"
    mentions: std
    regex:
      - '(?<![\w-])(?:--?std{{to-option-value}}|[-/]std:)(?:c|gnu)\+\+(?<YEAR>{{old-standard}})'
      - '(?:^[ \t]*(?:override[ \t]+)?|\b(?i:set)\s*\(\s*)(?<NAME>\w+)(?:[ \t]*[:?]?=|\s)[ \t"'']*(?:(?:c|gnu)\+\+)?(?<YEAR>{{old-standard}})'
    where:
      - "{{reaches-cuda-13}}"
      - any:
          - not: {NAME: {regex: .}}
          - has: {regex: '-std[= ](?:(?:c|gnu)\+\+)?\$?[({](?<NAME>\w+)'}
      - "{{sources-reach-cccl}}"
      - any: [{not: "{{for-host-compiler-only}}"}, "{{host-sources-reach-cccl}}"]
    cases: ["{{unclear-version-test}}"]
    edits: [{replace: YEAR, with: "17"}]
    flags: "{{standard-flag-changes}}"
    examples:
      - before: |
          CXXFLAGS = -std=c++11
          DIALECT ?= 14
          NVCCFLAGS = --std c++11 -std=c++$(DIALECT)
          main.o: main.cpp
          	$(CXX) $(CXXFLAGS) -c $<
        after: |
          CXXFLAGS = -std=c++11
          DIALECT ?= 17
          NVCCFLAGS = --std c++17 -std=c++$(DIALECT)
          main.o: main.cpp
          	$(CXX) $(CXXFLAGS) -c $<
        files: {main.cpp: "#include <vector>", sum.cu: '#include "sum.h"', sum.h: "#include <cooperative_groups.h>"}
      - path: setup.py
        before: 'args = {"nvcc": ["-std=c++14"]}'
        after: 'args = {"nvcc": ["-std=c++17"]}'
        files: {src/sort.cu: "#include <cub/cub.cuh>"}
      - path: plain/Makefile
        keep: NVCCFLAGS = -std=c++11
        files: {plain/add.cu: "#include <cuda/util.h>", other/sort.cu: "#include <thrust/sort.h>"}

  - id: cuda13/cmake-cuda-standard
    summary: CMake builds sources that use Thrust, CUB, libcu++ or cooperative groups below C++17
    message: "{{needs-cxx17}}"
    doc: |
      CUDA standard 17 needs CMake 3.18. The C++ standard is raised too when a C++ source reaches
      these libraries, or when the project sets no CUDA standard, since CMake then uses it for both.
    safety: unsafe
    language: cmake
    regex:
      - '\b(?:CMAKE_)?(?<LANGUAGE>CUDA|CXX)_STANDARD\s+"?(?<YEAR>{{old-standard}})'
      - '\b(?<LANGUAGE>cuda)_std_(?<YEAR>{{old-standard}})'
      - '\b(?i:set)\s*\(\s*(?!CMAKE_)(?<NAME>\w+)\s+"?(?<YEAR>{{old-standard}})'
    where:
      - "{{reaches-cuda-13}}"
      - any:
          - not: {NAME: {regex: .}}
          - has: {regex: '\b(?:CMAKE_)?CUDA_STANDARD\s+"?\$\{(?<NAME>\w+)'}
      - "{{sources-reach-cccl}}"
      - any:
          - not: {LANGUAGE: CXX}
          - not: {has: {scope: tree, regex: 'CUDA_STANDARD\s+"?\d|cuda_std_\d'}}
          - has: {scope: tree, regex: 'CUDA_STANDARD\s+"?\$\{CMAKE_CXX_STANDARD'}
          - "{{host-sources-reach-cccl}}"
    cases: ["{{unclear-version-test}}"]
    edits: [{replace: YEAR, with: "17"}]
    flags: "{{standard-flag-changes}}"
    examples:
      - before: |
          set(CMAKE_CXX_STANDARD 14)
          set(CMAKE_CUDA_STANDARD 14)
          set_property(TARGET app PROPERTY CUDA_STANDARD 11)
        after: |
          set(CMAKE_CXX_STANDARD 14)
          set(CMAKE_CUDA_STANDARD 17)
          set_property(TARGET app PROPERTY CUDA_STANDARD 17)
        files: {main.cpp: "#include <vector>", count.cu: "#include <cuda/atomic>"}
      - before: |
          set(CMAKE_CXX_STANDARD 14)
          set(CMAKE_CUDA_STANDARD 17)
        after: |
          set(CMAKE_CXX_STANDARD 17)
          set(CMAKE_CUDA_STANDARD 17)
        files: {main.cpp: '#include "pair.h"', pair.h: "#include <thrust/pair.h>"}
      - keep: set(CMAKE_CUDA_STANDARD 11)
        files: {add.cu: "#include <cuda_runtime.h>"}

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
      - "{{reaches-cuda-13}}"
      - any:
          - {regex: '^-', not: {line: {regex: '(?i)nvcc'}}}
          - inside: {regex: '(?i)include_dir\w*(?:\s*\([^()]*|\s*\+?=\s*\[[^]]*)'}
      - not: {has: {scope: tree, mentions: [cccl, CCCL, Thrust], regex: '[/"'']cccl\b|find_package\s*\(\s*(?:CCCL|Thrust)\b'}}
      - "{{sources-reach-cccl}}"
      - "{{host-sources-reach-cccl}}"
    cases:
      - where: {regex: '^os', replace: [{'(["''])include["'']': '$0, $1cccl$1'}], as: JOINED}
        edits: [{add-item: $JOINED, after: MATCH}]
      - where: {inside: {regex: '(?<WHOLE>(?<MARK>["''])-I[^\s"'']+\k<MARK>)'}}
        edits: [{add-item: $MARK$OPTION$FOLDER/cccl$MARK, after: WHOLE}]
    edits: [{add-item: $OPTION$QUOTE$FOLDER/cccl$QUOTE, after: MATCH}]
    examples:
      - before: CXXFLAGS = -I$(CUDA_HOME)/include -Iinclude
        after: CXXFLAGS = -I$(CUDA_HOME)/include -I$(CUDA_HOME)/include/cccl -Iinclude
        files: {main.cpp: "#include <thrust/complex.h>"}
      - path: CMakeLists.txt
        before: include_directories(SYSTEM "${CUDA_INCLUDE_DIRS}")
        after: include_directories(SYSTEM "${CUDA_INCLUDE_DIRS}" "${CUDA_INCLUDE_DIRS}/cccl")
        files: {main.cc: "#include <cuda/std/array>"}
      - path: setup.py
        before: |
          Extension(include_dirs=[os.path.join(CUDA_HOME, "include")], args=["-I/opt/cuda/include"])
        after: |
          Extension(include_dirs=[os.path.join(CUDA_HOME, "include"), os.path.join(CUDA_HOME, "include", "cccl")], args=["-I/opt/cuda/include", "-I/opt/cuda/include/cccl"])
        files: {main.cpp: "#include <thrust/complex.h>"}
      - before: "cpu.o: ; $(CXX) -x c++ -I$(CUDA_HOME)/include -c sort.cu"
        after: "cpu.o: ; $(CXX) -x c++ -I$(CUDA_HOME)/include -I$(CUDA_HOME)/include/cccl -c sort.cu"
        files: {sort.cu: "#include <thrust/sort.h>"}
      - keep: CXXFLAGS = -I$(CUDA_HOME)/include
        files: {main.cpp: "#include <cuda_runtime.h>", sort.cu: "#include <thrust/sort.h>"}

  - id: cuda13/std-exception-spec
    summary: C++17 has no dynamic exception specifications
    message: C++17, the default of nvcc and a must for Thrust and CUB, refuses $MATCH
    doc: |
      `throw()` is still accepted, and stays. A destructor gets `noexcept(false)`, since without
      a specification it may not throw.
    pattern: throw($$$TYPES)
    where:
      - TYPES: {regex: '\A[A-Za-z_:.][\w\s:<>,*&.]*\z'}
      - directive: none
      - follows: {regex: '\)(?:\s*(?:const|volatile|&&?))*'}
      - precedes: {regex: '[{;:=]|\b(?:override|final|try)\b'}
      - not: {has: {scope: function, pattern: throw}}
      - not: {guard: {regex: __cplusplus|_MSVC_LANG|__cpp_}}
      - any: [{dialect: cuda}, "{{tree-reaches-cccl}}"]
    cases:
      - where: {follows: {regex: '~\w+\s*\(\s*(?:void\s*)?\)'}}
        fix: noexcept(false)
    fix: ""
    examples:
      - before: |
          struct File {
              int read() const throw(Error, std::bad_alloc);
              ~File() throw(Error) {}
              void close() throw();
          };
          void check(int status) { if (status) throw(status); }
        after: |
          struct File {
              int read() const;
              ~File() noexcept(false) {}
              void close() throw();
          };
          void check(int status) { if (status) throw(status); }

  - id: cuda13/std-register
    summary: C++17 has no register keyword
    message: C++17, the default of nvcc and a must for Thrust and CUB, has no 'register'
    doc: Compilers ignore the hint. It stays in C, and on a variable that `asm` binds to a register.
    pattern: register
    where:
      - precedes: {regex: '\b[A-Za-z_]'}
      - not: {line: {regex: '\b(?:__)?asm(?:__)?\s*\(\s*"%?\w+"\s*\)|#\s*(?:define|undef|ifn?def)\s+register\b'}}
      - dialect: cuda
    fix: ""
    examples:
      - before: |
          int sum(register int n) { register float total = 0; for (register int i = 0; i < n; i++) total += i; return total; }
          register long stack asm("rsp");
        after: |
          int sum(int n) { float total = 0; for (int i = 0; i < n; i++) total += i; return total; }
          register long stack asm("rsp");
      - path: example.c
        keep: int twice(register int x) { return 2 * x; }
