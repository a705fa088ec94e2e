// grid=1 block=128 shared=0 words=256 compare=exact options=
// Warps of one block loop for different counts, with warp operations and barriers inside.

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  unsigned *o = out + 2 * t;
  __shared__ unsigned cells[128];
  unsigned v = in[t];
  for (unsigned round = 0; round <= t / 32; round++) {
    cells[t] = v;
    __syncwarp();
    v = cells[t ^ 1] + __shfl_down_sync(0xffffffff, v, round + 1) + __ballot_sync(0xffffffff, v & 4);
    __syncwarp();
  }
  *o++ = v;
  unsigned steps = 0;
  while (__any_sync(0xffffffff, v > 1000u << t / 32 * 5)) {
    v /= 3;
    steps++;
  }
  *o++ = steps;
}
