// grid=1 block=64 shared=0 words=64 compare=exact options=
// NVRTC ignores an unroll pragma that has no loop or no positive count.

template <int N> struct Steps {
  static const int count = 2 * N;
};

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  unsigned *o = out + 1 * t;
  unsigned sum = 0;
#pragma unroll
  { sum += t; }
#pragma unroll 0
  for (int i = 0; i < 3; i++) sum = sum * 3 + in[i];
#pragma unroll(Steps<2>::count)
  for (int i = 0; i < 8; i++) sum = sum * 5 + in[i];
#pragma unroll
#pragma nv_diag_suppress 177
  for (int i = 0; i < 2; i++) sum ^= in[t + i];
#pragma unroll
  if (t % 2) sum++;
  *o = sum;
}
