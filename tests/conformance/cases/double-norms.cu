// grid=1 block=32 shared=0 words=512 compare=f64:6 options=
// Norms, of values whose squares would overflow or underflow too.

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
  unsigned *o = out + 16 * t;
  const double scale = t % 3 == 0 ? 1 : t % 3 == 1 ? 1e250 : -1e-250;
  double v[5];
  for (int i = 0; i < 5; i++) v[i] = unit(in[5 * t + i]) * scale;
  const double results[] = {hypot(v[0], v[1]), rhypot(v[0], v[1]), norm3d(v[0], v[1], v[2]),
      rnorm3d(v[0], v[1], v[2]), norm4d(v[0], v[1], v[2], v[3]), rnorm4d(v[0], v[1], v[2], v[3]),
      norm(5, v), rnorm(5, v)};
  for (double result : results) put(o, result);
}
