"""The file of NVIDIA's answers: on each line a seed, a hash of its kernel, and one of each step."""

from __future__ import annotations

import hashlib
import struct
from dataclasses import dataclass
from pathlib import Path

from generate import COLUMNS, ROW_BYTES, Kernel, listing
from input_data import input_data

ANSWERS = Path(__file__).with_name("answers.txt")


def short_hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:8]


def question_hash(kernel: Kernel) -> str:
    """Covers all that an answer depends on: the source, the launch and the input."""
    return short_hash(listing(kernel).encode() + input_data())


def step_hashes(kernel: Kernel, output: bytes) -> list[str]:
    spans = (step.rows for step in kernel.steps)
    return [short_hash(output[rows.start * ROW_BYTES : rows.stop * ROW_BYTES]) for rows in spans]


@dataclass(frozen=True)
class Answer:
    question: str
    steps: list[str]


def differing_steps(kernel: Kernel, output: bytes, expected: list[str]) -> list[str]:
    hashes = zip(kernel.steps, step_hashes(kernel, output), expected, strict=True)
    return [step.name for step, got, wanted in hashes if got != wanted]


def read_answers() -> dict[int, Answer]:
    rows = (line.split() for line in ANSWERS.read_text().splitlines() if not line.startswith("#"))
    return {int(seed): Answer(question, steps) for seed, question, *steps in rows}


def answer_line(kernel: Kernel, output: bytes) -> str:
    return " ".join([str(kernel.seed), question_hash(kernel), *step_hashes(kernel, output)])


def dump(kernel: Kernel, output: bytes) -> str:
    """An output with one value on each line, for diff."""
    values = struct.unpack(f"<{len(output) // 8}Q", output)
    return "".join(
        f"{step.name} out[{row}][{thread}] {values[row * COLUMNS + thread]:016x}\n"
        for step in kernel.steps
        for row in step.rows
        for thread in range(kernel.threads)
    )
