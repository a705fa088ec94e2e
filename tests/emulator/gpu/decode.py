"""Splits machine code into instructions and fields, with the tables that install.sh makes."""

from __future__ import annotations

import functools
import json
from typing import Any, NamedTuple

from . import native
from .errors import Unsupported

INSTRUCTION_SETS = {
    "gfx90a": "cdna2",
    "gfx942": "cdna3",
    **dict.fromkeys(("gfx1100", "gfx1101", "gfx1102"), "rdna3"),
    **dict.fromkeys(("gfx1200", "gfx1201"), "rdna4"),
}
LONGEST = 12  # bytes in an instruction

# Codes of a source operand. Those below 128 are scalar registers.
DPP8, DPP8_FETCHING_INACTIVE, SDWA, DPP16, LITERAL, FIRST_VECTOR = 233, 234, 249, 250, 255, 256
_VARIANTS = {DPP8: "DPP8", DPP8_FETCHING_INACTIVE: "DPP8", SDWA: "SDWA", DPP16: "DPP16"}
_SOURCES = ("ssrc0", "ssrc1", "src0", "src1", "src2", "srcx0", "srcy0")
_WITH_LITERAL = ("FMAMK", "FMAAK", "MADMK", "MADAK", "IMM32")

Fields = dict[str, int]


class Target:
    """A kind of GPU, running waves of a certain width."""

    def __init__(self, name: str, width: int) -> None:
        if name not in INSTRUCTION_SETS:
            raise Unsupported(f"the target {name}")
        self.name, self.width, self.instruction_set = name, width, INSTRUCTION_SETS[name]
        self.is_cdna = self.instruction_set.startswith("cdna")
        self.m0, self.null = (124, 125) if self.is_cdna else (125, 124)
        self.table = _table(self.instruction_set)


class Instruction(NamedTuple):
    name: str  # in capitals; the two of a dual instruction are joined by " :: "
    encoding: str
    variant: str  # "SDWA", "DPP16", "DPP8" or nothing
    fields: Fields
    size: int
    target: Target


@functools.cache
def _table(instruction_set: str) -> Any:
    with open(native.installed(instruction_set + ".json"), "rb") as file:
        return json.load(file)


def _split(bits: int, layout: Any) -> Fields:
    return {name: bits >> first & mask for name, (first, mask) in layout["fields"].items()}


def _variant_layout(target: Target, encoding: Any, variant: str) -> Any:
    layouts = encoding["layouts"]
    if target.is_cdna and encoding["name"] == "VOPC":  # the tables are irregular here
        vop2 = next(e for e in target.table["encodings"] if e["name"] == "VOP2")
        return layouts["SDWA_SDST"] if variant == "SDWA" else vop2["layouts"].get(variant)
    return layouts.get(variant)


def decode(code: bytes, target: Target) -> Instruction:
    bits = int.from_bytes(code, "little")
    for encoding in target.table["encodings"]:
        if bits & encoding["mask"] != encoding["match"]:
            continue
        layout = encoding["layouts"][""]
        fields = _split(bits, layout)
        opcodes = [fields["op"]] if "op" in fields else [fields["opx"], fields["opy"]]
        names = [encoding["opcodes"].get(str(opcode)) for opcode in opcodes]
        if not all(names):
            continue
        name, variant = " :: ".join(names), _VARIANTS.get(fields.get("src0", 0), "")
        if variant:
            if not (layout := _variant_layout(target, encoding, variant)):
                break
            fields |= _split(bits, layout)
        size = layout["size"]
        has_literal = LITERAL in map(fields.get, _SOURCES) and name != "S_GETPC_B64"
        if has_literal or any(word in name for word in _WITH_LITERAL):
            fields["literal"] = int.from_bytes(code[size : size + 4], "little")
            size += 4
        return Instruction(name, encoding["name"], variant, fields, size, target)
    raise Unsupported(f"the unknown instruction {code[:8].hex(' ', 4)} on {target.name}")
