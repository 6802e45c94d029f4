examples:
  cuda13/arch-flag:
    - path: setup.py
      keep: |
        HINT = "we no longer pass -arch=sm_30 to nvcc"
        setup(long_description="Kepler: -arch=sm_35")
    - status: unsafe
      before: |
        NVCCFLAGS = -O2 -arch sm_35 # or -arch sm_20
        app: ; nvcc --gpu-architecture=compute_50 --gpu-code=sm_50,sm_61,sm_80 app.cu
        old: ; nvcc -arch=compute_50 -code=sm_50 app.cu
      after: |
        NVCCFLAGS = -O2 -arch sm_75 # or -arch sm_20
        app: ; nvcc --gpu-architecture=compute_75 --gpu-code=sm_75,sm_80 app.cu
        old: ; nvcc -arch=compute_75 -code=sm_75,compute_75 app.cu
    - status: unsafe
      before: NVCCFLAGS = -arch=sm_70
      after: NVCCFLAGS = -arch=sm_75
    - status: fixable
      set: {min-toolkit: "13"}
      before: NVCCFLAGS = -arch=sm_70
      after: NVCCFLAGS = -arch=sm_75
    - status: fixable
      path: setup.py
      before: |
        if int(cuda_version[0]) < 11:
            nvcc_args = ["-arch=sm_30"]
        elif get_cuda_version() >= (11, 2):
            nvcc_args = ["-arch", "sm_70"]
      after: |
        if int(cuda_version[0]) < 11:
            nvcc_args = ["-arch=sm_30"]
        elif get_cuda_version() >= (13, 0):
            nvcc_args = ["-arch", "sm_75"]
        elif get_cuda_version() >= (11, 2):
            nvcc_args = ["-arch", "sm_70"]
    - status: unsafe
      path: build.sh
      before: |
        echo "building with -arch=sm_35"
        nvcc -arch="sm_35" app.cu
      after: |
        echo "building with -arch=sm_75"
        nvcc -arch="sm_75" app.cu
    - status: manual
      before: NVCCFLAGS = -arch=sm_70
      files: &alive {.github/workflows/ci.yml: "cuda: 12.4"}
    - status: unsafe
      before: NVCCFLAGS = -arch=sm_35
      after: NVCCFLAGS = -arch=sm_75
      files: *alive
    - status: fixable
      path: meson.build
      before: |
        nvcc = meson.get_compiler('cuda')
        args = ['-arch=sm_70']
        if nvcc.version().version_compare('>=12.8')
          args += ['-DFP4']
        endif
      after: |
        nvcc = meson.get_compiler('cuda')
        if nvcc.version().version_compare('<13.0')
          args = ['-arch=sm_70']
        else
          args = ['-arch=sm_75']
        endif
        if nvcc.version().version_compare('>=12.8')
          args += ['-DFP4']
        endif
    - status: unsafe
      path: CMakeLists.txt
      select: [cuda13/flag-m32]
      before: |
        find_package(CUDA REQUIRED)
        set(CUDA_NVCC_FLAGS -m32 -arch=sm_60)
      after: |
        find_package(CUDA REQUIRED)
        if(CUDA_VERSION VERSION_LESS 13.0)
          set(CUDA_NVCC_FLAGS -m32 -arch=sm_60)
        else()
          set(CUDA_NVCC_FLAGS -m64 -arch=sm_75)
        endif()
    - status: manual
      before: |
        ifeq ($(HAVE_CUDA_11),1)
        FLAGS = -arch=sm_35
        endif
        CUDA9_FLAGS = -O2 -arch=sm_30
        SM35_FLAGS = -O2 -arch=sm_35
    - keep: |
        RELEASE := $(shell nvcc --version | awk '/release/ {print $$6}' | cut -c2- | cut -d. -f1-2)
        ifneq ($(shell echo $(RELEASE)">=12.9" | bc -l),1)
        FLAGS = -arch=sm_70
        endif
    - keep: |
        CUDAVER = 11
        ifeq ($(CUDAVER),75)
        FLAGS = -arch=sm_20
        endif
    - status: manual
      before: |
        CUDAVER = 11
        ifeq ($(CUDAVER),11)
        FLAGS = -arch=sm_35
        endif
    - keep: |
        FLAGS = -arch=sm_75 -arch=sm_100 -arch x86_64 -march=sm_35
        FLAGS := $(filter-out -arch=sm_35,$(FLAGS))
        OLD := $(shell expr $(CUDA_MAJOR) \< 13)
        ifeq ($(OLD),1)
        FLAGS = -arch=sm_52
        endif
        ifneq ($(filter 10 11,$(NVCC_MAJOR)),)
        FLAGS = -arch=sm_35
        endif
        help:
        	@echo "try -arch=sm_35"
    - keep: |
        GPU ?= ampere
        ifeq ($(GPU),pascal)
        FLAGS = -arch=sm_60
        else ifeq ($(GPU),ampere)
        FLAGS = -arch=sm_80
        endif
    - status: unsafe
      before: |
        GPU ?= pascal
        ifeq ($(GPU),pascal)
        FLAGS = -arch=sm_60
        else ifeq ($(GPU),ampere)
        FLAGS = -arch=sm_80
        endif
      after: |
        GPU ?= pascal
        ifeq ($(GPU),pascal)
        FLAGS = -arch=sm_75
        else ifeq ($(GPU),ampere)
        FLAGS = -arch=sm_80
        endif
    - keep: |
        all: app
        pascal: FLAGS := -arch=sm_60
        ampere: FLAGS := -arch=sm_80
    - path: Makefile.legacy
      keep: NVCCFLAGS = -arch=sm_35

  cuda13/arch-gencode-list:
    - status: unsafe
      before: |
        DEAD = -gencode arch=compute_30,code=sm_30 \
               -gencode arch=compute_52,code=sm_52
        BOTH = -gencode arch=compute_52,code=sm_52 -gencode arch=compute_52,code=compute_52
        MIXED = -O3 --generate-code=arch=compute_60,code=sm_60 \
                -gencode arch=compute_80,code=\"sm_80,compute_80\" \
                -gencode "arch=compute_70,code=sm_70"
        LINES += -gencode=arch=compute_61,code=sm_61
        LINES += -gencode=arch=compute_70,code=compute_70
        LINES += -gencode=arch=compute_86,code=sm_86
        LTO = -gencode arch=compute_70,code=lto_70 -gencode arch=compute_80,code=lto_80
      after: |
        DEAD = -gencode arch=compute_75,code=[sm_75,compute_75]
        BOTH = -gencode arch=compute_75,code=sm_75 -gencode arch=compute_75,code=compute_75
        MIXED = -O3 \
                -gencode arch=compute_80,code=\"sm_80,compute_80\" \
                -gencode "arch=compute_75,code=sm_75"
        LINES += -gencode=arch=compute_75,code=compute_75
        LINES += -gencode=arch=compute_86,code=sm_86
        LTO = -gencode arch=compute_75,code=lto_75 -gencode arch=compute_80,code=lto_80
    - status: unsafe
      before: |
        GENCODE_SM30 := -gencode arch=compute_30,code=sm_30
        GENCODE_SM35 := -gencode arch=compute_35,code=sm_35
        GENCODE_SM50 := -gencode arch=compute_50,code=sm_50
        GENCODE := $(GENCODE_SM30) $(GENCODE_SM35)
      after: |
        GENCODE_SM30 := -gencode arch=compute_30,code=sm_30
        GENCODE_SM35 := -gencode arch=compute_35,code=sm_35
        GENCODE_SM75 := -gencode arch=compute_75,code=[sm_75,compute_75]
        GENCODE_SM50 := -gencode arch=compute_50,code=sm_50
        GENCODE := $(GENCODE_SM75)
    - status: unsafe
      before: |
        ifdef OLD
        CHOSEN += -gencode arch=compute_35,code=sm_35
        endif
        ifdef NEW
        CHOSEN += -gencode arch=compute_75,code=sm_75
        endif
      after: |
        ifdef NEW
        CHOSEN += -gencode arch=compute_75,code=sm_75
        endif
    - status: unsafe
      before: "k.cubin: ; nvcc -cubin -gencode arch=compute_52,code=sm_52 k.cu"
      after: "k.cubin: ; nvcc -cubin -gencode arch=compute_75,code=sm_75 k.cu"
    - status: fixable
      before: |
        ifeq ($(shell test "0$(CUDA_MAJOR)" -ge 12; echo $$?),0)
        # Hopper needs CUDA 12
        GENCODE ?= -gencode=arch=compute_60,code=sm_60 \
                   -gencode=arch=compute_90,code=sm_90
        endif
      after: |
        ifeq ($(shell test "0$(CUDA_MAJOR)" -ge 13; echo $$?),0)
        GENCODE ?= -gencode=arch=compute_90,code=sm_90
        else ifeq ($(shell test "0$(CUDA_MAJOR)" -ge 12; echo $$?),0)
        # Hopper needs CUDA 12
        GENCODE ?= -gencode=arch=compute_60,code=sm_60 \
                   -gencode=arch=compute_90,code=sm_90
        endif
    - status: fixable
      path: CMakeLists.txt
      before: |
        FIND_PACKAGE(CUDA REQUIRED)
        SET(A "${A} -gencode arch=compute_50,code=sm_50")
        SET(A "${A} -gencode arch=compute_60,code=sm_60")
        SET(A "${A} -gencode arch=compute_80,code=sm_80")
      after: |
        FIND_PACKAGE(CUDA REQUIRED)
        IF(CUDA_VERSION VERSION_LESS 13.0)
          SET(A "${A} -gencode arch=compute_50,code=sm_50")
          SET(A "${A} -gencode arch=compute_60,code=sm_60")
        ENDIF()
        SET(A "${A} -gencode arch=compute_80,code=sm_80")
    - status: fixable
      path: CMakeLists.txt
      before: |
        set(B -gencode;arch=compute_35,code=sm_35;-gencode;arch=compute_80,code=sm_80)
        if(CUDA_VERSION VERSION_LESS "13.0")
          list(APPEND B -gencode arch=compute_60,code=sm_60)
        endif()
      after: |
        set(B -gencode;arch=compute_80,code=sm_80)
        if(CUDA_VERSION VERSION_LESS "13.0")
          list(APPEND B -gencode arch=compute_60,code=sm_60)
        endif()
    - status: unsafe
      path: CMakeLists.txt
      before: |
        target_compile_options(k PRIVATE
          $<$<COMPILE_LANGUAGE:CUDA>:-gencode=arch=compute_53,code=sm_53>
          $<$<COMPILE_LANGUAGE:CUDA>:-gencode=arch=compute_62,code=sm_62>)
      after: |
        target_compile_options(k PRIVATE
          $<$<COMPILE_LANGUAGE:CUDA>:-gencode=arch=compute_75,code=sm_75>
          $<$<COMPILE_LANGUAGE:CUDA>:-gencode=arch=compute_75,code=compute_75>)
    - status: unsafe
      path: setup.py
      before: |
        args = [
            "-gencode", "arch=compute_60,code=sm_60",  # Pascal
            "-gencode", "arch=compute_80,code=sm_80",  # Ampere
        ]
        pair = ("-gencode=arch=compute_60,code=sm_60", "-gencode=arch=compute_80,code=sm_80")
        if old_cards:
            more.append("-gencode")
            more.append("arch=compute_61,code=sm_61")
        more.append("-gencode")
        more.append("arch=compute_90,code=sm_90")
      after: |
        args = [
            "-gencode", "arch=compute_80,code=sm_80",  # Ampere
        ]
        pair = ("-gencode=arch=compute_75,code=sm_75", "-gencode=arch=compute_80,code=sm_80")
        more.append("-gencode")
        more.append("arch=compute_90,code=sm_90")
    - status: fixable
      path: build.py
      before: |
        if cuda_version >= (11, 8):
            print("Ada")
        flags += [
            # Desktop
            "-gencode=arch=compute_52,code=sm_52",  # Maxwell
            "-gencode=arch=compute_80,code=sm_80",  # Ampere
        ]

        # For Clang
        clang += ["--cuda-gpu-arch=sm_80", "--cuda-gpu-arch=sm_52"]
      select: [cuda13/arch-flag]
      after: |
        if cuda_version >= (11, 8):
            print("Ada")
        if cuda_version < (13, 0):
            flags += [
                "-gencode=arch=compute_52,code=sm_52",  # Maxwell
            ]
            clang += ["--cuda-gpu-arch=sm_52"]
        flags += [
            # Desktop
            "-gencode=arch=compute_80,code=sm_80",  # Ampere
        ]

        # For Clang
        clang += ["--cuda-gpu-arch=sm_80"]
    - status: unsafe
      before: |
        A = -gencode arch=compute_60,code=sm_60 # Pascal
        ifdef MORE
        A += -gencode arch=compute_70,code=sm_70
        endif
        B = -gencode arch=compute_70,code=sm_70 # the default
        ifdef MORE
        B += -gencode arch=compute_75,code=sm_75 -gencode arch=compute_80,code=sm_80
        endif
      after: |
        A = -gencode arch=compute_75,code=[sm_75,compute_75]
        B = -gencode arch=compute_75,code=[sm_75,compute_75] # the default
        ifdef MORE
        B += -gencode arch=compute_80,code=sm_80
        endif
    - status: manual
      before: FLAGS = -gencode arch=compute_70,code=sm_70
      files: {test.sh: module load cuda/12.0}
    - status: manual
      before: CUDA10_GENCODE = -gencode arch=compute_30,code=sm_30
    - path: setup.py
      before: |
        nvcc_flags = (
            "-gencode=arch=compute_60,code=sm_60 "
            "-gencode=arch=compute_75,code=sm_75 "
        )
      after: |
        nvcc_flags = (
            "-gencode=arch=compute_75,code=sm_75 "
        )
    - path: configure.ac
      keep: |
        OLD="-gencode=arch=compute_60,code=sm_60"
        AS_IF([test $CUDA_MAJOR_VERSION -ge 13],
              [NVCC_ARCH="-gencode=arch=compute_75,code=sm_75"],
              [AS_IF([test $CUDA_MAJOR_VERSION -eq 12],
                     [NVCC_ARCH="${OLD} -gencode=arch=compute_70,code=sm_70"])])
    - path: dockerfiles/install_cuda.sh
      select: [cuda13/arch-in-script]
      keep: /usr/local/cuda-11.8/bin/nvprune -gencode arch=compute_70,code=sm_70 a.a
    - status: fixable
      path: CMakeLists.txt
      set: {min-toolkit: 13}
      before: |
        set(CUDA_NVCC_FLAGS
            "-gencode=arch=compute_35,code=sm_35;"
            "-gencode=arch=compute_37,code=sm_37;"
            "-gencode=arch=compute_75,code=sm_75;")
      after: |
        set(CUDA_NVCC_FLAGS
            "-gencode=arch=compute_75,code=sm_75;")

    - status: unsafe
      path: CMakeLists.txt
      before: |
        if(CUDA_BUILD_CC52)
          string(APPEND CMAKE_CUDA_FLAGS " -gencode=arch=compute_52,code=compute_52")
        endif()
      after: |
        if(CUDA_BUILD_CC52)
          string(APPEND CMAKE_CUDA_FLAGS " -gencode=arch=compute_75,code=compute_75")
        endif()
    - path: configure.ac
      keep: |
        CUDA_VERSION=$($NVCC --version | sed -n 's/.*release //p' | cut -d, -f1)
        CUDA_MAJOR=$(echo $CUDA_VERSION | cut -d . -f 1)
        AS_CASE([$CUDA_MAJOR],
                [11|12], [NVCCFLAGS="-gencode=arch=compute_70,code=sm_70"],
                [13], [NVCCFLAGS="-gencode=arch=compute_75,code=sm_75"],
                [NVCCFLAGS="-gencode=arch=compute_35,code=sm_35"])
        AS_VERSION_COMPARE([$CUDA_VERSION], [13.0], [NVCCFLAGS="$NVCCFLAGS -gencode=arch=compute_60,code=sm_60"])
    - status: unsafe
      path: configure.ac
      before: |
        AS_CASE([$host_os], [linux*], [NVCCFLAGS="-gencode=arch=compute_70,code=sm_70"])
      after: |
        AS_CASE([$host_os], [linux*], [NVCCFLAGS="-gencode=arch=compute_75,code=sm_75"])
  cuda13/arch-old-virtual:
    - status: unsafe
      before: |
        FLAGS = -gencode arch=compute_60,code=sm_80 -gencode arch=compute_50,code=[sm_50,compute_50,sm_86]
        VALUE = arch=compute_35,code=sm_35
      after: |
        FLAGS = -gencode arch=compute_75,code=sm_80 -gencode arch=compute_75,code=[sm_75,compute_75,sm_86]
        VALUE = arch=compute_75,code=[sm_75,compute_75]
    - status: unsafe
      path: configure.ac
      before: VALUE="arch=compute_35,code=sm_35"
      after: VALUE="arch=compute_75,code=sm_75"
    - status: manual
      before: VALUE = arch=compute_70,code=sm_70
      files: *alive
    - path: host-configs/cluster.cmake
      keep: set(VALUE arch=compute_70,code=sm_70)
    - path: scripts/build_here.sh
      keep: export VALUE="arch=compute_70,code=sm_70"
      files: {Makefile: "GPU ?= sm_90"}
    - path: old/Makefile
      keep: VALUE = arch=compute_35,code=sm_35
      files: *alive
    - path: tests_deprecated/wave/Makefile
      keep: VALUE = arch=compute_60,code=sm_60
      files: *alive
    - path: profiles/cluster.mk
      keep: VALUE = arch=compute_70,code=sm_70
      files: {Makefile: "GPU ?= sm_90\ninclude profiles/$(PROFILE).mk"}
    - status: unsafe
      path: profiles/cluster.mk
      before: VALUE = arch=compute_70,code=sm_70
      after: VALUE = arch=compute_75,code=[sm_75,compute_75]
      files: {Makefile: "GPU ?= sm_90\ninclude profiles/cluster.mk"}
    - path: scripts/ubuntu_nvcc10.sh
      keep: export VALUE="arch=compute_70,code=sm_70"
    - path: test.sh
      keep: module load cuda/11.2 && export VALUE="arch=compute_70,code=sm_70"
    - path: .ci/test.sh
      keep: export VALUE="arch=compute_70,code=sm_70"
    - status: manual
      before: CUDA9_VALUE = arch=compute_35,code=sm_35

  cuda13/cmake-architectures:
    - keep: |
        if(DEFINED CMAKE_CUDA_COMPILER_VERSION AND CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 13.0)
          set(CMAKE_CUDA_ARCHITECTURES 75 80)
        else()
          set(CMAKE_CUDA_ARCHITECTURES 70 80)
        endif()
    - keep: set(PERL_SCRIPT_ARCH 32)
    - path: cmake/FindCUDA/select_compute_arch.cmake
      keep: set(CUDA_COMMON_GPU_ARCHITECTURES "5.0" "8.0")
    - status: manual
      path: third_party/lib/flags.cmake
      before: set(CMAKE_CUDA_ARCHITECTURES 60 80)
      files: {CMakeLists.txt: include(third_party/lib/flags.cmake), .github/workflows/ci.yml: "cuda: 12.4"}
    - status: manual
      path: cmake/FindGpu.cmake
      before: set(CMAKE_CUDA_ARCHITECTURES 60 70)
      files: {CMakeLists.txt: find_package(Gpu), .github/workflows/ci.yml: "cuda: 12.4"}
    - path: third_party/lib/cmake/flags.cmake
      keep: set(CMAKE_CUDA_ARCHITECTURES 60 80)
      files: *alive
    - keep: |
        set(for_11 35 80)
        set(KNOWN ${for_11} CACHE INTERNAL "")
        if(CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
          set(KNOWN 75 80 CACHE INTERNAL "")
        endif()
        set(CMAKE_CUDA_ARCHITECTURES ${KNOWN})
    - status: unsafe
      before: |
        set(CMAKE_CUDA_ARCHITECTURES "60-real;70;80" CACHE STRING "As in 60;70")
        SET_PROPERTY(TARGET a PROPERTY CUDA_ARCHITECTURES 52-real 61-real)
        set_target_properties(b PROPERTIES CUDA_ARCHITECTURES "60;75-real;80-real;90a")
        set(GPUS
            "50"
            "60"
            "90")
        foreach(gpu IN LISTS GPUS)
          list(APPEND FLAGS -gencode arch=compute_${gpu},code=sm_${gpu})
        endforeach()
      after: |
        set(CMAKE_CUDA_ARCHITECTURES "75;80" CACHE STRING "As in 60;70")
        SET_PROPERTY(TARGET a PROPERTY CUDA_ARCHITECTURES 75)
        set_target_properties(b PROPERTIES CUDA_ARCHITECTURES "75;80-real;90a")
        set(GPUS
            "90")
        foreach(gpu IN LISTS GPUS)
          list(APPEND FLAGS -gencode arch=compute_${gpu},code=sm_${gpu})
        endforeach()
    - status: fixable
      before: |
        if(CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 12.0)
          set(CMAKE_CUDA_ARCHITECTURES 60 70 75 90)
          set(EARLIEST_ARCH 50)
        else()
          set(CMAKE_CUDA_ARCHITECTURES 35 60 70 75)
        endif()
      after: |
        if(CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 13.0)
          set(CMAKE_CUDA_ARCHITECTURES 75 90)
          set(EARLIEST_ARCH 75)
        elseif(CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 12.0)
          set(CMAKE_CUDA_ARCHITECTURES 60 70 75 90)
          set(EARLIEST_ARCH 50)
        else()
          set(CMAKE_CUDA_ARCHITECTURES 35 60 70 75)
        endif()
    - status: unsafe
      before: |
        set(KNOWN "2.0 2.1(2.0) 3.5" CACHE STRING "")
        include(flags.cmake)
        flags_for(FLAGS "${KNOWN}")
      after: |
        set(KNOWN "7.5" CACHE STRING "")
        include(flags.cmake)
        flags_for(FLAGS "${KNOWN}")
      files:
        flags.cmake: |
          function(flags_for result gpus)
            string(REGEX MATCHALL "[0-9.]+" gpus "${gpus}")
            foreach(gpu ${gpus})
              string(REPLACE "." "" gpu ${gpu})
              list(APPEND flags -gencode arch=compute_${gpu},code=sm_${gpu})
            endforeach()
          endfunction()
    - status: unsafe
      before: |
        if(OLD_CARDS)
          list(APPEND MY_CUDA_ARCHS "3.0" "3.5")
        endif()
        list(APPEND MY_CUDA_ARCHS "7.5" "8.6")
      after: |
        list(APPEND MY_CUDA_ARCHS "7.5" "8.6")
    - status: fixable
      before: |
        if(WITH_CUDA)
          enable_language(CUDA)
        endif()
        message(STATUS "No GPU found in 10 s, using 70.")
        set(CMAKE_CUDA_ARCHITECTURES 70)
        message(STATUS "CUDA 12 or later is best")
        list(APPEND MY_CUDA_ARCHS 50 60 80 90)
      after: |
        if(WITH_CUDA)
          enable_language(CUDA)
        endif()
        if(CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 13.0)
          message(STATUS "No GPU found in 10 s, using 70.")
          set(CMAKE_CUDA_ARCHITECTURES 70)
        else()
          message(STATUS "No GPU found in 10 s, using 75.")
          set(CMAKE_CUDA_ARCHITECTURES 75)
        endif()
        message(STATUS "CUDA 12 or later is best")
        if(CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 13.0)
          list(APPEND MY_CUDA_ARCHS 50 60)
        endif()
        list(APPEND MY_CUDA_ARCHS 80 90)
    - status: unsafe
      before: |
        set(CMAKE_CUDA_ARCHITECTURES 50 60 75 80 90)
        list(GET CMAKE_CUDA_ARCHITECTURES 3 TUNED)
      after: |
        set(CMAKE_CUDA_ARCHITECTURES 75 80 90)
        list(GET CMAKE_CUDA_ARCHITECTURES 1 TUNED)
    - status: fixable
      before: |
        enable_language(CUDA)
        set(CMAKE_CUDA_ARCHITECTURES 60 75 80)
        list(GET CMAKE_CUDA_ARCHITECTURES 2 TUNED)
      after: |
        enable_language(CUDA)
        if(CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 13.0)
          set(CMAKE_CUDA_ARCHITECTURES 60 75 80)
        else()
          set(CMAKE_CUDA_ARCHITECTURES 75 80)
        endif()
        if(CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 13.0)
          list(GET CMAKE_CUDA_ARCHITECTURES 2 TUNED)
        else()
          list(GET CMAKE_CUDA_ARCHITECTURES 1 TUNED)
        endif()
    - status: manual
      before: |
        set(CMAKE_CUDA_ARCHITECTURES 50 60 75)
        list(GET CMAKE_CUDA_ARCHITECTURES 1 TUNED)
    - status: manual
      before: set(CMAKE_CUDA_ARCHITECTURES 70 80)
      files: {cmake/new.cmake: "if(CUDAToolkit_VERSION VERSION_LESS 12.2)\nendif()"}
    - status: manual
      before: |
        set(GPU_ARCHS Kepler)
        if(GPU_ARCHS STREQUAL "Kepler")
          set(CUDA_ARCH_BIN 3.0 3.5)
        endif()
        set(CMAKE_CUDA_ARCHITECTURES 60 75 80)
        list(GET CMAKE_CUDA_ARCHITECTURES ${WANTED} NEWEST)
        set(CUDA11_GPU_ARCHS 35 80)
        if(CUDA_VERSION VERSION_GREATER 11)
          set(NOTE "") set(LOWEST_ARCH 50)
        endif()
    - keep: |
        set(TILE_SIZES 32 50 70)
        set(MIN_CUDA_ARCH 35)
        math(EXPR CUDA_ARCH "${MAJOR} * 10 + ${MINOR}")
        if(NOT CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
          list(APPEND CMAKE_CUDA_ARCHITECTURES 50 60)
        endif()
        set(MY_CUDA_ARCHS 60 70 80)
        if(CUDAToolkit_VERSION VERSION_GREATER_EQUAL "13.0")
          list(REMOVE_ITEM MY_CUDA_ARCHS 60 70)
        endif()
        foreach(n 10 20)
        endforeach()
        foreach(n 80 90)
          list(APPEND FLAGS -arch=sm_${n})
        endforeach()
    - path: CMakeLists.txt
      keep: |
        function(choose_gpus)
          if(CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 12.0)
            set(CMAKE_CUDA_ARCHITECTURES all-major PARENT_SCOPE)
            return()
          endif()
          set(CMAKE_CUDA_ARCHITECTURES 60 70 PARENT_SCOPE)
        endfunction()
    - path: select.cmake
      keep: set(CUDA_ALL_GPU_ARCHITECTURES 5.0 6.0 7.5)
    - status: unsafe
      path: select.cmake
      before: |
        set(CUDA_ALL_GPU_ARCHITECTURES 5.0 6.0 7.5)
        list(APPEND chosen ${extra_${name}}${CUDA_${kind}_GPU_ARCHITECTURES})
      after: |
        set(CUDA_ALL_GPU_ARCHITECTURES 7.5)
        list(APPEND chosen ${extra_${name}}${CUDA_${kind}_GPU_ARCHITECTURES})
    - path: CMakeLists.txt
      keep: |
        set(arch_names Pascal Volta Ampere)
        set_property(CACHE ARCH_NAME PROPERTY STRINGS ${arch_names})
    - path: CMakeLists.txt
      keep: set(MSG_CUDA_MAP "10.x for Kepler and Turing")
    - path: cmake/FindCudaArch.cmake
      files: {.gitlab-ci.yml: "image: nvidia/cuda:12.4.1-devel-ubuntu22.04\n"}
      keep: set(CMAKE_CUDA_ARCHITECTURES 60 80)
    - keep: |
        foreach(arch 50 60 80)
          set(flag "-gencode=arch=compute_${arch},code=sm_${arch}")
          check_compiler_flag(CUDA "${flag}" TAKES_${arch})
          if(TAKES_${arch})
            list(APPEND CMAKE_CUDA_ARCHITECTURES ${arch})
          endif()
        endforeach()

    - path: CMakeLists.txt
      keep: |
        if(GPU MATCHES "k80")
          set(CMAKE_CUDA_ARCHITECTURES 37)
        elseif(GPU MATCHES "V100")
          set(CMAKE_CUDA_ARCHITECTURES 70)
        elseif(GPU MATCHES "a100")
          set(CMAKE_CUDA_ARCHITECTURES 80)
        endif()
    - keep: |
        cmake_minimum_required(VERSION 3.20)
        project(solver LANGUAGES CXX CUDA)
        if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)
          set(CMAKE_CUDA_ARCHITECTURES 70 80)
        endif()
  cuda13/make-sm-list:
    - path: build_kernel.py
      keep: |
        from torch.utils import cpp_extension
        NVIDIA_ARCHS = ["Volta", "Turing", "Ampere"]
        def check(arch):
            if arch not in NVIDIA_ARCHS:
                raise ValueError(arch)
    - status: unsafe
      before: |
        SMS ?= 50 70 75
        TARGETS = 35 \
                  52
        LEVEL ?= 5.0
        SIZES = 32 50
        FOUND = $(shell has-ampere && echo 80 || echo 35)
        FLAGS = $(foreach t,$(TARGETS),-gencode arch=compute_$(t),code=sm_$(t)) -arch=sm_$(FOUND)
        MORE = $(foreach sm,60 80 61,sm_$(sm)) -arch=compute_$(subst .,,${LEVEL})
        export TORCH_CUDA_ARCH_LIST = 6.0;8.0;7.0
        PARTS += 60
        PARTS += 86
        LAST = $(PARTS:%=-code=sm_%)
        GPU_ARCH = -arch=sm_80 -maxrregcount 32
        CUDA_ARCHS = 35 80
      after: |
        SMS ?= 75
        TARGETS = 75
        LEVEL ?= 7.5
        SIZES = 32 50
        FOUND = $(shell has-ampere && echo 80 || echo 75)
        FLAGS = $(foreach t,$(TARGETS),-gencode arch=compute_$(t),code=[sm_$(t),compute_$(t)]) -arch=sm_$(FOUND)
        MORE = $(foreach sm,80,sm_$(sm)) -arch=compute_$(subst .,,${LEVEL})
        export TORCH_CUDA_ARCH_LIST = 8.0;7.5
        PARTS += 86
        LAST = $(PARTS:%=-code=sm_%)
        GPU_ARCH = -arch=sm_80 -maxrregcount 32
        CUDA_ARCHS = 80
    - status: unsafe
      path: setup.py
      before: |
        os.environ["TORCH_CUDA_ARCH_LIST"] = "6.0+PTX 7.0 8.0"
        os.environ.setdefault("TORCH_CUDA_ARCH_LIST", "Pascal;Volta")
        os.putenv("TORCH_CUDA_ARCH_LIST", "6.1")
        for cc in ["52", "61", "86"]:
            args.append(f"-gencode=arch=compute_{cc},code=sm_{cc}")
        found = int(ask(timeout=10), 10) * 10
        args.append("-arch=sm_%d" % found)
      after: |
        os.environ["TORCH_CUDA_ARCH_LIST"] = "7.5+PTX 8.0"
        os.environ.setdefault("TORCH_CUDA_ARCH_LIST", "Turing")
        os.putenv("TORCH_CUDA_ARCH_LIST", "7.5+PTX")
        for cc in ["86"]:
            args.append(f"-gencode=arch=compute_{cc},code=sm_{cc}")
        found = int(ask(timeout=10), 10) * 10
        args.append("-arch=sm_%d" % found)
    - status: fixable
      path: setup.py
      before: |
        def min_supported_capability(cuda_version):
        	if cuda_version >= parse_version("12.0"):
        		return 50
        	else:
        		return 20
        def targets(cuda_version):
        	arch_list = [("compute_70", "sm_70"),
        	             ("compute_75", "sm_75")]
        	if cuda_version >= 12080:
        		arch_list.append("compute_100")
      after: |
        def min_supported_capability(cuda_version):
        	if cuda_version >= parse_version("13.0"):
        		return 75
        	elif cuda_version >= parse_version("12.0"):
        		return 50
        	else:
        		return 20
        def targets(cuda_version):
        	if cuda_version < 13000:
        		arch_list = [("compute_70", "sm_70"),
        		             ("compute_75", "sm_75")]
        	else:
        		arch_list = [("compute_75", "sm_75")]
        	if cuda_version >= 12080:
        		arch_list.append("compute_100")
    - status: unsafe
      path: config.mk
      before: TARGET = 35
      after: TARGET = 75
      files: {src/Makefile: "include ../config.mk\nFLAGS = -arch=sm_$(TARGET)\n"}
    - status: unsafe
      path: app.pro
      before: |
        GPU = sm_20
        cuda.commands = nvcc --gpu-architecture=$$GPU -c ${QMAKE_FILE_NAME}
      after: |
        GPU = sm_75
        cuda.commands = nvcc --gpu-architecture=$$GPU -c ${QMAKE_FILE_NAME}
    - status: unsafe
      path: flags.sh
      before: |
        for sm in 35 50 61; do printf -- '-gencode arch=compute_%s,code=sm_%s ' $sm $sm; done
        nvcc -arch=sm_${SM:-52} app.cu
        cmake -DCMAKE_CUDA_ARCHITECTURES="60;75" ..
      after: |
        for sm in 75; do printf -- '-gencode arch=compute_%s,code=sm_%s ' $sm $sm; done
        nvcc -arch=sm_${SM:-75} app.cu
        cmake -DCMAKE_CUDA_ARCHITECTURES="75" ..
    - status: fixable
      path: build.sh
      before: |
        export TORCH_CUDA_ARCH_LIST="7.0;8.0"
        if [ "$CUDA_MAJOR" -ge 12 ]; then
          echo new
        fi
      after: |
        if [ "$CUDA_MAJOR" -ge 13 ]; then
          export TORCH_CUDA_ARCH_LIST="7.5;8.0"
        else
          export TORCH_CUDA_ARCH_LIST="7.0;8.0"
        fi
        if [ "$CUDA_MAJOR" -ge 12 ]; then
          echo new
        fi
    - status: fixable
      path: build.sh
      before: |
        export CUDAARCHS="60;75"
        [[ "${cuda_version}" == 12.8.* ]] && export CUDAARCHS="75;100"
      after: |
        if [ "${cuda_version%%.*}" -ge 13 ]; then
            export CUDAARCHS="75"
        else
            export CUDAARCHS="60;75"
        fi
        [[ "${cuda_version}" == 12.8.* ]] && export CUDAARCHS="75;100"
    - status: fixable
      path: build.sh
      before: |
        export CUDAARCHS="60;75"
        [[ "${cuda_version}" == 12.8.* || "${cuda_version}" == 12.9.* ]] && export CUDAARCHS="70;75;120"
      after: |
        export CUDAARCHS="60;75"
        [[ "${cuda_version}" == 12.8.* || "${cuda_version}" == 12.9.* ]] && export CUDAARCHS="70;75;120"
        if [ "${cuda_version%%.*}" -ge 13 ]; then
            export CUDAARCHS="75;120"
        fi
    - status: unsafe
      path: configure
      before: |
        #! /bin/sh
        echo "$as_me: probing"
        SM=70
        FLAGS="-gencode arch=compute_${SM},code=sm_${SM}"
      after: |
        #! /bin/sh
        echo "$as_me: probing"
        SM=75
        FLAGS="-gencode arch=compute_${SM},code=sm_${SM}"
    - status: fixable
      path: configure.ac
      before: |
        test "$CUDA_MAJOR" -ge 12 && echo new
        CUDA_ARCHS="60 80 90"
      after: |
        test "$CUDA_MAJOR" -ge 12 && echo new
        if test "$CUDA_MAJOR" -ge 13; then
            CUDA_ARCHS="80 90"
        else
            CUDA_ARCHS="60 80 90"
        fi
    - status: manual
      before: SMS = 70 80
      files: *alive
    - status: unsafe
      path: meson.build
      before: flags = import('unstable-cuda').nvcc_arch_flags(nvcc, ['5.2', '6.1'])
      after: flags = import('unstable-cuda').nvcc_arch_flags(nvcc, ['7.5+PTX'])
    - status: manual
      before: |
        CUDA9_GPU_ARCHS = 30 70
        ifneq ($(filter 12 13,$(CUDA_MAJOR)),)
        MIN_ARCH = 50
        endif
    - path: setup.py
      keep: |
        arch = (10, 0)
        major, minor = arch
        target = f"sm_{major}{minor}"
    - path: gencode.sh
      keep: |
        CUDA_VERSION=$(nvcc --version | sed -n 's/.*release \([0-9]*\).*/\1/p')
        SMS="60 70"
        if [ "$CUDA_VERSION" -ge 12 ]; then
            echo -arch=all
            exit 0
        fi
        for sm in $SMS; do echo "-gencode arch=compute_$sm,code=sm_$sm"; done
    - path: build.sh
      keep: |
        [ "$CUDA_MAJOR" -lt 13 ] || exit
        export TORCH_CUDA_ARCH_LIST="7.0 8.0"
    - path: build.sh
      status: unsafe
      before: |
        if [ "$1" = --help ]; then exit 0; fi
        export TORCH_CUDA_ARCH_LIST="7.0 7.5"
      after: |
        if [ "$1" = --help ]; then exit 0; fi
        export TORCH_CUDA_ARCH_LIST="7.5"
    - path: wheels.sh
      keep: |
        case "$CU_VERSION" in
          cu130) export TORCH_CUDA_ARCH_LIST="7.5;8.0" ;;
          cu126 | cu11*) export TORCH_CUDA_ARCH_LIST="6.0;7.0;7.5;8.0" ;;
        esac
    - path: cluster.sh
      keep: |
        module load cuda
        export CUDAARCHS=70
    - path: meson.build
      keep: |
        nvcc_help = run_command(nvcc, '-h').stdout()
        if nvcc_help.contains('-arch=all-major')
          args = ['-arch=all-major']
        else
          foreach x : ['60', '70', '80']
            args += '-gencode=arch=compute_' + x + ',code=sm_' + x
          endforeach
        endif
    - path: old_wheel.sh
      files: {conda/linux_cuda13.yaml: "name: a\n"}
      keep: |
        export CUDA_HOME=/usr/local/cuda-11.8
        export TORCH_CUDA_ARCH_LIST="6.0;7.0;7.5"
    - path: setup.py
      keep: |
        cuda_arch_map = {"7.0": "70", "7.5": "75"}
        flags = [f"-gencode=arch=compute_{cuda_arch_map[a]},code=sm_{cuda_arch_map[a]}" for a in wanted]

  cuda13/arch-visual-studio:
    - status: unsafe
      before: |
        <Group Condition="'$(CudaVersion)' == '11.8'" />
        <Group Condition="'$(CudaVersion)' == '12.8' Or '$(CudaVersion)' == '13.0'">
          <CodeGeneration>compute_61,sm_61</CodeGeneration>
        </Group>
      after: |
        <Group Condition="'$(CudaVersion)' == '11.8'" />
        <Group Condition="'$(CudaVersion)' == '12.8' Or '$(CudaVersion)' == '13.0'">
          <CodeGeneration>compute_75,sm_75</CodeGeneration>
        </Group>
    - keep: |
        <PropertyGroup Condition="'$(CUDA_PATH)' == '$(CUDA_PATH_V11_8)'">
          <CodeGeneration>compute_35,sm_35</CodeGeneration>
        </PropertyGroup>
        <CodeGeneration Condition="'$(CudaVersion)' == '12.4'">compute_52,sm_52</CodeGeneration>
    - status: unsafe
      before: |
        <CodeGeneration>compute_35,sm_35;compute_52,sm_52;%(CodeGeneration)</CodeGeneration>
        <CodeGeneration Condition="'$(Platform)'=='x64'">compute_75,sm_75;compute_52,sm_52</CodeGeneration>
      after: |
        <CodeGeneration>compute_75,sm_75;%(CodeGeneration)</CodeGeneration>
        <CodeGeneration Condition="'$(Platform)'=='x64'">compute_75,sm_75</CodeGeneration>
    - status: unsafe
      before: <CodeGeneration>compute_52,compute_61;</CodeGeneration>
      after: <CodeGeneration>compute_75,compute_75;</CodeGeneration>
    - keep: <!-- <CodeGeneration>compute_52,sm_52</CodeGeneration> -->
    - files: {conda/linux_cuda13.yaml: "name: a\n"}
      keep: |
        <Import Project="CUDA 12.9.props" />
        <CodeGeneration>compute_52,sm_52</CodeGeneration>

  cuda13/arch-sm-101:
    - path: CMakeLists.txt
      keep: |
        if("101" IN_LIST WANTED)
          list(APPEND CMAKE_CUDA_ARCHITECTURES 101a)
        endif()
    - status: unsafe
      before: |
        FLAGS = -gencode arch=compute_101a,code=sm_101a
        SMS = 90 101
        CUDA_ARCHS = 10.1 11.0
        PORT = 101
      after: |
        FLAGS = -gencode arch=compute_110a,code=sm_110a
        SMS = 90 110
        CUDA_ARCHS = 11.0
        PORT = 101
    - status: fixable
      path: CMakeLists.txt
      before: |
        if(CUDAToolkit_VERSION VERSION_GREATER_EQUAL "12.8")
          list(APPEND CMAKE_CUDA_ARCHITECTURES 100 101 120) # as CUDA 12 calls them
        endif()
      after: |
        if(CUDAToolkit_VERSION VERSION_GREATER_EQUAL "13.0")
          list(APPEND CMAKE_CUDA_ARCHITECTURES 100 110 120)
        elseif(CUDAToolkit_VERSION VERSION_GREATER_EQUAL "12.8")
          list(APPEND CMAKE_CUDA_ARCHITECTURES 100 101 120) # as CUDA 12 calls them
        endif()

  cuda13/arch-newest-left-out:
    - status: fixable
      path: CMakeLists.txt
      before: |
        set(SMS 80 90)
        if(CUDA_VERSION VERSION_EQUAL 12.9)
          list(APPEND SMS 120)
        endif()
      after: |
        set(SMS 80 90)
        if(NOT CUDA_VERSION VERSION_LESS 13.0)
          list(APPEND SMS 120)
        elseif(CUDA_VERSION VERSION_EQUAL 12.9)
          list(APPEND SMS 120)
        endif()
    - path: CMakeLists.txt
      keep: |
        set(BLOCK_SIZES 80 90)
        if(CUDA_VERSION VERSION_EQUAL 12.9)
          list(APPEND BLOCK_SIZES 120)
        endif()
    - status: fixable
      path: CMakeLists.txt
      before: |
        set(CMAKE_CUDA_ARCHITECTURES 80 90)
        if(CUDAToolkit_VERSION VERSION_GREATER_EQUAL 12.8 AND CUDAToolkit_VERSION VERSION_LESS 12.99)
          list(APPEND CMAKE_CUDA_ARCHITECTURES 101 120)
        endif()
      after: |
        set(CMAKE_CUDA_ARCHITECTURES 80 90)
        if(CUDAToolkit_VERSION VERSION_GREATER_EQUAL 13.0)
          list(APPEND CMAKE_CUDA_ARCHITECTURES 110 120)
        elseif(CUDAToolkit_VERSION VERSION_GREATER_EQUAL 12.8 AND CUDAToolkit_VERSION VERSION_LESS 12.99)
          list(APPEND CMAKE_CUDA_ARCHITECTURES 101 120)
        endif()
    - status: manual
      path: build.sh
      before: |
        case $CUDA_VERSION in
        12.9*) CUDAARCHS="90;120" ;;
        *) CUDAARCHS=90 ;;
        esac
    - path: build.sh
      keep: |
        CUDAARCHS=90
        [[ $CUDA_VERSION == 12.9* ]] && CUDAARCHS="90;120"
        [[ $CUDA_VERSION == 13.* ]] && CUDAARCHS="90;110;120"

  cuda13/arch-name:
    - status: manual
      before: FLAGS = $(call flags-for,sm_35)
    - keep: |
        FLAGS = -arch=sm_35 -gencode arch=compute_50,code=sm_50
        GPU_ARCH = sm_52
        kernel.sm_35.cubin: sm_35/kernel.cu
    - path: CMakeLists.txt
      keep: set_property(CACHE GPU PROPERTY STRINGS sm_60 sm_70 sm_80)
    - keep: CLANG_FLAGS = -Xclang -target-feature -Xclang +sm_60

    - keep: |
        ifeq ($(USE_ARCH_KEPLER35), 1)
          ARCH_FLAG := $(ARCH_OPTION)=sm_35
        endif
    - path: configure.ac
      keep: |
        AC_ARG_WITH(gpu, [AS_HELP_STRING([--with-gpu=NAME],
            [the GPU to build for, such as sm_35])])
    - path: CMakeLists.txt
      keep: |
        app_setting(GPU "The GPU, which will be passed to nvcc, such as sm_70")
  cuda13/arch-in-script:
    - status: manual
      path: BUILD.BAT
      before: nvcc -arch=sm_35 app.cu
    - status: manual
      path: Dockerfile
      before: ENV TORCH_CUDA_ARCH_LIST="8.0 6.1"
    - path: Dockerfile
      keep: |
        FROM nvidia/cuda:11.8.0-devel-ubuntu22.04
        ENV TORCH_CUDA_ARCH_LIST="8.0 6.1"
    - path: .bazelrc
      keep: |
        common:cuda_v12 --repo_env CUDA_COMPUTE_CAPABILITIES="sm_50,sm_80"
        build:sm7x --repo_env CUDA_COMPUTE_CAPABILITIES="7.0,7.5"
    - path: .github/actions/wheel/Dockerfile
      keep: ENV TORCH_CUDA_ARCH_LIST="8.0 6.1"
    - path: build.bat
      keep: |
        rem nvcc -arch=sm_35 app.cu
        set TORCH_CUDA_ARCH_LIST="8.0 12.0"
    - path: Dockerfile
      keep: |
        FROM nvcr.io/nvidia/pytorch:23.05-py3
        ENV TORCH_CUDA_ARCH_LIST="8.0 6.1"

  cuda13/arch-macro-1010:
    - status: fixable
      before: &thor |
        #if defined(FAST) && __CUDA_ARCH__ == 1010
        #endif
      after: |
        #if defined(FAST) && (__CUDA_ARCH__ == 1010 || __CUDA_ARCH__ == 1100)
        #endif
    - status: fixable
      set: {min-toolkit: "13"}
      before: *thor
      after: |
        #if defined(FAST) && __CUDA_ARCH__ == 1100
        #endif
