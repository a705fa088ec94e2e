"""Numbers in the formats that mnemonics name, such as "I32", "F16" and "BF16"."""

from __future__ import annotations

import math
import struct
from collections.abc import Iterable
from typing import Any

CODES = {"I8": "b", "U8": "B", "I32": "i", "U32": "I", "B32": "I", "I64": "q", "U64": "Q"}
CODES |= {"B64": "Q", "F16": "e", "BF16": "H", "F32": "f", "XF32": "I", "F64": "d"}


def size_of(kind: str) -> int:
    return struct.calcsize(CODES[kind])


def unpack(kind: str, data: bytes) -> tuple[Any, ...]:
    values = struct.unpack(f"<{len(data) // size_of(kind)}{CODES[kind]}", data)
    if kind in ("BF16", "XF32"):  # singles with fewer digits
        return unpack(
            "F32", pack("B32", (x << 16 if kind == "BF16" else x & ~0x1FFF for x in values))
        )
    return values


def _pack_one(kind: str, value: Any) -> bytes:
    if kind == "BF16":
        single = int.from_bytes(_pack_one("F32", value), "little")
        return struct.pack("<H", single + 0x7FFF + (single >> 16 & 1) >> 16)
    if not kind.startswith("F"):
        return int(value % (1 << 8 * size_of(kind))).to_bytes(size_of(kind), "little")
    try:
        return struct.pack("<" + CODES[kind], value)
    except OverflowError:
        return struct.pack("<" + CODES[kind], math.copysign(math.inf, value))


def pack(kind: str, values: Iterable[Any]) -> bytes:
    """Integers wrap, and floats are rounded to nearest."""
    return b"".join(_pack_one(kind, value) for value in values)
