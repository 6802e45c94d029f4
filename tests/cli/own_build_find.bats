#!/usr/bin/env bats
# --build: finding the build that compiles the CUDA.
# shellcheck disable=SC2016,SC2154

load helpers
load verify
load own_build

kernel_project() {
    rule good 41 42
    quick_nvcc
    echo 'int kernel = 41;' >kernel.cu
    echo 'int host;' >host.c
}

@test "the switch that brings the CUDA in is found and named" {
    kernel_project
    makefile 'ifeq ($(WITH_CUDA),1)' 'MORE = kernel.o' endif 'all: host.o $(MORE)' \
        'kernel.o: kernel.cu' '> nvcc -x c -c $<'
    verified 0 apply --build
    equal "$(build_says)" "make -k WITH_CUDA=1: finishes, finishes"
}

@test "a list that looks out of use is migrated when the build is run" {
    echo 'int kernel;' >kernel.cu
    echo 'image: nvidia/cuda:12.4.1' >.gitlab-ci.yml
    echo 'ARCH = -arch=sm_35' | put make/gpu.mk
    makefile 'include make/gpu.mk' 'kernel.o: kernel.cu' '> nvcc $(ARCH) -c $<'
    run -0 cushift check
    has "$output" 'cuda13.unbuilt=check'
    run -0 cushift apply --build --unsafe-fixes
    equal "$(cat make/gpu.mk)" 'ARCH = -arch=sm_75'
}

@test "a goal that brings it in is found too, but none that installs or downloads" {
    kernel_project
    makefile 'host.o:' 'install-gpu: kernel.o' "> touch $BATS_TEST_TMPDIR/ran" \
        'cuda-data: kernel.o' "> touch $BATS_TEST_TMPDIR/ran; true || curl -O data" \
        'gpu: kernel.o' 'kernel.o: kernel.cu' '> nvcc -x c -c $<'
    verified 0 apply --build
    equal "$(build_says)" "make -k gpu: finishes, finishes"
    [[ ! -e ../ran ]]
}

@test "a suite has a goal for each program, and all that finish are built" {
    kernel_project
    touch second.cu third.cu fourth.cu
    makefile 'help:' 'kernel:' '> nvcc -x c -c kernel.cu' 'again:' '> nvcc -x c -c kernel.cu' \
        'second:' '> $(MAKE) -f second.mk' 'third:' '> nvcc -x c -c third.cu && false'
    printf 'all:\n\tnvcc -x c -c second.cu\n' >second.mk
    verified 0 apply --build
    equal "$(build_says)" "make -k kernel; make -k second: finishes, finishes"
}

@test "a goal with few of the units is no success where the usual one fails" {
    kernel_project
    touch second.cu third.cu
    makefile 'all: absent.o' 'gpu:' '> nvcc -x c -c kernel.cu'
    verified 1 apply --build
    has "$(build_errors)" "make -k still fails: No rule to make target 'absent.o'"
}

@test "CMake builds for release where a setup.py has it do so" {
    kernel_project
    echo 'run(["cmake", "-DCMAKE_BUILD_TYPE=" + kind])' >setup.py
    printf '%s\n' 'project(p NONE)' 'add_custom_target(k ALL nvcc -x c -c ${CMAKE_SOURCE_DIR}/kernel.cu)' >CMakeLists.txt
    verified 0 apply --build
    has "$(build_says)" "-B build -DCMAKE_BUILD_TYPE=Release && cmake"
}

@test "a library that CMake must find is named as a missing dependency" {
    kernel_project
    printf '%s\n' 'project(p NONE)' 'find_library(FOUND absent_static REQUIRED) # for kernel.cu' >CMakeLists.txt
    verified 1 apply --build
    has "$(build_errors)" "missing dependency: absent_static"
}

@test "a goal is found in a folder's Makefile, which the one above does not pass on" {
    kernel_project
    makefile 'host.o:' 'gpu: kernel.o' 'kernel.o: kernel.cu' '> nvcc -x c -c $<'
    mkdir solver
    mv Makefile kernel.cu host.c solver
    makefile 'all:' '> $(MAKE) -C solver'
    mkdir top
    mv Makefile solver top
    verified 0 apply --build
    equal "$(build_says)" "cd top/solver && make -k gpu: finishes, finishes"
}

