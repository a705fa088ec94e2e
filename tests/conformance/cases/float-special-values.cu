// grid=1 block=64 shared=0 words=3264 compare=exact options=
// Zeros, infinities and NaN through the library; each result is a class and a sign.

__device__ unsigned kind(float x) {
  if (isnan(x)) return 9;
  return (x == 0 ? 1 : isinf(x) ? 2 : 3) + (signbit(x) ? 4 : 0);
}

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  unsigned *o = out + 51 * t;
  const unsigned edge[8] = {0,          0x80000000, 0x7f800000, 0xff800000,
                            0x7fc00000, 0x3f800000, 0xbf800000, 0xc0000000};
  const float x = __uint_as_float(edge[t % 8]), y = __uint_as_float(edge[t / 8]);
  const unsigned results[] = {kind(sqrtf(x)), kind(rsqrtf(x)), kind(cbrtf(x)), kind(rcbrtf(x)),
      kind(expf(x)), kind(exp2f(x)), kind(exp10f(x)), kind(expm1f(x)), kind(logf(x)),
      kind(log2f(x)), kind(log10f(x)), kind(log1pf(x)), kind(sinf(x)), kind(cosf(x)),
      kind(tanf(x)), kind(sinpif(x)), kind(cospif(x)), kind(asinf(x)), kind(atanhf(x)),
      kind(sinhf(x)), kind(coshf(x)), kind(tanhf(x)), kind(asinhf(x)), kind(acoshf(x)),
      kind(erff(x)), kind(erfcf(x)), kind(erfcxf(x)), kind(erfinvf(x)), kind(erfcinvf(x)),
      kind(normcdff(x)), kind(normcdfinvf(x)), kind(tgammaf(x)), kind(lgammaf(x)), kind(j1f(x)),
      kind(y0f(x)), kind(y1f(x)), kind(cyl_bessel_i0f(x)), kind(cyl_bessel_i1f(x)),
      kind(logbf(x)), kind(powf(x, y)), kind(atan2f(x, y)), kind(hypotf(x, y)),
      kind(rhypotf(x, y)), kind(fmodf(x, y)), kind(fdimf(x, y)), kind(jnf(3, x == 0 ? 2 : x)),
      kind(ynf(3, fabs(x))), kind(cospif(x / 2)), kind(sinpif(x * 2)), kind(atanf(x)),
      kind(cosf(x) * roundf(x / 4))};
  for (unsigned result : results) *o++ = result;
}
