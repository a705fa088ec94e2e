"""The files that install.sh makes, and the structs and constants of native/alu.c."""

from __future__ import annotations

import ctypes
import functools
import os
from ctypes import c_int8, c_uint32, c_uint64, c_void_p

NOWHERE, CONSTANT, SCALAR, VECTOR, SCC = range(5)
ZEROS, SIGN, PRESERVE = range(3)
DPP, DPP_READS_ZERO, DPP_READS_INACTIVE = 1, 2, 4
MODE_DENORMALS_F32, MODE_DX10_CLAMP, MODE_IEEE = 3 << 4, 1 << 8, 1 << 9


def _words(names: str) -> list[tuple[str, type[c_uint32]]]:
    return [(name, c_uint32) for name in names.split()]


class Wave(ctypes.Structure):
    _fields_ = [
        ("s", c_void_p),
        ("v", c_void_p),
        *_words("width scc mode"),
        ("index", c_uint32 * 4),
    ]


class Operand(ctypes.Structure):
    _fields_ = [
        *_words("file number words first count fill packed second"),
        ("constant", c_uint64),
        ("clear", c_uint64),
        ("flip", c_uint64),
    ]


class Operation(ctypes.Structure):
    _fields_ = [
        ("pseudocode", c_void_p),
        ("sources", Operand * 3),
        ("target", Operand),
        ("mask_source", Operand),
        ("mask_target", Operand),
        *_words("writes_exec literal opsel opsel_hi neg float_width clamp omod mode_cleared dpp"),
        ("dpp_enabled", c_uint64),
        ("dpp_from", c_int8 * 64),
    ]


def installed(name: str) -> str:
    """The path of a file that install.sh has made."""
    here = os.path.dirname(os.path.realpath(__file__))
    default = os.path.normpath(os.path.join(here, "../../../.deps/emulator"))
    home = os.environ.get("AMD_EMULATOR_HOME") or default
    if not os.path.exists(path := os.path.join(home, name)):
        raise OSError(f"the emulator is not installed; run: tests/emulator/install.sh {home}")
    return path


@functools.cache
def library() -> ctypes.CDLL:
    alu = ctypes.PyDLL(installed("alu.so"))  # its calls are too short to release Python's lock for
    alu.run_scalar.restype = alu.run_vector.restype = alu.run_dual.restype = None
    return alu


@functools.cache
def function_address(name: str) -> int | None:
    return ctypes.cast(library()[name], c_void_p).value
