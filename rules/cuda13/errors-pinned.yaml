# Folders and programs that the build takes for granted, and the machine does not have.
pack: cuda13
terms:
  find-cuda-call: '^[ \t]*(?i:find_package)\s*\(\s*CUDA(?=[\s)])'
  host-compiler: '(?:g\+\+|gcc|c\+\+|clang(?:\+\+)?)'
  # An absolute path, up to the part that every toolkit has.
  toolkit-folder: '(?:(?<![\w)}./-])|(?<=-[IL]))(?<PATH>/[^\s"'':;,]+?){{end-of-toolkit-folder}}'
  end-of-toolkit-folder: '(?=/+(?:bin|include|lib(?:64)?|targets|samples|extras|nvvm)\b|/?(?:[\s"'':;,]|\)\s*$|$))'
rules:
  - id: cuda13/pinned-toolkit
    summary: The build names the folder of a toolkit that is not there
    message: the build finds no toolkit in $FOLDER; use the one in $TOOLKIT, and check that your other machines have it there
    safety: unsafe
    language: [make, shell, cmake, python]
    error:
      - regex: '(?:^|\s|'')(?<FOLDER>/\S+?)/+bin/+nvcc\b'
        from: [make, other, cmake]
      - regex: &toolkit-file-missing '^(?:cu|nv|thrust/|cub/|driver_|vector_|device_)\S*: No such file|cannot find -l(?:cu|nv|np)'
        command: ' (?:-[IL]|-isystem) ?(?<FOLDER>/\S*(?i:cuda)\S*?)/+(?:targets/\S+/)?(?:include|lib|lib64)/?(?: |$)'
      - {from: cmake, regex: '^(?<UNNAMED>Failed to detect a default CUDA architecture|Could NOT find CUDA\b)'}
    regex:
      - "{{toolkit-folder}}"
      - '(?:\$[({]HOME[)}]|\$HOME|\$ENV\{HOME\}|(?<![\w/])~)(?:/[^\s"'':;,/]+)*?(?<BELOW_HOME>/[^\s"'':;,/]+?){{end-of-toolkit-folder}}'
    where:
      - not: {FOLDER: {is: $TOOLKIT}}
      - any:
          - PATH: {is: $FOLDER}
          - {FOLDER: {regex: '(?<LAST>/[^/]+)$'}, BELOW_HOME: {is: $LAST}}
          - PATH: {regex: '(?i)cuda[-/]?\$[({]\w+[)}]$'}
          # CMake does not say where it has looked.
          - {UNNAMED: {regex: .}, PATH: {regex: '/cuda-{{older-major}}\.\d+$'}}
      - takes-effect: true
    fix: $TOOLKIT

  - id: cuda13/pinned-header
    summary: A source includes a header of the toolkit by a folder that is not there
    message: there is no toolkit in $FOLDER; include <$HEADER> from the one that the build uses
    error: {from: compiler, regex: '^/\S+: No such file', at: line}
    regex: '^[ \t]*#[ \t]*include[ \t]*\K["<](?<FOLDER>/\S*(?i:cuda)\S*?)/include/(?<HEADER>[\w./]+)[">]'
    region: uncommented
    fix: <$HEADER>

  - id: cuda13/toolkit-unset
    summary: The build takes the toolkit's folder from a variable that nothing sets
    message: nothing sets $VARIABLE; let it default to $TOOLKIT, and check that your other machines have the toolkit there
    safety: unsafe
    language: make
    error:
      - regex: '^/+bin/nvcc: '
      - regex: *toolkit-file-missing
        command: ' -[IL] ?/(?:include|lib|lib64)/?(?: |$)'
    regex: '\A\s*\K\S'
    where:
      has:
        regex:
          - '\$[({](?<VARIABLE>\w*(?i:cuda|nvcc)\w*)[)}]/+(?:bin/nvcc|include|lib)'
          - '^\w*(?i:cuda)_?(?i:path|dir|home|root)\h*[:?]?=\h*\$[({](?<VARIABLE>\w*(?i:cuda)\w*)[)}]/?\h*$'
        where: {not: {has: {scope: tree, regex: '^\s*(?:export\s+)?(?<VARIABLE>\w+)\s*[:?]?='}}}
    edits: [{insert: "$VARIABLE ?= $TOOLKIT", before: MATCH}]

  - id: cuda13/pinned-host-compiler
    summary: The build names a host compiler that is not there
    message: there is no $PINNED; use the default $NAME, and check that every toolkit of yours supports it
    safety: unsafe
    language: [make, shell, cmake, python]
    error: '(?:^|\s)(?<PINNED>(?:/\S*/)?{{host-compiler}}(?<MISSING>[\d.-]*))(?:: (?:No such file|(?:[Cc]ommand )?not found)|\s+is not a full path)'
    regex: '(?<![\w)}./+-])(?:(?<USUAL>/usr/bin/)|/[^\s"''=:;]*/)?(?<NAME>{{host-compiler}})(?<VERSION>-?\d[\d.]*|-?\$[({]\w*(?i:ver)\w*[)}])?(?![\w./+$-])'
    where:
      - any: [{is: $PINNED}, {VERSION: [{regex: .}, {any: [{is: $MISSING}, {regex: '\$'}]}]}]
      - takes-effect: true
    fix: $USUAL$NAME

  - id: cuda13/pinned-compiler-folder
    summary: nvcc is sent to a folder of host compilers that is not there
    message: there is no $PINNED; let nvcc take the default compiler, and check that every toolkit of yours supports it
    safety: unsafe
    language: [make, shell, cmake, python]
    error: '^(?<PINNED>/\S*/bin/?): No such file'
    regex: '(?<![\w-])(?:-ccbin|--compiler-bindir)\b'
    where:
      - option: {value: {is: $PINNED}, removal: {as: OPTION}}
      - takes-effect: true
    edits: [{remove: OPTION}]

  - id: cuda13/output-folder
    summary: The build writes into a folder that a fresh checkout lacks
    message: nothing creates the folder $FOLDER, which git does not keep while it is empty
    language: [make, shell]
    error:
      regex: "(?:can't create|[Cc](?:ould not|annot) open output file) '?(?<FOLDER>(?!/)[\\w./+-]+)/[^/\\s]+?'?(?:: No such file or directory)?$"
      at: build-file
    regex: ['\A\s*\K\S', '^[ \t]*\K\S(?=.* -o ?(?:\./)?(?<WRITTEN>[\w./+-]+)/)']
    where:
      any:
        - {path: {regex: '\.(?:ba)?sh$'}, WRITTEN: {is: $FOLDER}}
        - {path: {regex: '(?:^|/)(?:GNU)?[Mm]akefile$'}, not: {has: {scope: before, regex: '\S'}}}
    cases:
      - where: {path: {regex: 'sh$'}}
        edits: [{insert: mkdir -p $FOLDER, before: MATCH}]
    edits: [{insert: "$(shell mkdir -p $FOLDER)", before: MATCH}]

  - id: cuda13/pinned-checkout
    summary: The build names its own sources by the folder in which its author kept them
    message: $FILE is here, not in $FOLDER; name it from the Makefile's folder, assuming that it is the same file
    safety: unsafe
    language: make
    error:
      regex: '^(?<FOLDER>/\S+)/(?<FILE>[^/\s]+\.(?:c|cc|cpp|cxx|cu)): No such file'
      at: build-file
    regex: '(?<![\w)}./-])(?<WRITTEN>/[^\s"'':;]+)/(?<NAME>[^/\s"'':;]+)'
    where:
      - WRITTEN: {is: $FOLDER}
      - NAME: {is: $FILE, in-tree: true}
    fix: $NAME

  - id: cuda13/toolkit-not-searched
    summary: The build expects the toolkit's headers or libraries among the system's
    message: the host compiler does not look in the toolkit for $WANTED; name its folder, and check that your other machines have it there
    doc: A distribution's own toolkit lies in `/usr`, and NVIDIA's does not.
    safety: unsafe
    language: [make, shell, cmake]
    error:
      - regex: '^cannot find (?<WANTED>-l(?:cu(?:dart|blas|fft|rand|sparse|solver|dnn)|nvrtc|npp)\w*)'
        command: '^(?!\S*nvcc |.* -L ?\S*(?i:cuda)\S*/lib(?:64)?/?(?: |$))'
        at: build-file
      - regex: '^(?<WANTED>(?:cuda(?:_runtime\w*)?|cublas(?:_v2)?|cufft|curand|cusparse|vector_types)\.h): No such file'
        command: '^(?!\S*nvcc |.* (?:-I|-isystem) ?(?:\S*(?i:cuda)\S*)?/include/?(?: |$)){{compiler-program}}'
        at: build-file
    regex: ["{{find-cuda-call}}", "{{opening-statement}}", "{{build-word}}"]
    where:
      any:
        - {WANTED: {regex: ^-l}, last-option-for: link}
        - WANTED: {regex: '\.h$'}
          PROGRAM: {in: "{{tool-of-program}}", as: TOOL}
          any: [{last-option-for: {is: $TOOL}}, {variable-for: {tool: TOOL, as: VARIABLE}}]
        - regex: '(?<FINDS>\A\s*(?i:find_package)\s*\(\s*CUDA)'
        - {WANTED: {regex: '\.h$'}, opens-project: true, uses-find-cuda: false, line: {regex: '\bCUDA\b'}}
    cases:
      - where: {FINDS: {regex: .}, WANTED: {regex: ^-l}}
        edits: [{insert: 'link_directories($${CUDA_TOOLKIT_ROOT_DIR}/lib64)', after: MATCH}]
      - where: {FINDS: {regex: .}}
        edits: [{insert: 'include_directories($${CUDA_INCLUDE_DIRS})', after: MATCH}]
      - where: {opens-project: true}
        edits: [{insert: 'include_directories($${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})', after: MATCH}]
      - where: {VARIABLE: {regex: .}}
        edits: [{insert: $VARIABLE += -I$TOOLKIT/include, before: MATCH}]
      - where: {WANTED: {regex: ^-l}}
        edits: [{add-item: -L$TOOLKIT/lib64, after: MATCH}]
    edits: [{add-item: -I$TOOLKIT/include, after: MATCH}]

  - id: cuda13/program-not-found
    summary: A recipe has no program, since the Makefile looked for one that is not installed
    message: "missing dependency: a recipe has no program to run; check that $LOOKED_FOR is installed"
    language: make
    error: {regex: '^\S*sh: (?:line )?\d+: : (?:Permission denied|command not found)', at: file}
    regex: '\$\(shell +(?:which|command -v) +(?!nvcc\b)(?<LOOKED_FOR>[\w+.-]+)'

  - id: cuda13/driver-library
    summary: CMake finds no driver library on a machine without a GPU
    message: the build does not look for libcuda among the toolkit's stubs, which serve for linking where no driver is installed
    language: cmake
    error: {from: cmake, regex: 'set to NOTFOUND\.[^:]*:(?<UNFOUND>.*)'}
    regex:
      - "{{find-cuda-call}}"
      - '^[ \t]*(?i:find_library)\s*\(\s*(?<OWN>\w+)(?=\s+(?:NAMES\s+)?(?:\w+\s+)?(?:lib)?cuda[\s)])'
    where:
      - OWN: {replace: [{'^$': CUDA_CUDA_LIBRARY}], as: VARIABLE}
      - UNFOUND: {has-word: $VARIABLE}
    edits: [{insert: 'find_library($VARIABLE cuda HINTS $${CUDA_TOOLKIT_ROOT_DIR} PATH_SUFFIXES lib64/stubs lib/stubs)', after: MATCH}]

  - id: cuda13/toolkit-header-copy
    summary: The project's copy of an old toolkit's header meets the new toolkit's other headers
    message: the project's own $HEADER clashes with the toolkit's headers; include the toolkit's, assuming that the copy was not changed
    safety: unsafe
    error: {from: compiler, regex: '__half|__nv_bfloat16'}
    regex: '^[ \t]*#[ \t]*include[ \t]*\K"(?<HEADER>cuda_(?:fp16|bf16)\.h)"'
    region: uncommented
    where: {HEADER: {in-tree: true}}
    fix: <$HEADER>
