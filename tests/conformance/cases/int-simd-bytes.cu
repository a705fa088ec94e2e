// grid=1 block=64 shared=0 words=2624 compare=exact options=
// Every video instruction on bytes.

// Special integers for i < 8; otherwise w.
__device__ unsigned pick(unsigned i, unsigned w) {
  const unsigned edge[8] = {0,          1,          0xffffffff, 0x80000000,
                            0x7fffffff, 0x80008000, 0x80808080, 0x7f80ff00};
  return i < 8 ? edge[i] : w;
}

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  unsigned *o = out + 41 * t;
  unsigned a = pick(t % 16, in[t]), b = pick(t / 4, in[64 + t]);
  const unsigned results[] = {__vneg4(a), __vnegss4(a), __vabs4(a), __vabsss4(a), __vadd4(a, b),
      __vsub4(a, b), __vaddss4(a, b), __vsubss4(a, b), __vaddus4(a, b), __vsubus4(a, b),
      __vhaddu4(a, b), __vavgs4(a, b), __vavgu4(a, b), __vmins4(a, b), __vminu4(a, b),
      __vmaxs4(a, b), __vmaxu4(a, b), __vabsdiffs4(a, b), __vabsdiffu4(a, b), __vsads4(a, b),
      __vsadu4(a, b), __vcmpeq4(a, b), __vcmpne4(a, b), __vcmplts4(a, b), __vcmpltu4(a, b),
      __vcmples4(a, b), __vcmpleu4(a, b), __vcmpgts4(a, b), __vcmpgtu4(a, b), __vcmpges4(a, b),
      __vcmpgeu4(a, b), __vseteq4(a, b), __vsetne4(a, b), __vsetlts4(a, b), __vsetltu4(a, b),
      __vsetles4(a, b), __vsetleu4(a, b), __vsetgts4(a, b), __vsetgtu4(a, b), __vsetges4(a, b),
      __vsetgeu4(a, b)};
  for (unsigned result : results) *o++ = result;
}
