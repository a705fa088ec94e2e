"""The copy engine, which executes SDMA packets."""

from __future__ import annotations

import struct

from gpu.control import real_time
from gpu.errors import Unsupported

from .link import Link, Queue

_NOTHING, _COPY, _STORE, _INTERRUPT, _POLL = 0, 1, 5, 6, 8
_ATOMIC_ADD, _FILL, _TIMESTAMP, _CACHE_CONTROL = 10, 11, 13, 17


def _execute(link: Link, at: int) -> int:
    """Returns the size of the packet, or 0 if it must wait."""
    header: int = link.unpack("<I", at)[0]
    operation, body = header & 0xFF, at + 4
    if operation == _NOTHING:
        return 4 + 4 * (header >> 16 & 0x3FFF)
    if operation == _COPY and header >> 8 & 0xFF == 0:  # a linear one
        last, source, target = link.unpack("<I4xQQ", body)
        link.write(target, link.read(source, last + 1))
        return 28
    if operation == _STORE:
        link.write(*link.unpack("<Q4s", body))
        return 16
    if operation == _INTERRUPT:
        link.interrupt(*link.unpack("<I", body))
        return 8
    if operation == _POLL:
        address, wanted, mask = link.unpack("<QII", body)
        is_memory = header >> 31  # and not a register
        return 0 if is_memory and link.unpack("<I", address)[0] & mask != wanted else 24
    if operation == _ATOMIC_ADD:
        link.increase(*link.unpack("<QQ", body))
        return 32
    if operation == _FILL:
        address, word, last = link.unpack("<Q4sI", body)
        link.write(address, word * (last // 4 + 1))
        return 20
    if operation == _TIMESTAMP:
        link.write(link.unpack("<Q", body)[0], struct.pack("<Q", real_time()))
        return 12
    if operation == _CACHE_CONTROL:
        return 20
    raise Unsupported(f"the SDMA packet {header:#x}")


def advance(link: Link, queue: Queue, index: int) -> bool:
    """Executes the packet at byte `index`, unless it must wait."""
    size = _execute(link, queue.ring + index % queue.size)
    link.increase(queue.read_index, size)
    return size > 0
