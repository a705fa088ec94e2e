"""The kernels of kernels.cu and matrix.cu, run without AMD's runtime, and emulate.py itself."""

from __future__ import annotations

import ctypes
import functools
import itertools
import operator
import random
import struct
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from gpu import metadata
from gpu.device import Dim3
from gpu.errors import Fault, Unsupported
from gpu.module import Module
from gpu.wave import M32, M64, signed

from .support import HERE, THREADS, Check, Compiler, run, same

INPUT = random.Random(1).randbytes(16384)
W: list[int] = list(struct.unpack("<4096I", INPUT))
FAILURES: dict[str, tuple[type[Exception], str]] = {
    "fails_bounds": (Fault, "outside every allocation"),
    "fails_stack": (Fault, "bytes of private memory"),
    "fails_trap": (Fault, "s_trap"),
    "fails_printf": (Unsupported, "printf"),
    "fails_halt": (Unsupported, "s_sethalt"),
}


def _group(i: int, size: int) -> list[int]:
    return W[i - i % size :][:size]


def _collatz(x: int, steps: int = 0) -> int:
    if x == 1:
        return steps
    following = 3 * x + 1 if x & 1 else x // 2
    return 1000 + steps if following == 40 else _collatz(following, steps + 1)


def _atomics(xs: list[int], slot: int) -> int:
    integers = [0] + [signed(x, 32) for x in xs]
    sums = struct.pack("=fdf", sum(x & 255 for x in xs), sum(xs), len(xs) / 2)
    single, double, halves = struct.unpack("=IQI", sums)
    slots = [sum(xs) & M32, max(integers), min(integers) & M32]
    slots += [functools.reduce(operator.or_, xs) & 0xF0F0, functools.reduce(operator.xor, xs)]
    slots += [sum(xs) << 8 & M64, single, double, len(xs) % 100, max(xs) << 8, halves, 3 * len(xs)]
    return slots[slot] if slot < len(slots) else 0


def _ballot(i: int, width: int) -> int:
    votes = sum((x & 3 == 3) << lane for lane, x in enumerate(_group(i, width)))
    return votes if W[i] & 2 else i % width + 200


def _local_array(i: int) -> int:
    word = 7 if W[i + 1] % 100 == W[i] % 100 else W[i + W[i + 1] % 100]
    return word + ctypes.c_short(W[i + W[i + 2] % 50 * 2 + 1]).value + 40000


def _register_array(i: int) -> int:
    high = 7 if W[1] % 16 == W[0] % 16 else W[i + W[1] % 16]
    return high << 32 | 7 + W[i + (W[0] % 16 ^ 8)] & M32


def _half2_math(i: int) -> int:
    low, high = W[i] & 31, W[i] >> 27
    return low * (high + 1) * 10000 + high * (low + 1) + 1


def _dot_products(i: int) -> int:
    def dot(bits: int) -> int:
        mask = (1 << bits) - 1
        return sum((W[i] >> n & mask) * (W[i + 1] >> n & mask) for n in range(0, 32, bits))

    return (dot(4) + W[i + 2] & M32) << 32 | min(dot(8) + M32 - 70000, M32)


def _byte_carry(i: int) -> int:
    return (7 + (W[i + 1] & 0xFFFF) << 32 | W[i] | 0xFFFFFF80) + (W[i + 1] >> 16 & 255)


def _expected(width: int) -> dict[str, Callable[[int], int]]:
    """For each kernel, the result of thread i."""
    return {
        "reduce": lambda i: sum(_group(i, 256)) & M32,
        "dynamic_shared": lambda i: (W[i ^ 255] & 255) + (_group(i, 256)[(i + 65) % 256] << 8),
        "barrier_count": lambda i: sum(x & 1 for x in _group(i, 256)),
        "shuffle": lambda i: _group(i, width)[W[i] % width],
        "shuffle_xor": lambda i: sum(_group(i, width)),
        "shuffle_up_down": lambda i: W[i - 3 * (i % width >= 3)] << 32 | W[i + 5 * (i % 16 < 11)],
        "dpp_swizzle": lambda i: (W[i - 1] if i % 16 else 9) << 32 | W[i ^ 5],
        "ballot": lambda i: _ballot(i, width),
        "divergence": lambda i: _collatz(W[i] % 50 + 1),
        "global_atomics": lambda i: _atomics(W[:THREADS], i),
        "shared_atomics": lambda i: _atomics(_group(i, 256), i % 256),
        "tickets": lambda i: 1,
        "local_array": _local_array,
        "register_array": _register_array,
        "recursion": lambda i: (0, 1, 1, 2, 3, 5, 8)[W[i] % 7],
        "indirect_call": lambda i: W[i] + (i if W[i] & 1 else W[i]) & M32,
        "flat_pointers": lambda i: W[i] + 3 & M32,
        "globals": lambda i: (3, 5, 7, 11)[W[i] & 3] + 1000,
        "unaligned": lambda i: int.from_bytes(INPUT[i : i + 7], "little"),
        "half2_math": _half2_math,
        "dispatch_packet": lambda i: THREADS,
        "spin": lambda i: 5,
        "clocks": lambda i: 1,
        "dot_products": _dot_products,
        "byte_carry": _byte_carry,
        "rounding_mode": lambda i: 0x3F800000 + (W[i] & 1),
    }


