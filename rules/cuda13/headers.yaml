pack: cuda13

terms:
  texture-headers: [texture_fetch_functions.h, cuda_texture_types.h, surface_functions.h, cuda_surface_types.h]
  device-function-headers:
    [math_functions.hpp, math_functions_dbl_ptx1.h, math_functions_dbl_ptx3.h, math_functions_dbl_ptx3.hpp,
     device_functions.hpp, device_functions_decls.h, device_double_functions.hpp, sm_11_atomic_functions.h,
     sm_12_atomic_functions.h, sm_13_double_functions.h, texture_fetch_functions.hpp, texture_indirect_functions.hpp,
     surface_functions.hpp, surface_indirect_functions.hpp]
  internal-headers: [device_functions.h, math_functions.h, host_defines.h, host_config.h]

conditions:
  under-if:
    where: {guard: {any: [{has-word: if}, {has-word: else}]}}
  includes-toolkit-header:
    doc: The path reaches no header of the project's own, and the include is no fallback that tests for it first.
    where: {in-tree: false, directive: include, not: {guard: {has-word: __has_include}}}
  runtime-included-above:
    doc: An include further up, under no condition, is or becomes that of cuda_runtime.h.
    where:
      has:
        scope: before
        include: [cuda_runtime.h, "{{device-function-headers}}", "{{texture-headers}}", "{{internal-headers}}"]
        where: {in-tree: false, under-if: false}

rules:
  - id: cuda13/cudacc-ver
    summary: __CUDACC_VER__ is no longer a number
    message: __CUDACC_VER__ is no longer a number; use __CUDACC_VER_MAJOR__ and __CUDACC_VER_MINOR__
    doc: The build number is left out, since it can exceed 99 and would run into the minor digits.
    pattern: __CUDACC_VER__
    where:
      # The fallback of code that tries the new macros first.
      - not: {any: [{guard: {has-word: __CUDACC_VER_MAJOR__}}, {closes: {has-word: __CUDACC_VER_MAJOR__}}]}
      - not: {directive: undef}
      - own: false
    cases:
      - where: {any: [{directive: [ifdef, ifndef]}, {follows: {regex: '\bdefined\b(?:\s*\()?'}}]}
        fix: __CUDACC_VER_MAJOR__
      - fix: (__CUDACC_VER_MAJOR__ * 10000 + __CUDACC_VER_MINOR__ * 100)

  - id: cuda13/header-texture
    summary: The headers for texture and surface references were removed
    message: $MATCH was removed in CUDA 13; include cuda_runtime.h
    doc: "`texture_types.h` and `texture_indirect_functions.h` still exist."
    include: "{{texture-headers}}"
    where: {includes-toolkit-header: true}
    cases: [{where: {runtime-included-above: true}, fix: ""}]
    fix: cuda_runtime.h

  - id: cuda13/header-math-hpp
    summary: math_functions.hpp and other headers of device functions were removed
    message: $MATCH was removed; include cuda_runtime.h
    doc: A copy under `crt/` is internal. A project's own header of such a name is left alone.
    include: "{{device-function-headers}}"
    where: {includes-toolkit-header: true}
    cases: [{where: {runtime-included-above: true}, fix: ""}]
    fix: cuda_runtime.h

  - id: cuda13/header-internal
    summary: An internal header of the toolkit is included directly
    message: $MATCH is internal, and warns when it is included; include cuda_runtime.h
    doc: A project's own header of the same name is left alone.
    required: false
    include: "{{internal-headers}}"
    where: {includes-toolkit-header: true}
    cases: [{where: {runtime-included-above: true}, fix: ""}]
    fix: cuda_runtime.h

  - id: cuda13/header-nvtx
    summary: The NVTX headers moved to nvtx3/
    message: $FILE is now nvtx3/$FILE
    doc: NVTX 3 is header-only, so the build stops linking nvToolsExt in the same change.
    include: [$FILE, $FOLDER/$FILE]
    where:
      - FILE: [nvToolsExt.h, nvToolsExtCuda.h, nvToolsExtCudaRt.h, nvToolsExtOpenCL.h, nvToolsExtSync.h]
      - not: {FOLDER: {regex: nvtx3$}}
      - in-tree: false
      # The fallback of code that already tries nvtx3/.
      - not:
          any: [{under-if: true}, {not: {directive: include}}]
          has: {include: $MODERN, where: {MODERN: {regex: '(?:\A|/)nvtx3/'}}}
    group: nvtx
    cases: [{where: {not: {regex: /}}, fix: nvtx3/$FILE}]
    fix: $FOLDER/nvtx3/$FILE
