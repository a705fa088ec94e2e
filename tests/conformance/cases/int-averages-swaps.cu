// grid=1 block=64 shared=0 words=896 compare=exact options=
// Averages without overflow, byte swaps, absolute values and vector dot products.

// Special integers for i < 8; otherwise w.
__device__ unsigned pick(unsigned i, unsigned w) {
  const unsigned edge[8] = {0,          1,          0xffffffff, 0x80000000,
                            0x7fffffff, 0x80008000, 0x80808080, 0x7f80ff00};
  return i < 8 ? edge[i] : w;
}

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  unsigned *o = out + 14 * t;
  unsigned a = pick(t % 16, in[t]), b = pick(t / 4, in[64 + t]);
  const unsigned results[] = {(unsigned)__hadd((int)a, (int)b), (unsigned)__rhadd(a, b),
      __uhadd(a, b), __urhadd(a, b), __nv_bswap16(a), __nv_bswap32(a),
      (unsigned)(__nv_bswap64(a * 1000003ull) >> 20), (unsigned)abs((int)a | 1),
      (unsigned)llabs((int)a * 5ll), (unsigned)llmin((int)a, (int)b), (unsigned)ullmax(a, (int)b),
      (unsigned)min((long)(int)a, (unsigned long)b),
      (unsigned)__dp2a_hi(make_short2(a, b), make_char4(1, 2, a, b), 7),
      __dp2a_lo(make_ushort2(a, b), make_uchar4(a, b, 3, 4), 7u)};
  for (unsigned result : results) *o++ = result;
}