@test "a Makefile for the GPU goes before one for the CPU" {
    kernel_project
    makefile 'kernel.o: kernel.cu' '> cc -x c -c $<'
    mv Makefile makefile.cpu
    makefile 'kernel.o: kernel.cu' '> nvcc -x c -c $<'
    mv Makefile makefile.gpu
    verified 0 apply --build
    equal "$(build_says)" "make -k -f makefile.gpu: finishes, finishes"
}

@test "a copied library's build does not stand in for the project's, which fails" {
    kernel_project
    makefile 'kernel.o: kernel.cu' '> nvcc -x c -c $<'
    mkdir -p external/lib
    cp kernel.cu Makefile external/lib
    makefile '$(error choose an allocator)'
    verified 1 apply --build
    equal "$(build_says)" "make -k: fails, fails"
}

@test "so is the switch for the tests of a library that has no other CUDA" {
    kernel_project
    printf '%s\n' 'cmake_minimum_required(VERSION 3.10)' 'project(a NONE)' 'if(WITH_TESTS)' \
        'add_custom_target(k ALL nvcc -x c -c ${CMAKE_SOURCE_DIR}/kernel.cu)' 'endif()' >CMakeLists.txt
    verified 0 apply --build
    has "$(build_says)" "-DWITH_TESTS=ON"
}

@test "a goal for tests or benchmarks is taken if it only builds" {
    kernel_project
    makefile 'host.o:' 'check: kernel.o' "> touch $BATS_TEST_TMPDIR/ran" \
        'bench: out/bench' 'out/bench: kernel.cu' '> mkdir out && nvcc -x c -c $< -o $@'
    verified 0 apply --build
    equal "$(build_says)" "make -k bench: finishes, finishes"
    [[ ! -e ../ran ]]
}

@test "a build that compiles none of the CUDA is no success" {
    kernel_project
    rule none 51 52
    echo 'int kernel;' >kernel.cu
    makefile 'host.o:'
    verified 1 apply --build
    has "$(build_errors)" "the build compiles none of the tree's 1 CUDA unit"
}

@test "a lone script is the build" {
    kernel_project
    echo 'nvcc -x c -c kernel.cu' >compile.sh
    verified 0 apply --build
    equal "$(build_says)" "bash compile.sh: finishes, finishes"
}

@test "a call of nvcc in the README is the build when there is no other" {
    kernel_project
    printf '%s\n' 'nvcc -I/home/ann/include kernel.cu' '    $ nvcc -arch=sm_20 -x c -c kernel.cu' >README.md
    verified 0 apply --build
    equal "$(build_says)" "nvcc -x c -c kernel.cu: finishes, finishes"
    mkdir src && mv kernel.cu src
    verified 0 apply --build
    equal "$(build_says)" "cd src && nvcc -x c -c kernel.cu: finishes, finishes"
}

@test "a build that fails in listing a unit's includes is not given up for another" {
    kernel_project
    makefile 'all:' '> nvcc -M --bogus kernel.cu'
    echo 'int other;' >other.cu
    echo 'nvcc -x c -c other.cu' >compile.sh
    verified 1 apply --build
    equal "$(build_says)" "make -k: fails, fails"
}

@test "a configure script that asks for its author's Automake is made anew" {
    kernel_project
    printf '%s\n' 'AC_INIT([old], [1])' 'AC_CONFIG_FILES([Makefile])' AC_OUTPUT >configure.ac
    printf 'all:\n\tnvcc -x c -c kernel.cu\n' >Makefile.in
    printf '#!/bin/sh\naclocal-1.1\n' >configure
    chmod +x configure
    touch -d yesterday configure
    rm -f Makefile
    verified 0 apply --build
    has "$(build_says)" "autoreconf -fi && ./configure"
}

