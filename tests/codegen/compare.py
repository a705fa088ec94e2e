#!/usr/bin/env python3
"""Checks that translation costs nothing: compiles each kernel here as CUDA and as plain HIP.

A kernel in same-*.cu must become the same instructions both ways. One in warp-*.cu, which has a
HIP form under NATIVE, may take 1.2 times as many. AMD's own compiler library disassembles them.
"""

from __future__ import annotations

import argparse
import ctypes
import re
import struct
import subprocess
import sys
import tempfile
from ctypes import CFUNCTYPE, byref, c_char_p, c_uint64, c_void_p
from pathlib import Path

MOST_WARP_RATIO = 1.2
PADDING = ("s_nop", "s_code_end")

Read = CFUNCTYPE(c_uint64, c_uint64, c_void_p, c_uint64, c_void_p)
Print = CFUNCTYPE(None, c_char_p, c_void_p)
Annotate = CFUNCTYPE(None, c_uint64, c_void_p)


def text_section(elf: bytes) -> bytes:
    table, entry_size, count, names_index = struct.unpack_from("<Q10xHHH", elf, 40)
    sections = [struct.unpack_from("<I20xQQ", elf, table + i * entry_size) for i in range(count)]
    names = sections[names_index][1]
    return next(
        elf[offset : offset + size]
        for name, offset, size in sections
        if elf.startswith(b".text\0", names + name)
    )


def disassemble(comgr: ctypes.CDLL, arch: str, code: bytes) -> list[str]:
    instructions: list[str] = []

    def read(address: int, to: int, size: int, _: int) -> int:
        part = code[address : address + size]
        ctypes.memmove(to, part, len(part))
        return len(part)

    callbacks = (
        Read(read),
        Print(lambda text, _: instructions.append(text.decode().strip())),
        Annotate(lambda *_: None),
    )
    info, size, address = c_uint64(), c_uint64(), 0
    isa = f"amdgcn-amd-amdhsa--{arch}".encode()
    if comgr.amd_comgr_create_disassembly_info(isa, *callbacks, byref(info)):
        sys.exit(f"cannot disassemble for {arch}")
    while address < len(code):
        if comgr.amd_comgr_disassemble_instruction(info, c_uint64(address), None, byref(size)):
            sys.exit(f"cannot disassemble at {address:#x}")
        address += size.value
    while instructions[-1].startswith(PADDING):
        instructions.pop()
    return instructions


def find_comgr(command: str) -> ctypes.CDLL:
    """The one beside the hiprtc that the command uses."""
    info = subprocess.run([command, "info"], capture_output=True, text=True, check=False).stdout
    hiprtc = re.search(r"compiler: (.*/)lib(?:hiprtc|amdhip64)", info)
    if not hiprtc:
        sys.exit("gpurtc finds no hiprtc")
    return ctypes.CDLL(str(min(Path(hiprtc[1]).glob("libamd_comgr.so*"))))


def compile_kernel(command: str, arch: str, source: Path, *options: str) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "out")
        arguments = ["compile", "--arch", arch, *options, str(source), "-o", str(output)]
        subprocess.run([command, *arguments], check=True)
        return text_section(output.read_bytes())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", help="path of the gpurtc command")
    parser.add_argument("archs", nargs="+", help="such as gfx942")
    args = parser.parse_args()
    comgr = find_comgr(args.command)
    failures = 0
    for source in sorted(Path(__file__).parent.glob("*.cu")):
        for arch in args.archs:
            ours, native = (
                disassemble(comgr, arch, compile_kernel(args.command, arch, source, *options))
                for options in ((), ("--dialect=native", "-DNATIVE"))
            )
            ratio = len(ours) / len(native)
            passes = ours == native if source.stem.startswith("same-") else ratio <= MOST_WARP_RATIO
            failures += not passes
            verdict = "FAIL" if not passes else "identical" if ours == native else f"{ratio:.2f}x"
            print(f"{source.stem:20} {arch:8} {len(ours):5} against {len(native):5}  {verdict}")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
