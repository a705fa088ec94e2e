"""The rows about compiling, which need no GPU."""

from __future__ import annotations

import json
import os
import subprocess
import time
from pathlib import Path

from measure import SAXPY, Bench, Missing, columns, compare, medians, print_row, whole_process

ROUNDS = 11
AMD, NVIDIA = "gfx942", "sm_90"
# The first compile runs plain, and the second precompiles the headers.
WARM_UP = 2

CUB = """#include <cooperative_groups.h>
#include <cub/block/block_reduce.cuh>
__global__ void total(float *x) {
    __shared__ cub::BlockReduce<float, 128>::TempStorage room;
    *x = cub::BlockReduce<float, 128>(room).Sum(x[cooperative_groups::this_grid().thread_rank()]);
}
"""


def amd(bench: Bench) -> None:
    library = bench.compiler("hip")
    program, out = bench.program("compile"), bench.scratch / "out"
    kernel = bench.new_kernel("kernel.cu")
    times = columns(program, "both", 3 * ROUNDS, AMD, library, kernel, warm_up=WARM_UP)
    compare("AMD, a new small kernel, in a running process", "raw hiprtc", times)

    def beside_raw(source: Path) -> tuple[float, float]:
        ours = whole_process(bench.gpurtc, "compile", "--arch", AMD, source, "-o", out)
        return ours, whole_process(program, "raw", 1, AMD, library, source)

    def from_nothing() -> tuple[float, float]:
        bench.empty_cache()
        return beside_raw(kernel)

    peer = "a raw hiprtc program"
    times = medians([beside_raw(bench.new_kernel()) for _ in range(ROUNDS)])
    compare("the same, as a whole `gpurtc compile`", peer, times)
    times = medians([from_nothing() for _ in range(ROUNDS)])
    compare("AMD, the first compile ever, empty cache", peer, times)
    times = medians([beside_raw(kernel) for _ in range(ROUNDS)])
    compare("a cached kernel, as a whole `gpurtc compile`", peer, times)

    def batch(jobs: int) -> float:
        sources = [bench.new_kernel(f"batch-{i}.cu") for i in range(16)]
        command = ["compile", "--arch", AMD, "-j", jobs, *sources, "--output-dir", bench.scratch]
        return whole_process(bench.gpurtc, *command)

    times = medians([(batch(2), batch(1)) for _ in range(ROUNDS)])
    compare("AMD, 16 kernels at once on 2 cores", "one at a time", times)


def corpus(bench: Bench) -> None:
    """Each program's median time, with its headers precompiled, and then the median program."""
    if not os.environ.get("CORPUS"):
        raise Missing("CORPUS, a folder that tests/corpus/extract.py has filled")
    folder, library = Path(os.environ["CORPUS"]), bench.compiler("hip")
    pairs = []
    for entry in json.loads((folder / "programs.json").read_text()):
        options = [f"-I{folder / name}" for name in entry["include_dirs"]] + entry["options"]
        if entry["name_expressions"]:  # which hiprtc would have to be given in another way
            continue
        command = ["translated", WARM_UP + 1, AMD, library, folder / entry["file"], *options]
        try:
            pairs.append(columns(bench.program("compile"), *command, warm_up=WARM_UP))
        except Missing:  # it has textures, or needs gpurtc's second try
            continue
    times = sorted(pairs, key=lambda pair: pair[1] / pair[0])[len(pairs) // 2]
    compare(
        f"AMD, the median of {len(pairs)} real programs", "raw hiprtc, translated source", times
    )


def nvidia(bench: Bench) -> None:
    library = bench.compiler("cuda")
    program = bench.program("compile")
    times = columns(program, "both", 9 * ROUNDS, NVIDIA, library, bench.new_kernel(), warm_up=1)
    compare("NVIDIA, a new kernel", "raw NVRTC", times)

    root = Path(library).resolve().parent.parent
    folders = [f"-I{path}" for path in (root / "include", root / "include/cccl")]
    source = bench.write("cub.cu", CUB)
    times = columns(program, "both", ROUNDS, NVIDIA, library, source, *folders, warm_up=WARM_UP)
    compare("NVIDIA, later kernels with the same CUB includes", "raw NVRTC", times)

    sizes = []
    for path in (bench.write("plain.cu", SAXPY), source):
        command = [program, "memory", 1, NVIDIA, library, path]
        sizes.append([columns(*command)[0] / 1024 for _ in range(2)][-1])
    print_row(
        "memory added on a cache hit", f"{sizes[0]:.2f} MB", "", f"with CUB: {sizes[1]:.2f} MB"
    )


def scaling(bench: Bench) -> None:
    def write(headers: int) -> Path:
        body = "(float x) { return sinf(x) * 2 + __shfl_sync(~0u, x, 1); }"
        for header in range(headers):
            lines = (f"__device__ float f{header}_{i}{body}\n" for i in range(120))
            bench.write(f"{headers}/{header}.h", "".join(lines))
        includes = (f'#include "{i}.h"\n' for i in range(headers))
        return bench.write(f"{headers}/all.cu", "".join(includes))

    def translate(source: Path) -> tuple[float, float]:
        # time, unlike a child of this process, starts with no memory to its name.
        command = ["/usr/bin/time", "-f%M", str(bench.gpurtc), "translate", "--arch", AMD]
        start = time.perf_counter()
        done = subprocess.run(
            [*command, str(source)], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True
        )
        return (time.perf_counter() - start) * 1e6, float(done.stderr) / 1024

    bench.compiler("hip")
    large, small = write(1000), write(100)
    figures = medians([translate(large) + translate(small) for _ in range(ROUNDS)])
    compare("our own work on 10 MB in 1000 headers", "a tenth of it", figures[::2])
    most, least = figures[1::2]
    print_row(
        "its memory", f"{most:.1f} MB", f"a tenth of it: {least:.1f} MB", f"{most / least:.2g}x"
    )