@test "each setup.py is built, and a build without CUDA beside them is not" {
    rule good 41 42
    quick_nvcc
    for name in crop shift; do
        echo 'int kernel = 41;' | put ops/$name/kernel.cu
        echo 'import os; os.system("nvcc -x c -c kernel.cu")' >ops/$name/setup.py
    done
    mkdir tools && (cd tools && makefile 'all:' '> false # cuda')
    verified 0 apply --build
    equal "$(verdicts)" "ops/crop/kernel.cu=compiles ops/shift/kernel.cu=compiles"
}

@test "a module that calls cpp_extension.load is imported" {
    kernel_project
    printf 'import os\ndef load(name, sources): os.system("nvcc -x c -c " + sources[0])\n' >cpp_extension.py
    printf 'import cpp_extension\ncpp_extension.load("k", ["kernel.cu"])\n' | put layers/gate.py
    touch layers/__init__.py
    verified 0 apply --build
    equal "$(build_says)" "python3 -c 'import layers.gate': finishes, finishes"
}

@test "CMake builds beside a file named build, or the project's own folders in one" {
    kernel_project
    touch build
    printf '%s\n' 'cmake_minimum_required(VERSION 3.10)' 'project(a NONE)' \
        'add_custom_target(k ALL nvcc -x c -c ${CMAKE_SOURCE_DIR}/kernel.cu)' >CMakeLists.txt
    verified 0 apply --build
    has "$(build_says)" "-B cushift-build"
    rm build
    mkdir -p build/windows
    verified 0 check --build
    has "$(build_says)" "-B cushift-build"
    rmdir build/windows
    verified 0 check --build
    has "$(build_says)" "-B build"
}

@test "a build that needs nvcc on its PATH says so" {
    kernel_project
    makefile 'kernel.o: kernel.cu' '> nvcc -x c -c $<'
    mkdir ../bin
    ln -s "$(command -v make)" "$(command -v as)" "$(command -v git)" ../bin
    run -0 env PATH="$BATS_TEST_TMPDIR/bin" "$CUSHIFT" apply --build --rules ../rules.yaml --select t \
        --nvcc ../quick/nvcc
    has "$output" "only because cushift put nvcc on its PATH"
}

@test "an extension is imported, and a missing driver is no fault of it" {
    rule good 51 52
    echo 'int lost(void); int (*call)(void) = lost;' >ext.c
    echo 'int lost(void) { return 0; }' >../driver.c
    cc -shared -fPIC -Wl,-soname,libcuda.so.0 ../driver.c -o ../driver.so
    echo 'import os; os.system("cc -shared -fPIC ext.c $LIBS -o ext.abi3.so")' >setup.py
    verified 1 check --build
    has "$(build_errors)" "the extension cannot be imported"
    has "$output" "undefined symbol: lost"
    LIBS=$BATS_TEST_TMPDIR/driver.so verified 0 check --build
    has "$stderr" "there is no GPU driver"
}

@test "the symbol that a probe of configure missed is named" {
    rule good 51 52
    put configure <<'END'
echo 'int dropped(void); int main(void) { return dropped(); }' >conftest.c
cc conftest.c -o conftest 2>config.log || { echo 'configure: error: libold is needed'; exit 1; }
END
    verified 1 check --build
    has "$output" "its last probe failed: undefined reference to \`dropped'"
}

@test "a Makefile named for its platform is found, and gets the architecture that it leaves open" {
    kernel_project
    makefile 'CCAP =' 'ccap = $(subst .,,$(CCAP))' 'kernel.o: kernel.cu' '> nvcc -x c -c $<' '> test sm_$(ccap) = sm_75'
    put Makefiles/Makefile.linux64 <Makefile
    mv Makefile Makefiles/Makefile.darwin
    verified 0 apply --build
    equal "$(build_says)" "make -k -f Makefiles/Makefile.linux64 ccap=75: finishes, finishes"
}

