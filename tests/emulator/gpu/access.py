"""Loads, stores and atomics, on global, shared and private memory."""

from __future__ import annotations

import re
from array import array
from collections.abc import Callable, Sequence
from typing import NamedTuple

from . import atomics
from .decode import Instruction
from .errors import Fault, Unsupported
from .memory import Space
from .operands import scalar
from .wave import (
    ACCUMULATORS,
    M32,
    M64,
    NO_HOST_BASE,
    PRIVATE_BASE,
    SCRATCH_DESCRIPTOR,
    SHARED_BASE,
    Step,
    Wave,
    signed,
)

# The addresses of some lanes, in the flat address space.
Addresses = Callable[[Wave, Sequence[int]], list[int]]

# Compilers widen an aligned load, so it may run past the end of a buffer by this much.
_VECTOR_SLACK, _SCALAR_SLACK = 15, 63
_FIRST_SPECIAL = 124  # as a scalar address, this register and later ones mean "none"
_CDNA_TYPES = {"UBYTE": "U8", "SBYTE": "I8", "BYTE": "B8", "USHORT": "U16", "SSHORT": "I16"}
_CDNA_TYPES |= {"SHORT": "B16", "DWORD": "B32"}
_CDNA_TYPES |= {f"DWORDX{n}": f"B{32 * n}" for n in (2, 3, 4, 8, 16)}
_LACKING = {"LDS", "ADDTID", "FORMAT", "TR", "BLOCK", "GS", "GWS", "BVH"}


class Data(NamedTuple):
    """What a mnemonic says about the data."""

    verb: str
    kind: str
    size: int
    half: int | None  # for D16 instructions, the first bit of the half register


def _parse(words: list[str]) -> Data:
    """`words` are those of the mnemonic, from the verb on."""
    words = [_CDNA_TYPES.get(word, word) for word in words]
    kinds = [word for word in words if re.fullmatch(r"(BF|[BUIF])\d+", word)]
    unsaid = ("I" if words[0] in ("SMIN", "SMAX") else "U") + ("64" if "X2" in words else "32")
    kind = kinds[0] if kinds else unsaid
    rest = [word for word in words if word not in (kind, "X2", "RTN", "NUM", "PK", "D16", "HI")]
    return Data(
        verb=re.sub(r"^[SU](?=MIN|MAX)", "", "_".join(rest)),
        kind=kind,
        size=4 if "PK" in words else int(kind.lstrip("BUIF")) // 8,
        half=16 * ("HI" in words) if "D16" in words else None,
    )


def _locate_together(
    wave: Wave, lanes: Sequence[int], addresses: list[int], size: int, slack: int
) -> tuple[Space, list[int]] | None:
    """Finds accesses that lie in one allocation or window. Those of one lane always do."""
    lowest, end = min(addresses), max(addresses) + size
    window = lowest & ~M32
    if window == NO_HOST_BASE:
        raise Unsupported("printf, assert and malloc need with-rocm")
    if window not in (SHARED_BASE, PRIVATE_BASE):
        find = wave.memory.locate if len(lanes) == 1 else wave.memory.find
        found = find(lowest, end - lowest, slack)
        return found and (found[0], [address - lowest + found[1] for address in addresses])
    limit = len(wave.shared) if window == SHARED_BASE else wave.grid.private_size
    if end - window > limit:
        if len(lanes) > 1:
            return None
        memory = f"{limit} bytes of {'shared' if window == SHARED_BASE else 'private'} memory"
        raise Fault(f"{size} bytes at offset {lowest - window} are outside the {memory}")
    if window == SHARED_BASE:
        return wave.shared, [address - window for address in addresses]
    pairs = zip(lanes, addresses, strict=True)
    return wave.private, [lane * limit + address - window for lane, address in pairs]


def _locate(
    wave: Wave, lanes: Sequence[int], addresses: list[int], size: int, slack: int = 0
) -> list[tuple[Space, int]]:
    if not lanes:
        return []
    if found := _locate_together(wave, lanes, addresses, size, slack):
        return [(found[0], offset) for offset in found[1]]
    pairs = zip(lanes, addresses, strict=True)
    return [_locate(wave, [lane], [address], size, slack)[0] for lane, address in pairs]


