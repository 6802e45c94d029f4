examples:
  cuda13/template-kernel-stub:
    - status: unsafe
      path: scale.cuh
      before: template <class T> __global__ void scale(T *data);
      files:
        CMakeLists.txt: project(app LANGUAGES CXX CUDA)
        scale.cu: &definition |
          template <class T> __global__ void scale(T *data) { *data *= 2; }
          template __global__ void scale<float>(float *);
        main.cu: &launch |
          #include "scale.cuh"
          void run(float *data) { scale<<<1, 1>>>(data); }
      files-after:
        CMakeLists.txt: |
          project(app LANGUAGES CXX CUDA)
          if(CMAKE_CUDA_COMPILER_ID STREQUAL NVIDIA AND CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
            string(APPEND CMAKE_CUDA_FLAGS " -static-global-template-stub=false")
          endif()
    - status: unsafe
      path: scale.cuh
      before: template <class T> __global__ void scale(T *data);
      files: {Makefile: "app:\n\tnvcc main.cu scale.cu\n", scale.cu: *definition, main.cu: *launch}
      files-after:
        Makefile: |
          app:
          	nvcc main.cu scale.cu

          # Kernel templates are launched from other files. nvcc reads this variable itself.
          export NVCC_APPEND_FLAGS := $(NVCC_APPEND_FLAGS) $(shell nvcc --help | \
              grep -q static-global-template-stub && echo -static-global-template-stub=false)

    - status: manual
      path: scale.cuh
      before: template <class T> __global__ void scale(T *data);
      files: {scale.cu: *definition, main.cu: *launch}
    - keep: |
        template <class T> __global__ void scale(T *data);
        void run(float *data) { scale<float><<<1, 1>>>(data); }
        template <class T> __global__ void scale(T *data) { *data *= 2; }

    - status: unsafe
      path: fill.cuh
      before: &launching-header |
        template <class T> __global__ void fill(T *p);
        template <class T> void run(T *p) { fill<<<1, 1>>>(p); }
      after: *launching-header
      files:
        fill.cu: |
          #include "fill.cuh"
          template <class T> __global__ void fill(T *p) { *p = 0; }
          template __global__ void fill<int>(int *);
        main.cu: |
          #include "fill.cuh"
          int main() { run((int *)0); }
        CMakeLists.txt: |
          project(a CUDA)
          set(CMAKE_CUDA_FLAGS "-lineinfo")
      files-after:
        CMakeLists.txt: |
          project(a CUDA)
          if(CMAKE_CUDA_COMPILER_ID STREQUAL NVIDIA AND CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
            add_compile_options($<$<COMPILE_LANGUAGE:CUDA>:-static-global-template-stub=false>)
          endif()
          set(CMAKE_CUDA_FLAGS "-lineinfo")
  cuda13/kernel-visibility:
    - status: unsafe
      path: blur.cuh
      before: __global__ void blur(float *image);
      after: __attribute__((visibility("default"))) __global__ void blur(float *image);
      files:
        CMakeLists.txt: add_library(filters SHARED blur.cu)
        blur.cu: |
          #include "blur.cuh"
          __global__ void blur(float *image) {}
        viewer.cu: |
          #include "blur.cuh"
          void show(float *image) { blur<<<1, 1>>>(image); }
    - status: unsafe
      path: blur.cu
      before: |
        __global__ void blur();
        #ifdef LIBRARY
        __global__ void blur() {}
        #else
        void show() { blur<<<1, 1>>>(); }
        #endif
      after: |
        __attribute__((visibility("default"))) __global__ void blur();
        #ifdef LIBRARY
        __global__ void blur() {}
        #else
        void show() { blur<<<1, 1>>>(); }
        #endif
      files:
        Makefile: "libblur.so: ; nvcc -DLIBRARY -shared blur.cu -o $@"
    - status: unsafe
      path: viewer.cu
      before: |
        __global__ void blur();
        void show() { blur<<<1, 1>>>(); }
      after: |
        __attribute__((visibility("default"))) __global__ void blur();
        void show() { blur<<<1, 1>>>(); }
      files:
        meson.build: shared_library('filters', 'blur.cu')
        blur.cu: __global__ void blur() {}
      files-after:
        blur.cu: __attribute__((visibility("default"))) __global__ void blur() {}
    - path: blur.cuh
      keep: __global__ void blur(float *image);
      files:
        CMakeLists.txt: add_library(filters SHARED blur.cu viewer.cu)
        blur.cu: __global__ void blur(float *image) {}
        viewer.cu: |
          #include "blur.cuh"
          void show(float *image) { blur<<<1, 1>>>(image); }