@test "CMake gets the architecture that it leaves open, and none that a file of its own sets" {
    kernel_project
    printf '%s\n' 'project(p NONE)' 'include(other.cmake)' '# Give -DGPU=70.' \
        'add_custom_target(k ALL nvcc -x c -c ${CMAKE_SOURCE_DIR}/kernel.cu' \
        '  COMMAND test sm_${GPU} = sm_75' '  COMMAND test sm_${OTHER} = sm_80)' >CMakeLists.txt
    echo 'set(OTHER 80 CACHE STRING "")' >other.cmake
    echo 'set(GPU @GPU@)' >config.cmake.in
    verified 0 apply --build
    has "$(build_says)" "-B build -DGPU=75 && cmake"
}

@test "SCons is found, and its compilers are seen though it clears their environment" {
    kernel_project
    touch SConstruct
    printf '#!/bin/sh\nenv -i PATH="$PATH" nvcc -x c -c kernel.cu\n' >../quick/scons
    chmod +x ../quick/scons
    verified 0 apply --build
    equal "$(build_says) $(jq .build.reach.compiled <<<"$output")" "scons -k: finishes, finishes 1"
}

@test "a .cpp file with kernels is a CUDA unit" {
    rule good 41 42
    echo '__global__ void kernel(int *p) { *p = 41; }' >kernel.cpp
    echo 'int host;' >host.c
    makefile 'host.o:'
    verified 1 check --build
    has "$(build_errors)" "the build compiles none of the tree's 1 CUDA unit"
    makefile 'kernel.o: kernel.cpp' '> nvcc -x cu -c $<'
    verified 0 apply --build
    equal "$(jq -c '.build.reach | [.compiled, .total]' <<<"$output")" "[1,1]"
}

@test "where the usual build fails, the README's way judges, unless it leaves a source out" {
    kernel_project
    printf '%s\n' 'cmake_minimum_required(VERSION 3.10)' 'project(a NONE)' 'option(HOST "" ON)' \
        'add_custom_target(k ALL nvcc -x c -c ${CMAKE_SOURCE_DIR}/kernel.cu COMMAND test -e kernel.cu)' \
        'if(HOST)' 'add_custom_target(h ALL cc -c ${CMAKE_SOURCE_DIR}/host.c)' 'endif()' >CMakeLists.txt
    echo '    cmake -DHOST=OFF . && make' >README.md
    verified 1 check --build
    has "$(build_says)" "-B build && cmake --build build -- -k: fails, fails"
    echo '    cmake -DCMAKE_BUILD_TYPE=Release . && make' >README.md
    verified 0 apply --build
    has "$(build_says)" "-B . -DCMAKE_BUILD_TYPE=Release && cmake --build . -- -k: finishes, finishes"
    has "$stderr" "cmake --build build -- -k still fails"
}

@test "a build that fails before it gets to the CUDA is not passed over in silence" {
    kernel_project
    echo 'import acme_cython # nvcc' >setup.py
    mkdir lib && mv kernel.cu lib
    echo 'ext_modules = []' >>setup.py
    (cd lib && makefile 'kernel.o: kernel.cu' '> nvcc -x c -c $<')
    verified 0 apply --build
    has "$stderr" "setup.py build still fails: ModuleNotFoundError: No module named 'acme_cython'"
}

@test "a Makefile beside that of the CUDA sources is passed over, though it uses nvcc" {
    kernel_project
    mkdir lib tools && mv kernel.cu lib
    (cd lib && makefile 'kernel.o: kernel.cu' '> nvcc -x c -c $<')
    (cd tools && makefile '.SUFFIXES: .o .cu' 'all:' '> nvcc absent.c')
    verified 0 apply --build
    equal "$(build_says)" "cd lib && make -k: finishes, finishes"
}

@test "an architecture under an unclear test is only a warning once the build has finished" {
    echo '__global__ void kernel() {}' >kernel.cu
    makefile 'ifeq ($(HAVE_CUDA_11),1)' \
        'NVCCFLAGS += -gencode arch=compute_20,code=sm_20' endif 'kernel.o: kernel.cu' '> nvcc $(NVCCFLAGS) -c $<'
    run -1 cushift apply --unsafe-fixes --no-verify
    run -0 cushift apply --unsafe-fixes --build
    has "$output" "it does not fail the run"
}
