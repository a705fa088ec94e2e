// grid=1 block=64 shared=0 words=256 compare=exact options=-ftz=true
// bfloat16 arithmetic keeps denormals under -ftz=true, and fuses with one rounding.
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
  unsigned *o = out + 4 * t;
  __nv_bfloat16 tiny = __ushort_as_bfloat16(in[t] & 0x80ff), a = pick(10, in[64 + t]),
                other = __ushort_as_bfloat16(in[128 + t] & 0x81ff);
  // 1.5 times an odd significand is often a tie, which the tiny addend must break.
  __nv_bfloat16 ratio = __ushort_as_bfloat16(0x3fc0);
  const unsigned results[] = {bits(__hadd(tiny, other)), bits(__hmul(tiny, a)),
      bits(__hfma(a, other, tiny)), bits(__hfma(a, ratio, other))};
  for (unsigned result : results) *o++ = result;
}
