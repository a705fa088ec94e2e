// grid=1 block=64 shared=0 words=640 compare=exact options=
// Implicit conversions, compound assignment, volatile copies, atomics and hinted loads.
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
  unsigned *o = out + 10 * t;
  __shared__ __nv_bfloat16 cells[64];
  __nv_bfloat16 a = pick(10, in[t]), b = 1.5, c = (int)t;
  volatile __nv_bfloat16 *mine = cells + t;
  *mine = a;
  __nv_bfloat16 copy = *mine;
  copy += b;
  copy /= __nv_bfloat16(2.0f);
  *o++ = bits(copy++);
  *o++ = bits(--copy);
  *o++ = (int)a + (short)c + (bool)c + (unsigned char)c;
  *o++ = __float_as_uint(a);
  c = 7u;
  __nv_bfloat162 pair(a, c);
  pair *= pair;
  *o++ = bits(-pair);
  *o++ = bits(++pair);
  *o++ = __nv_bfloat162_raw(pair).y + __nv_bfloat16_raw(a).x;
  __syncwarp();
  *o++ = bits(__shfl_xor_sync(0xffffffff, pair, 3));
  __stcg((__nv_bfloat162 *)o, pair);
  atomicAdd((__nv_bfloat162 *)o, __nv_bfloat162(b, c));
  atomicAdd((__nv_bfloat16 *)o + t % 2, b);
  o[1] = bits(__ldcv((const __nv_bfloat162 *)o));
}
