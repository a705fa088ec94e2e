"""Loads a code object and launches its kernels, without AMD's runtime."""

from __future__ import annotations

import math
import struct
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from . import metadata
from .device import Descriptor, Device, Dim3, Packet
from .errors import Fault, Unsupported
from .memory import Memory
from .wave import M32, NO_HOST_BASE, PRIVATE_BASE, SHARED_BASE

_MACHINES = {0x3F: "gfx90a", 0x4C: "gfx942", 0x41: "gfx1100", 0x46: "gfx1101", 0x47: "gfx1102"}
_MACHINES |= {0x48: "gfx1200", 0x4E: "gfx1201"}
_PT_LOAD, _SHT_RELA, _SHT_DYNSYM = 1, 4, 11
_R_AMDGPU_ABS64, _R_AMDGPU_RELATIVE64 = 3, 13
_DYNAMIC_STACK = 16384  # private bytes added for recursion and indirect calls


class Module:
    """Raises ValueError if `image` is not a code object."""

    def __init__(self, image: bytes, counts: Counter[str] | None = None) -> None:
        if image[:8] != b"\x7fELF\2\1\1\x40" or image[16:20] != b"\3\0\xe0\0":
            raise ValueError("not a linked AMDGPU code object")
        self.memory = Memory()
        self._symbols: dict[str, int] = {}
        try:
            name = _MACHINES.get(image[48], f"machine {image[48]:#x}")
            self._link(image, self._load(image))
            self._kernels = {kernel[".name"]: kernel for kernel in metadata.kernels(image)}
        except (struct.error, LookupError, StopIteration, MemoryError, Fault) as error:
            raise ValueError(f"damaged code object ({error!r})") from error
        self.device = Device(name, self.memory, counts)

    def _load(self, image: bytes) -> int:
        table, count = struct.unpack_from("<Q16xH", image, 32)
        segments = [struct.unpack_from("<I4xQQ8xQQ", image, table + 56 * i) for i in range(count)]
        loaded = [segment[1:] for segment in segments if segment[0] == _PT_LOAD]
        base = self.memory.allocate(max(at + size for _, at, _, size in loaded) + 16)
        for offset, at, size, _ in loaded:
            self.memory.write(base + at, image[offset : offset + size])
        return base

    def _link(self, image: bytes, base: int) -> None:
        table, count = struct.unpack_from("<Q12xH", image, 40)
        sections = [struct.unpack_from("<4xI16xQQI", image, table + 64 * i) for i in range(count)]

        def records(wanted: int, layout: str) -> Iterator[tuple[Any, ...]]:
            for kind, offset, size, link in sections:
                if kind == wanted:
                    content = image[offset : offset + size]
                    yield from ((*record, link) for record in struct.iter_unpack(layout, content))

        addresses: list[int | None] = []
        for name, section, value, strings in records(_SHT_DYNSYM, "<I2xHQ8x"):
            addresses.append(base + value if section else None)
            start = sections[strings][1] + name
            self._symbols[image[start : image.index(0, start)].decode()] = base + value
        for at, kind, symbol, addend, _ in records(_SHT_RELA, "<QIIq"):
            if kind not in (_R_AMDGPU_ABS64, _R_AMDGPU_RELATIVE64):
                raise Unsupported(f"the relocation type {kind}")
            if (address := addresses[symbol] if kind == _R_AMDGPU_ABS64 else base) is None:
                raise ValueError("the code object has an undefined symbol")
            self.memory.write(base + at, struct.pack("<Q", address + addend))

    def launch(
        self, name: str, grid: Dim3, block: Dim3, arguments: Sequence[bytes], shared: int = 0
    ) -> None:
        """Runs `grid` blocks of `block` threads, with `shared` bytes of dynamic shared memory."""
        if name not in self._kernels:
            raise ValueError(f"no kernel {name!r} among {list(self._kernels)}")
        kernel = self._kernels[name]
        threads = tuple(g * b for g, b in zip(grid, block, strict=True))
        too_large = math.prod(block) > kernel[".max_flat_workgroup_size"] or max(threads) > M32
        if too_large or min(*grid, *block) < 1 or shared < 0:
            raise ValueError(f"cannot run {grid} blocks of {block} with {shared} shared bytes")
        address = self._symbols[kernel[".symbol"]]
        descriptor = Descriptor.read(self.memory, address)
        private = descriptor.private_size + _DYNAMIC_STACK * descriptor.has_dynamic_stack
        data = _pack_arguments(kernel, arguments, _hidden_arguments(grid, block, shared))
        packed = self.memory.allocate(len(data) + 64, data)
        packet = Packet(block, threads, private, descriptor.shared_size + shared, address, packed)
        self.device.dispatch(self.memory.allocate(64, packet.to_bytes()), NO_HOST_BASE)


def _hidden_arguments(grid: Dim3, block: Dim3, shared: int) -> dict[str, int]:
    hidden = {"grid_dims": 3, "dynamic_lds_size": shared}
    hidden |= {"shared_base": SHARED_BASE >> 32, "private_base": PRIVATE_BASE >> 32}
    for name in ("hostcall_buffer", "printf_buffer", "heap_v1", "multigrid_sync_arg"):
        hidden[name] = NO_HOST_BASE
    for axis, blocks, threads in zip("xyz", grid, block, strict=True):
        hidden |= {f"block_count_{axis}": blocks, f"group_size_{axis}": threads}
    return hidden


def _pack_arguments(
    kernel: dict[str, Any], given: Sequence[bytes], hidden: dict[str, int]
) -> bytes:
    parameters = kernel.get(".args", [])
    sizes = [p[".size"] for p in parameters if not p[".value_kind"].startswith("hidden_")]
    if sizes != [len(argument) for argument in given]:
        raise ValueError(f"the kernel takes arguments of {sizes} bytes")
    values = list(given)
    for parameter in parameters[len(given) :]:
        value = hidden.get(parameter[".value_kind"].removeprefix("hidden_"), 0)
        values.append(value.to_bytes(parameter[".size"], "little"))
    data = b""
    for parameter, content in zip(parameters, values, strict=True):
        data = data.ljust(parameter[".offset"], b"\0") + content
    return data.ljust(kernel[".kernarg_segment_size"], b"\0")
