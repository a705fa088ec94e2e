// grid=1 block=64 shared=0 words=1792 compare=exact options=
// Conversions to and from integers of each size, and from float and double.
#include <cuda_bf16.h>

// The bits of x, with every NaN made the same.
__device__ unsigned bits(__nv_bfloat16 x) { return __hisnan(x) ? 0x7fff : __bfloat16_as_ushort(x); }
__device__ unsigned bits(__nv_bfloat162 x) { return bits(x.x) | bits(x.y) << 16; }

// Special values for i < 10; otherwise one made from w, 2^-3 <= |x| < 2^5.
__device__ __nv_bfloat16 pick(unsigned i, unsigned w) {
  const unsigned short edge[10] = {0x0000, 0x8000, 0x0001, 0x807f, 0x3f80,
                                   0xc020, 0x7f7f, 0x7f80, 0xff80, 0x7fc0};
  return __ushort_as_bfloat16(i < 10 ? edge[i] : (w & 0x83ff) + 0x3e00);
}

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  unsigned *o = out + 28 * t;
  __nv_bfloat16 a = pick(t % 32, in[t]), big = __hmul(a, __float2bfloat16(2000.0f));
  long long n = (long long)((unsigned long long)in[t] << 32 | in[64 + t]) >> t;
  float f = __uint_as_float(in[t] & 0xefffffff);
  double tie = (double)__bfloat162float(a) * (1 + 0x1p-8) + ((int)t % 3 - 1) * 1e-12;
  const unsigned results[] = {(unsigned)__bfloat162char_rz(a), (unsigned)__bfloat162uchar_rz(big),
      (unsigned)__bfloat162short_rd(big), (unsigned)__bfloat162ushort_ru(big),
      (unsigned)__bfloat162int_ru(a), (unsigned)__bfloat162uint_rn(a),
      (unsigned)__bfloat162ll_rn(a), (unsigned)__bfloat162ull_rd(big),
      (unsigned)(__bfloat162ll_rz(a) >> 32), (unsigned)(__bfloat162ull_rz(a) >> 32),
      bits(__short2bfloat16_rn(n)), bits(__short2bfloat16_rd(n)), bits(__ushort2bfloat16_rn(n)),
      bits(__ushort2bfloat16_rd(n)), bits(__int2bfloat16_rn(n)), bits(__int2bfloat16_rd(n)),
      bits(__uint2bfloat16_rn(n)), bits(__uint2bfloat16_rd(n)), bits(__ll2bfloat16_rn(n)),
      bits(__ll2bfloat16_rd(n)), bits(__ull2bfloat16_rn(n)), bits(__ull2bfloat16_rd(n)),
      bits(__ll2bfloat16_rz(n)), bits(__ll2bfloat16_ru(n)), bits(__float2bfloat16_rz(f)),
      bits(__float2bfloat16_ru(f)), bits(__float2bfloat16_rd(f)), bits(__double2bfloat16(tie))};
  for (unsigned result : results) *o++ = result;
}
