#!/usr/bin/env python3
"""Measures what the IR stage costs on each extracted program, against --ir-stage=false.

It counts instructions, and takes the processor time of the quickest of a few compiles that find
the precompiled header in the cache, but not their result. It also prints each hazard warning.
"""

import argparse
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import uuid
from dataclasses import dataclass
from pathlib import Path

from score import Program, options_of, read_programs

sys.path.append(str(Path(__file__).parents[1] / "codegen"))
from compare import disassemble, find_comgr, text_section

HAZARD_MARK = "AMD GPU"  # which each such warning mentions


@dataclass
class Compiled:
    code: bytes
    log: str
    seconds: float


def seconds_in_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def compile_anew(command: list[str], program: Program, folder: Path) -> Compiled | None:
    original = folder / program["file"]
    with tempfile.TemporaryDirectory() as scratch:
        source, output = Path(scratch, original.name), Path(scratch, "out")
        source.write_bytes(original.read_bytes() + f"\nstruct new_{uuid.uuid4().hex};\n".encode())
        options = ["-I", str(original.parent), *options_of(program, folder)]
        before = seconds_in_children()
        run = subprocess.run([*command, *options, source, "-o", output], capture_output=True, check=False)
        seconds = seconds_in_children() - before
        if run.returncode:
            return None
        return Compiled(output.read_bytes(), run.stderr.decode(errors="replace"), seconds)


def quickest(attempts: list[Compiled | None]) -> Compiled | None:
    return min(filter(None, attempts), key=lambda compiled: compiled.seconds, default=None)


def summary(ratios: list[float]) -> str:
    deciles = statistics.quantiles(ratios, n=10)
    return f"median {deciles[4] - 1:+.1%}, nine in ten below {deciles[8] - 1:+.1%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="what extract.py wrote")
    parser.add_argument("--arch", required=True, help="such as gfx942")
    parser.add_argument("command", help="path of the gpurtc command")
    parser.add_argument("--sample", type=int, metavar="N", help="only N programs, always the same ones")
    parser.add_argument("--repeats", type=int, default=3, help="compiles of each kind")
    args = parser.parse_args()
    folder = Path(os.path.abspath(args.folder))
    comgr = find_comgr(args.command)
    staged = [args.command, "compile", "--arch", args.arch]
    commands = staged, [*staged, "--ir-stage=false"]

    sizes, times, warned = [], [], 0
    for program in read_programs(folder, args.sample):
        rounds = [[compile_anew(command, program, folder) for command in commands] for _ in range(args.repeats)]
        ours, plain = (quickest(list(attempts)) for attempts in zip(*rounds))
        if not ours or not plain:
            print(f"{program['file']}: does not compile{' with the stage' if plain else ''}", flush=True)
            continue
        counts = [len(disassemble(comgr, args.arch, text_section(each.code))) for each in (ours, plain)]
        sizes.append(counts[0] / counts[1])
        times.append(ours.seconds / plain.seconds)
        hazards = [line for line in ours.log.splitlines() if HAZARD_MARK in line]
        warned += bool(hazards)
        figures = f"{counts[0]} instructions against {counts[1]}, {ours.seconds:.2f} s against {plain.seconds:.2f} s"
        print(f"{program['file']}: {figures}", *hazards, sep="\n    ", flush=True)
    print(f"instructions: {summary(sizes)}\ncompile time: {summary(times)}")
    print(f"hazard warnings: in {warned} of {len(sizes)} programs")


if __name__ == "__main__":
    main()
