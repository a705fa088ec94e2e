// grid=1 block=64 shared=0 words=2368 compare=exact options=
// The DPX minima and maxima.

// Special integers for i < 8; otherwise w.
__device__ unsigned pick(unsigned i, unsigned w) {
  const unsigned edge[8] = {0,          1,          0xffffffff, 0x80000000,
                            0x7fffffff, 0x80008000, 0x80808080, 0x7f80ff00};
  return i < 8 ? edge[i] : w;
}

__device__ unsigned packed(const bool *flags) {
  unsigned word = 0;
  for (int i = 0; i < 12; i++) word |= flags[i] << i;
  return word;
}

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  unsigned *o = out + 37 * t;
  unsigned a = pick(t % 16, in[t]), b = pick(t / 4, in[64 + t]);
  unsigned c = pick(t % 11, in[128 + t]);
  bool p[12];
  const unsigned results[] = {(unsigned)__vimin3_s32(a, b, c), (unsigned)__vimin3_u32(a, b, c),
      (unsigned)__vimin3_s16x2(a, b, c), (unsigned)__vimin3_u16x2(a, b, c),
      (unsigned)__vimin3_s32_relu(a, b, c), (unsigned)__vimin3_s16x2_relu(a, b, c),
      (unsigned)__vimax3_s32(a, b, c), (unsigned)__vimax3_u32(a, b, c),
      (unsigned)__vimax3_s16x2(a, b, c), (unsigned)__vimax3_u16x2(a, b, c),
      (unsigned)__vimax3_s32_relu(a, b, c), (unsigned)__vimax3_s16x2_relu(a, b, c),
      (unsigned)__viaddmin_s32(a, b, c), (unsigned)__viaddmin_u32(a, b, c),
      (unsigned)__viaddmin_s16x2(a, b, c), (unsigned)__viaddmin_u16x2(a, b, c),
      (unsigned)__viaddmin_s32_relu(a, b, c), (unsigned)__viaddmin_s16x2_relu(a, b, c),
      (unsigned)__viaddmax_s32(a, b, c), (unsigned)__viaddmax_u32(a, b, c),
      (unsigned)__viaddmax_s16x2(a, b, c), (unsigned)__viaddmax_u16x2(a, b, c),
      (unsigned)__viaddmax_s32_relu(a, b, c), (unsigned)__viaddmax_s16x2_relu(a, b, c),
      (unsigned)__vimin_s32_relu(a, b), (unsigned)__vimin_s16x2_relu(a, b),
      (unsigned)__vimax_s32_relu(a, b), (unsigned)__vimax_s16x2_relu(a, b),
      (unsigned)__vibmin_s32(a, b, p), (unsigned)__vibmax_s32(a, b, p + 1),
      __vibmin_u32(a, b, p + 2), __vibmax_u32(a, b, p + 3), __vibmin_s16x2(a, b, p + 4, p + 5),
      __vibmax_s16x2(a, b, p + 6, p + 7), __vibmin_u16x2(a, b, p + 8, p + 9),
      __vibmax_u16x2(a, b, p + 10, p + 11), packed(p)};
  for (unsigned result : results) *o++ = result;
}
