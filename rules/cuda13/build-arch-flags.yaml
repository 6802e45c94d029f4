# Architectures that nvcc 13 refuses, in its own options.
pack: cuda13
terms:
  dead-archs: ["10", "11", "12", "13", "20", "21", "30", "32", "35", "37", "50", "52", "53", "60",
               "61", "62", "70", "72"]
  dead-arch-words: ["sm_{{dead-archs}}", "compute_{{dead-archs}}"]
  dead-arch: '(?:sm|compute|lto)_{{dead-archs}}\b'
  live-arch: '(?:sm|compute|lto)_(?:7[5-9]|[89]\d|\d{3})'
  arch-flag-changes:
    - regex: '(?:^--?(?:arch|code|gencode|gpu-[a-z]+|generate-code)=|\G(?!^)).*?(?:sm|compute|lto)_\K{{dead-archs}}\b'
      with: "75"

  name-gpus:
    as: GPUS
    replace:
      - '(?<![\d.])1\.?[0-3](?![\d.])': Tesla
      - '(?<![\d.])2\.?[01](?![\d.])': Fermi
      - '(?<![\d.])3\.?[0257](?![\d.])': Kepler
      - '(?<![\d.])5\.?[023](?![\d.])': Maxwell
      - '(?<![\d.])6\.?[012](?![\d.])': Pascal
      - '(?<![\d.])7\.?[02](?![\d.])': Volta
      - '(?s)\+Tesla|(Tesla|Fermi|Kepler|Maxwell|Pascal|Volta)|.': $1
      - '([A-Z][a-z]+)(?=.*\1)': ''
      - '(?<=[a-z])(?=[A-Z])': ', '
      - ', (\w+)$': ' and $1'
  raise-archs:
    as: RAISED
    replace:
      - '(?<=sm_|compute_|lto_){{dead-archs}}\b': "75"
      - '(?<!arch=)\b(\w+_75)\\?, ?(?=(?:\w+\\?, ?)*\1\b)': ''
  assuming-turing: >-
    assuming that nothing relies on warps running in lock step; $GPUS GPUs are dropped

  arch-names: '\w++(?:\\?, ?\w++)*+'
  arch-codes: |-
    (?x: \\*\[{{arch-names}}\\*\] | \\+"{{arch-names}}\\+" | '"{{arch-names}}"'
       | "{{arch-names}}" | '{{arch-names}}' | \w++(?:,(?:sm|compute)_\w++)*+(?![$%{]) )
  gencode-comma: '(?:\\*,|\$[({](?i:comma)[)}])'
  gencode-value: |-
    (?x: arch=compute_\w+ {{gencode-comma}} code={{arch-codes}}
       | code={{arch-codes}} {{gencode-comma}} arch=compute_\w+ )
  # From the end of an option to its value, which may be the next string of a list.
  to-option-value: |-
    (?x: = | [\s;\\]+ | ["'] (?: \s*,?\s* | \)\s*[\w.]+\.append\( ) ["'] )
  arch-option: |-
    (?x: (?<![\w-]) --?(?:arch|code|gpu-(?:architecture|code|name)|cuda-gpu-arch|offload-arch)
         (?: {{to-option-value}} | [=\s]+\\*["'] ) \[? (?:(?:sm|compute|lto)_\w+,?)+ (?<!,) )
  gencode-option: '(?:SHELL:)?(?<![\w-])--?(?:gencode|generate-code)'
  gencode-entry: |-
    (?x: {{gencode-option}}
         (?: {{to-option-value}} {{gencode-value}} | [=\s]+ ["'] {{gencode-value}} ["'] ) )
  gencode-gap: |-
    (?x: [\s;,"'\\] | [fr]["'] | (?!{{gencode-option}}) - [\w=+.:/-]++ )*
  gencode-run: '(?:{{gencode-gap}}{{gencode-entry}})+'
  append-to-variable: |-
    (?x: (?i:list|string)\s*\(\s*APPEND\s+\k<VARIABLE>\s
       | (?i:set)\s*\(\s*\k<VARIABLE>\s+"?\$\{\k<VARIABLE>\}
       | (?:override\s+|export\s+)? \k<VARIABLE>
         (?: \s*\+= | \s*:=\s*\$[({]\k<VARIABLE>[)}] | \.append | \.extend ) [ \t(\[]* )
  any-variable: '(?=(?:(?i:set|list|string)\s*\(\s*(?:APPEND\s+)?|override\s+|export\s+)?(?<VARIABLE>[\w.]+?)(?:\.append|\.extend|[\s:+?=]))'
  # Entries that are surely passed together: neighbours, or appended by consecutive statements.
  gencode-list: |-
    (?x: ^(?<INDENT>[ \t]*) {{any-variable}}
         (?: {{append-to-variable}} | (?i:set)\s*\(\s*\w+ | (?:\w+[ \t]+)?\w+\s*[:?]?=[ \t\[]* )
         {{gencode-run}}
         (?: {{gencode-gap}} [\])]* \s* ^\k<INDENT> {{append-to-variable}} {{gencode-run}} )+
       | (?={{gencode-option}}) {{gencode-run}} )
  gencode-codes-only: [{'#.*|arch=compute_\w+': ''}]
  holds-last-code:
    - {replace: "{{gencode-codes-only}}", as: CODES}
    - CODES: {any: [{has-word: $LAST_BINARY}, {has-word: $LAST_PTX}]}
  # In Python an operand cannot go, and ("a") is no tuple.
  cannot-be-removed:
    inside:
      regex:
        - '(["''])[^"''\n]*\1(?=[ \t]+if\b)'
        - '(?<![\w\])])\((?:\s*(["''])[^"''\n]*\1\s*,)+\s*(["''])[^"''\n]*\2\s*\)'

rules:
  - id: cuda13/arch-flag
    summary: An -arch or -code option names a GPU older than Turing
    message: CUDA 13 refuses $MATCH; use $RAISED, {{assuming-turing}}
    doc: |
      CUDA 13 compiles for compute capability 7.5 and later. The program no longer runs on older
      GPUs, and code for 7.5 may not use warp functions without `_sync` or assume that the threads
      of a warp move together.
    safety: unsafe
    language: "{{build-languages}}"
    mentions: "{{dead-arch-words}}"
    regex: '{{arch-option}}'
    where:
      - regex: '{{dead-arch}}'
      - "{{reaches-cuda-13}}"
      - "{{name-gpus}}"
      - "{{raise-archs}}"
    cases: ["{{unclear-version-test}}"]
    fix: $RAISED
    flags: "{{arch-flag-changes}}"
    examples:
      - before: |
          NVCCFLAGS = -O2 -arch sm_35 # or -arch sm_20
          app: ; nvcc --gpu-architecture=compute_50 --gpu-code=sm_50,sm_61,sm_80 app.cu
        after: |
          NVCCFLAGS = -O2 -arch sm_75 # or -arch sm_20
          app: ; nvcc --gpu-architecture=compute_75 --gpu-code=sm_75,sm_80 app.cu
      - path: setup.py
        before: |
          nvcc_args = ["-arch", "sm_61"]
          if int(cuda_version[0]) < 11:
              nvcc_args = ["-arch=sm_30"]
          elif get_cuda_version() >= (11, 2):
              nvcc_args = ["-arch=sm_70"]
        after: |
          nvcc_args = ["-arch", "sm_75"]
          if int(cuda_version[0]) < 11:
              nvcc_args = ["-arch=sm_30"]
          elif get_cuda_version() >= (11, 2):
              nvcc_args = ["-arch=sm_75"]
      - before: |
          ifeq ($(HAVE_CUDA_11),1)
          FLAGS = -arch=sm_35
          endif
      - before: |
          OLD := $(shell expr $(CUDA_MAJOR) \< 13)
          ifeq ($(OLD),1)
          FLAGS = -arch=sm_52
          endif
          CUDA9_FLAGS = -O2 \
                        -arch=sm_30
      - keep: |
          FLAGS = -arch=sm_75 -arch=sm_100 -arch x86_64 -march=sm_35
          FLAGS := $(filter-out -arch=sm_35,$(FLAGS))
          ifeq ($(shell test "0$(CUDA_MAJOR)" -ge 13; echo $$?),0)
          else
          FLAGS = -arch=sm_50
          endif
          ifeq ($(shell expr $(CUDA_VERSION) \< 12000),1)
          FLAGS = -arch=sm_35
          endif
          ifneq ($(filter 10 11,$(NVCC_MAJOR)),)
          FLAGS = -arch=sm_35
          endif
          ifeq ($(CUDA_VERSION),10.2)
          FLAGS = -arch=sm_30
          endif
          help:
          	@echo "try -arch=sm_35"

  - id: cuda13/arch-gencode-list
    summary: A -gencode entry names a GPU older than Turing
    message: CUDA 13 refuses this -gencode entry; without it, $GPUS GPUs are dropped
    doc: |
      Entries below compute capability 7.5 are removed. One is raised to 7.5 instead when the list
      would be left empty, or would lose its only PTX, which is what newer GPUs run. Entries under
      a test that rules CUDA 13 out stay.
    language: "{{build-languages}}"
    mentions: "{{dead-arch-words}}"
    regex: '{{gencode-entry}}'
    where:
      - regex: '{{dead-arch}}'
      - not: {regex: '{{live-arch}}'}
      - "{{reaches-cuda-13}}"
      - inside:
          regex: '{{gencode-list}}'
          where: {replace: "{{gencode-codes-only}}", as: LIST}
      - LIST:
          - as: LAST_BINARY
            replace: [{'(?s)\A.*{{live-arch}}.*': ''}, {'(?s)\A(?:.*((?:sm|lto)_\d+))?.*': $1}]
          - as: LAST_PTX
            replace: [{'(?s)\A.*(?=compute){{live-arch}}.*': ''}, {'(?s)\A(?:.*(compute_\d+))?.*': $1}]
      - path: {as: FILE}
      - "{{name-gpus}}"
      - "{{raise-archs}}"
    group: $FILE $LIST
    cases:
      - "{{unclear-version-test}}"
      - where: [{not: {LIST: {regex: '{{live-arch}}'}}}, "{{holds-last-code}}"]
        safety: unsafe
        message: CUDA 13 refuses every entry of this list; compile for 7.5, {{assuming-turing}}
        fix: $RAISED
      - where: {any: ["{{cannot-be-removed}}", {all: "{{holds-last-code}}"}]}
        message: CUDA 13 refuses this -gencode entry; raise it to 7.5, so that only $GPUS GPUs are dropped
        fix: $RAISED
      - where:
          inside:
            regex: |-
              (?x) ^[ \t]*\K {{any-variable}} {{append-to-variable}}
              (?: [\s;,"'\\]* {{gencode-entry}} )+ ["']? (?: [\s,]* [\])]+ )? (?=[ \t]*$)
            where:
              - not: {regex: '{{live-arch}}|#'}
              - not: "{{holds-last-code}}"
              - regex: '(?s)(?<STATEMENT>.+)'
        edits: [{remove: STATEMENT}]
    edits: [{remove: MATCH}]
    flags: "{{arch-flag-changes}}"
    examples:
      - before: |
          DEAD = -gencode arch=compute_30,code=sm_30 \
                 -gencode arch=compute_52,code=[sm_52,compute_52]
          MIXED = -O3 --generate-code=arch=compute_60,code=sm_60 \
                  -gencode arch=compute_80,code=\"sm_80,compute_80\" \
                  -gencode "arch=compute_70,code=compute_70"
          LINES += -gencode=arch=compute_61,code=sm_61
          LINES += -gencode=arch=compute_70,code=compute_70
          LINES += -gencode=arch=compute_86,code=sm_86
        after: |
          DEAD = -gencode arch=compute_75,code=[sm_75,compute_75]
          MIXED = -O3 \
                  -gencode arch=compute_80,code=\"sm_80,compute_80\"
          LINES += -gencode=arch=compute_75,code=compute_75
          LINES += -gencode=arch=compute_86,code=sm_86
      - path: CMakeLists.txt
        before: |
          set(A "${A} -gencode arch=compute_50,code=sm_50")
          set(A "${A} -gencode arch=compute_60,code=sm_60 -gencode arch=compute_80,code=sm_80")
          set(B -gencode;arch=compute_50,code=sm_50;-gencode;arch=compute_80,code=sm_80)
          if(CUDA_VERSION VERSION_LESS "13.0")
            list(APPEND B -gencode arch=compute_60,code=sm_60)
          endif()
        after: |
          set(A "${A} -gencode arch=compute_80,code=sm_80")
          set(B -gencode;arch=compute_80,code=sm_80)
          if(CUDA_VERSION VERSION_LESS "13.0")
            list(APPEND B -gencode arch=compute_60,code=sm_60)
          endif()
      - path: setup.py
        before: |
          args = [
              "-gencode", "arch=compute_60,code=sm_60",
              "-gencode", "arch=compute_80,code=sm_80",
          ]
          pair = ("-gencode=arch=compute_60,code=sm_60", "-gencode=arch=compute_80,code=sm_80")
          more.append("-gencode")
          more.append("arch=compute_70,code=sm_70")
          more.append("-gencode")
          more.append("arch=compute_90,code=sm_90")
        after: |
          args = [
              "-gencode", "arch=compute_80,code=sm_80",
          ]
          pair = ("-gencode=arch=compute_75,code=sm_75", "-gencode=arch=compute_80,code=sm_80")
          more.append("-gencode")
          more.append("arch=compute_90,code=sm_90")

  - id: cuda13/arch-old-virtual
    summary: Code for a newer GPU is compiled from a virtual architecture older than Turing
    message: CUDA 13 refuses $MATCH; use $RAISED, {{assuming-turing}}
    doc: |
      `arch=compute_60,code=sm_75` kept the threads of a warp in lock step on newer GPUs. With
      `compute_75` they are scheduled independently, so code that relied on it needs `__syncwarp()`.
      This rule also raises a `-gencode` value that stands apart from its option.
    safety: unsafe
    language: "{{build-languages}}"
    mentions: "{{dead-arch-words}}"
    regex: '(?<![\w-])(?:{{gencode-value}}|arch=compute_\w+)'
    where:
      - regex: '{{dead-arch}}'
      - any: [{regex: '{{live-arch}}'}, {not: {inside: {regex: '{{gencode-entry}}'}}}]
      - "{{reaches-cuda-13}}"
      - "{{name-gpus}}"
      - "{{raise-archs}}"
    cases: ["{{unclear-version-test}}"]
    fix: $RAISED
    flags: "{{arch-flag-changes}}"
    examples:
      - before: |
          FLAGS = -gencode arch=compute_60,code=sm_80 -gencode arch=compute_50,code=[sm_50,sm_52,sm_86]
          VALUE = arch=compute_35,code=sm_35
        after: |
          FLAGS = -gencode arch=compute_75,code=sm_80 -gencode arch=compute_75,code=[sm_75,sm_86]
          VALUE = arch=compute_75,code=sm_75

  - id: cuda13/arch-name
    summary: A build file names a GPU older than Turing in a form that cushift cannot follow
    message: CUDA 13 refuses $MATCH, which is for $GPUS GPUs; if this reaches nvcc, use 7.5 or later
    doc: The name is neither in an option of nvcc nor in a list of architectures, so it is left to you.
    language: "{{build-languages}}"
    mentions: "{{dead-arch-words}}"
    regex: '(?<![\w./-]){{dead-arch}}(?![./:-])'
    where:
      - not: {inside: {regex: ['{{gencode-value}}|arch=compute_\w+', '{{arch-option}}']}}
      - not: [{inside: {regex: '{{named-list}}'}}, "{{lists-archs}}"]
      - "{{reaches-cuda-13}}"
      - "{{name-gpus}}"
    examples:
      - before: FLAGS = $(call flags-for,sm_35)
      - keep: |
          FLAGS = -arch=sm_35 -gencode arch=compute_50,code=sm_50
          GPU_ARCH = sm_52
          kernel.sm_35.cubin: sm_35/kernel.cu

  - id: cuda13/arch-in-script
    summary: A script, container file or Visual Studio project names a GPU older than Turing
    message: CUDA 13 refuses $MATCH, which is for $GPUS GPUs; use 7.5 or later
    doc: cushift does not parse these files, so it leaves the change to you.
    language: text
    paths: ["*.sh", "*.bash", "*.bat", "*.bazelrc", "Dockerfile*", "*.dockerfile", configure.ac, "*.m4", "*.pro",
            "*.vcxproj", "*.props"]
    mentions: ["{{dead-arch-words}}", TORCH_CUDA_ARCH_LIST, CUDAARCHS, DCMAKE_CUDA_ARCHITECTURES, TF_CUDA_COMPUTE_CAPABILITIES]
    regex:
      - '(?:\barch|-gpu-architecture)[= ]"?{{dead-arch}}'
      - '(?:CUDA_ARCH_LIST|CUDAARCHS|CUDA_ARCHITECTURES|COMPUTE_CAPABILITIES)[= ]["'']?(?:{{any-list-entry}}[ ;,])*?{{dead-list-entry}}'
      - '<CodeGeneration\b[^<>]*>[^<]*?\K{{dead-arch}}'
    where:
      - not: {line: {regex: '^\s*(?:#|<!--|echo\s|dnl\s|(?i:rem)\s)'}}
      - "{{name-gpus}}"
    examples:
      - path: build.sh
        before: nvcc -arch=sm_35 app.cu
      - path: Dockerfile
        before: ENV TORCH_CUDA_ARCH_LIST="8.0 6.1"
      - path: app.vcxproj
        before: <CodeGeneration>compute_75,sm_75;compute_52,sm_52</CodeGeneration>
      - path: app.vcxproj
        keep: |
          <!-- <CodeGeneration>compute_52,sm_52</CodeGeneration> -->
          <CodeGeneration>compute_75,sm_75</CodeGeneration>
      - path: build.sh
        keep: |
          # nvcc -arch=sm_35 app.cu
          TORCH_CUDA_ARCH_LIST="8.0 12.0" nvcc -arch=sm_80 app.cu
