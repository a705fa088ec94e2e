#!/usr/bin/env python3
"""Prints the kernel that a seed stands for, with its launch."""

from __future__ import annotations

import argparse
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from textwrap import indent

from dice import Dice
from holes import Filler, read, sections

# The compilers fuse products in different places, which the manual lists as a difference.
OPTIONS = ["--fmad=false"]
SHARED_BYTES = 1536
# The output has a row for each statement that writes, and in it 64 bits for each thread.
COLUMNS = 96
ROW_BYTES = 8 * COLUMNS
# Blocks, then the width and height of one. Many leave a warp, or a wave of 64 lanes, part empty.
SHAPES = [(1, 32, 1), (1, 64, 1), (1, 64, 1), (1, 96, 1), (2, 32, 1), (1, 16, 4)]
SHAPES += [(1, 24, 1), (1, 33, 1), (1, 48, 1), (1, 80, 1), (2, 40, 1), (1, 12, 5)]


@dataclass(frozen=True)
class Pattern:
    """A section of a file in steps/."""

    name: str
    settings: dict[str, str]
    declarations: str
    statements: str


@dataclass(frozen=True)
class Step:
    name: str
    rows: range


@dataclass(frozen=True)
class Kernel:
    seed: int
    blocks: int
    block: tuple[int, int]
    steps: list[Step]
    text: str

    @property
    def name(self) -> str:
        return f"kernel_{self.seed}"

    @property
    def threads(self) -> int:
        return self.blocks * self.block[0] * self.block[1]

    @property
    def n(self) -> int:
        """The last argument. As in most kernels, it is a little less than the thread count."""
        return self.threads - self.seed % 7

    @property
    def output_bytes(self) -> int:
        return self.steps[-1].rows.stop * ROW_BYTES


@cache
def patterns(topic: str) -> list[Pattern]:
    """Each pattern of a file, as many times as its weight."""
    found = []
    for heading, lines in sections(f"steps/{topic}.txt"):
        name, weight = heading.split()
        settings = [line[4:].partition(" = ") for line in lines if line.startswith("let ")]
        declarations, _, statements = "\n".join(lines[len(settings) :]).rpartition("--\n")
        pattern = Pattern(name, {key: text for key, _, text in settings}, declarations, statements)
        found += [pattern] * int(weight)
    return found


def choose_patterns(dice: Dice) -> list[Pattern]:
    anywhere = patterns("arithmetic") + patterns("objects") + patterns("teams")
    chosen = dice.pick_distinct(anywhere, dice.between(3, 5))
    if dice.between(0, 3) == 0:
        chosen.append(dice.pick(patterns("endings")))
    return chosen


def generate(seed: int) -> Kernel:
    dice = Dice(seed)
    blocks, width, height = dice.pick(SHAPES)
    filler = Filler(dice)
    restrict = dice.pick(["", "__restrict__ "])
    declarations, body, steps = "", filler.fill(read("opening.txt")), []
    for pattern in choose_patterns(dice):
        first_row = filler.rows
        filler.settings = {key: filler.fill(text) for key, text in pattern.settings.items()}
        declarations += filler.fill(pattern.declarations)
        body += f"{{ // {pattern.name}\n{indent(filler.fill(pattern.statements), '    ')}\n}}\n"
        steps.append(Step(pattern.name, range(first_row, filler.rows)))
    parameters = f"const Input *{restrict}in, u64 (*out)[{COLUMNS}], int n"
    text = (
        f"namespace seed_{seed} {{\n{declarations}"
        f'extern "C" __global__ void kernel_{seed}({parameters})\n'
        f"{{\n{indent(body, '    ')}}}\n}}\n"
    )
    return Kernel(seed, blocks, (width, height), steps, text)


def source(kernels: Iterable[Kernel]) -> str:
    return "\n".join([read("prelude.txt"), *(kernel.text for kernel in kernels)])


def listing(kernel: Kernel) -> str:
    """The whole source of one kernel, under a comment that gives its launch."""
    width, height = kernel.block
    launch = f"grid={kernel.blocks} block={width},{height} shared={SHARED_BYTES} n={kernel.n}"
    return f"// {launch} options={' '.join(OPTIONS)}\n{source([kernel])}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int)
    print(listing(generate(parser.parse_args().seed)), end="")
