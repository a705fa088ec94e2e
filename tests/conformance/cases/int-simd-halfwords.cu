// grid=1 block=64 shared=0 words=2624 compare=exact options=
// Every video instruction on halfwords.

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
  const unsigned results[] = {__vneg2(a), __vnegss2(a), __vabs2(a), __vabsss2(a), __vadd2(a, b),
      __vsub2(a, b), __vaddss2(a, b), __vsubss2(a, b), __vaddus2(a, b), __vsubus2(a, b),
      __vhaddu2(a, b), __vavgs2(a, b), __vavgu2(a, b), __vmins2(a, b), __vminu2(a, b),
      __vmaxs2(a, b), __vmaxu2(a, b), __vabsdiffs2(a, b), __vabsdiffu2(a, b), __vsads2(a, b),
      __vsadu2(a, b), __vcmpeq2(a, b), __vcmpne2(a, b), __vcmplts2(a, b), __vcmpltu2(a, b),
      __vcmples2(a, b), __vcmpleu2(a, b), __vcmpgts2(a, b), __vcmpgtu2(a, b), __vcmpges2(a, b),
      __vcmpgeu2(a, b), __vseteq2(a, b), __vsetne2(a, b), __vsetlts2(a, b), __vsetltu2(a, b),
      __vsetles2(a, b), __vsetleu2(a, b), __vsetgts2(a, b), __vsetgtu2(a, b), __vsetges2(a, b),
      __vsetgeu2(a, b)};
  for (unsigned result : results) *o++ = result;
}
