# Copies of CUB and Thrust that a build file puts on the include path.
pack: cuda13
terms:
  include-folders:
    - '(?<![\w-])-(?:I|isystem)'
    - '(?:(?i:include_directories\s*\(|(?:set\s*\(|APPEND)\s*\w*inc\w*\s)|\G(?!\A)"?\s)\s*"?\K[^\s"()]+'

conditions:
  include-folder:
    doc: The option or argument puts this folder on the include path.
    binds: DIR
    where:
      - any:
          - option: {name: [-I, -isystem], value: {as: DIR}}
          # A variable that holds nothing else is left as it is, and its use goes.
          - flows-to: {regex: include_directories$}
            not: {inside: {regex: '\b(?i:set)\s*\(\s*\w+\s+[^\s()]+\s*(?:\)|CACHE)'}}
            word: {as: DIR}
      - takes-effect: true

  leads-to-cub-copy:
    doc: The same, for a folder with a copy of CUB, or a variable that is named after CUB and cannot be followed.
    binds: DIR
    where:
      - include-folder: {as: DIR}
      - DIR:
          any:
            - folder: {holds: [cub/util_namespace.cuh, cub/version.cuh]}
            - {regex: '^\$.*(?<![A-Z])CUB(?![A-Z])', not: {folder: {regex: ^}}}

  has-old-cub:
    where:
      - has: {scope: tree, language: cuda, paths: ["**/cub/util_namespace.cuh", "**/cub/version.cuh"], regex: '\A', region: anywhere}
      - not: {has: {scope: tree, language: cuda, paths: ["**/cub/version.cuh"], regex: 'define\s+CUB_VERSION\s+[3-9]\d{5}'}}

  uses-thrust:
    where: {has: {scope: tree, language: cuda, include: thrust/$FILE}}

  searches-cub-copy:
    where: {has: {scope: tree, language: "{{build-languages}}", regex: "{{include-folders}}", where: {leads-to-cub-copy: {as: DIR}}}}

  build-has-cub-copy:
    doc: The project is built with a CUB of its own, and can go on so, since it has no Thrust.
    where: [{uses-thrust: false}, {searches-cub-copy: true}]

  cub-copy-must-go:
    doc: The copy is on the include path, where it cannot stay.
    where: [{has-old-cub: true}, {uses-thrust: true}, {searches-cub-copy: true}, {build-has-thrust-copy: false}]

  build-has-thrust-copy:
    doc: The project is built with a Thrust of its own.
    where:
      has:
        scope: tree
        language: "{{build-languages}}"
        regex: "{{include-folders}}"
        where:
          include-folder: {as: DIR}
          DIR: {any: [{folder: {holds: thrust/version.h}}, {regex: '^\$.*THRUST', not: {folder: {regex: ^}}}]}

rules:
  - id: cuda13/cub-vendored
    summary: An old copy of CUB is on the include path of a project that uses Thrust
    message: $DIR holds an old CUB, which the toolkit's Thrust rejects; take that copy off the include path
    doc: |
      Thrust works only with the CUB that it ships with. `THRUST_IGNORE_CUB_VERSION_CHECK` hides the
      message, not the mismatch. The directory is dropped when it holds no other headers. A copy in a
      project without Thrust keeps working, and the code that uses it is left alone.
    language: "{{build-languages}}"
    regex: "{{include-folders}}"
    where:
      - has-old-cub: true
      - leads-to-cub-copy: {as: DIR}
      - uses-thrust: true
      - taken: true
    cases:
      - where:
          - not: {DIR: {folder: {holds: {regex: '^(?!(?:cub|test|examples|experimental|tune|benchmarks?)/).*\.(?:h|hh|hpp|cuh|inl)$'}}}}
          - DIR: {removal: {as: OPTION}}
        safety: unsafe
        message: $DIR holds an old CUB, which the toolkit's Thrust rejects; drop it, assuming that the copy has no changes of its own
        edits: [{remove: OPTION}]
