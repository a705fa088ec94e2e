"""Compiles, runs and compares."""

from __future__ import annotations

import ctypes
import struct
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from gpu.device import Dim3
from gpu.module import Module

HERE = Path(__file__).resolve().parent
THREADS = 512

Check = tuple[str, Callable[[], None]]  # a title, and a function that raises if the check fails


def library_in(folder: Path, name: str) -> ctypes.CDLL:
    found = sorted(folder.glob(name + ".so*"))
    if not found:
        raise SystemExit(f"there is no {name} in {folder}")
    return ctypes.CDLL(str(found[0]))


class Compiler:
    def __init__(self, folder: Path, target: str) -> None:
        self.folder, self.target = folder, target
        self._hiprtc = library_in(folder, "libhiprtc")

    def compile(self, source: str, *options: str) -> bytes:
        program, size, hiprtc = ctypes.c_void_p(), ctypes.c_size_t(), self._hiprtc
        words = [
            word.encode() for word in (f"--offload-arch={self.target}", "-std=c++17", *options)
        ]
        hiprtc.hiprtcCreateProgram(
            ctypes.byref(program), source.encode(), b"check.cu", 0, None, None
        )
        failed = hiprtc.hiprtcCompileProgram(program, len(words), (ctypes.c_char_p * 9)(*words))
        getter = "hiprtcGetProgramLog" if failed else "hiprtcGetCode"
        hiprtc[getter + "Size"](program, ctypes.byref(size))
        hiprtc[getter](program, result := ctypes.create_string_buffer(size.value))
        hiprtc.hiprtcDestroyProgram(ctypes.byref(program))
        if failed:
            raise RuntimeError(result.value.decode())
        return result.raw

    def compile_file(self, name: str) -> bytes:
        return self.compile((HERE / name).read_text())


def run(
    module: Module,
    name: str,
    data: bytes,
    size: int,
    grid: Dim3 = (2, 1, 1),
    block: Dim3 = (THREADS // 2, 1, 1),
) -> bytes:
    """Calls a kernel with a pointer to `data` and one to `size` bytes, and returns those."""
    source, result = module.memory.allocate(len(data), data), module.memory.allocate(size)
    arguments = [struct.pack("<Q", address) for address in (source, result)]
    module.launch(name, grid, block, arguments, shared=2048)
    return module.memory.read(result, size)


def same(actual: Sequence[Any], expected: Sequence[Any]) -> None:
    wrong = [(i, x, y) for i, (x, y) in enumerate(zip(actual, expected, strict=True)) if x != y]
    assert not wrong, f"{len(wrong)} differ; (index, got, expected) = {wrong[:3]}"
