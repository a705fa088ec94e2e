#!/usr/bin/env python3
"""Records answers.txt on an NVIDIA GPU (sm_80 or later), through plain NVRTC and the driver.

Each kernel is built as compute_80 PTX, as a cubin for the GPU at hand, and as such a cubin with
-G. Each build runs twice, and a kernel is kept only if the six outputs are identical.
"""

from __future__ import annotations

import argparse
import ctypes
import sys
from concurrent.futures import ProcessPoolExecutor
from ctypes import byref, c_int, c_size_t, c_void_p
from functools import partial
from pathlib import Path

from generate import OPTIONS, SHARED_BYTES, Kernel, generate, source
from input_data import input_data
from recorded import ANSWERS, answer_line, differing_steps, dump, step_hashes

sys.path.append(str(Path(__file__).resolve().parents[1] / "conformance"))
from record import call, compile_for, open_gpu, upload


def build(kernel: Kernel, arch: str, extra: list[str]) -> bytes:
    return compile_for(arch, source([kernel]).encode(), "k.cu", ["-w", *OPTIONS, *extra])


def launch(kernel: Kernel, image: bytes) -> bytes:
    module, function = c_void_p(), c_void_p()
    call("cuModuleLoadData", byref(module), image)
    call("cuModuleGetFunction", byref(function), module, kernel.name.encode())
    output = ctypes.create_string_buffer(kernel.output_bytes)
    buffers, n = [upload(input_data()), upload(output.raw)], c_int(kernel.n)
    arguments = (c_void_p * 3)(*map(ctypes.addressof, buffers), ctypes.addressof(n))
    shape = (kernel.blocks, 1, 1, *kernel.block, 1)
    call("cuLaunchKernel", function, *shape, SHARED_BYTES, None, arguments, None)
    call("cuMemcpyDtoH_v2", output, buffers[1], c_size_t(len(output)))
    for buffer in buffers:
        call("cuMemFree_v2", buffer)
    call("cuModuleUnload", module)
    return output.raw


def outputs_of(cuda: Path, kernel: Kernel) -> dict[str, bytes]:
    """A kernel that faults or does not compile is a mistake in the patterns, and ends the run."""
    arch, include = open_gpu(), f"-I{cuda / 'include'}"
    try:
        images = {
            "cubin": build(kernel, arch, [include]),
            "PTX": build(kernel, "compute_80", [include]),
            "-G": build(kernel, arch, [include, "-G"]),
        }
        return {
            name + run: launch(kernel, image)
            for name, image in images.items()
            for run in ("", " again")
        }
    except RuntimeError as error:
        raise RuntimeError(f"seed {kernel.seed}: {error}") from None


def disagreement(kernel: Kernel, outputs: dict[str, bytes]) -> str | None:
    expected = step_hashes(kernel, outputs["cubin"])
    for name, output in outputs.items():
        if steps := differing_steps(kernel, output, expected):
            return f"{name} differs in {', '.join(steps)}"
    return None


def provenance() -> str:
    name, major, minor = ctypes.create_string_buffer(100), c_int(), c_int()
    arch = open_gpu()
    call("cuDeviceGetName", name, len(name), 0)
    call("nvrtcVersion", byref(major), byref(minor))
    return f"# Recorded on {name.value.decode()} ({arch}) with NVRTC {major.value}.{minor.value}."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cuda", type=Path, required=True, help="root of the CUDA toolkit")
    parser.add_argument("--seeds", type=int, default=2600, help="try seeds from 1 to this")
    parser.add_argument("--jobs", type=int, default=4, help="kernels built at once")
    parser.add_argument("--dump", type=Path, metavar="FOLDER", help="write outputs as SEED.txt")
    args = parser.parse_args()
    kernels, lines = [generate(seed) for seed in range(1, args.seeds + 1)], []
    with ProcessPoolExecutor(args.jobs) as pool:
        results = pool.map(partial(outputs_of, args.cuda), kernels)
        for kernel, outputs in zip(kernels, results, strict=True):
            if reason := disagreement(kernel, outputs):
                print(f"dropped {kernel.seed}: {reason}", flush=True)
                continue
            lines.append(answer_line(kernel, outputs["cubin"]))
            if args.dump:
                args.dump.mkdir(parents=True, exist_ok=True)
                (args.dump / f"{kernel.seed}.txt").write_text(dump(kernel, outputs["cubin"]))
    ANSWERS.write_text("\n".join([provenance(), *lines]) + "\n")
    print(f"recorded {len(lines)}/{len(kernels)}")


if __name__ == "__main__":
    main()
