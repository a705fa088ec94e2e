"""Seeded operands of each kind. The first half of the samples crosses edge values of the first
operands with each other, and the second half is random."""

from __future__ import annotations

import math
import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

SAMPLES = 512
Draw = Callable[[int], int]  # gives that many random bits


@dataclass(frozen=True)
class Format:
    exponent: int
    fraction: int

    @property
    def width(self) -> int:
        return 1 + self.exponent + self.fraction

    @property
    def bias(self) -> int:
        return (1 << self.exponent - 1) - 1

    @property
    def infinity(self) -> int:
        return (1 << self.exponent) - 1 << self.fraction

    def bits(self, value: float) -> int:
        """For zero and normal numbers; digits that do not fit are dropped."""
        fraction, exponent = math.frexp(abs(value))
        size = (exponent + self.bias - 2 << self.fraction) + int(fraction * (2 << self.fraction))
        return (value < 0) << self.width - 1 | size if value else 0

    def value(self, bits: int) -> float:
        sign, size = divmod(bits, 1 << self.width - 1)
        if size >= self.infinity:
            return math.nan if size > self.infinity else -math.inf if sign else math.inf
        field, digits = divmod(size, 1 << self.fraction)
        digits += bool(field) << self.fraction
        return math.ldexp(-digits if sign else digits, max(field, 1) - self.bias - self.fraction)

    def edges(self) -> list[int]:
        sign, unit, top = 1 << self.width - 1, 1 << self.fraction, self.infinity
        small = [0, sign, 1, sign | unit - 1, unit]
        large = [top - 1, sign | top - 1, top, sign | top, top | unit >> 1]
        return [*small, *map(self.bits, (1, -1, 0.5, -1.5, 2.5)), self.bits(1) - 1, *large]

    def random(self, draw: Draw) -> int:
        """Exponents cluster where formats and integers end, and short fractions make ties."""
        centre = (0, 0, 0, 7, 15, 31, 63, -8, -15, -24, -127, 127, -self.bias, 2, 4, 0)[draw(4)]
        field = min(max(self.bias + centre + draw(2) - 2, 0), 2 * self.bias)
        kept = min((2, 4, 8, 11, 24, 64, 64, 64)[draw(3)], self.fraction)
        fraction = draw(kept) << self.fraction - kept
        return (draw(1) << self.exponent | field) << self.fraction | fraction


FORMATS = {"f16": Format(5, 10), "bf16": Format(8, 7), "f32": Format(8, 23), "f64": Format(11, 52)}
FORMATS["tf32"] = FORMATS["f32"]
COUNTS = [0, 1, 7, 8, 15, 16, 17, 24, 31, 32, 33, 63, 64, 65, 255]

# Kinds with a narrow range: their edges, if any, and how to draw one.
SPECIAL: dict[str, tuple[list[int], Callable[[Draw], int]]] = {
    "pred": ([], lambda draw: draw(1)),
    "rare": ([], lambda draw: draw(6) == 0),
    "lane": ([], lambda draw: draw(5)),
    "bytes": ([], lambda draw: draw(16) % 17),
    "offset": ([], lambda draw: (draw(5) - 16) % 2**32),
    "field": ([*COUNTS, 128], lambda draw: draw(6)),
    "count": ([*COUNTS, 0x80000103], lambda draw: draw(16) % 72),
    "angle": ([], lambda draw: FORMATS["f32"].bits((draw(24) / 2**23 - 1) * math.pi)),
    "whole_tf32": ([], lambda draw: FORMATS["f32"].bits(draw(3) + 1) | draw(1) << 31 | draw(13)),
    "halves_kept": (
        [],
        lambda draw: sum((4, 8, 9, 12, 13, 14)[draw(8) % 6] << 4 * i for i in range(8)),
    ),
    "words_kept": ([], lambda draw: sum((4, 14)[draw(1)] << 4 * i for i in range(8))),
    "whole_f8x4": ([], lambda draw: 0x40404040 | draw(32) & 0x86868686),
}


def width_of(kind: str) -> int:
    """The bits in a value."""
    if kind in SPECIAL:
        return 32
    name, _, count = kind.rpartition("_")[2].partition("x")
    return (8 if name[0] == "e" else int(name.lstrip("bfstu"))) * int(count or 1)


def integer_edges(width: int) -> list[int]:
    top, half = 1 << width - 1, 1 << width // 2
    patterns = [0x8080808080808080, 0x7F80FF007F80FF00, 0x00800000, 0x7FFF8000]
    edges = [0, 1, 2, -1, -2, top, top - 1, top + 1, half, half - 1, -half, half // 2, *patterns]
    return [edge % (1 << width) for edge in edges]


def maker(kind: str) -> tuple[list[int], Callable[[Draw], int]]:
    if kind in SPECIAL:
        return SPECIAL[kind]
    width = width_of(kind)
    if kind.endswith("16x2"):
        edges, one = maker(kind.removesuffix("x2"))
        pairs = [edge | edges[(5 * i + 3) % 16] << 16 for i, edge in enumerate(edges)]
        return pairs, lambda draw: one(draw) | one(draw) << 16
    if kind.startswith("whole_"):
        return [], lambda draw: FORMATS[kind.removeprefix("whole_")].bits(draw(4) - 8)
    if kind.startswith(("least_", "one_")):  # close to the least normal number, or to 1
        number = FORMATS[kind.partition("_")[2]]
        centre = number.bits(1) - 8 if kind.startswith("one_") else 1 << number.fraction
        return [], lambda draw: centre + draw(4) | draw(1) << width - 1
    if kind in FORMATS:
        return FORMATS[kind].edges(), FORMATS[kind].random

    def integer(draw: Draw) -> int:
        short = draw(width) >> draw(8) % width
        return (draw(width), draw(width), short, -short % (1 << width))[draw(2)]

    return integer_edges(width), integer


@cache
def column(kind: str, position: int) -> list[int]:
    """The value of the operand at that position in each sample."""
    draw = random.Random(f"{kind} {position}").getrandbits
    edges, make = maker(kind)
    crossed = [(i, i // 16)[position] % 16 if position < 2 else draw(4) for i in range(256)]
    start = [edges[i] for i in crossed] if edges else []
    return start + [int(make(draw)) for _ in range(SAMPLES - len(start))]
