# Architectures that nvcc 13 refuses. The fact `architecture` works out what becomes of each list.
pack: cuda13
terms:
  dead-generations: [Fermi, Kepler, Maxwell, Pascal, Volta]
  dead-number: '(?:1\.?[0-3]|2\.?[01]|3\.?[0257]|5\.?[023]|6\.?[012]|7\.?[02])'
  dead-entry: '(?<![\w.+])(?<![\w.]-)(?:{{dead-number}}|{{dead-generations}})(?![\w.])'
  # As in $(GENCODE_SM35) or ${PASCAL_FLAGS}.
  numbered-variable: '\w*?(?i:sm|cc|compute|arch|gencode|gpu)_?{{dead-archs}}(?!\d)\w*'
  generation-variable: '\b\w*?(?:{{dead-generations}}|FERMI|KEPLER|MAXWELL|PASCAL|VOLTA|fermi|kepler|maxwell|pascal|volta)\w*'
  # It leaps to the start of the next word that has a digit, which is twenty times as fast as trying each.
  dead-name: '\D*\b(?=\w)\K(*SKIP)(?:{{dead-arch}}|{{numbered-variable}})|\D++(*SKIP)(*F)'
  arch-option: '(?:^--?(?:arch|code|gencode|gpu-[a-z]+|generate-code)=|\G(?!^)).*?(?:sm|compute|lto)_\K'
  arch-flag-changes: [{regex: '{{arch-option}}{{dead-archs}}\b', with: "75"}]

