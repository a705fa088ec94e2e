// grid=1 block=96 shared=0 words=960 compare=exact options=
// Operands beyond the width: the hardware takes five bits, and xor reads earlier segments.

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  unsigned *o = out + 10 * t;
  unsigned v = in[t];
  const unsigned results[] = {__shfl_xor_sync(~0u, v, 12, 4), __shfl_xor_sync(~0u, v, 19, 8),
      __shfl_xor_sync(~0u, v, 32), __shfl_xor_sync(~0u, v, 35), __shfl_up_sync(~0u, v, 33),
      __shfl_down_sync(~0u, v, 32), __shfl_down_sync(~0u, v, 9, 8),
      __shfl_up_sync(~0u, v, in[99 + t] % 32, 16), __shfl_sync(~0u, v, -3),
      (unsigned)__shfl_sync(~0u, (short)v, 2)};
  for (unsigned result : results) *o++ = result;
}
