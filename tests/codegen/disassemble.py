#!/usr/bin/env python3
"""Compiles a source for an AMD target, and prints its instructions."""

import argparse
from pathlib import Path

from compare import compile_kernel, disassemble, find_comgr


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", help="path of the gpurtc command")
    parser.add_argument("arch", help="such as gfx942")
    parser.add_argument("source", type=Path)
    args = parser.parse_args()
    code = compile_kernel(args.command, args.arch, args.source)
    print(*disassemble(find_comgr(args.command), args.arch, code), sep="\n")


if __name__ == "__main__":
    main()
