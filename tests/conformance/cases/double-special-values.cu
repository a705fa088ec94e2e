// grid=1 block=64 shared=0 words=3264 compare=exact options=
// Zeros, infinities and NaN through the library; each result is a class and a sign.

__device__ unsigned kind(double x) {
  if (isnan(x)) return 9;
  return (x == 0 ? 1 : isinf(x) ? 2 : 3) + (signbit(x) ? 4 : 0);
}

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  unsigned *o = out + 51 * t;
  const unsigned edge[8] = {0,          0x80000000, 0x7f800000, 0xff800000,
                            0x7fc00000, 0x3f800000, 0xbf800000, 0xc0000000};
  const double x = __uint_as_float(edge[t % 8]), y = __uint_as_float(edge[t / 8]);
  const unsigned results[] = {kind(sqrt(x)), kind(rsqrt(x)), kind(cbrt(x)), kind(rcbrt(x)),
      kind(exp(x)), kind(exp2(x)), kind(exp10(x)), kind(expm1(x)), kind(log(x)), kind(log2(x)),
      kind(log10(x)), kind(log1p(x)), kind(sin(x)), kind(cos(x)), kind(tan(x)), kind(sinpi(x)),
      kind(cospi(x)), kind(asin(x)), kind(atanh(x)), kind(sinh(x)), kind(cosh(x)), kind(tanh(x)),
      kind(asinh(x)), kind(acosh(x)), kind(erf(x)), kind(erfc(x)), kind(erfcx(x)),
      kind(erfinv(x)), kind(erfcinv(x)), kind(normcdf(x)), kind(normcdfinv(x)), kind(tgamma(x)),
      kind(lgamma(x)), kind(j1(x)), kind(y0(x)), kind(y1(x)), kind(cyl_bessel_i0(x)),
      kind(cyl_bessel_i1(x)), kind(logb(x)), kind(pow(x, y)), kind(atan2(x, y)),
      kind(hypot(x, y)), kind(rhypot(x, y)), kind(fmod(x, y)), kind(fdim(x, y)),
      kind(jn(3, x == 0 ? 2 : x)), kind(yn(3, fabs(x))), kind(cospi(x / 2)), kind(sinpi(x * 2)),
      kind(atan(x)), kind(cos(x) * round(x / 4))};
  for (unsigned result : results) *o++ = result;
}
