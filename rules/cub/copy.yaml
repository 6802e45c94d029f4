# A vendored CUB that is known by what it holds, or by where it comes from.
pack: cub
terms:
  # The parts of CUB's repository: the folders of its headers, and those beside them.
  header-folders: [agent, block, device, grid, host, iterator, thread, warp]
  side-folders: [test, examples, experimental, tune, benchmark, benchmarks]
  toolkit-variables: (?i:CUDA|NVCC|CCCL)

configurations:
  with-cub: {title: a toolkit that has CUB, assume: {CUDA_VERSION: {min: 11010, max: 99999}}}

conditions:
  reaches-cuda-11:
    where: {configuration: with-cub, not: {condition: {regex: '^if (?i:false|0|off)$'}}}

  is-cub-folder:
    doc: The folder holds the headers of a CUB from before 3.0, whatever it is called.
    takes: {folder: FOLDER}
    where:
      - has:
          scope: tree
          language: cuda
          paths: ["**/block/block_reduce.cuh"]
          regex: '\bnamespace\s+cub\b|\bCUB_NAMESPACE_BEGIN\b'
          where: {path: {is: '${FOLDER}block/block_reduce.cuh'}}
      - not:
          has:
            scope: tree
            language: cuda
            paths: [version.cuh]
            regex: 'define\s+CUB_VERSION\s+[3-9]\d{5}'
            where: {path: {is: '${FOLDER}version.cuh'}}

  some-copy:
    doc: A folder of the tree that is laid out like CUB's headers, of any release.
    binds: [FOLDER]
    where:
      has:
        scope: tree
        language: cuda
        paths: ["**/block/block_reduce.cuh"]
        regex: '\A'
        region: anywhere
        where: {path: {regex: '^(?<FOLDER>.*)block/'}}

  is-part-of-cub:
    doc: The second line is the path of a header below the first, or of CUB's own tests, examples and build files.
    takes: {paths: PATHS}
    where:
      PATHS:
        any:
          - regex: '\A(.*)\n\1(?:(?:{{header-folders}}|detail|cmake)/.*|(?:cub|config|version|util_\w+)\.cuh)\z'
          - regex: '\A(.+/)cub/\n\1(?:{{side-folders}}/.*|CMakeLists\.txt|common\.mk)\z'

  belongs-to-copy:
    doc: This file is part of the CUB in that folder, or of a Thrust that is built on its own CUB.
    takes: {folder: FOLDER}
    where:
      - path: {as: PATH}
      - any: [{is-part-of-cub: {paths: "$FOLDER\n$PATH"}}, {PATH: {regex: 'thrust/system/cuda/'}}]

  may-use-a-copy:
    doc: The tree has a CUB from before 3.0, and this file is no part of that.
    where:
      - some-copy: {as: FOLDER}
      - is-cub-folder: {folder: FOLDER}
      - not: {belongs-to-copy: {folder: FOLDER}}

  names-a-copy:
    doc: The subject names a folder that has such a CUB as its `cub`.
    where:
      - folder: [{holds: cub/block/block_reduce.cuh}, {as: PATH}]
      - is-cub-folder: {folder: '${PATH}cub/'}

  copy-is-old-or-absent:
    doc: The tree holds no CUB, or this file may use an old one.
    where: {any: [{not: {some-copy: {as: FOLDER}}}, {may-use-a-copy: true}]}

  holds-other-headers:
    doc: The folder that the subject names has a header that is not CUB's.
    where:
      folder: {holds: {regex: '^(?!(?:cub|{{side-folders}})/).*\.(?:h|hh|hpp|cuh|inl)$'}}

