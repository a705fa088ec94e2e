// grid=1 block=64 shared=0 words=1408 compare=exact options=
// Functions that take a number apart, in both precisions.

// Special floats for i < 16; otherwise one made from w, 2^-7 <= |x| < 2^9.
__device__ float pick(unsigned i, unsigned w) {
  const unsigned edge[16] = {0x00000000, 0x80000000, 0x00000001, 0x807fffff, 0x00800000, 0x3f000000,
                             0xbf000000, 0x3fc00000, 0x40200000, 0xc0200000, 0x4f000000, 0xcf000001,
                             0x7f7fffff, 0x7f800000, 0xff800000, 0x7fc00000};
  return __uint_as_float(i < 16 ? edge[i] : (w & 0x87ffffff) + 0x3c000000);
}

// Special doubles for i < 12; then ones near the least, near the largest, and near 1, in turn.
__device__ double pick64(unsigned i, unsigned hi, unsigned lo) {
  const double edge[12] = {0.0, -0.0, 1.0, -1.0, 3.0, 0.25, 5e-324, -2.2250738585072014e-308,
                           1.7976931348623157e308, -1.7976931348623157e308,
                           __hiloint2double(0x7ff00000, 0), __hiloint2double(0x7ff80000, 0)};
  const unsigned base[4] = {0, 0x7f700000, 0x3fc00000, 0x3fc00000};
  return i < 12 ? edge[i] : __hiloint2double((hi & 0x807fffff) + base[i % 4], lo);
}

// The bits of x, with every NaN made the same.
__device__ unsigned bits(float x) { return x != x ? 0x7fc00000 : __float_as_uint(x); }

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
  unsigned *o = out + 22 * t;
  float a = pick(t, in[t]), b = pick(16, in[64 + t]);
  double x = pick64(t, in[t], in[64 + t]), y = pick64(14, in[128 + t], in[192 + t]), whole;
  int n;
  *o++ = ilogbf(a);
  *o++ = ilogb(x);
  *o++ = bits(logbf(a));
  *o++ = bits(scalblnf(b, t % 2 ? (long)(int)in[t] << 8 : (long)t - 30));
  *o++ = bits(fdimf(a, b));
  *o++ = bits(remainderf(a, b));
  *o++ = bits(nearbyintf(a));
  *o++ = bits(remquof(pick(16, in[t]), b, &n));
  *o++ = n % 8;
  put(o, frexp(x, &n));
  *o++ = isfinite(x) ? n : 0;
  put(o, modf(x, &whole));
  put(o, whole);
  put(o, round(x));
  put(o, nextafter(x, y));
  *o++ = !!isnan(x) | !!isinf(x) << 1 | !!isfinite(x) << 2 | !!signbit(y) << 3;
  *o++ = !!isnan(nanf("")) + sizeof(pow(a, 2)) * 2 + sizeof(copysign(a, x)) * 16;
}
