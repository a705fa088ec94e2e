// grid=1 block=32 shared=0 words=768 compare=f64:12000 options=
// Bessel functions have an absolute bound of 5e-12, so they get an offset, or are far from a zero.

// A float in (0, 1), exactly.
__device__ float unit(unsigned w) { return (float)(w >> 8 | 1) * (1.0f / 16777216); }

// Stores 64 bits, with every NaN made the same.
__device__ void put(unsigned *&o, unsigned long long x) {
  *o++ = (unsigned)x;
  *o++ = (unsigned)(x >> 32);
}
__device__ void put(unsigned *&o, double x) {
  put(o, x != x ? 0x7ff8000000000000ull : (unsigned long long)__double_as_longlong(x));
}

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  unsigned *o = out + 24 * t;
  double x = unit(in[t]) * 24 + 6;
  const double results[] = {j0(x) + 3, j1(x) + 3, y0(x) + 3, y1(x) + 3, jn(2, x) + 3,
      jn(9, x) + 3, jn(20, x) + 3, yn(2, x) + 3, yn(5, x) + 3, jn(40, x / 4), yn(30, x / 4),
      jn(5, -x) + 3};
  for (double result : results) put(o, result);
}
