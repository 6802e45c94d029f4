#!/usr/bin/env bats
# The cuda13 pack's rules for CUB, Thrust and implied includes, against the real toolkits.

load helpers

migrate() {
    cushift apply --no-verify --unsafe-fixes "$@"
    run -0 cushift check "$@"
}

@test "old CUB and Thrust code builds with CUDA 13 and 12.0 after one run" {
    cp "$FIXTURES/cuda13-cccl/kernels.cu" .
    migrate
    run -0 nvcc -ptx kernels.cu
    lacks "$output" deprecated
    "${NVCC_12:?set NVCC_12 to the nvcc of CUDA 12.0}" -ptx kernels.cu
}

@test "with min-toolkit 13 the plain new forms build" {
    cp "$FIXTURES/cuda13-cccl/kernels.cu" .
    migrate --set cuda13.min-toolkit=13
    has "$(cat kernels.cu)" "::cuda::maximum<>()"
    has "$(cat kernels.cu)" "::cuda::ceil_div(10, 4)"
    nvcc -ptx kernels.cu
}

@test "the stand-ins give the old results, and suit C and C++11 without CCCL" {
    local include
    include=$(toolkit_headers)
    cp "$FIXTURES"/cuda13-cccl/*.cu .
    migrate
    c++ -std=c++17 -x c++ -I"$include" -I"$include/cccl" results.cu -o results
    run -0 ./results
    equal "$output" $'min 1 0 1.5\nmax 1 2.5\nidentity 2\nnot2 0'
    cc -fsyntax-only -Wall -Werror -x c cuda13_compat.h
    c++ -fsyntax-only -Wall -Werror -std=c++11 -x c++ -I"$include" cuda13_compat.h
}

@test "CRLF sources get the same fixes" {
    mkdir lf crlf
    cp "$FIXTURES/cuda13-cccl/kernels.cu" lf
    sed 's/$/\r/' lf/kernels.cu >crlf/kernels.cu
    migrate
    sed 's/$/\r/' lf/kernels.cu | holds crlf/kernels.cu
}

@test "a vendored CUB and the code that includes it stay, while other code moves" {
    put ext/cub/util_namespace.cuh <<<'#define CUB_NS_PREFIX'
    put ext/cub/reduce.cuh <<'EOF'
#include "util_namespace.cuh"
namespace cub { inline int items() { return CUB_MAX(1, cub::LaneId()); } }
EOF
    put old.cu <<'EOF'
#include "ext/cub/reduce.cuh"
cub::Max largest;
EOF
    put new.cu <<'EOF'
#include <cub/cub.cuh>
cub::Sum add;
EOF
    commit_all
    migrate
    equal "$(git status --porcelain)" " M new.cu"
}

@test "iterators and functors keep the types and the system that Thrust saw in them" {
    put kept.cu <<'CUDA'
#include <cub/iterator/discard_output_iterator.cuh>
#include <cub/iterator/transform_input_iterator.cuh>
#include <thrust/iterator/transform_iterator.h>
#include <type_traits>
struct Odd : thrust::unary_function<int, int> { bool operator()(int value) const { return value & 1; } };
template <class A, class B> constexpr bool same = std::is_same<A, B>::value;
using Converted = cub::TransformInputIterator<long, Odd, int *>;
static_assert(same<thrust::iterator_system<Converted>::type, thrust::any_system_tag>);
static_assert(same<std::iterator_traits<cub::DiscardOutputIterator<>>::value_type, void>);
int main() {
  int numbers[3] = {1, 2, 3};
  const Odd test;
  auto odd = thrust::make_transform_iterator(numbers, test);
  static_assert(same<decltype(*odd), int>);
  Converted first(numbers, test), last = first + 3;
  return !(last - first == 3 && *first++ == 1 && first[0] == 0 && *--last == 1 && odd[2] == 1);
}
CUDA
    migrate
    local include
    include=$(toolkit_headers)
    c++ -std=c++17 -x c++ -I"$include" -I"$include/cccl" kept.cu -o kept
    ./kept
}

@test "a copy of CUB that an include no longer reaches brings no header in" {
    put lib/cub/block/block_reduce.cuh <<<'namespace cub {}'
    put lib/cub/cub.cuh <<<'texture<float> own;'
    printf '%s\n' '#include "cub/cub.cuh"' 'texture<float> image;' >lib/a.cu
    cushift apply --no-verify --unsafe-fixes
    has "$(cat lib/a.cu)" '#include <cub/cub.cuh>'
    run -0 nvcc -ptx lib/a.cu
}

@test "a missing header is one finding in a file, however many names need it" {
    put a.cu <<'CUDA'
#include <thrust/version.h>
thrust::pair<int, int> low = thrust::make_pair(1, 2), high = thrust::make_pair(3, 4);
CUDA
    run -1 cushift check --output-format concise
    equal "$(grep -c thrust/pair.h <<<"$output")" 1
}
