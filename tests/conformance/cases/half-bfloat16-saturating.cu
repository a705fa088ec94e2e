// grid=1 block=64 shared=0 words=1152 compare=exact options=
// Saturating, unfused, rectified and complex arithmetic, and rounding to whole numbers.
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
  unsigned *o = out + 18 * t;
  __nv_bfloat16 a = pick(t % 16, in[t]), b = pick(t / 4, in[64 + t]), c = pick(t % 23, in[128 + t]);
  __nv_bfloat162 p(a, c), q(b, a), r(c, b);
  const unsigned results[] = {bits(__hadd2_sat(p, q)), bits(__hadd2_rn(p, q)),
      bits(__hsub2_sat(p, q)), bits(__hsub2_rn(p, q)), bits(__hmul2_sat(p, q)),
      bits(__hmul2_rn(p, q)), bits(__hfma2_sat(p, q, r)), bits(__hfma2_relu(p, q, r)),
      bits(__hfma2(p, q, r)), bits(__hcmadd(p, q, r)), bits(__hadd2_rn(__hmul2_rn(p, q), r)),
      bits(__h2div(p, q)), bits(__hneg2(p)), bits(__habs2(p)), bits(h2floor(p)), bits(h2ceil(p)),
      bits(h2trunc(p)), bits(h2rint(p))};
  for (unsigned result : results) *o++ = result;
}
