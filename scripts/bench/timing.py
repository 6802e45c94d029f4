"""Runs commands and reports what they cost."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, replace
from pathlib import Path


@dataclass(frozen=True)
class Cost:
    cpu: float
    wall: float
    megabytes: float
    output: bytes


def run(argv: list[str], folder: Path) -> Cost:
    """Status 1 stands for findings or failing units, and is no error."""
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        started = time.perf_counter()
        child = subprocess.Popen(argv, cwd=folder, stdin=subprocess.DEVNULL, stdout=output, stderr=errors)
        _, status, usage = os.wait4(child.pid, 0)
        wall = time.perf_counter() - started
        child.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if child.returncode not in (0, 1):
            sys.exit(f"bench: {' '.join(argv)} failed:\n{errors.read().decode(errors='replace')}")
        return Cost(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss * 1024 / 1e6, output.read())


def medians(commands: list[list[str]], folder: Path, repeats: int) -> list[Cost]:
    """The commands take turns, so that a busy moment hits them all."""
    rounds = [[run(argv, folder) for argv in commands]]
    # Linux counts this process's memory towards a child's peak, so only the first outputs are kept.
    rounds += [[replace(run(argv, folder), output=b"") for argv in commands] for _ in range(repeats - 1)]
    return [
        Cost(
            statistics.median(cost.cpu for cost in costs),
            statistics.median(cost.wall for cost in costs),
            max(cost.megabytes for cost in costs),
            costs[0].output,
        )
        for costs in zip(*rounds)
    ]


def row(work: str, figure: float, target: float, detail: str, at_least: bool = False) -> None:
    met = figure >= target if at_least else figure <= target
    bound = f"{'>=' if at_least else '<='} {target:g}"
    print(f"{work:<46} {figure:>7.3g}  {bound:<8} {'met' if met else 'MISSED':<7} {detail}", flush=True)


def ratio(work: str, part: float, whole: float, target: float, at_least: bool = False) -> None:
    row(work, part / whole, target, f"{part:.3g} s / {whole:.3g} s", at_least)
