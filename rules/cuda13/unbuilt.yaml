# What a living project holds and does not build. See docs/configurations.md.
pack: cuda13

passes-over:
  where:
    - param: {unbuilt: auto}
    - any:
        - built: false
        - variable-is-unread: true
        - describes-old-machine: true
        - builds-dependency: true
        - build-left-behind: true
        - unused-part-of-copy: true
        - for-other-vendor: true
    - is-maintained: true
  note: old code that no build is seen to compile is left out; --set cuda13.unbuilt=check takes it in

conditions:
  is-maintained:
    where:
      any:
        - moved-to-cuda-13: true
        - tests-cuda-12: true
        # Its build knows a CMake, or its documents a year, of the time of CUDA 12.
        - has: {scope: tree, language: cmake, regex: '(?:(?i:cmake_minimum_required)\s*\(\s*VERSION|\bCMAKE_VERSION\W+VERSION_\w+)\W+(?:3\.(?:2[1-9]|3\d)|4\.)'}
        - has: {scope: tree, language: text, paths: [/README*, /CHANGE*, /NEWS*, /LICENSE*], regex: '(?<![\w./])202[3-9](?![\w/])', region: anywhere}
        # Or it needs a Python, or its CI an action, of that time.
        - has: {scope: tree, language: text, paths: [/pyproject.toml, /setup.py], regex: '\b(?:requires-python|python_requires)\W+3\.(?:9|1\d)\b'}
        - has: {scope: tree, language: text, paths: [".github/workflows/*"], regex: '\bactions/[\w-]+@(?:v|\w+ +# *v)[4-9]'}
        # Or it builds for a GPU of that time.
        - has: {scope: tree, language: "{{build-languages}}", regex: '\b(?:sm|compute)_(?:90|100|120)a?\b'}

  variable-is-unread:
    doc: CMake and the packages of other projects read some variables by themselves, such as architectures.
    where:
      - path: {regex: '(?:CMakeLists\.txt|\.cmake)$'}
      - command: set
      - variable: {regex: '^\w+$', not: {regex: '(?i)^CMAKE_|CUDA|NVCC|ARCH|GPU|STANDARD|_LIBRARIES$|_DIRS$'}}
      - variable-read: false

  unnamed-fragment:
    where:
      path: {regex: '/(?!Find)(?<STEM>[\w-]+)\.(?:mk|cmake)$'}
      not: {has: {scope: tree, language: "{{build-languages}}", regex: '(?<![\w-])(?<STEM>[\w-]++)(?=\.(?:mk|cmake)\b|\s*(?:OPTIONAL\s*)?\))'}}

  describes-old-machine:
    doc: The users of a living project have later GPUs, so the list is for one machine, or out of use.
    where:
      - building: false
      - any:
          - architecture: {newest: {below: 75}}
            any:
              - path: {regex: '/[^/]+\.(?:ba)?sh$|^(?:bin|scripts?|tools|utils?)/[^.]+$', not: {regex: '(?i)(?:makefile|configure)$'}}
                not: {command: {regex: 'nvcc$'}}
              - unnamed-fragment: true
          # Not even the CUDA 12 that the project uses takes any of it.
          - {path: {regex: /}, architecture: {newest: {below: 50}}, tests-cuda-12: true}

  builds-dependency:
    doc: A standard for the host compiler in a script below the root is for a library that it installs.
    where: {building: false, path: {regex: '/[^/]+\.(?:ba)?sh$'}, word: {regex: -std=}, not: {feeds: nvcc}}

  build-left-behind:
    doc: A Makefile that its folder calls old, or a Visual Studio project that stayed at its toolkit.
    where:
      any:
        - {path: {regex: '(?i)(?:deprecated|obsolete)/(?:.*/)?(?:GNU)?makefile[^/]*$'}, building: false}
        - path: {regex: '\.vcxproj$'}
          has: {language: msbuild, regex: 'CUDA (?<MAJOR>\d|1[0-2])\.\d\.props', region: anywhere}
          any: [{MAJOR: {below: 12}}, {moved-to-cuda-13: true}]

  unused-part-of-copy:
    doc: A copied library brings tests, tools and builds along, of which the project runs few.
    where:
      any:
        - vendored: {regex: '(?i)/(?:tests?|bench\w*|examples?|samples?|docs?|tools)/'}
        - {vendored: {regex: .}, building: false, unnamed-fragment: true}
        - vendored: {not: {regex: '(?:CMakeLists\.txt|\.cmake|\.mk|\.c(?:u|uh|c|pp|xx)?|\.h\w*|\.inl|(?<!setup)\.py)$'}}
          building: false
        # One of the toolkit's own headers.
        - path: {regex: '(?:^|/)cuda_\w+\.h(?:pp)?$'}
          has: {regex: '\A[\s/*]*Copyright.*NVIDIA.*[\s*]*NOTICE TO LICENSEE:', region: anywhere}

  for-other-vendor:
    where:
      any:
        - path: {regex: '(?:^|/)(?:hip|rocm|musa|maca|metax|moore|mthreads)/'}
          any: [{path: {not: {regex: '\.cuh?$'}}}, {has: {regex: '(?i)\bhip[A-Z/_]|rocm|musa|maca'}}]
          dialect: [c, c++, cuda]
          not: {has: {regex: '\bcuda(?:[A-Z]|_runtime)|__HIP_PLATFORM_NV'}}
        # PyTorch translates CUDA's names in such a file.
        - {path: {regex: '(?:^|/)rocm/'}, has: {regex: '\b__builtin_amdgcn_|\b__gfx\d'}}
        # A header that is only ever compiled with HIP's.
        - path: {not: {regex: '\.cu$'}}
          dialect: [c, c++, cuda]
          has: {scope: unit, include: hip/$_, where: {under-if: false}}
          not: {has: {scope: unit, include: [cuda$_, cub/$_, thrust/$_]}}
        # A branch of a Jinja template for HIP.
        - inside: {regex: '\{%-?\s*if (?![^%]*\b(?:not|or)\b)[^%]*(?:rocm|\bhip|_hip)[^%]*%\}(?s:.*?)\{%-?\s*(?:el|endif)'}
