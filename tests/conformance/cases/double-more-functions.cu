// grid=1 block=32 shared=0 words=1728 compare=f64:12 options=
// Library functions that CUDA documents to within 6 ulps.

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
  unsigned *o = out + 54 * t;
  double u = unit(in[t]), x = (u - 0.5f) * 8;
  const double results[] = {sinh(x), cosh(x), atan(x), asinh(x), expm1(x), exp2(x), cbrt(x),
      sinpi(x), cospi(x), erfc(x), erfcx(x), normcdf(x), tgamma(x), cyl_bessel_i0(x),
      cyl_bessel_i1(x), asin(u), acos(u), atanh(u), log1p(u), log2(u), log10(u), erfinv(u),
      erfcinv(u), normcdfinv(u), acosh(u + 1), lgamma(u + 3), pow(x, (int)t % 9 - 4)};
  for (double result : results) put(o, result);
}
