// grid=1 block=64 shared=0 words=512 compare=exact options=
// Statements that macros and conditions build, and registers and carries that outlive a statement.

#define PTX asm volatile
#define RUN(...) asm(__VA_ARGS__)
#define BINARY(op, type, d, a, b) asm(#op "." #type " %0, %1, %2;" : "=r"(d) : "r"(a), "r"(b))
#define MOVE_IF_TOP(to, from) asm volatile("@%%top mov.b32 %0, %1;" : "+r"(to) : "r"(from))
#define SAME(x) x
#define AGAIN(x) SAME(x)

__device__ __forceinline__ unsigned add_cc(unsigned a, unsigned b) {
  PTX("add.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
  return a;
}
__device__ __forceinline__ unsigned addc(unsigned a, unsigned b) {
  PTX("addc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
  return a;
}

template <int Shift> __device__ unsigned down(unsigned v) {
  RUN("{ .reg .pred p; again%=: setp.gt.u32 p, %0, 1000; @!p bra done%=;"
      "shr.u32 %0, %0, %1; bra again%=; done%=: }"
      : "+r"(v)
      : "n"(Shift));
  return v;
}

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x, a = in[t], b = in[64 + t];
  unsigned *o = out + 8 * t, *next = o;
  BINARY(min, s32, *next++, a, b);
  if (t & 1)
    AGAIN(BINARY(mul.hi, u32, o[1], a, b));
  else
    AGAIN(asm("xor.b32 %0, %1, %2;" : "=r"(o[1]) : "r"(a), "r"(b)));
  asm(
#ifdef ABSENT
      "add.u32 %0, %1, 1;"
#else
      R"(
        sub.u32 %0, %1, 1; // a comment
      )"
#endif
      : "=r"(o[2])
      : "r"(a));
  o[3] = down<1>(a) + 1000 * down<5>(b) + (next - o);

  for (int i = 0; i < 2; i++) {
    const unsigned low = add_cc(a, b >> i), carry = addc(0, 0);
    unsigned outer = low, inner = 7;
    PTX("{ .reg.pred %top;");
    PTX("setp.ne.u32 %%top, %0, 0;" ::"r"(carry));
    PTX("{ .reg .pred %%top; setp.lt.s32 %%top, %0, 0;" ::"r"(a));
    MOVE_IF_TOP(inner, b);
    PTX("}");
    MOVE_IF_TOP(outer, t);
    PTX("}");
    asm volatile("" : "+r"(outer));
    o[4 + 2 * i] = outer;
    o[5 + 2 * i] = inner;
  }
}
