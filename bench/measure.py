"""Runs the benchmark's programs, and prints the rows."""

from __future__ import annotations

import json
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

SAXPY = """extern "C" __global__ void saxpy(float a, const float *x, float *y, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) y[i] = a * x[i] + y[i];
}
"""


class Missing(Exception):
    """The machine lacks what a group of rows needs."""


class Bench:
    def __init__(self, build: Path, scratch: Path) -> None:
        self.build = build
        self.scratch = scratch
        self.gpurtc = build / "gpurtc"
        self.empty_cache()

    def program(self, name: str) -> Path:
        return self.build / "bench" / f"bench-{name}"

    def empty_cache(self) -> None:
        os.environ["GPURTC_CACHE_DIR"] = tempfile.mkdtemp(dir=self.scratch)

    def write(self, name: str, text: str) -> Path:
        path = self.scratch / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def new_kernel(self, name: str = "new.cu") -> Path:
        return self.write(name, f"{SAXPY}// {time.time_ns()}\n")

    def compiler(self, backend: str) -> str:
        """The path of a backend's compiler, which every later command then uses."""
        report = subprocess.run([self.gpurtc, "info", "--json"], capture_output=True, check=False)
        for entry in json.loads(report.stdout)["backends"]:
            if entry["name"] == backend and entry["compiler"]["path"]:
                print(f"({entry['compiler']['path']}, version {entry['compiler']['version']})")
                return str(entry["compiler"]["path"])
        raise Missing(f"a compiler for the {backend} backend")


def output(*command: object) -> str:
    done = subprocess.run(
        [str(word) for word in command], capture_output=True, text=True, check=False
    )
    if done.returncode:
        raise Missing(done.stderr.strip().partition("\n")[0])
    return done.stdout


def columns(*command: object, warm_up: int = 0) -> list[float]:
    """The median of each column that a program prints."""
    rows = [line.split() for line in output(*command).splitlines()[warm_up:]]
    return [statistics.median(map(float, column)) for column in zip(*rows, strict=True)]


def whole_process(*command: object) -> float:
    start = time.perf_counter()
    output(*command)
    return (time.perf_counter() - start) * 1e6


def medians(pairs: Sequence[Sequence[float]]) -> list[float]:
    return [statistics.median(column) for column in zip(*pairs, strict=True)]


def duration(microseconds: float) -> str:
    if microseconds < 1000:
        return f"{microseconds:.3g} µs"
    return f"{microseconds / 1000:.3g} ms" if microseconds < 1e6 else f"{microseconds / 1e6:.3g} s"


def print_row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def compare(title: str, peer: str, times: Sequence[float]) -> None:
    ours, theirs = times
    ratio = f"{theirs / ours:.3g}x faster" if ours < theirs else f"{ours / theirs:.3g}x slower"
    print_row(title, duration(ours), f"{peer}: {duration(theirs)}", ratio)
