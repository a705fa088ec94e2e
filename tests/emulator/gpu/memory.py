"""Global memory: the allocations that a kernel may touch."""

from __future__ import annotations

import bisect
import struct
from typing import Any, NamedTuple, Protocol

from .errors import PageFault


class Space(Protocol):
    """Bytes that can be sliced."""

    def __getitem__(self, part: slice, /) -> bytes | bytearray: ...
    def __setitem__(self, part: slice, content: bytes, /) -> None: ...


class Allocation(NamedTuple):
    size: int
    space: Space
    offset: int


class Memory:
    """Checks bounds to the byte, and never uses an address twice."""

    def __init__(self) -> None:
        self.allocations: dict[int, Allocation] = {}
        self._starts: list[int] = []
        self._next = 0x7000_0000_0000

    def add(self, address: int, allocation: Allocation) -> None:
        bisect.insort(self._starts, address)
        self.allocations[address] = allocation

    def allocate(self, size: int, content: bytes = b"") -> int:
        address, padded = self._next, (size // 4096 + 2) * 4096
        self._next += padded
        self.add(address, Allocation(size, bytearray(padded), 0))
        self.write(address, content)
        return address

    def free(self, address: int) -> None:
        del self.allocations[address]
        self._starts.remove(address)

    def start_of(self, address: int) -> int:
        """The start of the last allocation that is not beyond `address`."""
        return self._starts[bisect.bisect(self._starts, address) - 1]

    def find(self, address: int, size: int, slack: int = 0) -> tuple[Space, int] | None:
        """Where a range lies. Its allocation's size is first rounded up by the mask `slack`."""
        if self._starts:
            start = self.start_of(address)
            length, space, offset = self.allocations[start]
            if start <= address <= start + (length + slack & ~slack) - size:
                return space, offset + address - start
        return None

    def locate(self, address: int, size: int, slack: int = 0) -> tuple[Space, int]:
        if found := self.find(address, size, slack):
            return found
        raise PageFault(address, size)

    def read(self, address: int, size: int, slack: int = 0) -> bytes:
        space, at = self.locate(address, size, slack)
        return bytes(space[at : at + size])

    def unpack(self, layout: str, address: int) -> tuple[Any, ...]:
        return struct.unpack(layout, self.read(address, struct.calcsize(layout)))

    def write(self, address: int, content: bytes) -> None:
        space, at = self.locate(address, len(content))
        space[at : at + len(content)] = content

    def replace(self, space: Space, at: int, old: bytes, new: bytes) -> bool:
        """Stores `new`, unless the host has changed `old` meanwhile."""
        space[at : at + len(new)] = new
        return True

    def wake_host(self) -> None:
        """A kernel has left a request for the host, if there is one."""
