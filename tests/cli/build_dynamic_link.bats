#!/usr/bin/env bats

load helpers

start() {
    cp -R "$FIXTURES/build-dynamic-link/." .
    mkdir lib
    touch lib/lib{cutensor,nccl,other}{.so,_static.a}
    commit_all
}

@test "dynamic-link runs only when selected" {
    start
    run -0 cushift check
}

@test "cmake and make find NVIDIA's shared libraries, and other static ones as before" {
    start
    run -0 cushift apply --no-verify --select dynamic-link
    run -0 cmake -B ../build
    has "${output//"$PWD/lib/"/}" "found libcutensor.so libnccl.so libother_static.a CUDA::cublas;CUDA::cudart_static"
    run -0 make -n --no-print-directory CC=cc
    equal "$output" "cc -lcudnn -lother_static -lcudart_static"
    has "$(<CMakeLists.txt)" "# libcutensor_static.a comes"
    has "$(<Makefile)" "# -lcufft_static"
    run -0 cushift check --select dynamic-link
}

@test "the libraries to link dynamically are a parameter" {
    start
    run -0 cushift apply --no-verify --select dynamic-link --set dynamic-link.libraries=cudart,other
    run -0 make -n --no-print-directory CC=cc
    equal "$output" "cc -lcudnn_static -lother -lcudart"
}
