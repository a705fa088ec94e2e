"""The command processor, which executes AQL packets: dispatches and barriers."""

from __future__ import annotations

import operator
import os
import struct
import sys

from gpu.control import real_time
from gpu.device import Device, Packet
from gpu.errors import Fault, PageFault, Trap, Unsupported

from . import trace
from .link import PAGE_FAULT, Link, Queue

_VENDOR, _INVALID, _DISPATCH, _BARRIER_AND, _BARRIER_OR = 0, 1, 2, 3, 5  # kinds of packet
_PM4, _BARRIER_VALUE = 1, 2  # vendor packets; ROCr sends the first to flush the instruction cache
_TESTS = (operator.eq, operator.ne, operator.lt, operator.ge)
_BAD_LAUNCH, _OUTSIDE_WINDOW, _TRAP = 0x40, 0x2000_0000, 0x8000_0000  # what a queue reports
_VALUE, _EVENT, _TIMES = 8, 24, 32  # offsets in a signal
_READ_INDEX, _ERROR_SIGNAL = 128, 192  # offsets in a queue's descriptor


def _report(link: Link, queue: Queue, error: Exception) -> None:
    """The driver reports a page fault, and the queue itself any other."""
    link.queues.pop(queue.number, None)
    if isinstance(error, PageFault):
        link.tell(PAGE_FAULT, error.address, queue.device + 1)
        return
    codes: dict[type[Exception], int] = {Trap: _TRAP, Fault: _OUTSIDE_WINDOW}
    (signal,) = link.unpack("<Q", queue.read_index - _READ_INDEX + _ERROR_SIGNAL)
    link.write(signal + _VALUE, struct.pack("<Q", codes.get(type(error), _BAD_LAUNCH)))
    link.interrupt(*link.unpack("<I", signal + _EVENT))


def _dispatch(link: Link, device: Device, queue: Queue, at: int, packet: bytes) -> bool:
    if os.environ.get("AMD_EMULATOR_TRACE"):
        print("amd-emulator:", trace.describe(link, packet), file=sys.stderr)
    try:
        device.dispatch(at, queue.read_index - _READ_INDEX, queue.number in link.cooperative)
    except (Fault, ValueError) as error:
        name = trace.kernel_name(link, Packet.parse(packet))
        print(f"amd-emulator: fault in {name}: {error}", file=sys.stderr)
        _report(link, queue, error)
        return False
    return True


def _execute(link: Link, device: Device, queue: Queue, at: int, packet: bytes) -> bool:
    def value(signal: int) -> int:
        return int(link.unpack("<q", signal + _VALUE)[0])

    if packet[0] == _DISPATCH:
        return _dispatch(link, device, queue, at, packet)
    if packet[0] in (_BARRIER_AND, _BARRIER_OR):
        ready = [value(signal) == 0 for signal in struct.unpack_from("<5Q", packet, 8) if signal]
        return all(ready) if packet[0] == _BARRIER_AND else any(ready)
    if packet[0] == _VENDOR and packet[2] == _BARRIER_VALUE:
        signal, wanted, mask, test = struct.unpack_from("<QqqI", packet, 8)
        return not signal or _TESTS[test](value(signal) & mask, wanted)
    if packet[0] == _VENDOR and packet[2] == _PM4:
        device.forget_instructions()
        return True
    raise Unsupported(f"the AQL packet {packet[:4].hex()}")


def advance(link: Link, device: Device, queue: Queue, index: int) -> bool:
    """Executes packet number `index`, if it has arrived and need not wait."""
    at = queue.ring + 64 * index % queue.size
    if link.read(at, 1)[0] == _INVALID:  # ROCr writes this byte last
        return False
    link.listen()  # for what was freed before it
    packet, started = link.read(at, 64), real_time()
    if not _execute(link, device, queue, at, packet):
        return False
    link.write(at, bytes([_INVALID, 0]))
    link.increase(queue.read_index, 1)
    if done := struct.unpack_from("<Q", packet, 56)[0]:
        (event,) = link.unpack("<I", done + _EVENT)
        link.write(done + _TIMES, struct.pack("<2Q", started, real_time()))
        link.increase(done + _VALUE, -1)
        link.interrupt(event)
    return True
