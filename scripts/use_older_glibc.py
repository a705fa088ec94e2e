#!/usr/bin/env python3
"""Makes a library that was built against a newer glibc load with 2.36, as Debian 12 has.

usage: use_older_glibc.py LIBRARY

ROCm needs only new versions of old functions, such as C23's strtol. This asks for the old ones.
"""

import re
import struct
import sys
from dataclasses import dataclass
from pathlib import Path

DYNAMIC_SYMBOLS, SYMBOL_VERSIONS, VERSIONS_NEEDED = 11, 0x6FFFFFFF, 0x6FFFFFFE
SYMBOL_SIZE, NEED_SIZE, ANY_VERSION = 24, 16, 1
TOO_NEW = re.compile(r"GLIBC_2\.(3[7-9]|[4-9]\d)|GLIBC_ABI_(?!DT_RELR).*")
C23_PREFIX = "__isoc23_"


@dataclass(frozen=True)
class Section:
    kind: int
    offset: int
    size: int
    link: int
    count: int


class Library:
    def __init__(self, image: bytes) -> None:
        self.image = bytearray(image)
        table, count = struct.unpack_from("<Q12xH", image, 40)
        sections = [
            Section(*struct.unpack_from("<4xI16xQQII", image, table + 64 * i)) for i in range(count)
        ]
        self.sections = {section.kind: section for section in sections}
        self.names = sections[self.sections[DYNAMIC_SYMBOLS].link].offset

    def name_at(self, place: int) -> str:
        start = self.names + struct.unpack_from("<I", self.image, place)[0]
        return self.image[start : self.image.index(0, start)].decode()

    def lower_needs(self) -> set[int]:
        """Renames each version that is too new after an old one. Gives their numbers."""
        section, numbers = self.sections[VERSIONS_NEEDED], set()
        file = section.offset
        for _ in range(section.count):
            count, first, following = struct.unpack_from("<2xH4xII", self.image, file)
            needs = [file + first + NEED_SIZE * i for i in range(count)]
            new = [need for need in needs if TOO_NEW.fullmatch(self.name_at(need + 8))]
            for need in new:
                old = next(other for other in needs if other not in new)
                numbers.add(struct.unpack_from("<H", self.image, need + 6)[0])
                for field in (0, 8):  # the name's hash, and the name
                    value = self.image[old + field : old + field + 4]
                    self.image[need + field : need + field + 4] = value
            file += following
        return numbers

    def lower_symbols(self, numbers: set[int]) -> None:
        symbols, versions = self.sections[DYNAMIC_SYMBOLS], self.sections[SYMBOL_VERSIONS]
        for i in range(symbols.size // SYMBOL_SIZE):
            version, symbol = versions.offset + 2 * i, symbols.offset + SYMBOL_SIZE * i
            if struct.unpack_from("<H", self.image, version)[0] not in numbers:
                continue
            struct.pack_into("<H", self.image, version, ANY_VERSION)
            if self.name_at(symbol).startswith(C23_PREFIX):
                (name,) = struct.unpack_from("<I", self.image, symbol)
                struct.pack_into("<I", self.image, symbol, name + len(C23_PREFIX))


def main() -> None:
    path = Path(sys.argv[1])
    library = Library(path.read_bytes())
    if VERSIONS_NEEDED in library.sections:
        library.lower_symbols(library.lower_needs())
        path.write_bytes(library.image)


if __name__ == "__main__":
    main()
