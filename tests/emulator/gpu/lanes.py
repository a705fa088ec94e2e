"""Instructions that move values between lanes."""

from __future__ import annotations

from array import array
from collections.abc import Callable

from . import native
from .decode import DPP8_FETCHING_INACTIVE, FIRST_VECTOR, Instruction
from .errors import Unsupported
from .operands import scalar
from .wave import Step, Wave


def _dpp_source(control: int, lane: int, is_cdna: bool) -> int:
    """The lane that `lane` reads, which may lie outside the wave."""
    row, column, amount = lane & ~15, lane & 15, control & 15
    if control < 0x100:
        return lane & ~3 | control >> 2 * (lane & 3) & 3
    within_row = {
        0x100: column + amount,  # shift left
        0x110: column - amount,  # shift right
        0x120: column - amount & 15,  # rotate right
        0x150: amount,  # broadcast
        0x160: column ^ amount,
    }.get(control & ~15)
    if within_row is not None:
        return row + within_row if 0 <= within_row < 16 else -1
    sources = {0x140: lane ^ 15, 0x141: lane ^ 7}  # mirrors
    if is_cdna:  # shifts and rotations of the wave, and broadcasts of lanes 15 and 31
        sources |= {0x130: lane + 1, 0x134: lane + 1 & 63, 0x138: lane - 1, 0x13C: lane - 1 & 63}
        sources |= {0x142: row - 1, 0x143: (lane & 32) - 1}
    if control not in sources:
        raise Unsupported(f"the DPP control {control:#x}")
    return sources[control]


def describe_dpp(op: native.Operation, instruction: Instruction) -> None:
    """DPP takes the first source of an arithmetic instruction from another lane."""
    f, target = instruction.fields, instruction.target
    every_lane = range(target.width)
    if instruction.variant == "DPP8":
        sources = [lane & ~7 | f[f"lane_sel_{lane & 7}"] for lane in every_lane]
        rows, banks, zero, inactive = 15, 15, 1, int(f["src0"] == DPP8_FETCHING_INACTIVE)
    else:
        sources = [_dpp_source(f["dpp"], lane, target.is_cdna) for lane in every_lane]
        rows, banks, zero, inactive = f["row_mask"], f["bank_mask"], f["bc"], f.get("fi", 0)
    op.dpp = native.DPP | native.DPP_READS_ZERO * zero | native.DPP_READS_INACTIVE * inactive
    op.dpp_from[: target.width] = [source if source < target.width else -1 for source in sources]
    op.dpp_enabled = sum((rows >> n // 16 & banks >> n // 4 % 4 & 1) << n for n in every_lane)


def _gather(wave: Wave, target: int, source: int, partner: Callable[[int], int]) -> None:
    """Each lane reads its partner's register, or zero if the partner is switched off."""
    lanes, row = wave.lanes(), wave.row(source)
    readable = {lane: row[lane] for lane in lanes}
    wave.set_row(target, lanes, array("I", [readable.get(partner(lane), 0) for lane in lanes]))


def _shared_permute(instruction: Instruction) -> Step:
    """These use the wiring of shared memory, but none of its bytes."""
    f = instruction.fields
    offset = f["offset1"] << 8 | f["offset0"]
    reach = 64 if instruction.target.is_cdna else 32  # lanes

    def addressed(wave: Wave) -> Callable[[int], int]:
        addresses = wave.row(f["addr"])
        return lambda lane: lane & -reach | (addresses[lane] + offset) // 4 % reach

    def push(wave: Wave) -> None:
        lanes, row, partner = wave.lanes(), wave.row(f["data0"]), addressed(wave)
        received = {partner(lane): row[lane] for lane in lanes}
        wave.set_row(f["vdst"], lanes, array("I", [received.get(lane, 0) for lane in lanes]))

    def swizzled(lane: int) -> int:
        if offset >> 15:
            return lane & ~3 | offset >> 2 * (lane & 3) & 3
        return lane & 32 | ((lane & offset | offset >> 5) ^ offset >> 10) & 31

    if instruction.name == "DS_PERMUTE_B32":
        return push
    if instruction.name == "DS_BPERMUTE_B32":
        return lambda wave: _gather(wave, f["vdst"], f["data0"], addressed(wave))
    if offset >= 0xC000:
        raise Unsupported("its rotating and FFT modes")
    return lambda wave: _gather(wave, f["vdst"], f["addr"], swizzled)


def _permute_rows(instruction: Instruction) -> Step:
    """v_permlane16 and v_permlanex16, whose op_sel holds DPP's two flags."""
    f, other_row = instruction.fields, 16 * ("X16" in instruction.name)

    def run(wave: Wave) -> None:
        low, high = (scalar(wave, instruction, f[source]) for source in ("src1", "src2"))
        lanes, row = wave.lanes(), wave.row(f["src0"] - FIRST_VECTOR)
        for lane in lanes:
            source = (lane & ~15 ^ other_row) | (high << 32 | low) >> 4 * (lane & 15) & 15
            readable = f["opsel"] & 1 or source in lanes
            if readable or f["opsel"] & 2:
                wave.v[f["vdst"] * wave.width + lane] = row[source] if readable else 0

    return run


def _one_lane(instruction: Instruction) -> Step:
    f = instruction.fields

    def chosen(wave: Wave) -> int:
        if instruction.name == "V_READFIRSTLANE_B32":
            return next(iter(wave.lanes()), 0)
        return scalar(wave, instruction, f["src1"]) % wave.width

    def read(wave: Wave) -> None:
        if f["vdst"] != instruction.target.null:
            wave.s[f["vdst"]] = wave.v[(f["src0"] - FIRST_VECTOR) * wave.width + chosen(wave)]

    def write(wave: Wave) -> None:
        wave.v[f["vdst"] * wave.width + chosen(wave)] = scalar(wave, instruction, f["src0"])

    return write if instruction.name == "V_WRITELANE_B32" else read


def _swap(instruction: Instruction) -> Step:
    first, second = instruction.fields["vdst"], instruction.fields["src0"] - FIRST_VECTOR

    def run(wave: Wave) -> None:
        for lane in wave.lanes():
            i, j = first * wave.width + lane, second * wave.width + lane
            wave.v[i], wave.v[j] = wave.v[j], wave.v[i]

    return run


def step(instruction: Instruction) -> Step | None:
    match instruction.name:
        case "DS_PERMUTE_B32" | "DS_BPERMUTE_B32" | "DS_SWIZZLE_B32":
            return _shared_permute(instruction)
        case "V_PERMLANE16_B32" | "V_PERMLANEX16_B32":
            return _permute_rows(instruction)
        case "V_READLANE_B32" | "V_READFIRSTLANE_B32" | "V_WRITELANE_B32":
            return _one_lane(instruction)
        case "V_SWAP_B32":
            return _swap(instruction)
    return None
