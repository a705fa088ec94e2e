// grid=1 block=64 shared=0 words=576 compare=exact options=
// Sines and cosines of whole and half turns are zeros with set signs.

// The bits of x, with every NaN made the same.
__device__ unsigned bits(float x) { return x != x ? 0x7fc00000 : __float_as_uint(x); }

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  unsigned *o = out + 9 * t;
  float x = ((int)t - 32) * 0.5f, sine, cosine;
  double wide_sine, wide_cosine;
  sincospif(x, &sine, &cosine);
  sincospi((double)x, &wide_sine, &wide_cosine);
  const float results[] = {sine, cosine, (float)wide_sine, (float)wide_cosine, sinpif(x),
      cospif(x), __saturatef(x * 0.0f), remainderf(x, 2), fmodf(x, 1)};
  for (float result : results) *o++ = bits(result);
}
