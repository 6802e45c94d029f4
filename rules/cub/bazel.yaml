# A toolchain like TensorFlow's is a BUILD template, and a repository rule that fills it in twice:
# for a machine with CUDA (the real repository) and for one without (the dummy). Each filling has
# the key "%{cupti_lib}", beside which the new key goes.
pack: cub
conditions:
  lacks-cub-headers:
    doc: This is the cupti_headers library of a template that has no cub_headers.
    where:
      - contains: name = "cupti_headers"
      - has: name = "cuda_headers"
      - has: {regex: '%\{cupti_lib\}'}
      - not: {has: name = "cub_headers"}

  indentation:
    doc: That of the subject's line; four spaces where it has none.
    binds: [STEP]
    where: {line: {replace: [{'^([ \t]*).*': $1}, {'\A\z': '    '}], as: STEP}}

  repository-rule:
    doc: A place in the file that fills this template in, preferably in the folder above.
    binds: [RULE]
    where:
      - path: {replace: [{'[^/]+/[^/]+$': ''}], as: ABOVE}
      - any:
          - has:
              scope: tree
              pattern: '"%{cupti_lib}":'
              where: {as: RULE, path: {replace: [{'[^/]+$': ''}], as: FOLDER}, FOLDER: {is: $ABOVE}}
          - has: {scope: tree, pattern: '"%{cupti_lib}":', where: {as: RULE}}

  config-function:
    doc: The function that describes the toolkit in a struct. VERSION is bound if it lacks the major.
    binds: [FUNCTION, MAJOR, VERSION]
    where:
      has:
        pattern: struct($$$_)
        where:
          - def:
              - contains: def $FUNCTION($$$_)
              - contains:
                  pattern:
                    - $MAJOR:(cuda_major|cuda_version_major) =
                    - $MAJOR:(cuda_major|cuda_version_major), $_ =
                  where: {not: {inside: $_($$$_)}}
          - any:
              - has-word: cuda_version_major
              - contains: {pattern: cuda_version = $_, where: {as: VERSION}}

  real-filling:
    doc: The key in the function that asks for the config, and the variable that holds that.
    takes: {config-function: FUNCTION}
    binds: [CONFIG, STEP, KEY]
    where:
      has:
        pattern: $CONFIG = $FUNCTION($$$_)
        where:
          indentation: {as: STEP}
          def: {contains: {pattern: '"%{cupti_lib}": $_', where: {as: KEY}}}

  dummy-filling:
    doc: The key in a function that does not ask for the config.
    takes: {config-function: FUNCTION}
    binds: [KEY]
    where:
      has:
        pattern: '"%{cupti_lib}": $_'
        where: {as: KEY, def: {not: {has-word: $FUNCTION}}}

  has-two-fillings:
    doc: There is no third, and the name that the fix brings in is free.
    where:
      - not: {has: cub_actual}
      - not: {has: {regex: '(?s)(?:%\{cupti_lib\}["'']\s*:.*?){3}'}}

