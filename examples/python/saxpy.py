"""y = a * x + y, on whichever GPU the machine has."""

import ctypes as c
import sys
from pathlib import Path

import gpurtc

N, THREADS = 1000, 256

device = gpurtc.open_device()
module = gpurtc.build(device, (Path(__file__).parent.parent / "saxpy.cu").read_text())
kernel = gpurtc.make("module_kernel", module, b"saxpy")

numbers = (c.c_float * N)(*range(N))
size = c.c_size_t(c.sizeof(numbers))
x, y = (gpurtc.make("alloc", device, size) for _ in range(2))
for vector in x, y:
    gpurtc.call("upload", device, vector, numbers, size, None)

gpurtc.launch(kernel, (N + THREADS - 1) // THREADS, THREADS, [c.c_float(2), x, y, c.c_int(N)])
gpurtc.call("download", device, numbers, y, size, None)

for vector in x, y:
    gpurtc.call("free", device, vector)
gpurtc.library.gpurtc_module_release(module)
gpurtc.library.gpurtc_device_release(device)

right = sum(number == 3 * i for i, number in enumerate(numbers))
print(f"saxpy from Python: {right} of {N} right")
sys.exit(right != N)
