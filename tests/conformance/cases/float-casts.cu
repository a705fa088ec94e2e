// grid=1 block=64 shared=0 words=256 compare=exact options=
// Plain casts to integers clamp on NVIDIA, which kernels rely on although C++ does not say so.

// Special floats for i < 16; otherwise one made from w, 2^-7 <= |x| < 2^9.
__device__ float pick(unsigned i, unsigned w) {
  const unsigned edge[16] = {0x00000000, 0x80000000, 0x00000001, 0x807fffff, 0x00800000, 0x3f000000,
                             0xbf000000, 0x3fc00000, 0x40200000, 0xc0200000, 0x4f000000, 0xcf000001,
                             0x7f7fffff, 0x7f800000, 0xff800000, 0x7fc00000};
  return __uint_as_float(i < 16 ? edge[i] : (w & 0x87ffffff) + 0x3c000000);
}

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  unsigned *o = out + 4 * t;
  float x = t < 15 ? pick(t, 0) : pick(16, in[t]) * 1e8f;
  const unsigned results[] = {(unsigned)(int)x, (unsigned)x, (unsigned)(int)(double)x,
      (unsigned)(double)x};
  for (unsigned result : results) *o++ = result;
}
