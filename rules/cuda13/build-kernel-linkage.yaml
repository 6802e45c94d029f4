# What CUDA 13 changed about the linkage of kernels.
pack: cuda13
terms:
  kernel-head: '\b__global__\b(?:\w++|[^\w;{}()]++|\((?:[^()]++|\([^()]*+\))*+\))*?(?!__)\b(?<KERNEL>\w++)\s*(?:<[^;{}()]*>\s*)?\((?:[^(){};]++|\([^()]*+\))*+\)\s*'
  kernel-launch: '\b(?<KERNEL>\w++)\s*+(?:<[^;{}()]*>\s*)?<<[ \t]*<'
  template-head: '\btemplate\s*<[^;{}]+?>[\w\s]*'
  file-stem: [{'.*/|\..*': ''}]
  default-visibility: __attribute__((visibility("default")))

conditions:
  launched-elsewhere:
    doc: A unit launches the kernel without its definition, which another file has.
    takes: {kernel: KERNEL}
    binds: [LAUNCH, DEFINITION]
    where:
      - has:
          scope: unit
          mentions: ["*<<<*", "*<< <*"]
          regex: '(?<LAUNCH>{{kernel-launch}})'
          where:
            - any: [{guard: {regex: '^else (?<SKIPPED>.*)'}}, {as: SKIPPED}]
            - not: {has: {scope: unit, regex: '{{kernel-head}}\{', where: {not: {guard: {is: if $SKIPPED}}}}}
      - has: {scope: tree, regex: '(?<DEFINITION>){{kernel-head}}\{'}

  instantiated-for-others:
    doc: A header launches the kernel, one source instantiates it, and another includes only the header.
    takes: {kernel: KERNEL}
    where:
      - has: {scope: unit, pattern: "template __global__ void $KERNEL"}
      - has:
          scope: unit
          paths: ["*.cu"]
          regex: '\A'
          region: anywhere
          where:
            - has: {scope: includes, regex: '{{kernel-launch}}'}
            - not: {has: {scope: includes, regex: '{{kernel-head}}\{'}}

  builds-kernel:
    doc: The folder of this build file has both the kernel's definition and a launch of it.
    takes: {kernel: KERNEL}
    where:
      - has: {scope: folder, language: cuda, regex: '{{kernel-head}}\{'}
      - has: {scope: folder, language: cuda, regex: '{{kernel-launch}}'}

