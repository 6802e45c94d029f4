#!/usr/bin/env bats
# Which builds read a place.

load helpers

# The lines at which cudaThreadExit is reported, as "FILE:LINE ...".
lines_found() {
    cushift check --select cuda13 --output-format concise 2>/dev/null | cut -d: -f1,2 | xargs
}

@test "a branch that CUDA 13 does not read raises nothing, through named limits and macros" {
    put limits.h <<'E'
#define NEW_TOOLKIT 12000
#define BEFORE(major) (CUDART_VERSION < (major) * 1000)
#define MY_VERSION 2
E
    put a.cu <<'E'
#include "limits.h"
void f() {
#if CUDART_VERSION < NEW_TOOLKIT
    cudaThreadExit();
#elif BEFORE(13)
    cudaThreadExit();
#endif
#if __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ < 1201
    cudaThreadExit();
#elif 0
    cudaThreadExit();
#endif
#if MY_VERSION < 13
    cudaThreadExit();
#endif
}
E
    equal "$(lines_found)" a.cu:14
}

@test "a header that only a branch for HIP includes raises nothing, and a shared branch does" {
    echo 'inline void g() { cudaThreadExit(); }' >for_hip.h
    put a.cu <<'E'
#ifdef USE_ROCM
#include <hip/hip_runtime.h>
#include "for_hip.h"
#endif
#if defined(USE_ROCM) || defined(USE_CUDA)
void f() { cudaThreadExit(); }
#endif
E
    equal "$(lines_found)" a.cu:6
}

@test "an argument that only HIP's definition of a macro keeps raises nothing" {
    put a.cu <<'E'
#ifdef USE_ROCM
#include <hip/hip_runtime.h>
#define HIP_OR_CUDA(a, b) a
#else
#define HIP_OR_CUDA(a, b) b
#endif
void f() {
    HIP_OR_CUDA(cudaThreadExit(),
                cudaThreadExit());
}
E
    equal "$(lines_found)" a.cu:9
}

@test "a macro that nothing expands raises nothing, unless it is pasted together or public" {
    put src/stop.h <<'E'
#define UNUSED cudaThreadExit()
#define ONLY_FOR_OLD cudaThreadExit()
#define INNER cudaThreadExit()
#define OUTER INNER
#define STOP_ALL cudaThreadExit()
#define STOP(what) STOP_##what
E
    echo '#define FOR_USERS cudaThreadExit()' | put include/public.h
    put src/a.cu <<'E'
#include "../include/public.h"
#include "stop.h"
void f() {
#if CUDART_VERSION < 11000
    ONLY_FOR_OLD;
#endif
    OUTER;
    STOP(ALL);
}
E
    equal "$(lines_found)" "include/public.h:1 src/stop.h:3 src/stop.h:5"
}

# toolkits [OPTION...]: the older toolkits that the project is taken to support.
toolkits() {
    put ../which.yaml <<'E'
pack: which
part-of: cuda13
rules:
  - {id: which/old, message: cuda-11, pattern: here, where: {configuration: cuda-11}}
  - {id: which/recent, message: cuda-12, pattern: here, where: {configuration: cuda-12}}
E
    echo 'int here;' >a.cu
    cushift check --rules ../which.yaml --select which --output-format concise "$@" 2>/dev/null | grep -o 'cuda-1.' | sort | xargs
}

@test "the supported toolkits follow from the project, unless min-toolkit names them" {
    equal "$(toolkits)" cuda-12
    equal "$(toolkits --set cuda13.min-toolkit=11)" "cuda-11 cuda-12"
    echo 'find_package(CUDAToolkit 13.0 REQUIRED)' >CMakeLists.txt
    equal "$(toolkits)" ""
    equal "$(toolkits --set cuda13.min-toolkit=12)" cuda-12
    echo 'find_package(CUDAToolkit REQUIRED)' | put tools/CMakeLists.txt
    echo 'cuda: ["11.8.0"]' | put .github/workflows/ci.yml
    equal "$(toolkits)" cuda-12
    echo 'cuda: ["11.8.0", "12.6.1"]' >.github/workflows/ci.yml
    equal "$(toolkits)" "cuda-11 cuda-12"
    equal "$(toolkits --set cuda13.min-toolkit=13)" ""
}

@test "prune keeps line ends, and verifying proves its result identical" {
    printf '%s\r\n' '#include <cuda_runtime.h>' '#if CUDART_VERSION >= 11000 /* pools */' 'int pooled;' '#else' 'int plain;' '#endif' >a.cpp
    run -0 cushift apply --select prune --set prune.toolkit=12.0
    has "$output" identical
    printf '%s\r\n' '#include <cuda_runtime.h>' 'int pooled;' | holds a.cpp
}

