// grid=1 block=64 shared=0 words=128 compare=exact options=
// The constructors of shared variables never run, so any class can be shared.

template <typename T> struct Complex {
  T re, im;
  __device__ Complex(T re = 0, T im = 0) : re(re), im(im) {}
};

struct Tally {
  unsigned count = 1;
};

template <typename T> __device__ T reversed(T value) {
  __shared__ T row[64];
  row[threadIdx.x] = value;
  __syncthreads();
  return row[63 - threadIdx.x];
}

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  unsigned *o = out + 2 * t;
  __shared__ Complex<float> cells[2][32];
  static __shared__ Tally tally;
  if (t == 0) tally.count = 5;
  cells[t / 32][t % 32] = Complex<float>(t, in[t] % 100);
  __syncthreads();
  auto bump = [=] { atomicAdd(&tally.count, (unsigned)cells[0][t % 32].im); };
  bump();
  __syncthreads();
  *o++ = tally.count + sizeof cells;
  *o++ = reversed(Complex<int>(in[t], 1)).re;
}
