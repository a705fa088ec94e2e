// grid=1 block=32 shared=0 words=960 compare=f64:4 options=
// The common double-precision functions, documented to within 2 ulps.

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
  unsigned *o = out + 30 * t;
  double u = unit(in[t]), x = (u - 0.5) * 16, sine, cosine;
  sincos(x, &sine, &cosine);
  const double results[] = {sin(x), cos(x), tan(x), exp(x), exp10(x), tanh(x), erf(x), rcbrt(x),
      log(u), rsqrt(u), sqrt(u), pow(u, x), atan2(x, u), sine, cosine};
  for (double result : results) put(o, result);
}
