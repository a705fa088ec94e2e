#!/usr/bin/env python3
"""Runs the generated kernels on the backend that the environment chooses, and compares them with
the recorded NVIDIA answers."""

from __future__ import annotations

import argparse
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from generate import Kernel, generate
from recorded import differing_steps, dump, question_hash, read_answers

LACKS_INSTRUCTION = 77
LAUNCHER = Path(__file__).with_name("launch_batch.py")
# Starting a process and parsing the headers cost more than a kernel does.
BATCH = 25


@dataclass(frozen=True)
class Failure:
    verdict: str
    reason: str


def outputs_in(printed: bytes) -> list[bytes]:
    *whole_lines, _ = printed.decode().split("\n")
    return [bytes.fromhex(line) for line in whole_lines]


def attempt(library: Path, timeout: float, kernels: list[Kernel]) -> tuple[list[bytes], Failure]:
    """Returns the outputs of the kernels that finished, and why the others, if any, did not."""
    command = [sys.executable, str(LAUNCHER), str(library.resolve())]
    command += [str(kernel.seed) for kernel in kernels]
    try:
        done = subprocess.run(command, capture_output=True, timeout=timeout)
    except subprocess.TimeoutExpired as expired:
        return outputs_in(expired.stdout or b""), Failure("FAIL", f"no result after {timeout:g} s")
    lines = done.stderr.decode(errors="replace").strip().splitlines() or [""]
    reason = next((line for line in lines if "error" in line.lower()), lines[-1])
    verdict = "LACKS" if done.returncode == LACKS_INSTRUCTION else "FAIL"
    return outputs_in(done.stdout), Failure(verdict, f"exit {done.returncode}: {reason[:200]}")


def run(library: Path, timeout: float, kernels: list[Kernel]) -> list[bytes | Failure]:
    """Returns a result for each kernel. A failure is blamed only on a kernel that ran alone."""
    if not kernels:
        return []
    outputs, failure = attempt(library, timeout, kernels)
    if len(kernels) == 1 and not outputs:
        return [failure]
    rest = kernels[len(outputs) :]
    # After some outputs the next kernel is the suspect. With none, any may have failed to compile.
    cut = 1 if outputs else len(rest) // 2
    return [*outputs, *run(library, timeout, rest[:cut]), *run(library, timeout, rest[cut:])]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path, help="the shared library, libgpurtc.so")
    parser.add_argument("--sample", type=int, metavar="N", help="run the first N kernels only")
    parser.add_argument("--only", type=int, nargs="+", metavar="SEED", help="run these only")
    parser.add_argument(
        "--skip", type=int, nargs="+", default=[], metavar="SEED", help="leave these out"
    )
    parser.add_argument(
        "--allow", action="append", default=[], metavar="STEP", help="let this step differ"
    )
    parser.add_argument("--dump", type=Path, metavar="FOLDER", help="write outputs as SEED.txt")
    parser.add_argument("--jobs", type=int, default=1, help="batches run at once")
    parser.add_argument("--timeout", type=float, default=300, help="seconds allowed for a batch")
    return parser.parse_args()


def main() -> int:
    args, answers = parse_arguments(), read_answers()
    seeds = [seed for seed in args.only or answers if seed not in args.skip]
    kernels = [generate(seed) for seed in seeds[: args.sample]]
    if not kernels:
        sys.exit("no kernel selected")
    for kernel in kernels:
        if kernel.seed not in answers:
            sys.exit(f"seed {kernel.seed} has no recorded answer")
        if question_hash(kernel) != answers[kernel.seed].question:
            sys.exit(f"seed {kernel.seed} is not the kernel that was recorded: record again")
    if args.dump:
        args.dump.mkdir(parents=True, exist_ok=True)

    verdicts: Counter[str] = Counter()
    wrong_steps: Counter[str] = Counter()
    batches = [kernels[start : start + BATCH] for start in range(0, len(kernels), BATCH)]
    with ThreadPoolExecutor(args.jobs) as pool:
        results = pool.map(partial(run, args.library, args.timeout), batches)
        for kernel, result in zip(kernels, (r for batch in results for r in batch), strict=True):
            if isinstance(result, Failure):
                verdict, reason = result.verdict, result.reason
            else:
                if args.dump:
                    (args.dump / f"{kernel.seed}.txt").write_text(dump(kernel, result))
                steps = differing_steps(kernel, result, answers[kernel.seed].steps)
                wrong_steps.update(steps)
                verdict = "PASS" if set(steps) <= set(args.allow) else "FAIL"
                reason = f"differs in {', '.join(steps)}"
            verdicts[verdict] += 1
            if verdict != "PASS":
                print(f"{verdict} {kernel.seed}: {reason}", flush=True)
    for step, count in wrong_steps.most_common():
        print(f"{step} differs in {count}{', which is allowed' if step in args.allow else ''}")
    print(f"{verdicts['FAIL']} failed, {verdicts['LACKS']} lack an instruction")
    print(f"{verdicts['PASS']}/{len(kernels)}")
    return 0 if verdicts["PASS"] == len(kernels) else 1


if __name__ == "__main__":
    sys.exit(main())
