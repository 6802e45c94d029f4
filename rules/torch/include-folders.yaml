# Since PyTorch 1.5, ninja runs the compilers in the build folder, where a relative path leads nowhere.
pack: torch

terms:
  relative: '(?![/~$%{]|\w:)[^"''\n]+'

conditions:
  serves-no-include:
    doc: The folder that the subject names has headers, and each is only included from beside it.
    where:
      - folder: {holds: {regex: '\.(?:h|hpp|cuh)$'}}
      - not:
          has:
            scope: folder
            language: cuda
            include: $INCLUDED
            where:
              - INCLUDED: {included-file: {as: FILE}}
              - path: {replace: {'[^/]+$': ''}, as: HERE}
              - any: [{regex: '^<'}, {not: {FILE: {is: $HERE$INCLUDED}}}]

  built-by-ninja:
    where: {chosen-by-pytorch: true, has: {regex: '\bBuildExtension\b'}, not: {has: {regex: 'use_ninja'}}}
  imports-os:
    doc: Gives the start of the first import, and the line to put before it unless `os` is imported.
    binds: [FIRST, MISSING]
    where:
      - has: {regex: '^(?<FIRST>import|from) (?!__future__)'}
      - any:
          - has: {regex: '^import (?:[\w.]+, *)*os(?:\.path)?\s*(?:,|$)'}
          - FIRST: {replace: {.+: "import os\n"}, as: MISSING}
  starts-relative-path:
    doc: The subject is a string that begins a relative path, and nothing makes that absolute.
    where:
      - regex: '^["'']{{relative}}'
      - not: {any: [{follows: {regex: '[+/%]'}}, {flows-to: {regex: 'abspath|realpath|resolve|absolute'}}]}
      # Not a key, as in os.environ["HOME"], nor what another function makes a path of.
      - not: {follows: {regex: '[\w)\]]\[|\b(?!(?:join|normpath|Path|append|glob|in)\b)\w+\s*\('}}
      - any: [{follows: {regex: '\bjoin\s*\(|[=\[]'}}, {not: {command: {regex: 'join$|format$'}}}]

