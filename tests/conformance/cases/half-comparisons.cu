// grid=1 block=64 shared=0 words=1344 compare=exact options=
// Every comparison of pairs, ordered and unordered, and minima and maxima.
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
  unsigned *o = out + 21 * t;
  __half a = pick(t % 16, in[t]), b = pick(t / 4, in[64 + t]), c = pick(t % 23, in[128 + t]);
  __half2 p(a, c), q(b, a), r(c, b);
  const unsigned results[] = {bits(__heq2(p, q)), bits(__hne2(p, q)), bits(__hlt2(p, q)),
      bits(__hle2(p, q)), bits(__hgt2(p, q)), bits(__hge2(p, q)), __hequ2_mask(p, q),
      __hneu2_mask(p, q), __hltu2_mask(p, q), __hleu2_mask(p, q), __hgtu2_mask(p, q),
      __hgeu2_mask(p, q),
      (unsigned)(__hbeq2(p, q) << 0 | __hbneu2(p, q) << 1 | __hble2(p, q) << 2),
      (unsigned)(__hbgtu2(p, q) << 0 | __hbgeu2(p, q) << 1 | __hbne2(p, q) << 2),
      (unsigned)((p == q) | (p != q) << 1 | (p < q) << 2 | (a != b) << 3 | (a >= b) << 4),
      bits(__hisnan2(p)), (unsigned)__hisinf(a), bits(__hmin2_nan(p, q)), bits(__hmax2_nan(p, q)),
      bits(__hmin2(p, q)), bits(__hmax2(p, q))};
  for (unsigned result : results) *o++ = result;
}
