// grid=1 block=32 shared=0 words=864 compare=f32:12 options=
// Library functions that CUDA documents to within 6 ulps.

// A float in (0, 1), exactly.
__device__ float unit(unsigned w) { return (float)(w >> 8 | 1) * (1.0f / 16777216); }

// The bits of x, with every NaN made the same.
__device__ unsigned bits(float x) { return x != x ? 0x7fc00000 : __float_as_uint(x); }

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  unsigned *o = out + 27 * t;
  float u = unit(in[t]), x = (u - 0.5f) * 8;
  const float results[] = {sinhf(x), coshf(x), atanf(x), asinhf(x), expm1f(x), exp2f(x), cbrtf(x),
      sinpif(x), cospif(x), erfcf(x), erfcxf(x), normcdff(x), tgammaf(x), cyl_bessel_i0f(x),
      cyl_bessel_i1f(x), asinf(u), acosf(u), atanhf(u), log1pf(u), log2f(u), log10f(u),
      erfinvf(u), erfcinvf(u), normcdfinvf(u), acoshf(u + 1), lgammaf(u + 3),
      pow(x, (int)t % 9 - 4)};
  for (float result : results) *o++ = bits(result);
}
