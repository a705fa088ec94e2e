#!/usr/bin/env -S python3 -B
"""Runs a kernel of an AMD code object on the CPU, without AMD's runtime.

Exit status: 0 done, 1 memory fault or trap, 2 bad input, 77 the emulator lacks an instruction.
"""

from __future__ import annotations

import argparse
import struct
import sys
from collections import Counter
from pathlib import Path

from gpu.device import Dim3
from gpu.errors import LACKS_INSTRUCTION, Fault, Unsupported
from gpu.module import Module

SCALARS = {"i32": "<i", "u32": "<I", "i64": "<q", "u64": "<Q", "f32": "<f", "f64": "<d"}
IDLE = ("s_nop", "s_wait", "s_delay")


def dim3(text: str) -> Dim3:
    x, y, z = [int(part) for part in text.split(",")] + [1] * (2 - text.count(","))
    return x, y, z


def print_counts(counts: Counter[str]) -> None:
    working = [(name, count) for name, count in counts.most_common() if not name.startswith(IDLE)]
    for name, count in working:
        print(f"{count:10} {name}")
    print(sum(count for _, count in working))


def run(options: argparse.Namespace) -> None:
    counts = Counter[str]() if options.count else None
    module = Module(options.file.read_bytes(), counts)
    arguments, outputs = [], []
    for argument in options.arguments:
        kind, _, value = argument.partition(":")
        size, _, path = value.partition(":")
        if kind in SCALARS:
            number = float(value) if kind.startswith("f") else int(value, 0)
            arguments.append(struct.pack(SCALARS[kind], number))
        elif kind == "in":
            content = Path(value).read_bytes()
            arguments.append(struct.pack("<Q", module.memory.allocate(len(content), content)))
        elif kind == "out" and size.isdigit() and path:
            address = module.memory.allocate(int(size))
            outputs.append((Path(path), address, int(size)))
            arguments.append(struct.pack("<Q", address))
        else:
            raise ValueError(f"bad argument {argument!r}")
    module.launch(options.kernel, options.grid, options.block, arguments, options.shared)
    for file, address, length in outputs:
        file.write_bytes(module.memory.read(address, length))
    if counts is not None:
        print_counts(counts)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("file", type=Path)
    add("--kernel", required=True)
    add("--grid", type=dim3, required=True, metavar="X[,Y,Z]", help="number of blocks")
    add("--block", type=dim3, required=True, metavar="X[,Y,Z]", help="threads in a block")
    add("--shared", type=int, default=0, metavar="BYTES", help="dynamic shared memory")
    add("--count", action="store_true", help="print the instructions run, and last their total")
    add("arguments", nargs="*", help="i32:V u32:V i64:V u64:V f32:V f64:V in:PATH out:BYTES:PATH")
    try:
        run(parser.parse_intermixed_args())
    except Unsupported as error:
        print(f"amd-emulator: unsupported: {error}", file=sys.stderr)
        return LACKS_INSTRUCTION
    except Fault as error:
        print(f"amd-emulator: fault: {error}", file=sys.stderr)
        return 1
    except (ValueError, OverflowError, MemoryError, OSError, struct.error) as error:
        print(f"amd-emulator: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
