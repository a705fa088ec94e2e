"""Turns forms into a kernel that runs each of them on every sample, one thread to a sample."""

from __future__ import annotations

import itertools
import re
import struct
from dataclasses import dataclass, field

from operands import SAMPLES, column, width_of

BLOCK = 128
WMMA_OUTPUTS = 16
TYPE = re.compile(r"\.(pred|[bus]\d+(?:x2)?|[bt]?f\d+(?:x2)?|e\dm\dx2)\b")
OPERAND = re.compile(r"\$(=?)(?:(global|shared|local|generic):)?(\w+)")
PRELUDE = f"""typedef unsigned long long u64;
#define FORM(name) __device__ __noinline__ void name(const u64 *in, u64 *out, Cell *global)
struct __align__(16) Cell {{ u64 words[4]; }};
__shared__ Cell shared[{BLOCK}];
__device__ void fill(Cell *cell, const u64 *in) {{
  for (int i = 0; i < 4; i++) cell->words[i] = in[i * {SAMPLES}];
  __syncwarp();
}}
__device__ void dump(const Cell *cell, u64 *out) {{
  __syncwarp();
  for (int i = 0; i < 4; i++) out[i * {SAMPLES}] = cell->words[i];
}}
"""


def expand(pattern: str) -> list[str]:
    parts = re.split(r"\(([^()]*)\)", pattern)
    choices = [part.split("|") if i % 2 else [part] for i, part in enumerate(parts)]
    return ["".join(choice) for choice in itertools.product(*choices)]


def resolve(kind: str, instruction: str) -> str:
    """Replaces T, D and W by a type of the instruction."""
    if kind not in ("T", "D", "W"):
        return kind
    types: list[str] = TYPE.findall(instruction.partition("$")[0])
    if kind == "W":
        return f"{types[-1][0]}{2 * width_of(types[-1])}"
    return types[0 if kind == "D" else -1]


def register(kind: str) -> tuple[str, str, str, str]:
    """The constraint, the C++ type, and the functions from and to its bits."""
    kind = re.sub("^(whole|least|one)_", "", kind).replace("angle", "f32")
    if kind == "f32":
        return "f", "float", "__uint_as_float", "__float_as_uint"
    if kind == "f64":
        return "d", "double", "__longlong_as_double", "__double_as_longlong"
    width = 32 if kind == "f8x4" else max(width_of(kind), 16)
    constraint, name = {16: ("h", "unsigned short"), 32: ("r", "unsigned"), 64: ("l", "u64")}[width]
    return constraint, name, f"({name})", ""


def cell_columns(kind: str, position: int) -> list[list[int]]:
    """Four words that are full of values of that kind."""
    width = width_of(kind)
    count = 64 // width
    values = [column(kind, position + 100 * i) for i in range(4 * count)]
    return [
        [sum(v << width * i for i, v in enumerate(sample)) for sample in zip(*word, strict=True)]
        for word in (values[i : i + count] for i in range(0, len(values), count))
    ]


@dataclass
class Form:
    """The body of a function, the columns that it reads, and the kinds of those that it writes."""

    text: str
    body: str = ""
    inputs: list[list[int]] = field(default_factory=list)
    outputs: list[str] = field(default_factory=list)


class Statement:
    """Builds the asm statement of one form."""

    def __init__(self, text: str) -> None:
        self.form, self.position = Form(text), 0
        self.result_count = text.count("$=")
        self.results: list[str] = []
        self.arguments: list[str] = []
        self.before = self.after = self.opening = self.closing = ""
        code = ";".join(self.instruction(part) for part in text.split(";"))
        self.form.body = (
            f'{self.before}asm volatile("{{ {self.opening}{code}; {self.closing}}}"'
            f' : {", ".join(self.results)} : {", ".join(self.arguments)} : "memory"); {self.after}'
        )

    def instruction(self, text: str) -> str:
        def replace(match: re.Match[str]) -> str:
            kind = resolve(match[3], text)
            if match[2]:
                return self.address(match[2], kind)
            return self.result(kind) if match[1] else self.argument(kind)

        return OPERAND.sub(replace, text)

    def bind(self, constraint: str, expression: str) -> str:
        self.arguments.append(f'"{constraint}"({expression})')
        return f"%{self.result_count + len(self.arguments) - 1}"

    def result(self, kind: str) -> str:
        n = len(self.results)
        constraint, name, _, to_bits = register(kind)
        self.before += f"{name} r{n}; "
        self.after += f"out[{len(self.form.outputs) * SAMPLES}] = {to_bits}(r{n}); "
        self.form.outputs.append(kind)
        self.results.append(f'"={constraint}"(r{n})')
        if kind != "pred":
            return f"%{n}"
        self.opening += f".reg .pred result{n}; "
        self.closing += f"selp.u32 %{n}, 1, 0, result{n}; "
        return f"result{n}"

    def argument(self, kind: str) -> str:
        if kind == "scratch":
            return self.bind("r", "(unsigned)__cvta_generic_to_shared(shared + threadIdx.x)")
        if kind == "uniform":
            return self.bind("l", "in - threadIdx.x")
        constraint, _, from_bits, _ = register(kind)
        operand = self.bind(constraint, f"{from_bits}(in[{len(self.form.inputs) * SAMPLES}])")
        self.form.inputs.append(column(kind, self.position))
        self.position += 1
        if kind not in ("pred", "rare"):
            return operand
        name = f"given{self.position}"
        self.opening += f".reg .pred {name}; setp.ne.u32 {name}, {operand}, 0; "
        return name

    def address(self, space: str, kind: str) -> str:
        cell = {"shared": "shared + threadIdx.x", "local": "&local"}.get(space, "global")
        self.before += "Cell local; " if space == "local" else ""
        self.before += f"fill({cell}, in + {len(self.form.inputs) * SAMPLES}); "
        self.after += f"dump({cell}, out + {len(self.form.outputs) * SAMPLES}); "
        self.form.inputs += cell_columns(kind, self.position)
        self.form.outputs += [kind] * 4
        self.position += 1
        if space == "shared":
            return self.bind("r", f"(unsigned)__cvta_generic_to_shared({cell})")
        return self.bind("l", f"__cvta_generic_to_local({cell})" if space == "local" else cell)


def make_form(text: str) -> Form:
    if not text.startswith("wmma::"):
        return Statement(text).form
    body = f"using namespace check; {text.removeprefix('wmma::')}(in, out);"
    return Form(text, body, [column("b64", 2)], ["b64"] * WMMA_OUTPUTS)


def kernel_source(forms: list[Form]) -> str:
    lines = [PRELUDE]
    if forms[0].text.startswith("wmma::"):
        lines.append('#include "wmma.cuh"')
    lines += [f"FORM(form{i}) {{ {form.body} }}" for i, form in enumerate(forms)]
    lines.append('extern "C" __global__ void test(const u64 *in, u64 *out, Cell *cells) {')
    lines.append(f"  const unsigned t = blockIdx.x * {BLOCK} + threadIdx.x;")
    read = written = 0
    for i, form in enumerate(forms):
        lines.append(f"  form{i}(in + {read} + t, out + {written} + t, cells + t);")
        read += len(form.inputs) * SAMPLES
        written += len(form.outputs) * SAMPLES
    return "\n".join([*lines, "}\n"])


def kernel_input(forms: list[Form]) -> bytes:
    return b"".join(struct.pack(f"<{SAMPLES}Q", *c) for form in forms for c in form.inputs)