def _read(wave: Wave, lanes: Sequence[int], addresses: Addresses, data: Data) -> array[int]:
    """The words of each lane in turn. A smaller value is extended to a word."""
    size = data.size
    places = _locate(wave, lanes, addresses(wave, lanes), size, _VECTOR_SLACK)
    content = b"".join([space[at : at + size] for space, at in places])
    if size >= 4:
        return array("I", content)
    code = {"I8": "b", "I16": "h"}.get(data.kind, "B" if size == 1 else "H")
    return array("I", [value & M32 for value in array(code, content)])


def _load(data: Data, parts: list[Addresses], target: int) -> Step:
    count = (data.size + 3) // 4

    def run(wave: Wave) -> None:
        lanes = wave.lanes()
        loaded = [_read(wave, lanes, addresses, data) for addresses in parts]
        if data.half is not None:
            old, kept = wave.row(target), 0xFFFF0000 >> data.half
            for i, lane in enumerate(lanes):
                loaded[0][i] = old[lane] & kept | (loaded[0][i] & 0xFFFF) << data.half
        for part, words in enumerate(loaded):
            for i in range(count):
                wave.set_row(target + part * count + i, lanes, words[i::count])

    return run


def _store(data: Data, parts: list[tuple[Addresses, int]]) -> Step:
    size, count, skip = data.size, (data.size + 3) // 4, (data.half or 0) // 8

    def run(wave: Wave) -> None:
        lanes = wave.lanes()
        for addresses, source in parts:
            words = array("I", bytes(4 * count * wave.width))
            for i in range(count):
                words[i::count] = wave.row(source + i)
            content = words.tobytes()
            places = _locate(wave, lanes, addresses(wave, lanes), size)
            for lane, (space, at) in zip(lanes, places, strict=True):
                start = 4 * count * lane + skip
                space[at : at + size] = content[start : start + size]

    return run


def _atomic(data: Data, addresses: Addresses, sources: list[int], target: int | None) -> Step:
    update, size, count = atomics.update(data.verb, data.kind), data.size, data.size // 4

    def run(wave: Wave) -> None:
        lanes = wave.lanes()
        places = _locate(wave, lanes, addresses(wave, lanes), size)
        for lane, (space, at) in zip(lanes, places, strict=True):
            first, second = (wave.v[wave.words(s, count, lane)].tobytes() for s in sources)
            old = bytes(space[at : at + size])
            while not wave.memory.replace(space, at, old, update(old, first, second)):
                old = bytes(space[at : at + size])
            if target is not None:
                wave.v[wave.words(target, count, lane)] = array("I", old)

    return run


def _scalar_load(instruction: Instruction) -> Step:
    if not instruction.name.startswith("S_LOAD_"):
        raise Unsupported
    f, data = instruction.fields, _parse(instruction.name.split("_")[1:])
    offset = signed(f["ioffset"], 24) if "ioffset" in f else signed(f["offset"], 21)
    register = f["soffset"] if f.get("soffset_en", 1) else None
    if not f.get("imm", 1):  # CDNA's way to name a register in place of the constant
        offset, register = 0, offset if register is None else register

    def run(wave: Wave) -> None:
        address = wave.get64(2 * f["sbase"]) + offset
        address += 0 if register is None else wave.s[register]
        address &= -min(data.size, 4)
        ((space, at),) = _locate(wave, [0], [address], data.size, _SCALAR_SLACK)
        content = bytes(space[at : at + data.size])
        extension = b"\xff" if data.kind[0] == "I" and content[-1] & 0x80 else b"\0"
        words = array("I", content.ljust(4, extension))
        wave.s[f["sdata"] : f["sdata"] + len(words)] = words

    return run


