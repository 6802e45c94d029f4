"""Measures how time and memory grow with the input: ten times the size may cost twelve times as much."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from timing import medians, row

TARGET = 12
REPEATS = 5
Files = dict[str, str]


@dataclass(frozen=True)
class Input:
    name: str
    size: int
    make: Callable[[int], Files]
    options: tuple[str, ...] = ("--select", "cuda13")


def kernels(count: int) -> Files:
    kernel = "__global__ void k{0}(int *v) {{ if (threadIdx.x < {0}) *v = __shfl(*v, 0); *v += __shfl_down(*v, 1); }}\n"
    return {"a.cu": "".join(map(kernel.format, range(count)))}


def helpers(count: int) -> Files:
    pair = (
        "__device__ int h{0}(int v) {{ return __shfl_down(v, 1); }}\n"
        "__global__ void k{0}(int *v) {{ if (threadIdx.x < {0}) *v = h{0}(*v); }}\n"
    )
    return {"a.cu": "".join(map(pair.format, range(count)))}


def branches(count: int) -> Files:
    chain = "".join(f"  else if (*v == {index}) *v = __shfl(*v, {index % 32});\n" for index in range(count))
    return {"a.cu": "__global__ void k(int *v) {\n  v += threadIdx.x;\n  if (*v < 0) *v = 0;\n" + chain + "}\n"}


def textures(count: int) -> Files:
    one = (
        "texture<float, 2> t{0};\n__global__ void k{0}(float *o) {{ *o = tex2D(t{0}, 0, 0); }}\n"
        "void bind{0}(cudaArray_t a) {{ t{0}.normalized = 1; cudaBindTextureToArray(t{0}, a); }}\n"
    )
    return {"a.cu": "".join(map(one.format, range(count)))}


def externs(count: int) -> Files:
    lines = "".join(f"extern int a{index};\nint b{index};\n" for index in range(count))
    return {"a.cu": "struct Material { int texture; };\n" + lines}


def reads(count: int) -> Files:
    body = "".join(f"  show(p.clockRate, {index});\n" for index in range(count))
    head = "#include <cuda_runtime.h>\nvoid f(int d) {\n  cudaDeviceProp p;\n  cudaGetDeviceProperties(&p, d);\n"
    return {"a.cu": head + body + "}\n"}


def plain_functions(count: int) -> Files:
    plain = "".join(f"int f{index}(int d) {{ return d; }}\n" for index in range(count))
    last = "int rate(int d) { cudaDeviceProp p; cudaGetDeviceProperties(&p, d); return p.clockRate; }\n"
    return {"a.cu": "#include <cuda_runtime.h>\n" + plain + last}


def header_chain(count: int) -> Files:
    files = {
        f"h{index}.h": f'#pragma once\n#include "h{index + 1}.h"\n#ifdef __CUDACC__\nint v{index};\n#endif\n'
        for index in range(count)
    }
    return files | {f"h{count}.h": "#pragma once\n", "a.cu": '#include "h0.h"\n'}


INPUTS = [
    Input("kernels with shuffles in one file", 500, kernels),
    Input("helpers that some lanes call", 500, helpers),
    Input("else if with shuffles", 150, branches),
    Input("textures in one file", 50, textures),
    Input("extern variables beside the word texture", 500, externs),
    Input("reads of clockRate in one function", 800, reads),
    Input("plain functions before one clockRate", 1050, plain_functions),
    Input("headers in a chain, for alias", 200, header_chain, ("--select", "alias", "--set", "alias.prefix=MY")),
]


def measure(cushift: str, folder: Path) -> None:
    for number, work in enumerate(INPUTS):
        costs = []
        for size in (work.size, 10 * work.size):
            tree = folder / f"{number}-{size}"
            tree.mkdir()
            for name, text in work.make(size).items():
                (tree / name).write_text(text)
            command = [cushift, "check", "--isolated", "--unsafe-fixes", "--output-format", "concise", *work.options]
            costs += medians([command], tree, REPEATS)
        small, large = costs
        sizes = f"{work.size} and {10 * work.size}"
        row(f"time, {work.name}", large.cpu / small.cpu, TARGET, f"{sizes}: {small.cpu:.3g} s, {large.cpu:.3g} s")
        row(
            f"memory, {work.name}",
            large.megabytes / small.megabytes,
            TARGET,
            f"{sizes}: {small.megabytes:.3g} MB, {large.megabytes:.3g} MB",
        )
