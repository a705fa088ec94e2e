// grid=1 block=96 shared=0 words=672 compare=exact options=
// Several groups of one warp make the same call, each with its own mask.

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  unsigned *o = out + 7 * t;
  unsigned v = in[t], peers = __match_any_sync(0xffffffff, v % 3);
  int same;
  const unsigned results[] = {__reduce_add_sync(peers, v),
      (unsigned)__reduce_min_sync(peers, (int)v), __match_any_sync(peers, (double)(v >> 31)),
      __match_all_sync(peers, v % 3, &same), __ballot_sync(peers, v & 8),
      __shfl_sync(peers, v, 31 - __clz(peers)),
      __match_any_sync(0xffffffff, t % 2 ? 0.0f : -0.0f)};
  for (unsigned result : results) *o++ = result;
}
