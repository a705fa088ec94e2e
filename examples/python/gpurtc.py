"""As much of gpurtc as it takes to launch a kernel, through ctypes and nothing else.

A descriptor may stop short of the library's own, since it carries its size. So this file keeps
working with later releases, and a field is declared only once something needs it.
"""

import ctypes as c
import sys
from collections.abc import Sequence
from typing import Any

ADOPT = 1 << 1  # GPURTC_DEVICE_ADOPT


class Error(Exception):
    """A call failed. The message is the library's."""


class Descriptor(c.Structure):
    _fields_ = [("struct_size", c.c_size_t)]

    def __init__(self, **fields: Any) -> None:
        super().__init__(struct_size=c.sizeof(self), **fields)


class DeviceDesc(Descriptor):
    _fields_ = [
        ("backend", c.c_char_p),
        ("context", c.c_void_p),
        ("index", c.c_uint32),
        ("flags", c.c_uint32),
    ]


class CompileDesc(Descriptor):
    _fields_ = [("source", c.c_char_p)]


class Arg(c.Structure):
    _fields_ = [("value", c.c_void_p), ("size", c.c_size_t)]


class LaunchDesc(Descriptor):
    _fields_ = [
        ("grid", c.c_uint32 * 3),
        ("block", c.c_uint32 * 3),
        ("shared_bytes", c.c_size_t),
        ("stream", c.c_void_p),
        ("args", c.POINTER(Arg)),
        ("arg_count", c.c_size_t),
    ]


library = c.CDLL("gpurtc.dll" if sys.platform == "win32" else "libgpurtc.so.0")
library.gpurtc_last_error.restype = c.c_char_p


def call(name: str, *arguments: Any) -> None:
    """Calls a function that returns a status. Pass pointers and sizes as ctypes values."""
    if library[f"gpurtc_{name}"](*arguments) != 0:
        raise Error(library.gpurtc_last_error().decode())


def make(name: str, *arguments: Any) -> c.c_void_p:
    """Calls a function whose last parameter receives a handle or a pointer."""
    made = c.c_void_p()
    call(name, *arguments, c.byref(made))
    return made


def open_device(flags: int = 0) -> c.c_void_p:
    return make("device_open", c.byref(DeviceDesc(flags=flags)))


def build(device: c.c_void_p, source: str) -> c.c_void_p:
    return make("module_build", device, c.byref(CompileDesc(source=source.encode())))


def launch(
    kernel: c.c_void_p, blocks: int, threads: int, values: Sequence[Any], stream: int = 0
) -> None:
    """Each of `values` is a ctypes value, such as c_float(2)."""
    args = (Arg * len(values))(*(Arg(c.addressof(value), c.sizeof(value)) for value in values))
    desc = LaunchDesc(
        grid=(blocks,), block=(threads,), stream=stream, args=args, arg_count=len(args)
    )
    call("launch", kernel, c.byref(desc))
