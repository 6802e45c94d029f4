examples:
  cuda13/cub-vendored:
    - status: unsafe
      path: Makefile
      files: &old-copy
        ext/cub-1.8/cub/util_namespace.cuh: "#define CUB_NS_PREFIX\n"
        sort.cu: "#include <thrust/sort.h>\n"
      before: |
        NVCCFLAGS = -Iinclude -Iext/cub-1.8 -O2
      after: |
        NVCCFLAGS = -Iinclude -O2
    - status: unsafe
      path: CMakeLists.txt
      files: *old-copy
      before: |
        include_directories(include ${CMAKE_SOURCE_DIR}/ext/cub-1.8)
      after: |
        include_directories(include)
    - path: Makefile
      files: {ext/cub-1.8/cub/util_namespace.cuh: "#define CUB_NS_PREFIX\n"}
      keep: NVCCFLAGS = -Iext/cub-1.8
    - status: unsafe
      path: Makefile
      files: *old-copy
      before: |
        CUB_DIR = $(CURDIR)/ext/cub-1.8
        INC += -I$(CUB_DIR)
        INC += -I include
      after: |
        CUB_DIR = $(CURDIR)/ext/cub-1.8
        INC += -I include
    - status: manual
      path: Makefile
      files: {cub/util_namespace.cuh: "#include <thrust/version.h>", helpers.h: "int two();"}
      before: |
        CUB_DIR = $(dir $(lastword $(MAKEFILE_LIST)))
        INC += -I$(CUB_DIR)
    - status: unsafe
      path: CMakeLists.txt
      files: *old-copy
      before: |
        include_directories(include)
        include_directories(ext/cub-1.8)
      after: |
        include_directories(include)
