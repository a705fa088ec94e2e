// grid=1 block=64 shared=0 words=768 compare=exact options=--use_fast_math
// With fast math the rounded intrinsics stay exact but flush, except for the _ieee ones.

// Special floats for i < 16; otherwise one made from w, 2^-7 <= |x| < 2^9.
__device__ float pick(unsigned i, unsigned w) {
  const unsigned edge[16] = {0x00000000, 0x80000000, 0x00000001, 0x807fffff, 0x00800000, 0x3f000000,
                             0xbf000000, 0x3fc00000, 0x40200000, 0xc0200000, 0x4f000000, 0xcf000001,
                             0x7f7fffff, 0x7f800000, 0xff800000, 0x7fc00000};
  return __uint_as_float(i < 16 ? edge[i] : (w & 0x87ffffff) + 0x3c000000);
}

// The bits of x, with every NaN made the same.
__device__ unsigned bits(float x) { return x != x ? 0x7fc00000 : __float_as_uint(x); }

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  unsigned *o = out + 12 * t;
  float a = pick(t % 32, in[t]), b = pick(t * 5 % 48, in[64 + t]);
  float tiny = __uint_as_float(in[128 + t] & 0x81ffffff);
  const float results[] = {__fadd_ru(a, tiny), __fmul_rd(b, tiny), __fmaf_rz(tiny, b, tiny),
      __fmaf_ieee_rn(tiny, b, tiny), __fmaf_ieee_ru(tiny, b, a), __fdiv_rn(a, b),
      __fdiv_ru(tiny, b), __frcp_rn(b), __fsqrt_rn(b), __frsqrt_rn(b),
      __double2float_ru(in[t] * 1e-47), (float)__float2int_ru(tiny)};
  for (float result : results) *o++ = bits(result);
}
