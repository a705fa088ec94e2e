"""Expressions of a, b and c, which the emulator and the host evaluate on the same values.

Those marked "~" may differ by 4 units in the last place. The others must match bit for bit.
"""

from __future__ import annotations

import ctypes
import functools
import itertools
import math
import random
import struct
import subprocess
import tempfile
from collections.abc import Iterator

from gpu.module import Module

from .support import THREADS, Check, Compiler, run, same

INTEGER = """
    a+b; a-b; a*b+c; b&&b!=T(-1)?a/b:0; b&&b!=T(-1)?a%b:0; a/7; a<<(b&BITS-1); a>>(b&BITS-1);
    (a&b)|(c&~a); a^b^c; a<b?a:b; a>b?a:c; a<0?-a:a; (a<=b)+2*(a==c); __builtin_popcountll(a);
    a?__builtin_clzll(a):0; a?__builtin_ctzll(a):0; (signed char)(a>>3)*(unsigned char)b;
    (short)a*(short)b; (__int128)a*b>>BITS; __builtin_sub_overflow(a,b,&c)?a:c; (float)a>1e9f;
    __builtin_bswap32(a); (a>>5)&7; ((int)a<<8>>8)*((int)b<<8>>8)+c;
    (a&0xFFFFFFull)*(b&0xFFFFFF)>>32; (unsigned short)(a*(a>>16)); a>b?a-b:0; T(a+b)<a?T(-1):a+b;
    a<b?(b<c?b:a<c?c:a):(a<c?a:b<c?c:b); ((unsigned long long)a<<32|(unsigned)b)+(unsigned char)c>>9
"""
REAL = """
    a+b; a-b; a*b; a/b; -a; (a<b)+2*(a>=b)+4*(a==b)+8*(a!=b)+16*!(a>b); a<b?c:-c; (T)(float)a;
    a>-6e4&&a<6e4?(T)(int)a:0
"""
LIBM = """
    fma(a,b,c); fma(-a,b,-c); sqrt(a); floor(a); ceil(a); trunc(a); rint(a); round(a); fabs(a);
    copysign(a,b); fmin(a+0,b+0); fmax(a+0,b+0); fmod(a,b); ldexp(a,b>-300&&b<300?(int)b:1);
    !!isnan(a)+2*!!isinf(a); fabs(a)<9e18?(T)(long long)a:0; a>0&&a<4e9?(T)(unsigned)a:0;
    (T)(_Float16)(float)a; ~exp(a); ~log(a); ~sin(a); ~cos(a); ~tanh(a); ~pow(a,b); ~atan2(a,b)
"""
TYPES = {  # with the code that the struct module has for each
    "int": ("i", INTEGER),
    "unsigned": ("I", INTEGER),
    "long long": ("q", INTEGER),
    "unsigned long long": ("Q", INTEGER),
    "short": ("h", INTEGER),
    "unsigned char": ("B", INTEGER),
    "float": ("f", f"{REAL};{LIBM}"),
    "double": ("d", f"{REAL};{LIBM}"),
    "_Float16": ("e", REAL),
}
EXPRESSIONS = [
    (name, code, text.strip()) for name, (code, texts) in TYPES.items() for text in texts.split(";")
]


def _source(qualifier: str, index: str) -> str:
    return "\n".join(
        f"""extern "C" {qualifier} void e{i}(const {name} *in, {name} *out) {{
            typedef {name} T;
            enum {{ BITS = 8 * sizeof(T) }};
            {index} {{
                T a = in[3 * i], b = in[3 * i + 1], c = in[3 * i + 2];
                out[i] = {text.lstrip("~")};
            }}
        }}"""
        for i, (name, _, text) in enumerate(EXPRESSIONS)
    )


@functools.cache
def _host() -> ctypes.CDLL:
    source = "#include <math.h>\n" + _source("", f"for (int i = 0; i < {THREADS}; i++)")
    with tempfile.TemporaryDirectory() as folder:
        # Not by way of g++: the system's libstdc++ may be too old for ROCm's libraries.
        command = ["gcc", "-shared", "-fPIC", "-fwrapv", "-w", "-xc++", "-", "-lm"]
        subprocess.run([*command, "-o", f"{folder}/host.so"], input=source.encode(), check=True)
        return ctypes.CDLL(f"{folder}/host.so")


def _operands(code: str) -> bytes:
    size, generator, is_real = struct.calcsize(code), random.Random(2), code in "efd"
    top = 1 << 8 * size - 1
    integers = (0, 1, 2, 77, top, top + 1, top - 1, 2 * top - 1, top >> 1, top >> 4)
    edges = [n.to_bytes(size, "little") for n in integers]
    if is_real:
        reals = (math.inf, -math.inf, math.nan, 0.5, -1, 2.5, -3.5, 60000)
        edges[6:8] = [struct.pack(code, x) for x in reals]
    pairs = itertools.product(edges, edges)
    values = [x for a, b in pairs for x in (a, b, generator.choice(edges))]
    while is_real and len(values) < 5 * THREADS // 2:
        values.append(struct.pack(code, generator.uniform(-20, 20)))
    values += [generator.randbytes(size) for _ in range(3 * THREADS - len(values))]
    return b"".join(values)


def _check(module: Module, i: int, code: str, text: str) -> None:
    data, size = _operands(code), THREADS * struct.calcsize(code)
    _host()[f"e{i}"](data, reference := ctypes.create_string_buffer(size))
    actual = struct.unpack(f"{THREADS}{code}", run(module, f"e{i}", data, size))
    expected = struct.unpack(f"{THREADS}{code}", reference.raw)
    if text.startswith("~"):
        epsilon, tiny = (2**-23, 2**-149) if code == "f" else (2**-52, 2**-1074)
        actual = tuple(
            y if math.isclose(x, y, rel_tol=4 * epsilon, abs_tol=4 * tiny) else x
            for x, y in zip(actual, expected, strict=True)
        )
    same([*map(repr, actual)], [*map(repr, expected)])


def checks(compiler: Compiler) -> Iterator[Check]:
    source = _source("__global__", "int i = blockIdx.x * blockDim.x + threadIdx.x;")
    module = Module(compiler.compile(source, "-fwrapv", "-w"))
    for i, (name, code, text) in enumerate(EXPRESSIONS):
        yield f"{name}: {text}", functools.partial(_check, module, i, code, text)
