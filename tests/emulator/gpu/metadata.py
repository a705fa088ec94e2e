"""Reads what a code object says about its kernels, which is in MessagePack."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

_NOTE_OWNER = b"AMDGPU\0\0"
_SIZED = {0xD9: ("text", 1), 0xDA: ("text", 2), 0xDB: ("text", 4), 0xDC: ("list", 2)}
_SIZED |= {0xDD: ("list", 4), 0xDE: ("map", 2), 0xDF: ("map", 4)}


def _unpack(data: Iterator[int]) -> Any:
    def take(count: int) -> bytes:
        return bytes([next(data) for _ in range(count)])

    tag = next(data)
    if tag < 0x80 or tag >= 0xE0:
        return tag - (tag >> 7 << 8)
    if tag in (0xC0, 0xC2, 0xC3):
        return {0xC0: None, 0xC2: False, 0xC3: True}[tag]
    if 0xCC <= tag <= 0xD3:
        return int.from_bytes(take(1 << (tag & 3)), "big", signed=tag >= 0xD0)
    if tag < 0xA0:
        kind, count = "map" if tag < 0x90 else "list", tag & 15
    elif tag < 0xC0:
        kind, count = "text", tag & 31
    else:
        kind, count = _SIZED[tag][0], int.from_bytes(take(_SIZED[tag][1]), "big")
    if kind == "map":
        return {_unpack(data): _unpack(data) for _ in range(count)}
    return take(count).decode() if kind == "text" else [_unpack(data) for _ in range(count)]


def kernels(image: bytes) -> list[dict[str, Any]]:
    """`image` is the start of a code object, on disk or loaded."""
    note = image.index(_NOTE_OWNER) + len(_NOTE_OWNER)
    return list(_unpack(iter(image[note:]))["amdhsa.kernels"])
