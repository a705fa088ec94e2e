"""The kernels of runtime.cu, each run in a process of its own under with-rocm.

As a program, this module is that process: python -m checks.runtime ROCM CODE_OBJECT KERNEL
"""

from __future__ import annotations

import ctypes
import functools
import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from .support import HERE, Check, Compiler, library_in

# For each kernel, how its process must end and what it must print. ROCm 7 returns an error after a
# fault, and earlier versions abort.
EXPECTED = {
    "prints": ("success", "thread 1 says hello 2.5\nthread 101 says hello 2.5"),
    "allocates": ("success", ""),
    "manages": ("success", ""),
    "cooperates": ("success", ""),
    "recurses": ("success", ""),
    "overflows": ("failure", "bytes of private memory"),
    "asserts": ("failure", "Device-side assertion `it holds' failed"),
    "strays": ("failure", "outside every allocation"),
    "traps": ("failure", "the kernel trapped"),
    "halts": ("lack", "unsupported: s_sethalt"),
}


def _check(compiler: Compiler, image: bytes, kernel: str) -> None:
    with tempfile.NamedTemporaryFile() as file:
        Path(file.name).write_bytes(image)
        command = [str(HERE.parent / "with-rocm"), compiler.target, sys.executable, "-Bm", __name__]
        done = subprocess.run(
            [*command, str(compiler.folder), file.name, kernel],
            env=os.environ | {"PYTHONPATH": str(HERE.parent)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=120,
        )
    ending, (wanted, text) = {0: "success", 77: "lack"}.get(done.returncode), EXPECTED[kernel]
    assert (ending or "failure") == wanted and text in done.stdout, (done.returncode, done.stdout)


def checks(compiler: Compiler) -> Iterator[Check]:
    image = compiler.compile_file("runtime.cu")
    for kernel in EXPECTED:
        yield f"runtime: {kernel}", functools.partial(_check, compiler, image, kernel)


def _launch(rocm: Path, image: bytes, kernel: str) -> list[int]:
    hip = library_in(rocm, "libamdhip64")

    def call(name: str, *arguments: object) -> None:
        if status := hip[name](*arguments):
            sys.exit(f"{name} returned {status}")

    module, function, out = ctypes.c_void_p(), ctypes.c_void_p(), ctypes.c_void_p()
    results = (ctypes.c_int * 128)()
    size = ctypes.c_size_t(ctypes.sizeof(results))
    call("hipModuleLoadData", ctypes.byref(module), image)
    call("hipModuleGetFunction", ctypes.byref(function), module, kernel.encode())
    call("hipMalloc", ctypes.byref(out), size)
    launch = function, 2, 1, 1, 64, 1, 1, 0, None, (ctypes.c_void_p * 1)(ctypes.addressof(out))
    if kernel == "cooperates":
        call("hipModuleLaunchCooperativeKernel", *launch)
    else:
        call("hipModuleLaunchKernel", *launch, None)
    call("hipDeviceSynchronize")
    call("hipMemcpyDtoH", results, out, size)
    return list(results)


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    output = _launch(Path(sys.argv[1]), Path(sys.argv[2]).read_bytes(), sys.argv[3])
    sys.exit(0 if output == list(range(128)) else f"the kernel wrote {output}")
