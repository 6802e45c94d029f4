"""Verifying, against one plain compile of the same units."""

import json
import shutil
import statistics
import sys
from pathlib import Path

from timing import ratio, run

ROUNDS = 5
RENAME = "rules:\n  - {id: bench/rename, pattern: old_scale, fix: new_scale}\n"
HEADER = """#pragma once
__host__ __device__ inline float old_scale(float x)
{
#ifdef __CUDA_ARCH__
    return __expf(x);
#else
    return x;
#endif
}
"""
KERNEL = """#include "scale.h"
__global__ void scale(float *values) { values[threadIdx.x] = old_scale(values[threadIdx.x]); }
"""
UNITS = {
    "plain.cu": KERNEL,
    "host.cu": f"#include <iostream>\n#include <vector>\n{KERNEL}"
    "void show(const std::vector<float> &all) { for (float x : all) std::cout << old_scale(x); }\n",
    "eigen.cu": f"#include <Eigen/Core>\n{KERNEL}"
    "__global__ void square(Eigen::Matrix3f *m) { *m = *m * *m * old_scale(2); }\n",
    "thrust.cu": f"#include <thrust/device_vector.h>\n#include <thrust/reduce.h>\n{KERNEL}"
    "float sum(thrust::device_vector<float> &v) { return old_scale(thrust::reduce(v.begin(), v.end())); }\n",
}
FLAGS = ["-I/usr/include/eigen3", "-w"]


def compile_all(folder: Path) -> float:
    return sum(run(["nvcc", *FLAGS, "-c", name, "-o", "unit.o"], folder).cpu for name in UNITS)


def measure_round(check: list[str], folder: Path, verdict: str) -> tuple[float, float, float]:
    """CPU seconds of a plain compile, a cold verify and a repeat."""
    plain = compile_all(folder)
    cold, repeat = run(check, folder), run(check, folder)
    if [unit["verdict"] for unit in json.loads(cold.output)["units"]] != [verdict] * len(UNITS):
        sys.exit(f"bench: {' '.join(check)} did not come out {verdict}")
    shutil.rmtree(folder / ".cushift")
    return plain, cold.cpu, repeat.cpu


def measure(cushift: str, folder: Path) -> None:
    for name, text in {"scale.h": HEADER, "rename.yaml": RENAME, **UNITS}.items():
        (folder / name).write_text(text)
    # One job, like the plain compile: compilers that share a core's caches each take more CPU time.
    check = [cushift, "check", "--verify", "-j1", "--output-format", "json", *(f"--extra-arg={flag}" for flag in FLAGS)]
    print(f"verifying: {len(UNITS)} units (plain, iostream, Eigen, Thrust); CPU time")
    for kind, verdict, options in (
        ("a rename", "compiles", ["--rules", "rename.yaml", "--select", "bench"]),
        ("alias", "identical", ["--select", "alias", "--set", "alias.prefix=BENCH"]),
    ):
        rounds = [measure_round(check + options, folder, verdict) for _ in range(ROUNDS)]
        plain, cold, repeat = map(statistics.median, zip(*rounds))
        ratio(f"cold verify of {kind} / one compile", cold, plain, 1.3)
        ratio(f"repeated verify of {kind} / one compile", repeat, plain, 0.05)