rules:
  - id: torch/relative-include-dirs
    summary: An extension's include_dirs are relative
    message: ninja compiles in the build folder, where the relative $START is not found
    doc: The `include_dirs` of `setup()` itself are made absolute by PyTorch, and are left alone.
    language: python
    pattern: $CALL($$$_, include_dirs=$PLACE, $$$_)
    where:
      - {CALL: {not: {regex: '\bsetup$'}}, PLACE: {not: {regex: abspath}}, built-by-ninja: true}
      - has:
          regex: '(?<START>"[^"\n]*"|''[^''\n]*'')'
          where:
            - {starts-relative-path: true, flows-to: include_dirs, not: {any: [{command: setup}, {variable: libraries}]}}
            - serves-no-include: false
      - PLACE: {replace: {'(?s).+': '[os.path.abspath(folder) for folder in $0]'}, as: ABSOLUTE}
      - imports-os: {as: [FIRST, MISSING]}
    edits: &make-absolute [{replace: PLACE, with: $ABSOLUTE}, {replace: FIRST, with: $MISSING$FIRST}]
    examples:
      - status: fixable
        path: setup.py
        before: |
          import os
          from torch.utils.cpp_extension import BuildExtension, CUDAExtension
          root = os.path.join("ops", "src")
          CUDAExtension("a", [root + "/a.cu"], include_dirs=[root])
        after: |
          import os
          from torch.utils.cpp_extension import BuildExtension, CUDAExtension
          root = os.path.join("ops", "src")
          CUDAExtension("a", [root + "/a.cu"], include_dirs=[os.path.abspath(folder) for folder in [root]])
      - path: setup.py
        keep: |
          import os
          from torch.utils.cpp_extension import BuildExtension, CUDAExtension
          here = os.path.dirname(os.path.abspath(__file__))
          CUDAExtension("a", ["a.cu"], include_dirs=[os.path.join(here, "src"), here + "/x", os.path.abspath("y"), "/opt/z"])
      - path: setup.py
        keep: |
          import os
          from torch.utils.cpp_extension import BuildExtension, CUDAExtension
          home = os.environ.get("NCCL_HOME", "/usr/local")
          CUDAExtension("a", ["a.cu"], include_dirs=[os.path.join(home, "include"), os.environ["MPI_INCLUDE"]])
      - path: setup.py
        keep: &by-folder |
          import os
          from torch.utils.cpp_extension import BuildExtension, CUDAExtension
          setup(ext_modules=[CUDAExtension("ops", ["csrc/ops.cu"], include_dirs=["csrc"])],
                cmdclass={"build_ext": BuildExtension})
        files: {csrc/ops.cu: '#include "scan.h"', csrc/scan.h: ""}
      - status: fixable
        path: setup.py
        before: *by-folder
        after: |
          import os
          from torch.utils.cpp_extension import BuildExtension, CUDAExtension
          setup(ext_modules=[CUDAExtension("ops", ["csrc/ops.cu"], include_dirs=[os.path.abspath(folder) for folder in ["csrc"]])],
                cmdclass={"build_ext": BuildExtension})
        files: {csrc/ops.cu: "#include <scan.h>", csrc/scan.h: ""}

  - id: torch/relative-include-option
    summary: An extension passes -I with a relative folder
    message: ninja compiles in the build folder, where the relative $FOLDER is not found
    doc: A variable counts as relative if the file never asks for an absolute path. What a function gives does not.
    language: python
    pattern: ["$OPTION.format($FOLDER)", "$OPTION + $FOLDER", "$OPTION % $FOLDER"]
    mentions: [BuildExtension]
    where:
      - OPTION: {regex: '^["'']-I ?(?:\{0?\}|%s)?["'']$'}
      - FOLDER: {not: {regex: '(?i)home|environ|^["'']/|\b(?!(?:join|str|Path)\b)\w+\s*\('}}
      - built-by-ninja: true
      - not: {has: {regex: '__file__|realpath|getcwd|\bcwd\b'}}
      - FOLDER: {as: PLACE}
      - FOLDER: {replace: {'(?s).+': os.path.abspath($0)}, as: ABSOLUTE}
      - imports-os: {as: [FIRST, MISSING]}
    edits: *make-absolute
    examples:
      - status: fixable
        path: setup.py
        before: |
          from torch.utils.cpp_extension import BuildExtension
          root = "src"
          flags = {"cxx": ["-I{}".format(root + "/include")], "nvcc": ["-I" + root]}
        after: |
          import os
          from torch.utils.cpp_extension import BuildExtension
          root = "src"
          flags = {"cxx": ["-I{}".format(os.path.abspath(root + "/include"))], "nvcc": ["-I" + os.path.abspath(root)]}
      - path: setup.py
        keep: |
          from torch.utils.cpp_extension import BuildExtension
          flags = ["-I" + find_spec("other").submodule_search_locations[0], "-I" + CUDA_HOME]

  - id: torch/relative-include-literal
    summary: An extension's option names a relative folder
    message: ninja compiles in the build folder, where the relative $FOLDER is not found
    doc: The option is split, so that Python makes the folder absolute.
    language: python
    regex: '(?<PLACE>["'']-I(?<FOLDER>(?![/~$%{ ]|\w:)[^"''\n{% ]+)["''])'
    mentions: [BuildExtension]
    where:
      - {built-by-ninja: true, takes-effect: true}
      - PLACE: {replace: {'^(.)-I(.+).$': '$1-I$1 + os.path.abspath($1$2$1)'}, as: ABSOLUTE}
      - imports-os: {as: [FIRST, MISSING]}
    edits: *make-absolute
    examples:
      - status: fixable
        path: setup.py
        before: |
          import os
          from torch.utils.cpp_extension import BuildExtension
          flags = ['-Iinclude', '-I/opt/include']
        after: |
          import os
          from torch.utils.cpp_extension import BuildExtension
          flags = ['-I' + os.path.abspath('include'), '-I/opt/include']