@test "prune holds back a test of CUDA_VERSION in a file that never sees it" {
    printf '%s\n' '#include <cuda_runtime.h>' '#if CUDA_VERSION >= 11000' 'int pooled;' '#else' 'int plain;' '#endif' >a.cpp
    commit_all
    run -1 cushift apply --select prune --set prune.toolkit=12.0
    has "$output" "held back"
    unchanged
}

@test "prune refuses a macro that is both defined and undefined, and a toolkit that is no version" {
    run -2 cushift check --select prune --set prune.defined=A --set prune.undefined=A
    has "$output" "A is settled in two ways"
    run -2 cushift check --select prune --set prune.toolkit=new
    has "$output" prune.toolkit
}

@test "a project whose CI builds with CUDA 13 gets no finding in a file that nothing builds" {
    put CMakeLists.txt <<'E'
file(GLOB kernels kernels/*.cu)
foreach(name listed)
  add_executable(${name} ${name}.cu case_${name}.cu ${kernels})
endforeach()
E
    mkdir kernels attic
    for file in listed.cu case_listed.cu kernels/a.cu attic/at_run_time.cu attic/old.cu attic/old.h attic/public.h; do
        echo 'void f() { cudaThreadExit(); }' >"$file"
    done
    echo '#include "old.h"' >>attic/old.cu
    echo 'const char *kernel = "at_run_time.cu";' >>listed.cu
    local built='attic/public.h:1 case_listed.cu:1 kernels/a.cu:1 listed.cu:1'
    equal "$(lines_found)" "attic/at_run_time.cu:1 attic/old.cu:1 attic/old.h:1 $built"
    echo 'image: nvidia/cuda:13.0.1-devel-ubuntu24.04' >.gitlab-ci.yml
    equal "$(lines_found)" "attic/at_run_time.cu:1 $built"
    cushift explain attic/old.cu:1 | grep -q 'no build is seen to read'
    run -1 cushift check
    has "$output" 'cuda13.unbuilt=check'
    run -1 cushift check --set cuda13.unbuilt=check
    has "$output" attic/old.cu
    echo 'add_module_from_folders(acme)' >CMakeLists.txt
    has "$(lines_found)" attic/old.cu
}

@test "a maintained project gets no finding under a switch of its own that nothing sets or offers" {
    echo 'image: nvidia/cuda:12.4.1-devel-ubuntu22.04' >.gitlab-ci.yml
    echo 'Build with ACME_USE_FAST for speed.' >README.md
    printf '%s\n' '// #define SPARE' '#ifdef SPARE' '#define SPARE_PART' '#endif' '#define ACME_TRACE (0)' \
        '#ifndef ACME_DEFAULT' '#define ACME_DEFAULT 0' '#endif' '#undef OTHERLIB_HAS_IT' '// #define WIN32' >switches.h
    for test in 'ifdef '{ACME_FORGOTTEN,SPARE,SPARE_PART} 'if ACME_TRACE' 'if __linux__ && SPARE' \
        'ifdef '{ACME_USE_FAST,ACME_TRACE,OTHERLIB_HAS_IT,WIN32} 'if ACME_DEFAULT' 'if ACME_MAJOR>=2'; do
        printf '%s\n' '#include "switches.h"' "#$test" 'void f() { cudaThreadExit(); }' '#endif' >"${test// /-}.cu"
    done
    equal "$(lines_found)" "if-ACME_MAJOR>=2.cu:3 ifdef-ACME_TRACE.cu:3 ifdef-ACME_USE_FAST.cu:3 ifdef-OTHERLIB_HAS_IT.cu:3 ifdef-WIN32.cu:3"
}

@test "a maintained project gets no finding in a header among its sources that nothing names" {
    echo 'image: nvidia/cuda:12.4.1-devel-ubuntu22.04' >.gitlab-ci.yml
    for header in src/forgotten src/installed api; do
        echo 'void f() { cudaThreadExit(); }' | put $header.cuh
    done
    echo 'install(FILES src/installed.cuh DESTINATION include)' >CMakeLists.txt
    equal "$(lines_found)" "api.cuh:1 src/installed.cuh:1"
}

@test "a maintained project gets no finding in its copy of a header of the toolkit" {
    echo 'image: nvidia/cuda:12.4.1-devel-ubuntu22.04' >.gitlab-ci.yml
    printf '%s\n' '/* Copyright 2024 NVIDIA' ' * NOTICE TO LICENSEE: */' 'void f() { cudaThreadExit(); }' |
        tee cuda_fp8.hpp >helper.h
    equal "$(lines_found)" helper.h:3
}

@test "a maintained project gets no finding in what is for another vendor" {
    echo 'image: nvidia/cuda:12.4.1-devel-ubuntu22.04' >.gitlab-ci.yml
    printf '%s\n' '#if USING_ROCM' '#endif' '__global__ void k(int *v) { *v = __shfl(*v, 0); }' | put rocm/sum.cu
    printf '%s\n' '#include <hip/hip_runtime.h>' '__device__ int first(int v) { return __shfl(v, 0); }' >tiles.cuh
    for test in 'CUDART_VERSION >= 12090 && !defined(ENABLE_MUSA)' 'CUDART_VERSION >= 12090 && !defined(_WIN32)'; do
        printf '%s\n' "#if $test" '#else' 'void f() { cudaThreadExit(); }' '#endif'
    done >a.cu
    equal "$(lines_found)" a.cu:7
}

@test "a comment beside a constant condition changes nothing" {
    printf '%s\n' '#if 1 // the short report' '#else' 'void f() { cudaThreadExit(); }' '#endif' \
        '#if 1 /* and */ && FULL' '#else' 'void g() { cudaThreadExit(); }' '#endif' >a.cu
    equal "$(lines_found)" a.cu:7
}

@test "a fallback for toolkits that lack a header raises nothing, also through a macro" {
    put a.cu <<'E'
#ifdef __CUDACC__
#if __has_include(<cuda_runtime.h>)
#define HAS_RUNTIME
#endif
#endif
void f() {
#ifdef __CUDACC__
#ifndef HAS_RUNTIME
    cudaThreadExit();
#endif
#endif
#if !__has_include(<acme/pool.h>)
    cudaThreadExit();
#endif
}
E
    equal "$(lines_found)" a.cu:13
}

@test "the new form in a sibling branch counts only if CUDA 13 may take that branch" {
    for test in 'defined(OTHERLIB_MASKS)' 'defined(USE_MASKS)' 'CUDART_VERSION / 1000 == 12'; do
        printf '%s\n' "#if $test" '#define SHFL(v) __shfl_sync(~0u, v, 0)' '#else' '#define SHFL(v) __shfl(v, 0)' '#endif'
    done >a.cuh
    equal "$(lines_found)" "a.cuh:9 a.cuh:14"
    sed -i '1i #include <otherlib/switches.h>' a.cuh
    equal "$(lines_found)" a.cuh:15
}

@test "a maintained project gets no finding in a script that neither builds nor is named" {
    printf '%s\n' 'steps:' '  - uses: actions/checkout@v4' '  - run: tools/nightly.sh' | put .github/workflows/ci.yml
    for script in top tools/nightly tools/build_all tools/forgotten; do
        echo 'cmake -DCMAKE_CUDA_ARCHITECTURES="60;80" ..' | put $script.sh
    done
    equal "$(lines_found)" "tools/build_all.sh:1 tools/nightly.sh:1 top.sh:1"
}

@test "a maintained project gets no finding in what it does not use of a copied library" {
    echo '1.2, of March 2025' >CHANGELOG
    echo 'add_subdirectory(src)' >CMakeLists.txt
    echo 'add_executable(app a.cu)' | put src/CMakeLists.txt
    echo '#include "../external/lib/all.h"' >src/a.cu
    echo '#include "used.h"' | put external/lib/all.h
    echo '#include "spare.h"' >external/lib/more.h
    echo 'void f() { cudaThreadExit(); }' | tee external/lib/used.h >external/lib/spare.h
    printf '%s\n' 'project(lib)' 'link_libraries(-lnvToolsExt)' >external/lib/CMakeLists.txt
    echo 'include(gpu.cmake)' | put attic/src/CMakeLists.txt
    echo 'link_libraries(-lnvToolsExt)' >attic/src/gpu.cmake
    printf '%s\n' 'module load gcc' 'cmake -DCMAKE_CUDA_ARCHITECTURES=70 ..' >build_cluster.sh
    equal "$(lines_found)" "external/lib/used.h:1"
}

@test "a source that the build is known to compile is never left out" {
    echo 'image: nvidia/cuda:12.4.1-devel-ubuntu22.04' >.gitlab-ci.yml
    echo 'add_executable(app a.cu b.cu c.cu)' >CMakeLists.txt
    touch a.cu b.cu c.cu
    echo 'void f() { cudaThreadExit(); }' >hidden.cu
    equal "$(lines_found)" ""
    jq -n --arg folder "$PWD" '[{directory: $folder, file: "hidden.cu", command: "nvcc -c hidden.cu"}]' >compile_commands.json
    equal "$(lines_found)" "hidden.cu:1"
}

@test "a maintained project gets no finding in code for HIP, nor in the tests of a vendored library" {
    echo 'image: nvidia/cuda:12.4.1-devel-ubuntu22.04' >.gitlab-ci.yml
    mkdir hip
    echo '__device__ int f(int v) { return __shfl_down(v, 1); }' >hip/warp.h
    echo 'void f() { cudaThreadExit(); }' >hip/on_nvidia.h
    printf '%s\n' '{% if is_rocm %}' 'int a = cudaThreadExit();' '{% else %}' 'int a = cudaThreadExit();' '{% endif %}' >template.cuh
    printf '%s\n' '#ifdef USE_ROCM' 'int a = cudaThreadExit();' '#endif' >extension.cu
    printf '%s\n' '#if defined(APP_WITH_SYCL) && APP_LEVEL > 1' 'int a = cudaThreadExit();' '#endif' >other.cu
    printf '%s\n' '#ifdef APP_HAVE_ROCBLAS' 'int a = cudaThreadExit();' '#endif' >blas.cu
    echo 'option(APP_HAVE_ROCBLAS "" OFF)' >options.cmake
    mkdir -p third_party/lib/test
    echo 'int a = cudaThreadExit();' >third_party/lib/test/a.cu
    equal "$(lines_found)" "hip/on_nvidia.h:1 template.cuh:4"
}

@test "a variable for an old GPU is only on offer where the user alone completes its name" {
    put Makefile <<'E'
GENCODE_SM60 := -gencode arch=compute_60,code=sm_60
GENCODE_SM80 := -gencode arch=compute_80,code=sm_80
FLAGS := $(GENCODE_SM80)
ifdef SM
FLAGS := $(GENCODE_SM$(SM))
endif
E
    echo 'set(CMAKE_CUDA_ARCHITECTURES 61 CACHE STRING "")' | put cmake/caches/pascal.cmake
    equal "$(lines_found)" ""
    echo 'SM ?= 60' >>Makefile
    has "$(lines_found)" Makefile:1
}

@test "a header that stops other compilers than HIP's, and a source that includes it, get no finding" {
    printf '%s\n' '#pragma once' '#if !defined(__HIPCC__)' '#error only for HIP' '#endif' 'int a = cudaThreadExit();' >amd.h
    printf '%s\n' '#include "amd.h"' 'int b = cudaThreadExit();' >user.cpp
    printf '%s\n' '#ifdef FAST' '#include "amd.h"' '#endif' 'int c = cudaThreadExit();' >shared.cpp
    printf '%s\n' '#if CUDART_VERSION >= 13000' '#error too new' '#endif' 'int d = cudaThreadExit();' >capped.cu
    echo '#include <hip/hip_runtime.h>' >kernels.cpp
    has "$(lines_found)" "capped.cu:4 shared.cpp:4"
    lacks "$(lines_found)" amd.h
    lacks "$(lines_found)" user.cpp
}

@test "a maintained project gets no finding in a folder, module or variable that its build never reads" {
    echo 'image: nvidia/cuda:12.4.1-devel-ubuntu22.04' >.gitlab-ci.yml
    put CMakeLists.txt <<'E'
add_subdirectory(live)
# add_subdirectory(dead)
# add_executable(old old.cu)
add_executable(app a.cu b.cu c.cu)
find_package(Used)
message(STATUS "Spare is not needed")
set(OLD_LIBS -lnvToolsExt)
set(NEW_LIBS -lnvToolsExt)
target_link_libraries(app ${NEW_LIBS})
set(NAMED_LIBS -lnvToolsExt)
link_all_of(app NAMED_LIBS)
set(FILLED_LIBS -lnvToolsExt)
set(LIBS_Debug -lnvToolsExt)
target_link_libraries(app ${LIBS_${CMAKE_BUILD_TYPE}} ${${other}})
E
    echo 'Libs: @FILLED_LIBS@' >app.pc.in
    mkdir live dead alone
    touch a.cu b.cu c.cu
    echo 'project(alone CUDA)' >alone/CMakeLists.txt
    for folder in live dead alone; do
        echo "add_executable($folder in_$folder.cu)" >>$folder/CMakeLists.txt
        echo "target_link_libraries($folder -lnvToolsExt)" >>$folder/CMakeLists.txt
        echo 'void f() { cudaThreadExit(); }' | tee old.cu >"$folder/in_$folder.cu"
    done
    echo 'link_libraries(-lnvToolsExt)' | tee FindUsed.cmake >FindSpare.cmake
    echo 'LDLIBS = -lnvToolsExt' >Makefile.bkp
    equal "$(lines_found)" "CMakeLists.txt:8 CMakeLists.txt:10 CMakeLists.txt:12 CMakeLists.txt:13 FindUsed.cmake:1 alone/CMakeLists.txt:3 alone/in_alone.cu:1 live/CMakeLists.txt:2 live/in_live.cu:1"
}
