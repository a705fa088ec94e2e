"""Describes a dispatch for people, with the metadata of the loaded code object."""

from __future__ import annotations

import contextlib
import struct
from typing import Any

from gpu import metadata
from gpu.device import Packet
from gpu.errors import Fault
from gpu.memory import Memory


def _kernel(memory: Memory, descriptor: int) -> dict[str, Any]:
    with contextlib.suppress(Fault, StopIteration, LookupError, ValueError):
        pages = range(descriptor & -4096, memory.start_of(descriptor) - 1, -4096)
        base = next(page for page in pages if memory.read(page, 4) == b"\x7fELF")
        # Section headers are not loaded, so the symbol and the names are found by their content.
        image = memory.read(base, descriptor - base)
        symbol = image.index(struct.pack("<QQ", descriptor - base, 64)) - 8
        names = image.rindex(b"\0\0", 0, image.rindex(b".kd\0"))
        name = names + struct.unpack_from("<I", image, symbol)[0]
        for kernel in metadata.kernels(image):
            if any(
                image.startswith(kernel[".symbol"].encode() + b"\0", name + i) for i in range(3)
            ):
                return kernel
    return {".name": f"the kernel at {descriptor:#x}"}


def kernel_name(memory: Memory, packet: Packet) -> str:
    return str(_kernel(memory, packet.descriptor)[".name"])


def describe(memory: Memory, data: bytes) -> str:
    packet, (header, dimensions) = Packet.parse(data), struct.unpack_from("<2H", data)
    kernel = _kernel(memory, packet.descriptor)
    lines = [
        f"{kernel['.name']}: header={header:#x} dimensions={dimensions} block={list(packet.block)} "
        f"threads={list(packet.threads)} private={packet.private_size} shared={packet.shared_size}"
    ]
    for argument in kernel.get(".args", []):
        content = memory.read(packet.arguments + argument[".offset"], argument[".size"])
        value = int.from_bytes(content, "little")
        lines.append(f"  {argument['.offset']:4} {argument['.value_kind']} {value:#x}")
    return "\n".join(lines)
