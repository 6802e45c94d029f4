# Strings that the compiler does not read: options and source for NVRTC, and the names of libraries.
pack: cuda13
terms:
  run-time-compilers: [nvrtcCompileProgram, "jitify", compile_using_nvrtc, RawKernel, RawModule, SourceModule, compile_with_cache]
  major-of-library:
    {cudart: 13, cublas: 13, cublasLt: 13, nvrtc: 13, nvrtc-builtins: 13, nvJitLink: 13, nvjpeg: 13, cupti: 13,
     nppc: 13, npps: 13, cufft: 12, cufftw: 12, cusparse: 12, cusolver: 12, curand: 10, cudnn: 9}
  branch-word: '\b(?:if|for|while|do|switch|return|goto)\b|[?]|&&|\|\|'

conditions:
  compiles-at-run-time:
    where:
      any:
        - has: {regex: '\b(?:{{run-time-compilers}})\b'}
        - has: {scope: unit, language: cuda, pattern: nvrtcCompileProgram}

rules:
  - id: cuda13/nvrtc-architecture
    summary: A kernel is compiled at run time for an architecture that CUDA 13 dropped
    message: NVRTC 13 refuses $MATCH when the program runs; use compute_75, {{assuming-turing}}
    safety: unsafe
    language: [cuda, any-python]
    region: strings
    regex: '(?:(?:-arch|-gpu-architecture)[= ]|["''](?=compute_\d\d["'']))\K(?:compute|sm)_(?:[1-6]\d|7[02])\b'
    mentions: "{{dead-arch-words}}"
    where:
      - compiles-at-run-time: true
      - any: [{follows: {regex: '-arch(?:itecture)?(?:[= ]|["''],\s*["''])'}}, {inside: {region: strings, regex: '-arch(?:itecture)?(?:[= ]|["''],\s*["''])\w+'}}]
      - generations: {as: GPUS}
    cases:
      - where: {regex: ^sm, has: {regex: '\bnvrtcGetCUBIN\b'}}
        message: NVRTC 13 refuses $MATCH when the program runs; a binary needs the architecture of the device, so ask for that
    fix: compute_75

  - id: cuda13/kernel-in-string
    summary: Kernel source in a string uses what CUDA 13 removed
    message: $NAME in this kernel source no longer compiles when the program runs; migrate it as in a .cu file
    doc: |
      A shuffle or vote gets the full mask where its kernel has no branch or loop before it. For the
      rest, move the source to a file and run cushift on that.
    language: [cuda, any-python]
    region: strings
    regex: '(?:\b|(?<=\\[nt]))(?<NAME>__(?:shfl(?:_up|_down|_xor)?|ballot|any|all)(?=(?<OPEN>\())|texture(?=\s*<))'
    # After \n or \t, that letter is part of the word.
    mentions:
      - [__global__, __device__, n__global__, n__device__, t__global__, t__device__]
      - ["__shfl*", "n__shfl*", "t__shfl*", texture, ntexture, ttexture,
         __ballot, n__ballot, t__ballot, __any, n__any, t__any, __all, n__all, t__all]
    where:
      - has: {region: strings, regex: '__(?:global|device)__\s+\w'}
      # A source that has the new forms too chooses between them itself.
      - not: {has: {region: strings, regex: '__(?:shfl\w*|ballot|any|all)_sync\b|\bcudaTextureObject_t\b'}}
      - not: {path: {regex: '(?i)(?<![a-z])(?:hip|rocm)(?![a-z])'}}
    cases:
      - where:
          OPEN: "("
          inside: {region: strings, regex: '__global__[^{};]*\{(?:(?!{{branch-word}})[^{}])*'}
        message: $NAME in this kernel source no longer compiles when the program runs; pass the full mask, assuming that no macro hides a branch
        safety: unsafe
        edits: [{replace: NAME, with: "${NAME}_sync"}, {replace: OPEN, with: "(0xffffffff, "}]

  - id: cuda13/library-file-name
    summary: A library is loaded by the file name of an older toolkit
    message: CUDA 13 has lib$LIBRARY.so.$NEWEST, so loading version $MAJOR fails when the program runs; check that the older toolkit is not needed, and that the functions looked up still exist
    doc: A file that also names the new version, or the library without one, or that tests whether it exists, is left alone.
    safety: unsafe
    language: [cuda, any-python]
    region: strings
    regex: '(?<=["''/])lib(?<LIBRARY>[\w-]+)\.so\.(?<VERSION>(?<MAJOR>\d+)(?:\.\d+)*)(?=["''])'
    mentions: [dlopen, CDLL, LoadLibrary]
    where:
      - LIBRARY: {in: "{{major-of-library}}", as: NEWEST}
      - NEWEST: {in: "{{majors-before}}", as: OLDER}
      - OLDER: {has-word: $MAJOR}
      - not: {has: {regex: '\b(?:exists|isfile|access)\s*\(.*lib(?<LIBRARY>[\w-]+)\.so'}}
      - not: {has: {region: strings, regex: 'lib(?<LIBRARY>[\w-]+)\.so\.(?<NEWEST>\d+)'}}
      - not: {has: {region: strings, regex: 'lib(?<LIBRARY>[\w-]+)\.so(?:["'']|\.[%{"''])'}}
    cases:
      - where: {has: {region: strings, regex: 'lib(?<LIBRARY>[\w-]+)\.so\.(?<OTHER>[\d.]+)', where: {not: {OTHER: {is: $VERSION}}}}}
        message: none of the versions of lib$LIBRARY that this file tries is CUDA 13's; add lib$LIBRARY.so.$NEWEST
    edits: [{replace: VERSION, with: $NEWEST}]
