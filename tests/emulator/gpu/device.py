"""Starts the waves of a kernel, as a dispatch packet and the kernel's descriptor ask."""

from __future__ import annotations

import itertools
import math
import struct
from array import array
from collections import Counter, deque
from typing import NamedTuple

from . import native
from .decode import Target
from .memory import Memory
from .program import Program
from .wave import EXEC, M32, SCRATCH_DESCRIPTOR, UNINITIALIZED, Wave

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


class Device:
    def __init__(self, name: str, memory: Memory, counts: Counter[str] | None = None) -> None:
        self.name, self.memory, self.counts = name, memory, counts
        self._programs: dict[int, Program] = {}  # by the width of the waves

    def forget_instructions(self) -> None:
        self._programs.clear()

    def dispatch(self, address: int, queue: int, together: bool = False) -> None:
        """Runs the packet at `address`, one block after another or all `together`.

        Raises ValueError if the hardware would refuse the packet.
        """
        packet = Packet.parse(self.memory.read(address, 64))
        kernel = Descriptor.read(self.memory, packet.descriptor)
        if not 0 < math.prod(packet.block) <= MAX_THREADS or packet.shared_size > MAX_SHARED:
            raise ValueError(f"blocks of {packet.block} with {packet.shared_size} shared bytes")
        if kernel.width not in self._programs:
            target = Target(self.name, kernel.width)
            self._programs[kernel.width] = Program(self.memory, target, self.counts)
        program = self._programs[kernel.width]

        scalars = self._user_scalars(packet, kernel, address, queue)
        counts = [-(-t // b) for t, b in zip(packet.threads, packet.block, strict=True)]
        indices = (index[::-1] for index in itertools.product(*map(range, counts[::-1])))
        blocks = (program.run(self._waves(packet, kernel, scalars, index)) for index in indices)
        turns = (
            itertools.zip_longest(*blocks) if together else itertools.chain.from_iterable(blocks)
        )
        deque(turns, maxlen=0)

    def _user_scalars(self, packet: Packet, kernel: Descriptor, at: int, queue: int) -> list[int]:
        # In the order of their bits. The two pairs of zeros are the dispatch's id and flat scratch.
        pointers = [(pointer & M32, pointer >> 32) for pointer in (at, queue, packet.arguments)]
        optional = [SCRATCH_DESCRIPTOR, *pointers, (0, 0), (0, 0), (packet.private_size,)]
        scalars = [x for bit, xs in enumerate(optional) if kernel.properties >> bit & 1 for x in xs]
        if count := kernel.preload & 127:
            scalars += self.memory.unpack(
                f"<{count}I", packet.arguments + 4 * (kernel.preload >> 7)
            )
        return scalars + [0] * ((kernel.resources2 >> 1 & 31) - len(scalars))

    def _mode(self, kernel: Descriptor) -> int:
        mode = kernel.resources1 >> 12 & 0xFF
        if self.name.startswith("gfx12"):  # it has neither flag, and behaves as if both were set
            return mode | native.MODE_DX10_CLAMP | native.MODE_IEEE
        mode |= native.MODE_DX10_CLAMP * (kernel.resources1 >> 21 & 1)
        return mode | native.MODE_IEEE * (kernel.resources1 >> 23 & 1)

    def _waves(
        self, packet: Packet, kernel: Descriptor, user: list[int], index: Dim3
    ) -> list[Wave]:
        # The last block may be cut short.
        shape = [
            min(b, t - b * i) for b, t, i in zip(packet.block, packet.threads, index, strict=True)
        ]
        threads = itertools.product(*map(range, shape[::-1]))
        ids = array("I", [x | y << 10 | z << 20 for z, y, x in threads])
        scalars = user + [i for bit, i in enumerate(index, 7) if kernel.resources2 >> bit & 1]
        shared = bytearray(UNINITIALIZED * (packet.shared_size + 3 & ~3))
        waves = []
        for number, first in enumerate(range(0, len(ids), kernel.width)):
            wave = Wave(self.memory, kernel.width, shared, packet.private_size)
            lanes = ids[first : first + kernel.width]
            wave.v[: len(lanes)], wave.s[: len(scalars)] = lanes, array("I", scalars)
            wave.s[_TTMP7] = index[1] | index[2] << 16 & M32
            wave.s[_TTMP8], wave.s[_TTMP9] = number << 25, index[0]
            wave.set64(EXEC, (1 << len(lanes)) - 1)
            wave.state.mode = self._mode(kernel)
            # With preloaded arguments, the hardware skips the code that would load them.
            wave.pc = packet.descriptor + kernel.entry + 256 * bool(kernel.preload)
            waves.append(wave)
        return waves
