examples:
  cuda13/link-nvtx:
    - status: fixable
      before: |
        LDLIBS = -lcudart -lnvToolsExt
        MORE = -lnvToolsExt -ldl
      after: |
        LDLIBS = -lcudart -ldl
        MORE = -ldl
    - status: unsafe
      path: CMakeLists.txt
      before: |
        target_link_libraries(a PRIVATE nvToolsExt)
        find_library(NVTX NAMES nvToolsExt libnvToolsExt HINTS ${CUDA_ROOT}/lib64)
      after: |
        target_link_libraries(a PRIVATE ${CMAKE_DL_LIBS})
        set(NVTX ${CMAKE_DL_LIBS})
    - status: fixable
      path: setup.py
      before: Extension("ops", libraries=["cudart", "nvToolsExt"])
      after: Extension("ops", libraries=["cudart", "dl"])
    - status: manual
      before: LDLIBS = $(CUDA)/lib64/libnvToolsExt.so
    - path: CMakeLists.txt
      keep: find_path(NVTX_INCLUDE nvtx3/nvToolsExt.h)
    - path: wheel.sh
      keep: auditwheel repair --exclude libnvToolsExt.so.1 dist/a.whl
    - path: FindNVTX.cmake
      keep: |
        find_path(NVTX_HEADERS nvtx3/nvToolsExt.h)
        if(NOT NVTX_HEADERS)
          find_library(NVTX_LIBRARY NAMES nvToolsExt)
        endif()
    - path: CMakeLists.txt
      keep: file(GLOB shipped lib64/libcublas.so* libnvToolsExt*.so*)
    - path: cmake/FindCUDAToolkit.cmake
      keep: _CUDAToolkit_find_and_add_import_lib(nvToolsExt ALT nvToolsExt64)

    - status: fixable
      path: CMakeLists.txt
      before: target_link_libraries(app pthread ${CUDA_TOOLKIT_ROOT_DIR}/lib64/libnvToolsExt.so)
      after: target_link_libraries(app pthread ${CMAKE_DL_LIBS})
    - status: unsafe
      path: CMakeLists.txt
      before: |
        find_library(RANGES NAMES libnvToolsExt.so)
        blt_import_library(NAME nvToolsExt LIBRARIES ${RANGES})
        list(APPEND solver_depends nvToolsExt)
      after: |
        set(RANGES ${CMAKE_DL_LIBS})
        blt_import_library(NAME nvToolsExt LIBRARIES ${RANGES})
        list(APPEND solver_depends nvToolsExt)
  cuda13/cmake-nvtx-target:
    - status: fixable
      before: target_link_libraries(app CUDA::cudart CUDA::nvToolsExt)
      after: target_link_libraries(app CUDA::cudart CUDA::nvtx3)
      path: src/CMakeLists.txt
      files: {CMakeLists.txt: "cmake_minimum_required(VERSION 3.25)\nadd_subdirectory(src)"}
    - status: unsafe
      before: target_link_libraries(app $<$<BOOL:${PROFILE}>:CUDA::nvToolsExt>)
      after: target_link_libraries(app $<$<BOOL:${PROFILE}>:CUDA::nvtx3>)
    - status: fixable
      before: |
        cmake_minimum_required(VERSION 3.18)
        target_link_libraries(app CUDA::nvToolsExt)
      after: |
        cmake_minimum_required(VERSION 3.18)
        target_link_libraries(app CUDA::toolkit ${CMAKE_DL_LIBS})
    - keep: |
        if(TARGET CUDA::nvtx3)
          target_link_libraries(app CUDA::nvtx3)
        else()
          target_link_libraries(app CUDA::nvToolsExt)
        endif()

  cuda13/flag-m32:
    - status: unsafe
      before: |
        NVCCFLAGS = -O2 -m32
        CFLAGS = -m32
      after: |
        NVCCFLAGS = -O2 -m64
        CFLAGS = -m32
    - keep: |
        ifeq ($(BITS),32)
        NVCCFLAGS += -m32
        endif

  cuda13/flag-abi-no:
    - status: fixable
      before: FLAGS = -O2 -Xptxas -abi=no -Xptxas -v,-abi=no --ptxas-options="-abi=no -O3"
      after: FLAGS = -O2 -Xptxas -v --ptxas-options="-O3"
    - status: fixable
      before: FLAGS = -Xptxas "-abi=no -v" -Xptxas '-O2 -abi=no' -Xptxas "-abi=no" -g
      after: FLAGS = -Xptxas "-v" -Xptxas '-O2' -g

  cuda13/link-cufft-nocallback:
    - status: unsafe
      before: LDLIBS = -lcufft_static_nocallback -lculibos
      after: LDLIBS = -lcufft_static -lculibos
    - status: fixable
      path: CMakeLists.txt
      before: |
        if(CUDA_VERSION VERSION_GREATER 12.9)
          set(ENDING _static_nocallback)
        endif()
        link_libraries(CUDA::cufft${ENDING})
      after: |
        if(CUDA_VERSION VERSION_GREATER 12.9)
          set(ENDING _static)
        endif()
        link_libraries(CUDA::cufft${ENDING})
      set: {min-toolkit: "13"}
    - path: CMakeLists.txt
      keep: |
        if(CUDA_VERSION VERSION_LESS 13)
          target_link_libraries(app CUDA::cufft_static_nocallback)
        endif()
