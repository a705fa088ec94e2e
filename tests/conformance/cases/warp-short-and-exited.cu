// grid=1 block=76 shared=0 words=608 compare=exact options=
// A last warp of 12 lanes, and lanes that exit early: full masks name only those that remain.

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  unsigned *o = out + 8 * t;
  unsigned v = in[t];
  if (t % 32 >= 28) return;
  int same;
  *o++ = __ballot_sync(0xffffffff, v & 1);
  *o++ = __all_sync(0xffffffff, t < 200) + 2 * __uni_sync(0xffffffff, t < 40);
  *o++ = __match_any_sync(0xffffffff, v % 4);
  *o++ = __reduce_add_sync(0xffffffff, v);
  *o++ = __shfl_sync(0xffffffff, v, 11);
  *o++ = __match_all_sync(__ballot_sync(0xffffffff, true), t / 32, &same);
  *o++ = __syncthreads_count(v & 2);
  *o++ = !!__syncthreads_and(t != 29) + 2 * !!__syncthreads_or(t == 75);
}
