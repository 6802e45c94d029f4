examples:
  cuda13/pinned-compiler-folder:
    - status: unsafe
      build-output: &no-folder "/opt/gcc-9/bin: No such file or directory"
      before: NVCCFLAGS = -O3 -ccbin /opt/gcc-9/bin -m64
      after: NVCCFLAGS = -O3 -m64
    - build-output: *no-folder
      keep: NVCCFLAGS = -ccbin /usr/bin
  cuda13/pinned-toolkit:
    - status: unsafe
      build-output: "make: /home/ada/tools/cuda-10.1/bin/nvcc: No such file or directory"
      before: |
        CUDA = $(HOME)/tools/cuda-10.1
        CONDA = $(HOME)/tools/conda
        LIBS = -L${HOME}/tools/cuda-10.1/lib64
      after: |
        CUDA = /usr/local/cuda
        CONDA = $(HOME)/tools/conda
        LIBS = -L/usr/local/cuda/lib64
    - status: unsafe
      build-output: "make: /opt/cuda-8.0/bin/nvcc: No such file or directory"
      before: |
        CUDA_PATH = /opt/cuda-8.0
        LIBS = -L/opt/cuda-8.0/lib64 -L/opt/blas/lib64
      after: |
        CUDA_PATH = /usr/local/cuda
        LIBS = -L/usr/local/cuda/lib64 -L/opt/blas/lib64
    - status: unsafe
      build-output: "a.cpp:1:10: fatal error: cuda_runtime.h: No such file or directory"
      build-command: g++ -I/apps/cuda/7.5/include -c a.cpp
      before: CXXFLAGS = -I/apps/cuda/7.5/include
      after: CXXFLAGS = -I/usr/local/cuda/include
    - status: unsafe
      path: CMakeLists.txt
      build-output: |
        CMake Error at CMakeDetermineCUDACompiler.cmake:603 (message):
          Failed to detect a default CUDA architecture.
      before: set(CMAKE_CUDA_COMPILER /usr/local/cuda-12.8/bin/nvcc)
      after: set(CMAKE_CUDA_COMPILER /usr/local/cuda/bin/nvcc)
    - status: unsafe
      path: CMakeLists.txt
      build-output: |
        CMake Error at FindPackageHandleStandardArgs.cmake:230 (message):
          Could NOT find CUDA (missing: CUDA_INCLUDE_DIRS CUDA_CUDART_LIBRARY)
      before: set(CUDA_TOOLKIT_ROOT_DIR "/opt/cuda-8.0")
      after: set(CUDA_TOOLKIT_ROOT_DIR "/usr/local/cuda")
  cuda13/toolkit-unset:
    - status: unsafe
      build-output: "make: /bin/nvcc: No such file or directory"
      before: |
        NVCC = $(CUDA_HOME)/bin/nvcc
      after: |
        CUDA_HOME ?= /usr/local/cuda
        NVCC = $(CUDA_HOME)/bin/nvcc
    - status: unsafe
      build-output: "make: /bin/nvcc: No such file or directory"
      before: |
        CUDA_PATH ?= $(CUDA_ROOT)
        a: ; $(CUDA_PATH)/bin/nvcc a.cu
      after: |
        CUDA_ROOT ?= /usr/local/cuda
        CUDA_PATH ?= $(CUDA_ROOT)
        a: ; $(CUDA_PATH)/bin/nvcc a.cu
  cuda13/pinned-host-compiler:
    - status: unsafe
      build-output: "/usr/bin/g++-4.9: No such file or directory"
      before: |
        CC = gcc-4.9
        CXX = /opt/gnu/bin/g++$(GCC_VERSION)
        CHECKER = clang-14
        NVCC = nvcc -ccbin /usr/bin/g++-4.9
      after: |
        CC = gcc
        CXX = g++
        CHECKER = clang-14
        NVCC = nvcc -ccbin /usr/bin/g++
  cuda13/output-folder:
    - status: fixable
      build-output: "Fatal error: can't create obj/a.o: No such file or directory"
      before: |
        obj/a.o: a.c ; $(CC) -c $< -o $@
      after: |
        $(shell mkdir -p obj)
        obj/a.o: a.c ; $(CC) -c $< -o $@
    - status: fixable
      path: compile.sh
      build-output: "/usr/bin/ld: cannot open output file bin/fft: No such file or directory"
      before: |
        #!/bin/sh
        nvcc fft.cu -o bin/fft
      after: |
        #!/bin/sh
        mkdir -p bin
        nvcc fft.cu -o bin/fft
  cuda13/pinned-header:
    - status: fixable
      build-output: "example.cu:1:10: fatal error: /usr/local/cuda-5.5/include/cuda_runtime.h: No such file or directory"
      before: '#include "/usr/local/cuda-5.5/include/cuda_runtime.h"'
      after: '#include <cuda_runtime.h>'
  cuda13/pinned-checkout:
    - status: unsafe
      build-output: "cc1plus: fatal error: /home/ann/net/main.cpp: No such file or directory"
      files: {main.cpp: "int main() {}\n"}
      before: 'main.o: ; g++ -c "/home/ann/net/main.cpp"'
      after: 'main.o: ; g++ -c "main.cpp"'

  cuda13/toolkit-not-searched:
    - status: unsafe
      build-output: &no-library "/usr/bin/ld: cannot find -lcudnn: No such file or directory"
      build-command: &link g++ a.o -lcudnn
      before: "a: ; g++ a.o -lcudnn"
      after: "a: ; g++ a.o -lcudnn -L/usr/local/cuda/lib64"
    - build-output: *no-library
      build-command: g++ a.o -L/usr/local/cuda/lib64 -lcudnn
      keep: "a: ; g++ a.o -L/usr/local/cuda/lib64 -lcudnn"
    - status: unsafe
      build-output: &no-header "a.cpp:1:10: fatal error: cuda_runtime.h: No such file or directory"
      build-command: &compile g++ -c a.cpp
      before: "a.o: ; g++ -c a.cpp"
      after: "a.o: ; g++ -c a.cpp -I/usr/local/cuda/include"
    - status: unsafe
      build-output: *no-library
      build-command: *link
      path: CMakeLists.txt
      before: |
        find_package(CUDA 6.5 REQUIRED)
      after: |
        find_package(CUDA 6.5 REQUIRED)
        link_directories(${CUDA_TOOLKIT_ROOT_DIR}/lib64)
    - status: unsafe
      build-output: *no-header
      build-command: *compile
      path: CMakeLists.txt
      before: |
        find_package(CUDA)
      after: |
        find_package(CUDA)
        include_directories(${CUDA_INCLUDE_DIRS})
    - status: unsafe
      build-output: *no-header
      build-command: *compile
      path: CMakeLists.txt
      before: |
        project(a CXX CUDA)
      after: |
        project(a CXX CUDA)
        include_directories(${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})

    - status: unsafe
      build-output: "a.c:1:10: fatal error: cuda_runtime.h: No such file or directory"
      build-command: cc -c -o a.o a.c
      before: |
        app: a.o
      after: |
        CFLAGS += -I/usr/local/cuda/include
        app: a.o
  cuda13/program-not-found:
    - status: manual
      build-output: |
        /bin/sh: 1: : Permission denied
        make: *** [Makefile:2: a.o] Error 127
      before: |
        MPC = "$(shell which mpicxx)"
        a.o: ; $(MPC) -c a.cpp

  cuda13/driver-library:
    - status: fixable
      build-output: |
        CMake Error: The following variables are used in this project, but they are set to NOTFOUND.
        Please set them or make sure they are set and tested correctly in the CMake files:
        DRIVER
            linked by target "a" in directory /src
      before: |
        find_package(CUDA REQUIRED)
        find_library(DRIVER libcuda cuda
                     HINTS /usr/lib64)
        target_link_libraries(a ${DRIVER})
      after: |
        find_package(CUDA REQUIRED)
        find_library(DRIVER libcuda cuda
                     HINTS /usr/lib64)
        find_library(DRIVER cuda HINTS ${CUDA_TOOLKIT_ROOT_DIR} PATH_SUFFIXES lib64/stubs lib/stubs)
        target_link_libraries(a ${DRIVER})
    - status: fixable
      build-output: |
        CMake Error: The following variables are used in this project, but they are set to NOTFOUND.
        Please set them or make sure they are set and tested correctly in the CMake files:
        CUDA_CUDA_LIBRARY (ADVANCED)
            linked by target "a" in directory /src
      before: |
        find_package(CUDA REQUIRED)
        target_link_libraries(a ${CUDA_CUDA_LIBRARY})
      after: |
        find_package(CUDA REQUIRED)
        find_library(CUDA_CUDA_LIBRARY cuda HINTS ${CUDA_TOOLKIT_ROOT_DIR} PATH_SUFFIXES lib64/stubs lib/stubs)
        target_link_libraries(a ${CUDA_CUDA_LIBRARY})
    - build-output: |
        CMake Error: The following variables are used in this project, but they are set to NOTFOUND.
        Please set them or make sure they are set and tested correctly in the CMake files:
        FFTW_LIBRARY
            linked by target "a" in directory /src
      keep: find_package(CUDA REQUIRED)

  cuda13/toolkit-header-copy:
    - status: unsafe
      path: a.cu
      build-output: &half-clash 'a.cu(2): error: no instance of overloaded function "__half::__half" matches the specified type'
      files: {cuda_fp16.h: "struct __half { unsigned short x; };"}
      before: |
        #include "cuda_fp16.h"
        #include <cuda_bf16.h>
      after: |
        #include <cuda_fp16.h>
        #include <cuda_bf16.h>
    - path: a.cu
      build-output: *half-clash
      keep: |
        #include "cuda_fp16.h"
        #include <cuda_bf16.h>