rules:
  - id: cuda13/arch-flag
    summary: An -arch or -code option names a GPU older than Turing
    message: &refuses CUDA 13 refuses $ENTRY, which is for $GPUS GPUs
    doc: |
      CUDA 13 compiles for compute capability 7.5 and later. [Architectures](../architectures.md)
      says what becomes of a list, and when CUDA 13 gets a branch of its own.
    language: "{{build-languages}}"
    regex: &dead-names ['{{dead-name}}', '{{generation-variable}}']
    where:
      - architecture: {form: flag, refused: true}
      - left-to-pytorch: false
      - reaches-cuda-13: true
      - &migration
        architecture:
          - {as: ENTRY, unit: {as: UNIT}}
          - removals: {as: GONE}
          - replacements: [{instead: {as: NEW}}, {as: OLD}]
      - generations: {as: GPUS}
    group: $UNIT
    cases:
      - &for-old-toolkit
        where: {variable: {regex: '(?i)CUDA_?(?:[5-9]|1[0-2])(?!\d)', as: VARIABLE}}
        message: CUDA 13 refuses $ENTRY; make sure that $VARIABLE is not used with CUDA 13
      - &in-use
        where: {architecture: {lost: {as: LOST}}, tests-cuda-12: true}
        message: CUDA 13 refuses $ENTRY, but this project also builds with CUDA 12, which would lose $LOST GPUs; {{left-for-a-test}}
      - &lock-step
        where: {architecture: {newest: {below: 70}}}
        safety: unsafe
        message: CUDA 13 refuses $ENTRY; compile for 7.5, {{assuming-turing}}
        edits: &edits [{remove: GONE, each: true}, {replace: OLD, with: $NEW, each: true}]
      - &older-toolkit-loses
        where: {architecture: {lost: {as: LOST}}}
        safety: unsafe
        message: CUDA 13 refuses $ENTRY; check that nobody builds for $LOST GPUs with an older toolkit, which loses them too
        edits: *edits
    edits: *edits
    flags: "{{arch-flag-changes}}"

  - id: cuda13/arch-gencode-list
    summary: A -gencode entry names a GPU older than Turing
    message: *refuses
    doc: |
      Entries below compute capability 7.5 are removed. One is raised to 7.5 instead where a GPU
      that CUDA 13 supports would be left without code: Turing ran the binary for Volta, and every
      later GPU ran old PTX. See [Architectures](../architectures.md).
    language: "{{build-languages}}"
    regex: *dead-names
    where:
      - architecture: {form: gencode, refused: true}
      - left-to-pytorch: false
      - reaches-cuda-13: true
      - *migration
      - generations: {as: GPUS}
    group: $UNIT
    cases:
      - *for-old-toolkit
      - *in-use
      - &no-ptx
        where: {architecture: {lacks-ptx: true}}
        safety: unsafe
        message: CUDA 13 refuses $ENTRY; compile for 7.5, without PTX for later GPUs, {{assuming-turing}}
        edits: *edits
      - *lock-step
      - *older-toolkit-loses
    edits: *edits
    flags: "{{arch-flag-changes}}"

  - id: cuda13/arch-old-virtual
    summary: Code for a newer GPU is compiled from a virtual architecture older than Turing
    message: CUDA 13 refuses $ENTRY; compile from 7.5, {{assuming-turing}}
    doc: |
      `arch=compute_60,code=sm_75` kept the threads of a warp in lock step on newer GPUs. With
      `compute_75` they are scheduled independently, so code that relied on it needs `__syncwarp()`.
      This rule also raises a `-gencode` value that stands apart from its option.
    safety: unsafe
    language: "{{build-languages}}"
    regex: *dead-names
    where:
      - architecture: {form: virtual, refused: true}
      - left-to-pytorch: false
      - reaches-cuda-13: true
      - *migration
      - generations: {as: GPUS}
    group: $UNIT
    cases: [*for-old-toolkit, *in-use, *no-ptx]
    edits: *edits
    flags: "{{arch-flag-changes}}"

  - id: cuda13/cmake-architectures
    summary: A CMake list of architectures holds a GPU older than Turing
    message: *refuses
    doc: |
      Covers `CMAKE_CUDA_ARCHITECTURES`, the `CUDA_ARCHITECTURES` property, and variables that
      flow into those or into an `-arch` or `-gencode` option, through loops and functions. See
      [Architectures](../architectures.md). Delete the build folder's `CMakeCache.txt` afterwards if
      it has the old list.
    language: cmake
    regex: &dead-entries ['{{dead-name}}', '{{generation-variable}}', '{{dead-entry}}']
    where: &dead-in-list
      - architecture: {form: [list, minimum], refused: true}
      # A table of all GPUs that nothing reads.
      - not: {variable: {regex: '_(?:ALL|KNOWN)_(?!.*CUDA_ARCHITECTURES)'}, variable-read: false}
      # Processors have architectures too, such as 32.
      - not: {architecture: {by-name: true}, variable: {regex: '(?i)^(?!sms?$|archs?$)'}, not: {has: {regex: '(?i)cuda|nvcc|gpu|\.cu\b|sm_', region: anywhere}}}
      - reaches-cuda-13: true
      - *migration
      - generations: {as: GPUS}
    group: $UNIT
    cases: &list-cases
      - *for-old-toolkit
      - where: {architecture: {form: minimum, lost: {as: LOST}}}
        message: the oldest architecture of CUDA 13 is 75, not $ENTRY; add a test for that release
      - where: {architecture: {form: minimum}}
        message: the oldest architecture of CUDA 13 is 75, not $ENTRY
        edits: *edits
      - *in-use
      - *no-ptx
      - *lock-step
      - *older-toolkit-loses
      - where: {architecture: {by-name: true}}
        safety: unsafe
        message: CUDA 13 refuses $ENTRY, which is for $GPUS GPUs, assuming that this is a list of architectures
        edits: *edits
    edits: *edits
    flags: "{{arch-flag-changes}}"

  - id: cuda13/make-sm-list
    summary: A list of architectures in a Makefile, script, Python, meson or Bazel file holds a GPU older than Turing
    message: *refuses
    doc: |
      A list counts when it flows into an `-arch` or `-gencode` option, or has a name such as `SMS`,
      `CUDA_ARCHS` or `TORCH_CUDA_ARCH_LIST`. See [Architectures](../architectures.md).
    language: [make, starlark, python, shell, meson]
    regex: *dead-entries
    where:
      - python-outside-build: false
      # The names that a function accepts.
      - not: {path: {regex: '\.py$'}, variable: {as: NAMES}, has: {regex: '\bif .*\bin (?<NAMES>\w+)\b'}, not: {flows-to: {not: {is: $NAMES}}}}
      # A table that only respells what the user asks for.
      - not: {follows: {regex: '(?<=[{,\s])["'']\d+\.\d["'']\s*:\s*["'']'}}
      - all: *dead-in-list
    group: $UNIT
    cases: *list-cases
    edits: *edits
    flags: "{{arch-flag-changes}}"

  - id: cuda13/arch-visual-studio
    summary: A Visual Studio project generates code for a GPU older than Turing
    message: CUDA 13 refuses $ENTRY; compile for 7.5 and later, {{assuming-turing}}
    doc: Each pair of `CodeGeneration` builds a binary and PTX. See [Architectures](../architectures.md).
    safety: unsafe
    language: msbuild
    regex: '\b{{dead-arch}}'
    where:
      - architecture: {refused: true}
      # The element, or the group around it, is for an older toolkit.
      - not:
          inside:
            regex: '<(?<ELEMENT>\w+)\s[^>]*\bCondition="(?![^"]*(?i:\bor\b))[^">]*(?i:cuda)[^">]*==[^">]*(?:_V|''){{older-major}}[._''][^>]*(?<!/)>(?s:.*?)</\k<ELEMENT>>'
      - *migration
      - generations: {as: GPUS}
    group: $UNIT
    edits: *edits

  - id: cuda13/arch-sm-101
    summary: Architecture 101 (Thor) is called 110 from CUDA 13
    message: CUDA 13 renamed architecture 101 to 110
    doc: CUDA 12.8 and 12.9 know only the old name, and keep it where the build knows its toolkit's version.
    language: "{{build-languages}}"
    mentions: ["*101*", "*10.1*"]
    regex: '(?<![\w.])(?:sm_|compute_|lto_)?10\.?1[af]?(?![\w.])'
    where:
      - python-outside-build: false
      - architecture: {refused: true}
      - reaches-cuda-13: true
      # There it is only passed on for a user who has asked for it.
      - not: {condition: {regex: '^if .*(?<![\d.])10\.?1(?!\d)'}}
      - *migration
    group: $UNIT
    cases:
      - where: {architecture: {lost: Thor}}
        safety: unsafe
        message: CUDA 13 renamed architecture 101 to 110; rename it, assuming that CUDA 12.8 and 12.9 are not used
        edits: *edits
    edits: *edits
    flags: [{regex: '{{arch-option}}101(?!\d)', with: "110"}]

  - id: cuda13/arch-newest-left-out
    summary: A test for the last releases of CUDA 12 adds the newest GPUs, and CUDA 13 fails it
    message: CUDA 12.9 builds for $ENTRY, and CUDA 13 would not; give it this list too
    doc: CUDA 13 gets a copy of the statement, without what it refuses. See [Architectures](../architectures.md).
    required: false
    language: "{{build-languages}}"
    mentions: ["*12.9*", "*12.8*"]
    regex: '(?<![\w.])(?:sm_|compute_)?1[02]\.?[013][af]?(?![\w.])'
    where:
      - python-outside-build: false
      - architecture: {left-out: true}
      - for-one-site: false
      - *migration
    group: $UNIT
    edits: *edits

  - id: cuda13/arch-name
    summary: A build file names a GPU older than Turing in a form that cushift cannot follow
    message: CUDA 13 refuses $MATCH, which is for $GPUS GPUs; if this reaches nvcc, use 7.5 or later
    doc: The name is neither in an option of nvcc nor in a list of architectures, so it is left to you.
    language: "{{build-languages}}"
    regex: '(?<![\w./+-]){{dead-arch}}(?![./:-])'
    where:
      - not: {architecture: {as: ENTRY}}
      - not: {option: {name: -o}}
      # Only a user who has asked for that GPU gets it.
      - not: {condition: {regex: '^if (?!.*(?:ifn|\bNOT\b)).*(?:\b{{numbered-variable}}|{{generation-variable}})'}}
      - reaches-cuda-13: true
      - generations: {as: GPUS}

  - id: cuda13/arch-in-script
    summary: A batch file, container file or .bazelrc names a GPU older than Turing
    message: CUDA 13 refuses $MATCH, which is for $GPUS GPUs; use 7.5 or later
    doc: cushift does not parse these files, so it leaves the change to you.
    language: text
    paths: ["*.[bB][aA][tT]", "*.[cC][mM][dD]", "*.bazelrc", "[dD]ockerfile*", "*.[dD]ockerfile"]
    regex:
      - '(?:\barch|-gpu-architecture)[= ]"?{{dead-arch}}'
      - '(?:CUDA_ARCH_LIST|CUDAARCHS|CUDA_ARCHITECTURES|COMPUTE_CAPABILITIES)[= ]["'']?(?:[\w.()+-]+[ ;,])*?(?:{{dead-arch}}|{{dead-entry}})'
    where:
      - not: {line: {regex: '^\s*(?:#|::|@?(?i:echo|rem)\s)'}}
      # A configuration of Bazel that is named for an older toolkit or GPU.
      - not: {line: {regex: '^\w+:\S*(?:cuda[-_]?v?{{older-major}}|sm_?[3-7][\dx])(?!\d)'}}
      - not: {path: {regex: '{{ci-folder}}|\.(?:sh|bash|py)$'}}
      # An image that is built on an older toolkit keeps its GPUs.
      - not: {has: {regex: '^FROM .*cuda[:-]?{{older-major}}[.-]'}}
      - not: {names-only-older-toolkit: true, any: [{has: {regex: '^FROM '}}, {moved-to-cuda-13: true}]}
      - generations: {as: GPUS}

  - id: cuda13/arch-macro-1010
    summary: __CUDA_ARCH__ is 1100 on Thor from CUDA 13, not 1010
    message: from CUDA 13, __CUDA_ARCH__ is 1100 on this GPU
    doc: The test then holds on Thor with either toolkit.
    pattern: __CUDA_ARCH__ == 1010
    where: {not: {has: __CUDA_ARCH__ == 1100}}
    cases:
      - where: {not: {configuration: cuda-12}}
        fix: __CUDA_ARCH__ == 1100
    fix: __CUDA_ARCH__ == 1010 || __CUDA_ARCH__ == 1100
