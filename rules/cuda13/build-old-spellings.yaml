# What C++17, to which the build is raised, no longer accepts.
pack: cuda13
conditions:
  uses-automake:
    where: {has: {scope: tree, language: make, paths: [Makefile.am], regex: '_SOURCES\b'}}

  stays-below-17:
    doc: The build gives nvcc an older standard, and nothing makes it raise that.
    where:
      - has:
          scope: tree
          language: "{{build-languages}}"
          regex: '(?:std[= ]c\+\+|CUDA_STANDARD\s+"?)\K{{old-standard}}'
          where: {feeds: nvcc, reaches-cuda-13: true}
      - not: {tree-reaches-cccl: {as: HEADER}}

rules:
  - id: cuda13/std-exception-spec
    summary: C++17 has no dynamic exception specifications
    message: C++17, the default of nvcc and a must for Thrust and CUB, refuses $MATCH
    doc: |
      `throw()` is still accepted, and stays. A destructor gets `noexcept(false)`, since without
      a specification it may not throw.
    pattern: throw($$$TYPES)
    where:
      - &specification
        all:
          - TYPES: {regex: '\A[A-Za-z_:.][\w\s:<>,*&.]*\z'}
          - directive: none
          - follows: {regex: '\)(?:\s*(?:const|volatile|&&?))*'}
          - precedes: {regex: '[{;:=]|\b(?:override|final|try)\b'}
          - not: {has: {scope: function, pattern: throw}}
          - not: {guard: {regex: __cplusplus|_MSVC_LANG|__cpp_}}
      - any: [{dialect: cuda}, {tree-reaches-cccl: {as: HEADER}}]
      - stays-below-17: false
    cases: &of-destructor
      - where: {follows: {regex: '~\w+\s*\(\s*(?:void\s*)?\)'}}
        fix: noexcept(false)
    fix: ""
    examples:
      - status: fixable
        before: |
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

  - id: cuda13/host-exception-spec
    summary: The host compiler refuses a dynamic exception specification, in a build by Automake
    message: C++17, the host compiler's default, refuses $MATCH
    doc: Other builds get the older standard from `cuda13/old-dialect`. Here that would have to go into generated files.
    error: {from: compiler, regex: 'does not allow dynamic exception', at: line}
    pattern: throw($$$TYPES)
    where: [*specification, {uses-automake: true}]
    cases: *of-destructor
    fix: ""
    examples:
      - status: fixable
        path: pool.cpp
        build-output: "pool.cpp:1:27: error: ISO C++17 does not allow dynamic exception specifications\npool.cpp:2:15: error: ISO C++17 does not allow dynamic exception specifications"
        files: {Makefile.am: "pool_SOURCES = pool.cpp\n"}
        before: |
          struct Pool { void grow() throw(int);
                ~Pool() throw(int) {} };
        after: |
          struct Pool { void grow();
                ~Pool() noexcept(false) {} };

  - id: cuda13/std-register
    summary: C++17 has no register keyword
    message: C++17, the default of nvcc and a must for Thrust and CUB, has no 'register'
    doc: GCC warns of it, and Clang refuses it. It stays in C, in device code, where nvcc takes it, and on a variable that `asm` binds to a register.
    pattern: register
    where:
      - not: {line: {regex: '\b(?:__)?asm(?:__)?\s*\(\s*"%?\w+"\s*\)|#\s*(?:define|undef|ifn?def)\s+register\b'}}
      - directive: [none, define]
      - not: {marked-as: [device, kernel]}
      - dialect: cuda
      - precedes: {regex: '\b[A-Za-z_]'}
      - stays-below-17: false
    required: false
    fix: ""
    examples:
      - keep: "#pragma region Kernels that keep a row in register files"
      - status: fixable
        before: |
          int sum(register int n) { register float total = 0; for (register int i = 0; i < n; i++) total += i; return total; }
          register long stack asm("rsp");
        after: |
          int sum(int n) { float total = 0; for (int i = 0; i < n; i++) total += i; return total; }
          register long stack asm("rsp");
      - keep: "__global__ void twice(int *v) { register int x = *v; *v = 2 * x; }"
      - path: example.c
        keep: int twice(register int x) { return 2 * x; }
      - keep: int twice(register int x) { return 2 * x; }
        files: {Makefile: "NVCCFLAGS = -std=c++11\n"}
