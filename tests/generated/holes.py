"""Fills the holes in a piece of CUDA at random. README.md lists the kinds of hole."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from dice import Dice

HERE = Path(__file__).parent
DEEPEST = 3
HOLE = re.compile(
    r"""\$ (?: \{ (?P<lowest>\d+) \.\. (?P<highest>\d+) \}
             | \{ (?P<choices>[^}]+) \}
             | (?P<setting>[A-Z]+)
             | (?P<rule>[a-z_]+) (?: \[ (?P<variables>[a-z ]+) \] )? )""",
    re.VERBOSE,
)


def read(name: str) -> str:
    """A file without its comments, so that rewording one changes no kernel."""
    return re.sub(r"(?m)^//.*\n", "", (HERE / name).read_text())


def sections(name: str) -> list[tuple[str, list[str]]]:
    """The heading and the lines of each part of a file that starts with `== `."""
    parts = [part.strip().splitlines() for part in re.split(r"(?m)^== ", read(name))[1:]]
    return [(heading, lines) for heading, *lines in parts]


@cache
def grammar() -> dict[str, list[str]]:
    """The alternatives of each rule, each as many times as its weight."""
    rules: dict[str, list[str]] = {}
    for name, lines in sections("grammar.txt"):
        weighted = (line.split(" ", 1) for line in lines)
        rules[name] = [text for weight, text in weighted for _ in range(int(weight))]
    return rules


class Filler:
    """Fills the holes of one kernel."""

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.settings: dict[str, str] = {}
        self.rows = 0

    def fill(self, text: str, depth: int = 0, variables: Sequence[str] = ()) -> str:
        return HOLE.sub(lambda hole: self.fill_hole(hole, depth, variables), text)

    def fill_hole(self, hole: re.Match[str], depth: int, variables: Sequence[str]) -> str:
        if hole["lowest"]:
            return str(self.dice.between(int(hole["lowest"]), int(hole["highest"])))
        if hole["choices"]:
            return self.dice.pick(str(hole["choices"]).split())
        if hole["setting"]:
            return self.settings[hole["setting"]]
        if hole["rule"] == "row":
            self.rows += 1
            return str(self.rows - 1)
        return self.expand(hole["rule"], depth, (hole["variables"] or "").split() or variables)

    def expand(self, rule: str, depth: int, variables: Sequence[str]) -> str:
        if depth >= DEEPEST and f"{rule}_leaf" in grammar():
            rule = f"{rule}_leaf"
        if rule == "int_leaf" and variables and self.dice.between(0, 1):
            return self.dice.pick(variables)
        return self.fill(self.dice.pick(grammar()[rule]), depth + 1, variables)