rules:
  - id: cub/bazel-include-prefix
    summary: The Bazel library of a vendored CUB adds an include prefix
    message: drop include_prefix = $VALUE; check that every source now includes CUB as cub/...
    doc: |
      Without the prefix, the same `#include "cub/..."` reaches the vendored copy below CUDA 11 and
      the toolkit's from then on. Only a prefix that `cub.prefixes` lists is dropped.
    safety: unsafe
    language: starlark
    pattern: include_prefix = $VALUE
    where:
      - inside: {pattern: cc_library($$$_), where: {contains: name = "cub"}}
      - VALUE: {replace: [{'^["''](.*?)/?["'']$': '$1/cub/'}], as: PREFIX}
      - PREFIX: {regex: '^{{prefixes}}/?$'}
    edits: [{remove: MATCH}]

  - id: cub/bazel-toolchain
    summary: The CUDA toolchain has no cub_headers target
    message: >
      add cub_headers, which is the toolkit's CUB from CUDA 11 and @cub_archive below that;
      check that cuda_headers holds the toolkit's cub folder
    doc: |
      For toolchains descended from TensorFlow's `cuda_configure.bzl`. Each BUILD template gains
      the alias `cub_headers`, and the repository rule chooses its target by the toolkit's major
      version. All of these files change together or not at all.
    safety: unsafe
    language: starlark
    mentions: cupti_headers
    pattern: cc_library($$$LIBRARY)
    where:
      - lacks-cub-headers: true
      - has: {scope: tree, regex: '\bcub_archive\b|\bname\s*=\s*["'']cub["'']'}
    group: toolchain
    cases:
      - where: &can-add-cub-headers
          - contains: {pattern: name = "cupti_headers", where: {indentation: {as: STEP}}}
          - repository-rule: {as: RULE}
          - RULE:
              any:
                - has: '"%{cub_actual}":'
                - has-two-fillings: true
                  config-function: {as: [FUNCTION, MAJOR, VERSION]}
                  real-filling: {config-function: FUNCTION, as: [CONFIG, BODY_STEP, REAL]}
                  dummy-filling: {config-function: FUNCTION, as: DUMMY}
        # With `each`, an edit is left out where the repository rule has no need of it.
        edits:
          - &add-alias
            before: LIBRARY
            insert: |+
              alias(
              ${STEP}name = "cub_headers",
              ${STEP}actual = "%{cub_actual}",
              )

          - &add-major {add-item: cuda_version_major = $MAJOR, after: VERSION, each: true}
          - &fill-dummy {add-item: '"%{cub_actual}": ":cuda_headers"', after: DUMMY, each: true}
          - &fill-real {add-item: '"%{cub_actual}": cub_actual', after: REAL, each: true}
          - &choose-by-version
            before: REAL
            each: true
            insert: |+
              cub_actual = "@cub_archive//:cub"
              if int($CONFIG.cuda_version_major) >= 11:
              ${BODY_STEP}cub_actual = ":cuda_headers"

      - message: >
          add a cub_headers alias by hand; the repository rule that fills in this template
          was not found, or is not laid out like cuda_configure.bzl

  - id: cub/bazel-label
    summary: A target depends on the vendored CUB whatever the toolkit
    message: >
      depend on @local_config_cuda//cuda:cub_headers, which is the toolkit's CUB from CUDA 11;
      check that the code builds with that release of CUB
    doc: |
      The label changes only when the toolchain in this tree has `cub_headers`, or gains it in the
      same run. The toolchain's own fallback to `@cub_archive//:cub` stays.
    safety: unsafe
    language: starlark
    regex: '(["''])(?<LABEL>@cub_archive//:cub)\1'
    where:
      not:
        any:
          - has: {regex: '%\{cub_actual\}'}
          - follows: cub_actual =
          - inside: {pattern: $_:(alias|cc_library)($$$_), where: {contains: name = "cub_headers"}}
    group: toolchain
    cases:
      # Bazel refuses a label that is listed twice.
      - where:
          inside: {pattern: '[$$$_]', where: {contains: '"@local_config_cuda//cuda:cub_headers"'}}
        edits: [{remove: MATCH}]
      - where:
          has: {scope: tree, pattern: name = "cub_headers", where: {has: name = "cuda_headers"}}
        edits: [&use-alias {replace: LABEL, with: "@local_config_cuda//cuda:cub_headers"}]
      # The toolchain's edits are repeated here, so that the label never changes without them.
      - where:
          has:
            scope: tree
            mentions: cupti_headers
            pattern: cc_library($$$LIBRARY)
            where: {lacks-cub-headers: true, all: *can-add-cub-headers}
        edits: [*use-alias, *add-alias, *add-major, *fill-dummy, *fill-real, *choose-by-version]
      - message: >
          use the vendored CUB only below CUDA 11; this tree has no
          @local_config_cuda//cuda:cub_headers to depend on instead
