// grid=1 block=64 shared=0 words=64 compare=exact options=
// PTX in code that no kernel reaches does no harm.

__device__ unsigned lane() {
  unsigned id;
  asm("mov.u32 %0, %laneid;" : "=r"(id));
  return id;
}

template <bool Fast> __device__ unsigned choose(unsigned v) {
  float x = v;
  if (Fast) asm volatile("ex2.approx.f32 %0, %0;" : "+f"(x));
  return __float_as_uint(x);
}

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  unsigned *o = out + 1 * t;
  *o = choose<false>(in[t]);
}