def _gives(module: Module, name: str, expected: list[int], *shape: Dim3) -> None:
    output = run(module, name, INPUT, 8 * len(expected), *shape)
    same(struct.unpack(f"<{len(expected)}Q", output), expected)


def _fails(module: Module, name: str) -> None:
    kind, text = FAILURES[name]
    try:
        run(module, name, INPUT, 8 * THREADS)
    except kind as error:
        assert text in str(error), error
    else:
        raise AssertionError("it ran")


def _denormals(compiler: Compiler) -> None:
    source = """extern "C" __global__ void k(const float *in, float *out) {
        out[0] = in[0] * in[1];
        out[1] = in[1] / in[2];
        *(double *)(out + 2) = (double)in[1] * 0x1p-1070;
    }"""
    data = struct.pack("3f", 2**-126, 1 / 16, 4)
    for options, product in ((), 2**-130), (("-fgpu-flush-denormals-to-zero",), 0):
        output = run(
            Module(compiler.compile(source, *options)), "k", data, 16, (1, 1, 1), (1, 1, 1)
        )
        same(struct.unpack("ffd", output), (product, 1 / 64, 2**-1074))


def _command(image: bytes) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "code").write_bytes(image)
        (folder / "x").write_bytes(struct.pack("100f", *range(100)))

        def emulate(arguments: str) -> subprocess.CompletedProcess[str]:
            words = f"{folder}/code --grid 2 --block 64 --kernel {arguments}".split()
            command = [
                str(HERE.parent / "emulate.py"),
                *(w.replace("@", f"{folder}/") for w in words),
            ]
            return subprocess.run(command, capture_output=True, text=True)

        counted = emulate("saxpy f32:2.5 in:@x out:400:@y i32:99 --count")
        failing = ("saxpy f32:1 in:@x out:4:@z i32:9", "saxpy f64:1", "fails_halt in:@x out:8:@z")
        same([done.returncode for done in (counted, *map(emulate, failing))], [0, 1, 2, 77])
        same(struct.unpack("100f", (folder / "y").read_bytes()), [2.5 * i for i in range(99)] + [0])
        assert " s_endpgm\n" in counted.stdout and int(counted.stdout.split()[-1]) > 20


def checks(compiler: Compiler) -> Iterator[Check]:
    image = compiler.compile_file("kernels.cu")
    module, width = Module(image), 64 if compiler.target.startswith("gfx9") else 32
    for name, result in _expected(width).items():
        yield name, functools.partial(_gives, module, name, [result(i) for i in range(THREADS)])
    for grid, block in ((3, 2, 1), (9, 11, 1)), ((2, 3, 4), (5, 3, 7)):
        indices = itertools.product(*map(range, grid[::-1] + block[::-1]))
        expected = [int.from_bytes(bytes((grid[2], *index)), "big") for index in indices]
        yield f"{grid} of {block}", functools.partial(_gives, module, "grid", expected, grid, block)
    for name in FAILURES:
        yield name, functools.partial(_fails, module, name)
    yield "denormals", functools.partial(_denormals, compiler)
    yield "emulate.py", functools.partial(_command, image)

    matrices = compiler.compile_file("matrix.cu")
    for name in (kernel[".name"] for kernel in metadata.kernels(matrices)):
        yield name, functools.partial(_gives, Module(matrices), name, [0], (1, 1, 1), (width, 1, 1))
