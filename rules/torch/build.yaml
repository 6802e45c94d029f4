# setup.py, and any Python file that calls cpp_extension.load().
pack: torch

rules:
  - id: torch/standard
    summary: An extension pins a C++ standard that PyTorch has outgrown
    message: PyTorch's headers need a newer standard than $STANDARD; without the option it adds its own
    doc: PyTorch 2.1 went to C++17 and later releases to C++20, so no one value lasts. `torch/standard-17` is for C++17.
    language: python
    regex: '(?:--?std[= ]|/std:)(?<STANDARD>(?:c|gnu)\+\+(?:98|03|0x|11|1y|14))\b'
    where: {chosen-by-pytorch: true, reaches-cuda-13: true}
    cases:
      - where: {removal: {as: OPTION}}
        edits: [{remove: OPTION}]

  - id: torch/standard-17
    summary: An extension pins C++17, and the installed PyTorch needs C++20
    message: this PyTorch needs C++20; without the option it adds its own standard
    doc: PyTorch 2.10 still takes C++17, so the rule waits until the build asks for more.
    language: python
    error: {regex: 'C\+\+20 or later compatible compiler is required to use (?:PyTorch|ATen)', at: build-file}
    regex: '(?:--?std[= ]|/std:)(?:c|gnu)\+\+1[z7]\b'
    where: {chosen-by-pytorch: true, reaches-cuda-13: true, removal: {as: OPTION}}
    edits: [{remove: OPTION}]

  - id: torch/architectures
    summary: An extension names only old architectures, of which CUDA 13 dropped one
    message: CUDA 13 dropped some of this extension's architectures; remove them all, assuming that PyTorch may choose
    doc: |
      Any such option makes PyTorch ignore `TORCH_CUDA_ARCH_LIST`, so all of them go. PyTorch then
      builds for that list, or else for the GPUs that it sees, with PTX for later ones; on a machine without
      one, set the list. A list that goes beyond Turing is the project's choice, and is migrated as
      [any other](../architectures.md).
    safety: unsafe
    language: python
    regex: '(?<![\w-])--?(?:gencode|generate-code|arch|gpu-architecture|code|gpu-code)\b'
    where:
      - architecture: {form: [flag, gencode, virtual]}
      - left-to-pytorch: true
      - reaches-cuda-13: true
    cases:
      - where: {removal: {as: OPTION}}
        edits: [{remove: OPTION}]

  - id: torch/ffi
    summary: torch.utils.ffi was removed
    message: torch.utils.ffi was removed with TH; rewrite the bindings for torch.utils.cpp_extension
    doc: The kernels can stay, but the C functions around them must take `at::Tensor`.
    language: text
    paths: ["*.py"]
    regex: '^[ \t]*(?:from|import)\s+torch\.utils\.ffi\b'
