"""Starts the waves of a kernel, as a dispatch packet and the kernel's descriptor ask."""

from __future__ import annotations

import itertools
import math
import struct
from array import array
from collections import Counter, deque
from collections.abc import Iterator
from typing import NamedTuple

from . import native
from .decode import Target
from .memory import Memory
from .program import Program
from .wave import EXEC, M32, SCRATCH_DESCRIPTOR, UNINITIALIZED, Grid, Wave

MAX_THREADS, MAX_SHARED = 1024, 65536
_TTMP7, _TTMP8, _TTMP9 = 115, 116, 117  # where gfx12 finds the numbers of its block and its wave

Dim3 = tuple[int, ...]


class Packet(NamedTuple):
    """An AQL dispatch packet."""

    block: Dim3
    threads: Dim3  # in the whole grid
    private_size: int
    shared_size: int
    descriptor: int
    arguments: int

    @staticmethod
    def parse(data: bytes) -> Packet:
        fields = struct.unpack_from("<4x3H2x5I2Q", data)
        return Packet(fields[:3], fields[3:6], *fields[6:])

    def to_bytes(self) -> bytes:
        return struct.pack("<5H2x5I2Q16x", 2, 3, *self.block, *self.threads, *self[2:])


class Descriptor(NamedTuple):
    """What the compiler says about a kernel."""

    shared_size: int
    private_size: int
    entry: int  # from the descriptor
    resources1: int
    resources2: int
    properties: int
    preload: int

    @staticmethod
    def read(memory: Memory, address: int) -> Descriptor:
        return Descriptor(*memory.unpack("<II8xq24xIIHH4x", address))

    @property
    def width(self) -> int:
        return 32 if self.properties >> 10 & 1 else 64

    @property
    def has_dynamic_stack(self) -> bool:
        return bool(self.properties >> 11 & 1)


class Launch:
    """One dispatch packet. Raises ValueError if the hardware would refuse it."""

    def __init__(self, memory: Memory, target: str, address: int, queue: int) -> None:
        self.packet = packet = Packet.parse(memory.read(address, 64))
        self.kernel = Descriptor.read(memory, packet.descriptor)
        if not 0 < math.prod(packet.block) <= MAX_THREADS or packet.shared_size > MAX_SHARED:
            raise ValueError(f"blocks of {packet.block} with {packet.shared_size} shared bytes")
        self.grid = Grid(memory, self.kernel.width, packet.private_size)
        self._scalars, self._mode = self._user_scalars(address, queue), self._initial_mode(target)

    def _user_scalars(self, address: int, queue: int) -> list[int]:
        packet, kernel = self.packet, self.kernel
        # In the order of their bits. The two pairs of zeros are the dispatch's id and flat scratch.
        pointers = [(at & M32, at >> 32) for at in (address, queue, packet.arguments)]
        optional = [SCRATCH_DESCRIPTOR, *pointers, (0, 0), (0, 0), (packet.private_size,)]
        scalars = [x for bit, xs in enumerate(optional) if kernel.properties >> bit & 1 for x in xs]
        skipped, count = divmod(kernel.preload, 128)
        if count:
            scalars += self.grid.memory.unpack(f"<{count}I", packet.arguments + 4 * skipped)
        return scalars + [0] * ((kernel.resources2 >> 1 & 31) - len(scalars))

    def _initial_mode(self, target: str) -> int:
        resources = self.kernel.resources1
        mode = resources >> 12 & 0xFF
        if target.startswith("gfx12"):  # it has neither flag, and behaves as if both were set
            return mode | native.MODE_DX10_CLAMP | native.MODE_IEEE
        mode |= native.MODE_DX10_CLAMP * (resources >> 21 & 1)
        return mode | native.MODE_IEEE * (resources >> 23 & 1)

    def blocks(self) -> Iterator[list[Wave]]:
        counts = [-(-t // b) for t, b in zip(self.packet.threads, self.packet.block, strict=True)]
        return (self._waves(index[::-1]) for index in itertools.product(*map(range, counts[::-1])))

    def _waves(self, index: Dim3) -> list[Wave]:
        packet, kernel = self.packet, self.kernel
        axes = zip(packet.block, packet.threads, index, strict=True)
        shape = [min(size, total - size * i) for size, total, i in axes]  # the last may be short
        threads = itertools.product(*map(range, shape[::-1]))
        ids = array("I", [x | y << 10 | z << 20 for z, y, x in threads])
        indices = [i for bit, i in enumerate(index, 7) if kernel.resources2 >> bit & 1]
        scalars = array("I", self._scalars + indices)
        shared = bytearray(UNINITIALIZED * (packet.shared_size + 3 & ~3))
        waves = []
        for number, first in enumerate(range(0, len(ids), kernel.width)):
            wave, lanes = Wave(self.grid, shared, number), ids[first : first + kernel.width]
            wave.v[: len(lanes)], wave.s[: len(scalars)] = lanes, scalars
            wave.s[_TTMP7] = index[1] | index[2] << 16 & M32
            wave.s[_TTMP8], wave.s[_TTMP9] = number << 25, index[0]
            wave.set64(EXEC, (1 << len(lanes)) - 1)
            wave.state.mode = self._mode
            # With preloaded arguments, the hardware skips the code that would load them.
            wave.pc = packet.descriptor + kernel.entry + 256 * bool(kernel.preload)
            waves.append(wave)
        return waves


class Device:
    def __init__(self, name: str, memory: Memory, counts: Counter[str] | None = None) -> None:
        self.name, self.memory, self.counts = name, memory, counts
        self._programs: dict[int, Program] = {}  # by the width of the waves

    def forget_instructions(self) -> None:
        self._programs.clear()

    def dispatch(self, address: int, queue: int, together: bool = False) -> None:
        """Runs the packet at `address`, one block after another or all `together`."""
        launch = Launch(self.memory, self.name, address, queue)
        width = launch.kernel.width
        if width not in self._programs:
            self._programs[width] = Program(self.memory, Target(self.name, width), self.counts)
        blocks = map(self._programs[width].run, launch.blocks())
        if together:
            deque(itertools.zip_longest(*blocks), maxlen=0)
        else:
            deque(itertools.chain.from_iterable(blocks), maxlen=0)
