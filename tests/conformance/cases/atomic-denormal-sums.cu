// grid=1 block=64 shared=0 words=64 compare=exact options=
// Adding floats atomically in shared memory keeps denormals.

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  unsigned *o = out + 1 * t;
  __shared__ float cells[64];
  cells[t] = __uint_as_float(in[t] & 0x80ffffff);
  atomicAdd(cells + t, __uint_as_float(in[64 + t] & 0x807fffff));
  *o = __float_as_uint(cells[t]);
}
