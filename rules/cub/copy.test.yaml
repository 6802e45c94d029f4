examples:
  cub/include-copy:
    - status: unsafe
      before: |
        #include "nv/prims/cub.cuh"
        #include <prims/block/block_reduce.cuh>
        #include "nv/mine.cuh"
      after: |
        #include "cub/cub.cuh"
        #include <cub/block/block_reduce.cuh>
        #include "nv/mine.cuh"
      files:
        ext/nv/prims/cub.cuh: '#include "block/block_reduce.cuh"'
        ext/nv/prims/block/block_reduce.cuh: namespace cub {}
        ext/nv/mine.cuh: int mine();
    - status: unsafe
      before: '#include "cub/block/block_reduce.cuh"'
      after: '#include <cub/block/block_reduce.cuh>'
      files: {cub/block/block_reduce.cuh: "namespace cub {}"}
    - keep: '#include <cub/block/block_reduce.cuh>'
      files: {cub/block/block_reduce.cuh: "namespace cub {}"}
    - keep: '#include "mine/block/block_reduce.cuh"'
      files: {mine/block/block_reduce.cuh: "namespace mine {}"}
    - path: lib/detail/lib_cub/agent/agent_scan.cuh
      keep: '#include "../block/block_reduce.cuh"'
      files: {lib/detail/lib_cub/block/block_reduce.cuh: "namespace cub {}"}

  cub/include-folder:
    - status: unsafe
      path: Makefile
      before: |
        VENDOR = ext/nv
        NVCCFLAGS = -Iinclude -I $(VENDOR) -O2
      after: |
        VENDOR = ext/nv
        NVCCFLAGS = -Iinclude -O2
      files: &copy {ext/nv/cub/block/block_reduce.cuh: "namespace cub {}"}
    - status: unsafe
      path: src/CMakeLists.txt
      before: target_include_directories(app PRIVATE . "${PROJECT_SOURCE_DIR}/ext/nv")
      after: target_include_directories(app PRIVATE .)
      files: *copy
    - status: unsafe
      path: CMakeLists.txt
      before: |
        include_directories(src)
        if(OWN_CUB)
          include_directories(ext/nv)
        endif()
        add_library(app a.cu)
      after: |
        include_directories(src)
        add_library(app a.cu)
      files: *copy
    - status: unsafe
      path: CMakeLists.txt
      before: |
        set(CUB_INCLUDE ext/nv)
        set(INCLUDES src ext/nv)
        include_directories(${INCLUDES} ${CUB_INCLUDE})
      after: |
        set(CUB_INCLUDE ext/nv)
        set(INCLUDES src)
        include_directories(${INCLUDES})
      files: *copy
    - status: manual
      path: Makefile
      before: NVCCFLAGS = -Iinclude
      files: {include/cub/block/block_reduce.cuh: "namespace cub {}", include/app.h: "int run();"}

  cub/cmake-subdirectory:
    - status: unsafe
      before: |
        add_subdirectory(ext/nv)
        add_subdirectory(src)
      after: |
        add_subdirectory(src)
      files: *copy

  cub/submodule:
    - status: manual
      path: .gitmodules
      before: &modules |
        [submodule "primitives"]
        	path = deps/prims
        	url = https://example.org/NVlabs/cub.git
        [submodule "other"]
        	path = deps/cubature
        	url = https://example.org/cubature.git
    - path: .gitmodules
      keep: *modules
      files: {deps/prims/cub/block/block_reduce.cuh: "namespace cub {}"}
    - status: manual
      path: .gitmodules
      before: &thrust |
        [submodule "thrust"]
        	path = deps/thrust
        	url = https://example.org/NVIDIA/thrust.git
    - path: .gitmodules
      keep: *thrust
      files: {deps/thrust/dependencies/cub/cub/block/block_reduce.cuh: "namespace cub {}"}
    - path: .gitmodules
      files: {.gitlab-ci.yml: "image: nvidia/cuda:13.0.1-devel-ubuntu24.04\n"}
      keep: |
        [submodule "cccl"]
        	path = deps/cccl
        	url = https://example.org/NVIDIA/cccl.git
    - path: .gitmodules
      files: {CMakeLists.txt: "if(CUDA_VERSION VERSION_LESS 11)\n  include_directories(deps/cub)\nendif()\n"}
      keep: |
        [submodule "cub"]
        	path = deps/cub
        	url = https://example.org/NVIDIA/cub.git
    - path: .gitmodules
      keep: |
        [submodule "thrust"]
        path = extern/thrust
        url = ../../NVIDIA/cccl.git
      files: {CMakeLists.txt: 'include_directories("${CUDAToolkit_INCLUDE_DIRS}/cccl")'}

  cub/find-path:
    - status: manual
      path: cmake/FindCUB.cmake
      before: Find_Path(CUB_INCLUDE_DIR cub/cub.cuh)
    - status: manual
      path: CMakeLists.txt
      before: find_path(PRIMS NAMES cub/cub.cuh PATHS ${CMAKE_SOURCE_DIR}/ext/nv)
      files: *copy
    - status: manual
      path: cmake/FindCUB.cmake
      before: find_path(CUB_INCLUDE_DIR NAMES cub/cub.cuh HINTS ${CUB_ROOT_DIR})
    - path: CMakeLists.txt
      keep: find_path(PRIMS cub/cub.cuh HINTS ${CUDAToolkit_INCLUDE_DIRS})
    - path: CMakeLists.txt
      keep: find_path(PRIMS cub/cub.cuh HINTS ext/nv)
      files:
        ext/nv/cub/block/block_reduce.cuh: namespace cub {}
        ext/nv/cub/version.cuh: "#define CUB_VERSION 300100"
    - path: CMakeLists.txt
      keep: find_path(CUB_INCLUDE_DIR cub/version.cuh HINTS ${THRUST_INCLUDE_DIR})

  cub/download:
    - status: manual
      path: Makefile
      before: |
        cub.tar.gz:
        	wget -O $@ https://github.com/NVlabs/cub/archive/$(CUB_VERSION).tar.gz
    - status: manual
      path: CMakeLists.txt
      before: FetchContent_Declare(cub GIT_REPOSITORY https://github.com/NVIDIA/cub.git)
    - path: CMakeLists.txt
      keep: |
        # See https://github.com/NVlabs/cub
        message(STATUS "Get it from https://github.com/NVlabs/cub")
        FetchContent_Declare(b GIT_REPOSITORY https://github.com/NVIDIA/cublas-samples.git)
    - path: CMakeLists.txt
      keep: |
        if(CUDA_VERSION_MAJOR VERSION_LESS 11)
          FetchContent_Declare(cub GIT_REPOSITORY https://github.com/NVIDIA/cub.git)
        endif()
    - path: wheels.sh
      keep: if false; then wget https://github.com/NVIDIA/cub/archive/1.10.0.tar.gz; fi
    - path: cmake/cub.cmake
      files: {CMakeLists.txt: "if(CUDA_VERSION VERSION_LESS 11.0)\n  include(cub)\nendif()\n"}
      keep: FetchContent_Declare(cub GIT_REPOSITORY https://github.com/NVIDIA/cub.git)

  cub/include-variable:
    - status: unsafe
      path: Makefile
      before: |
        CUB := ~/lib/cub-1.6.4
        INCLUDES := -I src -I $(CUB)/ -I lib
      after: |
        CUB := ~/lib/cub-1.6.4
        INCLUDES := -I src -I lib
    - status: manual
      path: cuda.mk
      before: CUDA_INCLUDE = -I$(CUDA_HOME)/include -I$(CUBROOT)
    - path: cuda.mk
      keep: CUDA_INCLUDE = -I$(CUBLAS_ROOT) -I$(HIPCUB_DIR)
    - path: cuda.mk
      keep: |
        CUB_DIR = $(CUDA_HOME)/include/cccl
        CUDA_INCLUDE = -I$(CUB_DIR)
    - path: cuda.mk
      keep: |
        ifdef CUB_DIR
        CUDA_INCLUDE += -I$(CUB_DIR)
        endif
