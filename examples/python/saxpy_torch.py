"""Launches a kernel on PyTorch's tensors, between PyTorch's own work on one of its streams."""

import ctypes as c
import sys
from pathlib import Path

import gpurtc
import torch  # type: ignore[import-not-found, unused-ignore]

N, THREADS = 1 << 22, 256

x = torch.arange(N, dtype=torch.float32, device="cuda")
torch.cuda.synchronize()

# PyTorch has made its device current on this thread.
device = gpurtc.open_device(gpurtc.ADOPT)
module = gpurtc.build(device, (Path(__file__).parent.parent / "saxpy.cu").read_text())
kernel = gpurtc.make("module_kernel", module, b"saxpy")

stream = torch.cuda.Stream()
with torch.cuda.stream(stream):
    y = x.clone()
    values = [c.c_float(2), c.c_void_p(x.data_ptr()), c.c_void_p(y.data_ptr()), c.c_int(N)]
    gpurtc.launch(kernel, N // THREADS, THREADS, values, stream.cuda_stream)
    right = int((y == 3 * x).sum())

gpurtc.library.gpurtc_module_release(module)
gpurtc.library.gpurtc_device_release(device)

print(f"saxpy on a tensor of {torch.cuda.get_device_name()}: {right} of {N} right")
sys.exit(right != N)
