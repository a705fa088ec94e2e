// grid=1 block=64 shared=0 words=256 compare=exact options=
// "C" operands put constant text into the instruction.

template <int Mode> struct Rounding { static constexpr char suffix[] = ""; };
template <> struct Rounding<1> { static constexpr char suffix[] = ".rz"; };
template <> struct Rounding<2> { static constexpr char suffix[] = ".rp"; };

template <int Mode, bool Adds> __device__ unsigned combine(float a, float b) {
  static constexpr char add[] = "add", multiply[] = "mul";
  float d;
  if constexpr (Adds)
    asm("%1%2.f32 %0, %3, %4;" : "=f"(d) : "C"(add), "C"(Rounding<Mode>::suffix), "f"(a), "f"(b));
  else
    asm("%1.f32%2 %0, %3, %4;"
        : "=f"(d)
        : "C"(multiply), "C"(Rounding<Mode>::suffix), "f"(a), "f"(b));
  return __float_as_uint(d);
}

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  unsigned *o = out + 4 * t;
  const float a = (int)in[t], b = in[64 + t] >> 12;
  o[0] = combine<0, true>(a, b);
  o[1] = combine<1, true>(a, b);
  o[2] = combine<2, true>(a, b);
  o[3] = combine<1, false>(a, b);
}