rules:
  - id: cuda13/template-kernel-stub
    summary: A kernel template is launched from a file that does not define it
    message: >
      CUDA 13 fails to link launches of $KERNEL from files that lack its definition; pass
      -static-global-template-stub=false, assuming that no two libraries instantiate it differently
    doc: |
      From CUDA 13 the host stub of a kernel template is private to its file. This compiles, with
      warning 20280, and fails to link. The fix has the CMake project or the Makefile pass the option
      to toolkits that know it. `-rdc=true`, or moving the definition to a header, works as well.
    safety: unsafe
    regex: &declaration '(?<DECLARATION>){{kernel-head}};'
    where:
      - follows: {regex: '{{template-head}}(?=__global__)'}
      - any: [{launched-elsewhere: {kernel: KERNEL, as: [LAUNCH, DEFINITION]}}, {instantiated-for-others: {kernel: KERNEL}}]
      - not:
          has:
            scope: tree
            language: "{{build-languages}}"
            regex: 'static-global-template-stub|-rdc\b(?!.false)|relocatable-device-code(?!.false)|\s-dc\s|--device-c\b|SEPARABLE_COMPILATION\s+(?i:on|true|1)'
    cases:
      - where:
          - &enables-cuda
            has:
              scope: tree
              language: cmake
              paths: [CMakeLists.txt]
              regex: '(?<ENABLED>\b(?i:project|enable_language)\s*\([^()]*\sCUDA\b|\b(?i:enable_language)\s*\(\s*CUDA\b)'
              where: {builds-kernel: {kernel: KERNEL}}
          # The project sets its flags anew.
          - has: {scope: tree, language: cmake, regex: '\b(?i:set)\s*\(\s*CMAKE_CUDA_FLAGS\s(?![^)]*\$\{CMAKE_CUDA_FLAGS\})'}
        edits:
          - after: ENABLED
            insert: |
              if(CMAKE_CUDA_COMPILER_ID STREQUAL NVIDIA AND CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
                add_compile_options($<$<COMPILE_LANGUAGE:CUDA>:-static-global-template-stub=false>)
              endif()
      - where: *enables-cuda
        edits:
          - after: ENABLED
            insert: |
              if(CMAKE_CUDA_COMPILER_ID STREQUAL NVIDIA AND CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
                string(APPEND CMAKE_CUDA_FLAGS " -static-global-template-stub=false")
              endif()
      - where:
          has:
            scope: tree
            language: make
            paths: [Makefile, makefile, GNUmakefile]
            # The end, or the last rule when the file stops in the middle of its recipe.
            regex: '^(?<END>)(?=\S.*(?:\R[ \t].*)+\z)|(?<END>)\z'
            region: anywhere
            where:
              - has: {regex: '(?<NVCC>\$[({]NVCC[)}])|^\t[ \t@]*(?<NVCC>\S*\bnvcc)\s'}
              - builds-kernel: {kernel: KERNEL}
        edits:
          - replace: END
            with: |+

              # Kernel templates are launched from other files. nvcc reads this variable itself.
              export NVCC_APPEND_FLAGS := $(NVCC_APPEND_FLAGS) $(shell $NVCC --help | \
                  grep -q static-global-template-stub && echo -static-global-template-stub=false)

      - message: >
          CUDA 13 fails to link launches of $KERNEL from files that lack its definition;
          pass nvcc -static-global-template-stub=false or -rdc=true

  - id: cuda13/kernel-visibility
    summary: A kernel is launched from outside the shared library that defines it
    message: >
      CUDA 13 hides $KERNEL in its shared library; export it, assuming that it is launched from
      another binary and that the host compiler is GCC or Clang
    doc: |
      From CUDA 13 kernels and `__device__` variables have hidden visibility, which shows only at
      link or load time. The attribute works with every toolkit. The alternative is
      `-device-entity-has-hidden-visibility=false` on the library and on its users. A `__device__`
      variable that another binary names needs the same attribute, and is not looked for.
    safety: unsafe
    regex: *declaration
    where:
      - not: {inside: {regex: '(?:\b(?:template|static|visibility)\b|EXPORT|API)[^;{}]*;'}}
      - directive: none
      - launched-elsewhere: {kernel: KERNEL, as: [LAUNCH, DEFINITION]}
      - DEFINITION: {path: [{as: DEFINER_PATH}, {replace: "{{file-stem}}", as: DEFINER}]}
      - LAUNCH: {path: [{as: LAUNCHER_PATH}, {replace: "{{file-stem}}", as: LAUNCHER}]}
      - any:
          - has:
              scope: tree
              language: "{{build-languages}}"
              regex: '^(?:.*\R(?=\t))?.*\s--?shared\b.*|(?i:add_library)\s*\(\s*\S+\s+SHARED\b[^()]*|\bshared_library\([^()]*'
              where:
                # One file that does both is compiled twice, with different macros.
                - any: [{not: {has-word: $LAUNCHER}}, {DEFINER_PATH: {is: $LAUNCHER_PATH}}]
                - any:
                    - has-word: $DEFINER
                    - all: [{regex: '\$[({]\w*(?i:src|source|obj)'}, {LAUNCH: {has: {language: cuda, pattern: main($$$_)}}}, {builds-kernel: {kernel: KERNEL}}]
          # A small program often has its build commands in a comment.
          - has: {region: comments, regex: '(?i:nvcc)(?!.*hidden-visibility).*\s--?shared\b'}
      - not: {has: {scope: tree, language: "{{build-languages}}", regex: device-entity-has-hidden-visibility}}
    cases:
      - where: {DEFINITION: {has: {scope: includes, regex: '{{kernel-head}};'}}}
        edits: [{replace: DECLARATION, with: "{{default-visibility}} "}]
    edits:
      - {replace: DECLARATION, with: "{{default-visibility}} "}
      - {replace: DEFINITION, with: "{{default-visibility}} "}
