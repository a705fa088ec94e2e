"""The connection to native/kfd.c, and the memory that it shares."""

from __future__ import annotations

import ctypes
import mmap
import os
import select
import struct
import sys
from typing import NamedTuple

from gpu.memory import Allocation, Memory, Space
from gpu.wave import M64

# The descriptors that kfd.c passes: a socket, the file that holds all allocations, and the
# program's own address space.
_SOCKET, _FILE, _PROGRAM = 3, 4, 5
_MAP, _MAP_HOST, _UNMAP, _OPEN_QUEUE, _CLOSE_QUEUE, _COOPERATE = range(6)  # messages from kfd.c
EVENT, MAILBOXES, PAGE_FAULT, UNSUPPORTED = range(4)  # messages to it
_MAP_NORESERVE, _SEQUENTIALLY_CONSISTENT = 0x4000, 5


class Queue(NamedTuple):
    number: int
    ring: int
    size: int
    write_index: int  # the address of each index
    read_index: int
    kind: int
    device: int


class _Pinned:
    """Memory of the program's own, which it has asked the driver to map."""

    def __getitem__(self, part: slice) -> bytes:
        return os.pread(_PROGRAM, part.stop - part.start, part.start)

    def __setitem__(self, part: slice, content: bytes) -> None:
        os.pwrite(_PROGRAM, content, part.start)


class Link(Memory):
    """ROCr's allocations, which are whole pages, and its queues."""

    def __init__(self) -> None:
        super().__init__()
        self.queues: dict[int, Queue] = {}
        self.cooperative: set[int] = set()  # numbers of queues
        self._file = mmap.mmap(_FILE, 0, mmap.MAP_SHARED | _MAP_NORESERVE)
        self._file_address = ctypes.addressof(ctypes.c_char.from_buffer(self._file))
        self._atomics = ctypes.CDLL("libatomic.so.1")

    def listen(self, timeout: float = 0) -> None:
        """Takes in what kfd.c has sent. Ends this process if the program has ended."""
        while select.select([_SOCKET], [], [], timeout)[0]:
            kind, *words = struct.unpack("<8Q", os.read(_SOCKET, 64) or sys.exit())
            if kind in (_MAP, _MAP_HOST):
                address, size, offset = words[:3]
                space: Space = self._file if kind == _MAP else _Pinned()
                self.add(address, Allocation(size, space, offset))
            elif kind == _UNMAP:
                self.free(words[0])
            elif kind == _OPEN_QUEUE:
                self.queues[words[0]] = Queue(*words)
            elif kind == _CLOSE_QUEUE:
                self.queues.pop(words[0], None)
            elif kind == _COOPERATE:
                self.cooperative.add(words[0])
            timeout = 0

    def tell(self, kind: int, first: int = 0, second: int = 0) -> None:
        os.write(_SOCKET, struct.pack("<3Q", kind, first, second))

    def interrupt(self, event: int) -> None:
        if event:
            self.tell(EVENT, event)

    def wake_host(self) -> None:
        self.tell(MAILBOXES)

    def locate(self, address: int, size: int, slack: int = 0) -> tuple[Space, int]:
        if found := self.find(address, size):
            return found
        self.listen()  # the host may have allocated it since the kernel began
        return super().locate(address, size)

    def replace(self, space: Space, at: int, old: bytes, new: bytes) -> bool:
        if space is not self._file:
            return super().replace(space, at, old, new)
        swapped = self._atomics[f"__atomic_compare_exchange_{len(old)}"](
            ctypes.c_void_p(self._file_address + at),
            ctypes.create_string_buffer(old),
            ctypes.c_uint64(int.from_bytes(new, "little")),
            _SEQUENTIALLY_CONSISTENT,
            _SEQUENTIALLY_CONSISTENT,
        )
        return bool(swapped & 1)

    def increase(self, address: int, amount: int) -> None:
        """Adds to 64 bits atomically."""
        while True:
            old = self.read(address, 8)
            new = struct.pack("<Q", int.from_bytes(old, "little") + amount & M64)
            if self.replace(*self.locate(address, 8), old, new):
                return
