// grid=1 block=64 shared=0 words=1792 compare=exact options=
// Conversions to 64-bit integers clamp. As in PTX, a NaN sets the top bit if a type has 64 bits.

// Special floats for i < 16; otherwise one made from w, 2^-7 <= |x| < 2^9.
__device__ float pick(unsigned i, unsigned w) {
  const unsigned edge[16] = {0x00000000, 0x80000000, 0x00000001, 0x807fffff, 0x00800000, 0x3f000000,
                             0xbf000000, 0x3fc00000, 0x40200000, 0xc0200000, 0x4f000000, 0xcf000001,
                             0x7f7fffff, 0x7f800000, 0xff800000, 0x7fc00000};
  return __uint_as_float(i < 16 ? edge[i] : (w & 0x87ffffff) + 0x3c000000);
}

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
  unsigned *o = out + 28 * t;
  float x = t < 32 ? pick(t, in[t]) : pick(16, in[t]) * 1e17f;
  double d = x;
  const unsigned long long results[] = {(unsigned long long)__float2ll_rn(x),
      (unsigned long long)__float2ll_rd(x), __float2ull_ru(x), __float2ull_rz(x),
      (unsigned long long)__double2ll_rn(d), (unsigned long long)__double2ll_ru(d),
      __double2ull_rn(d), __double2ull_rd(d), (unsigned)__double2int_ru(d), __double2uint_rn(d),
      (unsigned long long)llrintf(x), (unsigned long long)llround(d),
      (unsigned long long)lrint(d), (unsigned long long)lroundf(x)};
  for (unsigned long long result : results) put(o, result);
}