def _in_window(window: int, register: int | None, base: Callable[[Wave], int]) -> Addresses:
    def addresses(wave: Wave, lanes: Sequence[int]) -> list[int]:
        start = base(wave)
        if register is None:
            return [window | start & M32] * len(lanes)
        row = wave.row(register)
        return [window | row[lane] + start & M32 for lane in lanes]

    return addresses


def _vector_addresses(instruction: Instruction) -> Addresses:
    f, encoding = instruction.fields, instruction.encoding
    register = f["addr"] if "addr" in f else f["vaddr"]
    offset = signed(f["ioffset"], 24) if "ioffset" in f else signed(f["offset"], 13)
    has_base = encoding in ("GLOBAL", "SCRATCH") and f["saddr"] < _FIRST_SPECIAL

    def buffer_base(wave: Wave) -> int:
        if wave.s[4 * f["srsrc"] + 2] != SCRATCH_DESCRIPTOR[2]:
            raise Unsupported("a buffer other than private memory")
        return scalar(wave, instruction, f["soffset"]) // wave.width + offset

    def scratch_base(wave: Wave) -> int:
        return offset + (wave.s[f["saddr"]] if has_base else 0)

    def addresses(wave: Wave, lanes: Sequence[int]) -> list[int]:
        low = wave.row(register)
        if has_base:
            base = wave.get64(f["saddr"]) + offset
            return [base + low[lane] & M64 for lane in lanes]
        high = wave.row(register + 1)
        return [(high[lane] << 32 | low[lane]) + offset & M64 for lane in lanes]

    if encoding == "MUBUF":
        return _in_window(PRIVATE_BASE, register if f["offen"] else None, buffer_base)
    if encoding == "SCRATCH":
        return _in_window(PRIVATE_BASE, register if f["sve"] else None, scratch_base)
    return addresses


def _vector(instruction: Instruction) -> Step:
    f, words = instruction.fields, instruction.name.split("_")[1:]
    addresses, file = _vector_addresses(instruction), ACCUMULATORS * f.get("acc", 0)
    source = file + next(f[name] for name in ("data", "vsrc", "vdata") if name in f)
    target = file + f["vdst"] if "vdst" in f else source
    if words[0] == "LOAD":
        return _load(_parse(words), [addresses], target)
    if words[0] == "STORE":
        return _store(_parse(words), [(addresses, source)])
    if words[0] != "ATOMIC" or instruction.encoding == "MUBUF":
        raise Unsupported
    data = _parse(words[1:])
    returns = next(f[name] for name in ("sc0", "glc", "th") if name in f) & 1
    return _atomic(data, addresses, [source, source + data.size // 4], target if returns else None)


def _shared(instruction: Instruction) -> Step:
    f, words = instruction.fields, instruction.name.split("_")[1:]
    data, file = _parse(words), ACCUMULATORS * f.get("acc", 0)
    sources, target = [file + f["data0"], file + f["data1"]], file + f["vdst"]

    def at(offset: int) -> Addresses:
        return _in_window(SHARED_BASE, f["addr"], lambda wave: offset)

    parts = [at(f["offset1"] << 8 | f["offset0"])]
    if "2" in data.verb:  # two addresses
        stride = data.size * (64 if "64" in data.verb else 1)
        parts = [at(f["offset0"] * stride), at(f["offset1"] * stride)]
    if re.match(r"LOAD|READ", data.verb):
        return _load(data, parts, target)
    if re.match(r"STORE(?!XCHG)|WRITE", data.verb):
        return _store(data, list(zip(parts, sources, strict=False)))
    return _atomic(data, parts[0], sources, target if "RTN" in words else None)


def step(instruction: Instruction) -> Step:
    f = instruction.fields
    if _LACKING & set(instruction.name.split("_")) or any(map(f.get, ("lds", "gds", "idxen"))):
        raise Unsupported
    match instruction.encoding:
        case "SMEM":
            return _scalar_load(instruction)
        case "DS":
            return _shared(instruction)
        case "FLAT" | "GLOBAL" | "SCRATCH" | "MUBUF":
            return _vector(instruction)
    raise Unsupported
