examples:
  prune/build-conditional:
    - set: {toolkit: "12.0"}
      keep: |
        project(app LANGUAGES CXX CUDA)
        set(CUDA_VERSION "11.8" CACHE STRING "A release, or auto")
        if(CUDA_VERSION STREQUAL "auto" OR CUDA_VERSION VERSION_EQUAL 11.8.0)
          find_package(CUDAToolkit)
        endif()
    - status: fixable
      set: {toolkit: "12.0"}
      before: |
        project(app LANGUAGES CXX CUDA)
        if(DEFINED CMAKE_CUDA_COMPILER_VERSION AND CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 11.0)
          set(POOLS ON)
        endif()
      after: |
        project(app LANGUAGES CXX CUDA)
        if(DEFINED CMAKE_CUDA_COMPILER_VERSION)
          set(POOLS ON)
        endif()
    - status: fixable
      set: {toolkit: "12.0"}
      before: |
        project(app LANGUAGES CXX CUDA)
        if(CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 11.0)
          # no Ampere yet
          set(ARCHS 70)
        elseif(CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 12.8)
          set(ARCHS 90)
        elseif(CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER 11.8)
          set(ARCHS 120)
        else()
          set(ARCHS 80)
        endif()
        if(CUDA_VERSION VERSION_GREATER_EQUAL 11.2)
          # pools
          if(CUDA_VERSION VERSION_GREATER_EQUAL 11.4 AND WITH_POOLS AND NOT CUDA_VERSION VERSION_LESS 11)
            set(POOLS ON)
          endif(CUDA_VERSION VERSION_GREATER_EQUAL 11.4 AND WITH_POOLS AND NOT CUDA_VERSION VERSION_LESS 11)
          if(CUDA_VERSION VERSION_LESS 11.4)
            set(POOLS OFF)
          endif()
        endif()
      after: |
        project(app LANGUAGES CXX CUDA)
        if(CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 12.8)
          set(ARCHS 90)
        else()
          set(ARCHS 120)
        endif()
        # pools
        if(WITH_POOLS)
          set(POOLS ON)
        endif()
    - status: unsafe
      set: {toolkit: "12.0"}
      path: Makefile
      before: |
        ifeq ($(shell test "0$(CUDA_MAJOR)" -lt 11; echo $$?),0)
        STD = c++11
        else ifdef MODERN
        STD = c++20
        endif
        app: app.cu
        ifneq ($(filter 9 10,$(CUDA_MAJOR)),)
        	nvcc -Icub $<
        else
        	nvcc $<
        endif
      after: |
        ifdef MODERN
        STD = c++20
        endif
        app: app.cu
        	nvcc $<
    - set: {toolkit: "12.0"}
      keep: |
        if(CUDA_VERSION VERSION_LESS 11.4)
          message(FATAL_ERROR "too old")
        endif()
        if(CUDA_VERSION VERSION_LESS 12.4 OR PROJECT_VERSION VERSION_LESS 11)
          set(OLD ON)
        endif()
    - keep: |
        if(CUDA_VERSION VERSION_LESS 11.4)
          set(OLD ON)
        endif()