rules:
  - id: cub/include-copy
    summary: An include reaches into a vendored copy of CUB
    message: include CUB as cub/$FILE; check that the toolkit's copy can replace the one in $FOLDER
    doc: |
      The copy is known by its headers, whatever its folder is called. A copy of CUB 3 or later is
      taken to be there on purpose, and stays in use.
    safety: unsafe
    include: $PATH.cuh
    where:
      - may-use-a-copy: true
      - not: {regex: '^.{{prefixes}}'}
      - included-file: {regex: '^(?<FOLDER>.*?)(?<FILE>(?:{{header-folders}}/(?:\w+/)?)?\w+\.cuh)$'}
      - is-cub-folder: {folder: FOLDER}
    cases:
      # In quotes it would still find the copy beside it.
      - where: [{path: {regex: '^(?<HERE>.*?)[^/]*$'}}, {FOLDER: {is: '${HERE}cub/'}}]
        fix: <cub/$FILE>
    fix: cub/$FILE

  - id: cub/include-folder
    summary: A build file puts a vendored CUB on the include path
    message: $DIR holds a copy of CUB, which hides the toolkit's, and other headers too; remove the copy from it
    doc: |
      The folder is followed through the variables of Make and CMake, and is dropped when it holds no
      headers but CUB's. From CUDA 11 nvcc finds its own CUB unasked.
    language: [make, cmake, shell]
    regex:
      - '(?<![\w-])-(?:I|isystem)'
      # Each argument of include_directories, and each item of a list with "inc" in its name.
      - '(?:(?i:include_directories\s*\(|(?:set\s*\(|APPEND)\s*\w*inc\w*\s)|\G(?!\A)"?\s)\s*"?\K[^\s"()]+'
    where:
      - may-use-a-copy: true
      - any:
          - option: {name: [-I, -isystem], value: {as: DIR}}
          # A variable that holds nothing else is left as it is, and its use goes.
          - flows-to: {regex: include_directories$}
            not: {inside: {regex: '(?i:set)\s*\(\s*\w+\s+[^\s()]+\s*(?:CACHE\b[^)]*)?\)'}}
            word: {as: DIR}
      - DIR: {takes-effect: true, names-a-copy: true}
    cases:
      - where: {DIR: {holds-other-headers: false, removal: {as: OPTION}}}
        safety: unsafe
        message: drop $DIR from the include path; check that the toolkit's CUB can replace the copy in it
        edits: [{remove: OPTION}]

  - id: cub/cmake-subdirectory
    summary: CMake adds a vendored CUB as a subdirectory
    message: link CUDA::toolkit instead of the targets of the CUB in $DIR, and drop this subdirectory
    doc: The command is removed when the project links none of CUB's targets.
    language: cmake
    regex: '\b(?i:add_subdirectory)\s*\(\s*"?(?<DIR>[^\s"()]+)[^()]*\)'
    where:
      - may-use-a-copy: true
      - DIR:
          names-a-copy: true
          not: {folder: {holds: {regex: '^(?!(?:cub|{{side-folders}})/).*\.(?:c|cc|cpp|cu|h|hpp)$'}}}
    cases:
      - where: {not: {has: {scope: tree, regex: '\bCUB::CUB\b', where: {may-use-a-copy: true}}}}
        safety: unsafe
        message: drop the subdirectory $DIR; check that the toolkit's CUB can replace the copy in it
        edits: [{remove: MATCH}]

  - id: cub/find-path
    summary: CMake searches for a CUB outside the toolkit
    message: >
      this finds a CUB that hides the toolkit's; from CUDA 11, drop the search and the uses of $RESULT
    doc: |
      The result is usually tested and printed as well as used, so the change is left to you. A search
      that names a folder of the toolkit is not reported, nor one in a tree that holds CUB 3 or later.
    language: cmake
    regex: '\b(?i:find_path)\s*\(\s*(?<RESULT>\w+)(?<ARGUMENTS>[^()]*\bcub/[\w/]+\.cuh\b[^()]*)\)'
    where:
      - ARGUMENTS: {not: {regex: '\{\w*(?:{{toolkit-variables}}|THRUST_INC)'}}
      - copy-is-old-or-absent: true
      - reaches-cuda-11: true

  - id: cub/include-variable
    summary: A variable puts a CUB from outside the tree on the include path
    message: >
      $NAME leads to a CUB that hides the toolkit's; from CUDA 11, drop it from the include path
    doc: For a variable with CUB in its name, whose folder is chosen or downloaded before the build.
    language: [make, shell]
    regex: '(?<![\w-])-(?:I|isystem)[ \t]*"?(?<DIR>\$[({]?(?<NAME>CUB(?:_?(?:ROOT|DIR|PATH|HOME|INC)\w*)?)\b[)}]?)'
    where:
      - not: {some-copy: {as: FOLDER}}
      - reaches-cuda-11: true
      # Only a user who asks for another CUB gets it.
      - not: {condition: {is: if ifdef $NAME}, not: {has: {scope: tree, regex: '\b(?<NAME>CUB\w*)[ \t:?]*='}}}
      - not: {has: {scope: tree, regex: '\b(?<NAME>CUB\w*)[ \t:?]*=.*\$\W?\w*{{toolkit-variables}}'}}
    cases:
      - where:
          - has: {regex: '^[ \t]*(?<NAME>CUB\w*)[ \t:?]*=[ \t]*[~/]\S*/cub[-_]?[\d.]*/?\s*$'}
          - option: {removal: {as: OPTION}}
        safety: unsafe
        message: $NAME leads to a CUB that hides the toolkit's; drop it from the include path, assuming that CUDA 10 and older are not used
        edits: [{remove: OPTION}]

  - id: cub/download
    summary: The build downloads CUB
    message: this downloads a CUB that hides the toolkit's; from CUDA 11, drop the download
    doc: CUB's own repository ended with 2.1, so whatever comes from there is older than CUDA 13's.
    language: [make, cmake, shell]
    regex: '(?i:github\.com[/:](?:NVlabs|NVIDIA|thrust))/cub\b(?!-)'
    where: {not: {line: {regex: '\b(?i:message|echo|printf)\b'}}, reaches-cuda-11: true}

  - id: cub/submodule
    summary: A submodule with CUB is not checked out
    message: >
      the submodule $PATH holds a copy of CUB, and is not checked out, so its uses could not be followed;
      run `git submodule update --init $PATH`, and then cushift again
    doc: |
      The repositories of Thrust and CCCL hold CUB too. With the files there, the other rules find
      how the sources and the build reach them.
    language: text
    paths: [.gitmodules]
    regex: '^[ \t]*\[submodule\b[^[]*?^[ \t]*\Kpath[ \t]*=[ \t]*(?<PATH>\S+)'
    where:
      - inside: {regex: '^[ \t]*\[submodule\b[^[]*', where: {regex: 'url[ \t]*=.*/(?:cub|thrust|cccl)(?:\.git)?/?\s'}}
      # Where the CI or the build knows CUDA 13, CCCL is of release 3, and there on purpose.
      - not:
          inside: {regex: '^[ \t]*\[submodule\b[^[]*/cccl\b[^[]*'}
          any:
            - has: {scope: tree, language: text, paths: [".github/workflows/*", .gitlab-ci.yml], regex: '(?i)cuda\D{0,12}13\.\d|\bcu130\b'}
            - has: {scope: tree, language: [make, cmake], regex: '(?:/include|CUDA\w*INCLUDE\w*[)}])/cccl\b'}
      - any:
          - has: {scope: tree, language: [make, cmake, python], regex: &folder '\b(?<PATH>\w+/[\w/]*(?:cub|thrust|cccl))\b', where: {reaches-cuda-11: true}}
          - not: {has: {scope: tree, language: [make, cmake, python], regex: *folder}}
      - path: {replace: [{'[^/]+$': ''}], as: HERE}
      - not:
          has:
            scope: tree
            language: cuda
            paths: ["**/block/block_reduce.cuh"]
            regex: '\A'
            region: anywhere
            where:
              path: {regex: '^(?<TOP>.*?)(?:/dependencies)?(?:/cub){1,2}/block/'}
              any: [{TOP: {is: $HERE$PATH}}, {path: {is: '$HERE$PATH/cub/block/block_reduce.cuh'}}]
