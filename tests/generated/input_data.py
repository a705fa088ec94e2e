"""The bytes of `struct Input` in prelude.txt, which every kernel reads."""

from __future__ import annotations

import math
import struct
from functools import cache

from dice import Dice

LENGTH = 256
SPECIAL_REALS = [0.0, 0.5, 1.0, 2.5, 255.5, 256.0, 65504.0, 65520.0, 2.0**31, 2.0**32, 2.0**63]
SPECIAL_REALS += [1e-40, 6e-8, 3e38, math.inf, math.nan]


def integer(dice: Dice, width: int) -> int:
    """Uniform bits would almost never be small, or at the end of a range."""
    any_value = dice.bits()
    shorter = any_value >> dice.between(64 - width, 63)
    small = dice.between(-3, 40)
    edge = dice.pick([0, 1, -1, 1 << width - 1, (1 << width - 1) - 1])
    return dice.pick([any_value, any_value, any_value, shorter, small, edge]) % (1 << width)


def real(dice: Dice) -> float:
    fraction = (dice.bits() >> 11) / 2**53
    ordinary = math.ldexp(fraction, dice.between(-2, 10))
    extreme = math.ldexp(fraction, dice.between(-30, 70))
    quarters = dice.between(0, 1200) / 4
    size = dice.pick([ordinary, ordinary, quarters, extreme, dice.pick(SPECIAL_REALS)])
    return dice.pick([size, size, -size])


@cache
def input_data() -> bytes:
    dice, places = Dice(0), range(LENGTH)
    arrays: list[tuple[str, list[float]]] = [
        ("Q", [integer(dice, 64) for _ in places]),
        ("I", [integer(dice, 32) for _ in places]),
        ("H", [integer(dice, 16) for _ in places]),
        ("B", [integer(dice, 8) for _ in places]),
        ("B", [dice.pick([0, 0, 0, 0, 1, 1, 2, 128, 255]) for _ in places]),
        ("f", [real(dice) for _ in places]),
        ("d", [real(dice) for _ in places]),
    ]
    return b"".join(struct.pack(f"<{LENGTH}{code}", *values) for code, values in arrays)
