"""Builds several kernels as one source with libgpurtc, and launches each.

usage: launch_batch.py LIBRARY SEED...

For each kernel it prints the output in hex, on one line. The first failure ends it.
"""

from __future__ import annotations

import ctypes
import sys
from ctypes import POINTER, Structure, byref, c_char_p, c_int, c_size_t, c_uint32, c_void_p, sizeof

from generate import OPTIONS, SHARED_BYTES, Kernel, generate, source
from input_data import input_data


class CompileDesc(Structure):
    _fields_ = [
        ("struct_size", c_size_t),
        ("source", c_char_p),
        ("source_size", c_size_t),
        ("name", c_char_p),
        ("headers", c_void_p),
        ("header_count", c_size_t),
        ("include_folders", c_void_p),
        ("include_folder_count", c_size_t),
        ("defines", c_void_p),
        ("define_count", c_size_t),
        ("options", POINTER(c_char_p)),
        ("option_count", c_size_t),
    ]


class Arg(Structure):
    _fields_ = [("value", c_void_p), ("size", c_size_t)]


class LaunchDesc(Structure):
    _fields_ = [
        ("struct_size", c_size_t),
        ("grid", c_uint32 * 3),
        ("block", c_uint32 * 3),
        ("shared_bytes", c_size_t),
        ("stream", c_void_p),
        ("args", POINTER(Arg)),
        ("arg_count", c_size_t),
    ]


class Device:
    """The device that the environment chooses."""

    def __init__(self, library: str) -> None:
        self.library = ctypes.CDLL(library)
        self.library.gpurtc_last_error.restype = c_char_p
        self.handle = self.make("device_open", None)

    def call(self, name: str, *arguments: object) -> None:
        if self.library[f"gpurtc_{name}"](*arguments) != 0:
            sys.exit(self.library.gpurtc_last_error().decode())

    def make(self, name: str, *arguments: object) -> c_void_p:
        made = c_void_p()
        self.call(name, *arguments, byref(made))
        return made

    def build(self, text: str) -> c_void_p:
        options = (c_char_p * len(OPTIONS))(*(option.encode() for option in OPTIONS))
        desc = CompileDesc(
            sizeof(CompileDesc), text.encode(), options=options, option_count=len(options)
        )
        return self.make("module_build", self.handle, byref(desc))

    def upload(self, data: bytes) -> c_void_p:
        pointer = self.make("alloc", self.handle, c_size_t(len(data)))
        self.call("upload", self.handle, pointer, data, c_size_t(len(data)), None)
        return pointer

    def launch(self, module: c_void_p, kernel: Kernel) -> bytes:
        output = ctypes.create_string_buffer(kernel.output_bytes)
        buffers, n = [self.upload(input_data()), self.upload(output.raw)], c_int(kernel.n)
        args = (Arg * 3)(*(Arg(ctypes.addressof(x), sizeof(x)) for x in (*buffers, n)))
        desc = LaunchDesc(
            sizeof(LaunchDesc), (kernel.blocks,), kernel.block, SHARED_BYTES, None, args, len(args)
        )
        self.call("launch", self.make("module_kernel", module, kernel.name.encode()), byref(desc))
        self.call("download", self.handle, output, buffers[1], c_size_t(len(output)), None)
        for buffer in buffers:
            self.call("free", self.handle, buffer)
        return output.raw


def main() -> None:
    library, *seeds = sys.argv[1:]
    kernels = [generate(int(seed)) for seed in seeds]
    device = Device(library)
    module = device.build(source(kernels))
    for kernel in kernels:
        print(device.launch(module, kernel).hex(), flush=True)


if __name__ == "__main__":
    main()
