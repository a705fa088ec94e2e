"""The state of one wave."""

from __future__ import annotations

import ctypes
import enum
from array import array
from collections.abc import Callable, Sequence

from . import native
from .memory import Memory

M32, M64 = (1 << 32) - 1, (1 << 64) - 1
VCC, EXEC = 106, 126  # scalar registers
ACCUMULATORS = 256  # the number of the first, among the vector registers

# Windows of the flat address space, of 4 GiB each. The last stands for a host that is not there.
SHARED_BASE, PRIVATE_BASE, NO_HOST_BASE = 1 << 48, 2 << 48, 3 << 48
SCRATCH_DESCRIPTOR = (0, 0, 0x5C4A7C40, 0)  # how gfx90a's buffer instructions name private memory
UNINITIALIZED = b"\xa5"


class Pause(enum.Enum):
    """Why a wave has stopped running."""

    YIELD = enum.auto()
    BARRIER = enum.auto()
    DONE = enum.auto()


def signed(value: int, bits: int) -> int:
    return value - (value >> bits - 1 << bits)


class Grid:
    """What all the waves of a dispatch share."""

    def __init__(self, memory: Memory, width: int, private_size: int) -> None:
        self.memory, self.width, self.private_size = memory, width, private_size
        self.arrivals = 0  # at the barrier of the whole grid, in all its rounds


class Wave:
    def __init__(self, grid: Grid, shared: bytearray, number: int) -> None:
        width, private_size = grid.width, grid.private_size
        self.grid, self.memory, self.width, self.shared = grid, grid.memory, width, shared
        self.number = number  # in its block
        self.awaited_arrivals = 0  # while it waits at the grid's barrier
        self.private = bytearray(UNINITIALIZED * (width * private_size))  # one lane after another
        self.pc = 0
        self.s = array("I", bytes(4 * 130))  # with room for a pair that starts at the last
        self.v = array("I", bytes(4 * 2 * ACCUMULATORS * width))  # v[register * width + lane]
        self.state = native.Wave(self.s.buffer_info()[0], self.v.buffer_info()[0], width)
        self.pointer = ctypes.byref(self.state)

    def get64(self, register: int) -> int:
        return self.s[register] | self.s[register + 1] << 32

    def set32(self, register: int, value: int) -> None:
        self.s[register] = value & M32

    def set64(self, register: int, value: int) -> None:
        self.s[register], self.s[register + 1] = value & M32, value >> 32 & M32

    def mask(self, register: int) -> int:
        """A register, or a pair, with a bit for each lane."""
        return self.get64(register) if self.width == 64 else self.s[register]

    def lanes(self) -> Sequence[int]:
        """Those that are switched on."""
        mask = self.mask(EXEC)
        if mask & mask + 1 == 0:
            return range(mask.bit_length())
        return [lane for lane in range(self.width) if mask >> lane & 1]

    def row(self, register: int) -> array[int]:
        """A copy of a vector register."""
        return self.v[register * self.width : (register + 1) * self.width]

    def set_row(self, register: int, lanes: Sequence[int], values: array[int]) -> None:
        start = register * self.width
        if isinstance(lanes, range):
            self.v[start : start + len(lanes)] = values
        else:
            for lane, value in zip(lanes, values, strict=True):
                self.v[start + lane] = value

    def words(self, first: int, count: int, lane: int) -> slice:
        """Where `v` has one lane's part of several registers."""
        return slice(first * self.width + lane, (first + count) * self.width, self.width)


# What an instruction does. When it is called, the wave's pc is at the next instruction.
Step = Callable[[Wave], Pause | None]
