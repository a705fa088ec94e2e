// grid=1 block=64 shared=0 words=640 compare=exact options=
// Implicit conversions, compound assignment, volatile copies, atomics and hinted loads.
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
  unsigned *o = out + 10 * t;
  __shared__ __half cells[64];
  __half a = pick(10, in[t]), b = 1.5, c = (int)t;
  volatile __half *mine = cells + t;
  *mine = a;
  __half copy = *mine;
  copy += b;
  copy /= __half(2.0f);
  *o++ = bits(copy++);
  *o++ = bits(--copy);
  *o++ = (int)a + (short)c + (bool)c + (unsigned char)c;
  *o++ = __float_as_uint(a);
  c = 7u;
  __half2 pair(a, c);
  pair /= __half2(b, b);
  *o++ = bits(-pair);
  *o++ = bits(++pair);
  *o++ = __half2_raw(pair).y + __half_raw(a).x;
  __syncwarp();
  *o++ = bits(__shfl_xor_sync(0xffffffff, pair, 3));
  __stcg((__half2 *)o, pair);
  atomicAdd((__half2 *)o, __half2(b, c));
  atomicAdd((__half *)o + t % 2, b);
  o[1] = bits(__ldcv((const __half2 *)o));
}
