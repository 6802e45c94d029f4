examples:
  cuda13/std-cxx17:
    - status: unsafe
      before: |
        CXXFLAGS = -std=c++11
        DIALECT ?= 14
        NVCCFLAGS = --std c++11 -std=c++$(DIALECT)
        main.o: main.cpp
        	$(CXX) $(CXXFLAGS) -c $<
      after: |
        CXXFLAGS = -std=c++11
        DIALECT ?= 17
        NVCCFLAGS = --std c++17 -std=c++$(DIALECT)
        main.o: main.cpp
        	$(CXX) $(CXXFLAGS) -c $<
      files: {main.cpp: "#include <vector>", sum.cu: '#include "sum.h"', sum.h: "#include <cooperative_groups.h>"}
    - status: unsafe
      path: setup.py
      before: 'args = {"nvcc": ["-std=c++14"]}'
      after: 'args = {"nvcc": ["-std=c++17"]}'
      files: {src/sort.cu: "#include <cub/cub.cuh>"}
    - status: unsafe
      path: meson.build
      before: "project('a', 'cuda', default_options: ['cuda_std=c++14'])"
      after: "project('a', 'cuda', default_options: ['cuda_std=c++17'])"
      files: {sort.cu: "#include <cub/cub.cuh>"}
    - status: unsafe
      before: |
        ifeq ($(shell test "0$(CUDA_MAJOR)" -ge 12; echo $$?),0)
        LIBS = -lnvJitLink
        endif
        NVCCFLAGS = -std=c++14
      after: |
        ifeq ($(shell test "0$(CUDA_MAJOR)" -ge 12; echo $$?),0)
        LIBS = -lnvJitLink
        endif
        ifeq ($(shell test "0$(CUDA_MAJOR)" -lt 13; echo $$?),0)
        NVCCFLAGS = -std=c++14
        else
        NVCCFLAGS = -std=c++17
        endif
      files: {sort.cu: "#include <cub/cub.cuh>"}
    - status: manual
      before: NVCCFLAGS = -std=c++14
      files: &alive {sort.cu: "#include <cub/cub.cuh>", .github/workflows/ci.yml: "cuda: 12.4"}
    - path: bindings/setup.py
      keep: Extension("api", ["api.pyx"], extra_compile_args=["-std=c++14"])
      files: {src/sort.cu: "#include <cub/cub.cuh>"}
    - path: setup.py
      keep: Extension("api", ["api.cpp"], extra_compile_args=["-std=c++14"])
      files: {src/sort.cu: "#include <cub/cub.cuh>"}
    - path: setup.py
      keep: Extension("acme_cuda.api", ["api.cpp"], extra_compile_args=["-std=c++14"])
      files: {src/sort.cu: "#include <cub/cub.cuh>"}
    - keep: LDFLAGS += -std=c++14
      files: {sort.cu: "#include <thrust/sort.h>"}
    - path: scripts/build_deps.sh
      keep: CXXFLAGS="-std=c++14" ./configure --without-cuda
      files: {src/sort.cpp: "#include <thrust/sort.h>", .gitlab-ci.yml: "image: nvidia/cuda:12.4.1"}
    - path: scripts/install_blas.sh
      keep: g++ -std=c++14 probe.cpp
      files: {src/sort.cpp: "#include <thrust/sort.h>"}
    - path: plain/Makefile
      keep: NVCCFLAGS = -std=c++11
      files: {plain/add.cu: "#include <cuda/util.h>", other/sort.cu: "#include <thrust/sort.h>"}
    - path: cmake/hip.cmake
      keep: set(HIP_CXX_FLAGS -fPIC -std=c++14)
      files: {sort.cu: "#include <cub/cub.cuh>"}
    - keep: |
        FLAGS = -std=c++14
        sort.o: ; hipcc $(FLAGS) -c sort.cu
      files: {sort.cu: "#include <cub/cub.cuh>"}
    - path: configure.ac
      files: {a.cu: "#include <cub/cub.cuh>\n"}
      keep: |
        AS_IF([test x$HAVE_CXX17 = x1], [NVCCFLAGS="-std=c++17"], [NVCCFLAGS="-std=c++14"])
    - path: admin/lint.sh
      files: {a.cu: "#include <thrust/sort.h>"}
      keep: |
        cmd="include-what-you-use $1"
        cmd="$cmd -std=c++11"
    - path: CMakeLists.txt
      files: {a.cu: "#include <thrust/sort.h>"}
      keep: set(CMAKE_REQUIRED_FLAGS "${CMAKE_REQUIRED_FLAGS} -std=c++14")

    - status: unsafe
      select: [cuda13/arch-flag]
      path: CMakeLists.txt
      files: {sort.cu: "#include <thrust/sort.h>"}
      before: |
        find_package(CUDA REQUIRED)
        set(CUDA_NVCC_FLAGS "-arch=sm_35 -std=c++11")
      after: |
        find_package(CUDA REQUIRED)
        if(CUDA_VERSION VERSION_LESS 13.0)
          set(CUDA_NVCC_FLAGS "-arch=sm_35 -std=c++11")
        else()
          set(CUDA_NVCC_FLAGS "-arch=sm_75 -std=c++17")
        endif()
    - path: lib/zip/meson.build
      files: {sort.cu: "#include <cub/cub.cuh>"}
      keep: "project('zip', 'cpp', default_options: ['cpp_std=c++11'])"
    - path: src/host/flags.cmake
      keep: set(HOST_FLAGS -O3 -std=c++11)
      files: {src/host/run.cpp: "#include <vector>", src/gpu/run.cu: "#include <thrust/sort.h>"}
    - path: CMakeLists.txt
      keep: |
        if(CMAKE_CXX_COMPILER_ID STREQUAL "XL")
          add_compile_options(-std=c++1y)
        endif()
      files: {run.cu: "#include <thrust/sort.h>"}
    - path: Makefile
      keep: NVCCFLAGS = -std=c++14 -O2 -std=c++17
      files: {main.cu: "#include <thrust/sort.h>"}
    - status: unsafe
      path: Makefile
      before: NVCCFLAGS = -std=c++17 -O2 -std=c++14
      after: NVCCFLAGS = -std=c++17 -O2 -std=c++17
      files: {main.cu: "#include <thrust/sort.h>"}
    - path: Makefile
      keep: NVCCFLAGS = -std=c++11 -D_CG_LIMIT_INCLUDED_DEPENDENCIES
      files: {main.cu: "#include <cooperative_groups.h>"}
    - path: examples/poisson/scripts/configure.sh
      keep: cmake .. -DCMAKE_CXX_FLAGS="-O3 -std=c++11"
      files: {src/array.cpp: "#include <thrust/device_ptr.h>"}
  cuda13/cmake-cuda-standard:
    - keep: |
        project(viewer CXX)
        set(CMAKE_CXX_STANDARD 11)
      files: {gpu/sort.cu: "#include <cub/cub.cuh>"}
    - keep: |
        if("${GPU_BACKEND}" STREQUAL "Vulkan")
          set(CMAKE_CXX_STANDARD 11)
        endif()
      files: {sort.cu: "#include <cub/cub.cuh>"}
    - keep: |
        if("cxx_std_98" IN_LIST CMAKE_CXX_COMPILE_FEATURES)
          set(CMAKE_CXX_STANDARD 98)
        endif()
      files: {sort.cu: "#include <cub/cub.cuh>"}
    - status: unsafe
      path: common/CMakeLists.txt
      before: set(CMAKE_CUDA_STANDARD 14)
      after: set(CMAKE_CUDA_STANDARD 17)
      files:
        common/probe.cu: "#include <cstdio>"
        graph/CMakeLists.txt: include(../common/CMakeLists.txt)
        graph/sort.cu: "#include <thrust/sort.h>"
    - path: common/CMakeLists.txt
      keep: set(CMAKE_CUDA_STANDARD 14)
      files:
        common/probe.cu: "#include <cstdio>"
        graph/CMakeLists.txt: include(../other/CMakeLists.txt)
        graph/sort.cu: "#include <thrust/sort.h>"
    - status: unsafe
      before: |
        set(CMAKE_CXX_STANDARD 14)
        set(CMAKE_CUDA_STANDARD 14)
        set_property(TARGET app PROPERTY CUDA_STANDARD 11)
      after: |
        set(CMAKE_CXX_STANDARD 14)
        set(CMAKE_CUDA_STANDARD 17)
        set_property(TARGET app PROPERTY CUDA_STANDARD 17)
      files: {main.cpp: "#include <vector>", count.cu: "#include <cuda/atomic>"}
    - status: unsafe
      before: |
        set(CMAKE_CXX_STANDARD 14)
        set(CMAKE_CUDA_STANDARD 17)
      after: |
        set(CMAKE_CXX_STANDARD 17)
        set(CMAKE_CUDA_STANDARD 17)
      files: {main.cpp: '#include "pair.h"', pair.h: "#include <thrust/pair.h>"}
    - status: unsafe
      before: |
        if(WITH_CUDA)
          enable_language(CUDA)
          list(APPEND SOURCES sort.cu)
        endif()
        target_compile_features(app PUBLIC cxx_std_14)
      after: |
        if(WITH_CUDA)
          enable_language(CUDA)
          list(APPEND SOURCES sort.cu)
        endif()
        if(CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 13.0)
          target_compile_features(app PUBLIC cxx_std_14)
        else()
          target_compile_features(app PUBLIC cxx_std_17)
        endif()
      files: *alive
    - status: manual
      before: set(CMAKE_CXX_STANDARD 14)
      files: *alive
    - path: python/CMakeLists.txt
      keep: |
        project(bindings)
        set(CMAKE_CUDA_STANDARD 14)
      files: *alive
    - keep: set(CMAKE_CUDA_STANDARD 11)
      files: {add.cu: "#include <cuda_runtime.h>"}
    - path: CMakeLists.txt
      files: {plugin.cpp: "#if !defined __CUDACC_RTC__\n#include <limits.h>\n#else\n#include <cuda/std/climits>\n#endif\n"}
      keep: |
        add_library(plugin plugin.cpp)
        set_target_properties(plugin PROPERTIES CXX_STANDARD 11)

    - path: CMakeLists.txt
      files: {sort.cu: "#include <cub/cub.cuh>"}
      keep: target_compile_features(app PUBLIC cxx_std_17 cuda_std_14)
    - path: plugin/CMakeLists.txt
      keep: |
        project(plugin CXX)
        set(CMAKE_CXX_STANDARD 14)
        include(GenerateExportHeader)
        add_library(plugin ../plugin.cpp)
      files: {sort.cu: "#include <thrust/sort.h>"}
  cuda13/cccl-include-path:
    - keep: CXXFLAGS = -I$(CUDA_HOME)/include
      files: {main.cpp: "#include <cooperative_groups.h>\n#ifdef __HIPCC__\n#include <thrust/sort.h>\n#endif"}
    - status: fixable
      before: CXXFLAGS = -I$(CUDA_HOME)/include -Iinclude
      after: CXXFLAGS = -I$(CUDA_HOME)/include -I$(CUDA_HOME)/include/cccl -Iinclude
      files: {main.cpp: "#include <thrust/complex.h>"}
    - status: fixable
      path: CMakeLists.txt
      before: include_directories(SYSTEM "${CUDA_INCLUDE_DIRS}")
      after: include_directories(SYSTEM "${CUDA_INCLUDE_DIRS}" "${CUDA_INCLUDE_DIRS}/cccl")
      files: {main.cc: "#include <cuda/std/array>"}
    - status: fixable
      path: setup.py
      before: |
        Extension(include_dirs=[os.path.join(CUDA_HOME, "include")], args=["-I/opt/cuda/include"])
      after: |
        Extension(include_dirs=[os.path.join(CUDA_HOME, "include"), os.path.join(CUDA_HOME, "include", "cccl")], args=["-I/opt/cuda/include", "-I/opt/cuda/include/cccl"])
      files: {main.cpp: "#include <thrust/complex.h>"}
    - status: fixable
      before: "cpu.o: ; $(CXX) -x c++ -I$(CUDA_HOME)/include -c sort.cu"
      after: "cpu.o: ; $(CXX) -x c++ -I$(CUDA_HOME)/include -I$(CUDA_HOME)/include/cccl -c sort.cu"
      files: {sort.cu: "#include <thrust/sort.h>"}
    - status: fixable
      path: CMakeLists.txt
      before: add_compile_options(-isystem /opt/cuda/include)
      after: add_compile_options(-isystem /opt/cuda/include -I/opt/cuda/include/cccl)
      files: {main.cc: "#include <cuda/std/array>"}
    - keep: CXXFLAGS = -I$(CUDA_HOME)/include
      files: {main.cpp: "#include <cuda_runtime.h>", sort.cu: "#include <thrust/sort.h>"}
    - path: CMakeLists.txt
      files: {main.cc: "#include <cuda/std/array>"}
      keep: |
        find_package(CUDAToolkit)
        include_directories(${CUDA_INCLUDE_DIRS})
    - path: Makefile
      files: {a.cpp: "#include <cub/cub.cuh>\n"}
      keep: |
        CXXFLAGS = -x=cu -isystem $(CUDA_DIR)/include
        a.o: a.cpp
        	$(CXX) $(CXXFLAGS) -c a.cpp
    - path: CMakeLists.txt
      files: {main.cc: "#include <cuda/std/array>"}
      keep: |
        rapids_cpm_init()
        include_directories(${CUDAToolkit_INCLUDE_DIRS})
    - path: CMakeLists.txt
      keep: include_directories(${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
      files: {queue.cpp: "#if defined(__CUDACC__) && !defined(OLD_ATOMICS)\n#include <cuda/atomic>\n#endif\n"}
    - keep: CXXFLAGS = -Ideps/thrust -I$(CUDA_HOME)/include
      files:
        main.cpp: "#include <thrust/complex.h>"
        .gitmodules: |
          [submodule "thrust"]
          path = deps/thrust
          url = ../../NVIDIA/cccl.git
