#!/usr/bin/env -S python3 -B
"""Compiles kernels with hiprtc, emulates them, and compares with results computed on the host."""

from __future__ import annotations

import argparse
import sys
import time
from pathlib import Path

from checks import expressions, kernels, runtime
from checks.support import Compiler
from gpu.errors import Fault, Unsupported

GROUPS = {"kernels": kernels.checks, "expressions": expressions.checks, "runtime": runtime.checks}


def count_failures(compiler: Compiler, groups: list[str]) -> int:
    start, failures = time.monotonic(), 0
    checks = [check for group in groups for check in GROUPS[group](compiler)]
    for title, check in checks:
        try:
            check()
        except (AssertionError, Fault, Unsupported) as error:
            print(f"FAIL {compiler.target} {title}: {type(error).__name__}: {error}", flush=True)
            failures += 1
    passed, seconds = len(checks) - failures, time.monotonic() - start
    print(f"{compiler.target}: {passed} of {len(checks)} passed in {seconds:.0f} s", flush=True)
    return failures


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rocm", type=Path, help="the folder of libhiprtc and libamdhip64")
    parser.add_argument("targets", nargs="*", default=["gfx942", "gfx90a", "gfx1100", "gfx1200"])
    parser.add_argument("--only", action="append", choices=list(GROUPS))
    options = parser.parse_args()
    compilers = [Compiler(options.rocm.resolve(), target) for target in options.targets]
    failures = [count_failures(compiler, options.only or list(GROUPS)) for compiler in compilers]
    return int(any(failures))


if __name__ == "__main__":
    sys.exit(main())
