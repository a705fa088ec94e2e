// grid=1 block=64 shared=0 words=1792 compare=exact options=
// Conversions to and from integers of each size, and from float and double.
#include <cuda_fp16.h>

// The bits of x, with every NaN made the same.
__device__ unsigned bits(__half x) { return __hisnan(x) ? 0x7fff : __half_as_ushort(x); }
__device__ unsigned bits(__half2 x) { return bits(x.x) | bits(x.y) << 16; }

// Special values for i < 10; otherwise one made from w, 2^-3 <= |x| < 2^5.
__device__ __half pick(unsigned i, unsigned w) {
  const unsigned short edge[10] = {0x0000, 0x8000, 0x0001, 0x83ff, 0x3c00,
                                   0xc100, 0x7bff, 0x7c00, 0xfc00, 0x7e00};
  return __ushort_as_half(i < 10 ? edge[i] : (w & 0x9fff) + 0x3000);
}

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  unsigned *o = out + 28 * t;
  __half a = pick(t % 32, in[t]), big = __hmul(a, __float2half(2000.0f));
  long long n = (long long)((unsigned long long)in[t] << 32 | in[64 + t]) >> t;
  float f = __uint_as_float(in[t] & 0xefffffff);
  double tie = (double)__half2float(a) * (1 + 0x1p-11) + ((int)t % 3 - 1) * 1e-12;
  const unsigned results[] = {(unsigned)__half2char_rz(a), (unsigned)__half2uchar_rz(big),
      (unsigned)__half2short_rd(big), (unsigned)__half2ushort_ru(big), (unsigned)__half2int_ru(a),
      (unsigned)__half2uint_rn(a), (unsigned)__half2ll_rn(a), (unsigned)__half2ull_rd(big),
      (unsigned)(__half2ll_rz(a) >> 32), (unsigned)(__half2ull_rz(a) >> 32),
      bits(__short2half_rn(n)), bits(__short2half_rd(n)), bits(__ushort2half_rn(n)),
      bits(__ushort2half_rd(n)), bits(__int2half_rn(n)), bits(__int2half_rd(n)),
      bits(__uint2half_rn(n)), bits(__uint2half_rd(n)), bits(__ll2half_rn(n)),
      bits(__ll2half_rd(n)), bits(__ull2half_rn(n)), bits(__ull2half_rd(n)),
      bits(__ll2half_rz(n)), bits(__ll2half_ru(n)), bits(__float2half_rz(f)),
      bits(__float2half_ru(f)), bits(__float2half_rd(f)), bits(__double2half(tie))};
  for (unsigned result : results) *o++ = result;
}
