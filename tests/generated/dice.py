"""Random choices that depend on a seed alone, and never on Python's version."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

Item = TypeVar("Item")
MASK = (1 << 64) - 1


class Dice:
    """The SplitMix64 generator."""

    def __init__(self, seed: int) -> None:
        self.state = seed

    def bits(self) -> int:
        self.state = value = (self.state + 0x9E3779B97F4A7C15) & MASK
        value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9 & MASK
        value = (value ^ value >> 27) * 0x94D049BB133111EB & MASK
        return value ^ value >> 31

    def between(self, lowest: int, highest: int) -> int:
        return lowest + self.bits() % (highest - lowest + 1)

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.between(0, len(items) - 1)]

    def pick_distinct(self, items: Sequence[Item], count: int) -> list[Item]:
        """An item that is listed several times is that much likelier, but comes only once."""
        picked: list[Item] = []
        while len(picked) < count:
            item = self.pick(items)
            if item not in picked:
                picked.append(item)
        return picked
