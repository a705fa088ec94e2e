"""usage: python -m generator FOLDER

Writes instructions.c, with a function for each arithmetic instruction, and a table for each
instruction set, which gpu/decode.py reads.
"""

from __future__ import annotations

import json
import sys
from pathlib import Path
from typing import Any

from .corrections import corrected
from .instruction_set import PACKAGES, InstructionSet
from .translate import Library, Translator
from .values import Untranslatable

TWO_OVER_PI_BITS = 1201


def two_over_pi() -> str:
    """The binary digits after the point, by Machin's formula."""
    one = 1 << TWO_OVER_PI_BITS + 64

    def arctangent_of_inverse(n: int) -> int:
        odd_numbers = range(1, TWO_OVER_PI_BITS, 2)
        return sum((-1 if k & 2 else 1) * (one // (k * n**k)) for k in odd_numbers)

    pi = 16 * arctangent_of_inverse(5) - 4 * arctangent_of_inverse(239)
    return f"{(2 * one << TWO_OVER_PI_BITS) // pi:b}"


def table(instructions: InstructionSet, library: Library) -> dict[str, Any]:
    def function(name: str) -> str:
        text = corrected(name, instructions.pseudocode.get(name))
        if text is None:
            raise Untranslatable("there is none")
        # A test of a float's class sees denormals in every mode.
        return Translator(library, function, flushes="_CLASS_" not in name).instruction(name, text)

    operands = instructions.operands()
    functions, lacking = {}, {}
    for name in operands:
        try:
            functions[name] = function(name)
        except Untranslatable as error:
            lacking[name] = str(error)
    return {
        "encodings": instructions.encodings(),
        "operands": operands,
        "functions": functions,
        "lacking": lacking,
    }


def main() -> None:
    folder, library = Path(sys.argv[1]), Library()
    for name in PACKAGES:
        (folder / f"{name}.json").write_text(json.dumps(table(InstructionSet(name), library)))
    (folder / "instructions.c").write_text(
        '#include "pseudocode.h"\n#include <math.h>\n\n'
        f'const char two_over_pi_digits[] = "{two_over_pi()}";\n\n{library.source()}'
    )


if __name__ == "__main__":
    main()
