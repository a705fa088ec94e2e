#!/usr/bin/env python3
"""Runs every form of forms.py through a command, and compares with the answers of an NVIDIA GPU.

usage: check_forms.py [--only FAMILY] [--jobs N] [--outputs FOLDER] [--record] -- COMMAND...

COMMAND is "gpurtc run" with any options. --record writes answers.txt instead, and needs an NVIDIA
GPU of compute capability 9.0. An answer is a digest of a form's outputs; to see which samples
differ, compare the files that --outputs writes on the two machines.
"""

from __future__ import annotations

import argparse
import hashlib
import math
import struct
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from forms import APPROXIMATE, FAMILIES
from kernels import BLOCK, Form, expand, kernel_input, kernel_source, make_form
from operands import FORMATS, SAMPLES

HERE = Path(__file__).resolve().parent
ANSWERS = HERE / "answers.txt"
FORMS_IN_A_KERNEL = 100
KEPT_SAMPLES = [*range(0, 256, 17), *range(256, 272)]  # of an approximate form

Columns = list[tuple[int, ...]]


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:8]


def run(forms: list[Form], command: list[str]) -> dict[str, Columns]:
    """The outputs of each form; nothing if the command fails."""
    size = 8 * SAMPLES * sum(len(form.outputs) for form in forms)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "forms.cu").write_text(kernel_source(forms))
        (folder / "in").write_bytes(kernel_input(forms) or bytes(8))
        launch = ["--kernel", "test", "--grid", str(SAMPLES // BLOCK), "--block", str(BLOCK)]
        buffers = [f"in:{name}/in", f"out:{size}:{name}/out", f"out:{32 * SAMPLES}:{name}/cells"]
        arguments = [f"-I{HERE}", f"{name}/forms.cu", *launch, *buffers]
        done = subprocess.run([*command, *arguments], capture_output=True, text=True)
        if done.returncode != 0:
            print(f"the kernel that starts with {forms[0].text}:\n{done.stderr[:4000]}")
            return {}
        columns = struct.iter_unpack(f"<{SAMPLES}Q", (folder / "out").read_bytes())
    return {form.text: [next(columns) for _ in form.outputs] for form in forms}


def with_one_nan(word: int, kind: str) -> int:
    """Sets all the bits of each NaN in a word, since their signs and payloads may differ."""
    number = FORMATS.get(kind.removesuffix("x2"))
    if number:
        for shift in range(0, 64, number.width):
            if (word >> shift) % (1 << number.width - 1) > number.infinity:
                word |= (1 << number.width) - 1 << shift
    return word


def answer(form: Form, columns: Columns, pattern: str) -> str:
    if pattern in APPROXIMATE:
        return ",".join(f"{columns[0][i]:x}" for i in KEPT_SAMPLES)
    kinds = zip(form.outputs, columns, strict=True)
    words = [with_one_nan(word, kind) for kind, column in kinds for word in column]
    return digest(struct.pack(f"<{len(words)}Q", *words))


def agrees(form: Form, ours: str, theirs: str, pattern: str) -> bool:
    if pattern not in APPROXIMATE:
        return ours == theirs
    number = FORMATS[form.outputs[0].removesuffix("x2")]
    relative, absolute = APPROXIMATE[pattern]

    def values(text: str) -> list[float]:
        words, shifts = text.split(","), range(0, 64, number.width)
        return [
            number.value((int(w, 16) >> s) % (1 << number.width)) for w in words for s in shifts
        ]

    return all(
        math.isclose(a, b, rel_tol=relative, abs_tol=absolute) or (math.isnan(a) and math.isnan(b))
        for a, b in zip(values(ours), values(theirs), strict=True)
    )


def read_answers() -> dict[str, str]:
    """Each pattern is on a line, and the answers of its forms are on the next."""
    lines = ANSWERS.read_text().splitlines()
    pairs = zip(lines[::2], lines[1::2], strict=True)
    return {
        t: a for pattern, row in pairs for t, a in zip(expand(pattern), row.split(), strict=True)
    }


def write_answers(answers: dict[str, str]) -> None:
    patterns = [pattern for family in FAMILIES.values() for pattern in family]
    rows = [f"{p}\n    {' '.join(answers[text] for text in expand(p))}\n" for p in patterns]
    ANSWERS.write_text("".join(rows))


def keep_outputs(folder: Path, outputs: dict[str, Columns]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for text, columns in outputs.items():
        samples = zip(*columns, strict=True)
        rows = [" ".join(f"{word:x}" for word in sample) for sample in samples]
        (folder / digest(text.encode())).write_text("\n".join([text, *rows, ""]))


def main() -> int:
    parser = argparse.ArgumentParser(usage=__doc__.partition("usage: ")[2])
    parser.add_argument("--only", action="append", choices=list(FAMILIES))
    parser.add_argument("--jobs", type=int, default=1, help="kernels run at once")
    parser.add_argument("--outputs", type=Path, help="a folder for each form's outputs")
    parser.add_argument("--record", action="store_true")
    parser.add_argument("command", nargs="+")
    args = parser.parse_args()

    patterns: dict[str, str] = {}
    kernels: list[list[Form]] = []
    for family in args.only or FAMILIES:
        texts = {text: pattern for pattern in FAMILIES[family] for text in expand(pattern)}
        patterns |= texts
        forms = [make_form(text) for text in texts]
        count = math.ceil(len(forms) / FORMS_IN_A_KERNEL)
        kernels += [forms[i::count] for i in range(count)]
    with ThreadPoolExecutor(args.jobs) as pool:
        results = pool.map(lambda forms: run(forms, args.command), kernels)
        outputs = {text: columns for result in results for text, columns in result.items()}
    if args.outputs:
        keep_outputs(args.outputs, outputs)

    ran = [form for forms in kernels for form in forms if form.text in outputs]
    ours = {f.text: answer(f, outputs[f.text], patterns[f.text]) for f in ran}
    if args.record and len(ours) == len(patterns):
        write_answers((read_answers() if args.only else {}) | ours)
    theirs, passed = read_answers(), 0
    for form in ran:
        text = form.text
        if text in theirs and agrees(form, ours[text], theirs[text], patterns[text]):
            passed += 1
        else:
            print(f"{'DIFFERS' if text in theirs else 'UNRECORDED'} {digest(text.encode())} {text}")
    print(f"{passed}/{len(patterns)}")
    return 0 if passed == len(patterns) else 1


if __name__ == "__main__":
    sys.exit(main())
