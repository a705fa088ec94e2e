"""Turns the code of an operand into a register or a constant."""

from __future__ import annotations

import math
import struct

from . import native
from .decode import FIRST_VECTOR, LITERAL, Instruction
from .errors import Unsupported
from .native import Operand
from .wave import M32, M64, PRIVATE_BASE, SHARED_BASE, Wave, signed

_FLOATS = dict(enumerate((0.5, -0.5, 1, -1, 2, -2, 4, -4, 0.5 / math.pi), 240))
_INVERSE_TWO_PI_F64 = 0x3FC45F306DC9C882  # the hardware's is not rounded to nearest
_WINDOWS = {235: SHARED_BASE, 236: SHARED_BASE + M32, 237: PRIVATE_BASE, 238: PRIVATE_BASE + M32}
_SCC = 253

# The format of an operand, such as "F32", "I64" or "PK2_F16", and its width.
Format = tuple[str, int]
WORD: Format = "B32", 32


def _float_constant(code: int, kind: str, width: int) -> int:
    if width == 64 and not kind.startswith("PK2"):
        double = int.from_bytes(struct.pack("<d", _FLOATS[code]), "little")
        return _INVERSE_TWO_PI_F64 if code == 248 else double
    # Integer instructions get the bits of a single, even those of 16 bits.
    is_half = kind.removeprefix("PK2_") == "F16"
    bits = int.from_bytes(struct.pack("<e" if is_half else "<f", _FLOATS[code]), "little")
    return bits >> 16 if kind.endswith("BF16") else bits


def _constant(instruction: Instruction, code: int, kind: str, width: int) -> int:
    if 128 <= code <= 208:
        return code - 128 if code <= 192 else 192 - code
    if code in _FLOATS:
        return _float_constant(code, kind, width)
    if code == LITERAL:
        literal = instruction.fields["literal"]
        return literal << 32 if kind == "F64" else signed(literal, 32) if kind == "I64" else literal
    if code in _WINDOWS:
        return _WINDOWS[code]
    raise Unsupported(f"the source operand {code}")


def place(operand: Operand, instruction: Instruction, code: int, form: Format) -> None:
    """Says where an operand is. A target's code is that of the same register as a source."""
    operand.words = words = 2 if form[1] == 64 else 1
    if code >= FIRST_VECTOR:
        operand.file, operand.number = native.VECTOR, code - FIRST_VECTOR
    elif code == instruction.target.null:
        operand.file = native.NOWHERE
    elif code < 128:
        operand.file, operand.number = native.SCALAR, code
    elif code == _SCC:
        operand.file = native.SCC
    else:
        operand.file = native.CONSTANT
        operand.constant = _constant(instruction, code, *form) & (M64 if words == 2 else M32)


def scalar(wave: Wave, instruction: Instruction, code: int) -> int:
    """The 32 bits of an operand that is not a vector register."""
    return wave.s[code] if code < 128 else _constant(instruction, code, *WORD) & M32
