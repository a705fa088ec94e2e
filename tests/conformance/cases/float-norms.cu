// grid=1 block=32 shared=0 words=256 compare=f32:6 options=
// Norms, of values whose squares would overflow or underflow too.

// A float in (0, 1), exactly.
__device__ float unit(unsigned w) { return (float)(w >> 8 | 1) * (1.0f / 16777216); }

// The bits of x, with every NaN made the same.
__device__ unsigned bits(float x) { return x != x ? 0x7fc00000 : __float_as_uint(x); }

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  unsigned *o = out + 8 * t;
  const float scale = t % 3 == 0 ? 1 : t % 3 == 1 ? 1e30f : -1e-30f;
  float v[5];
  for (int i = 0; i < 5; i++) v[i] = unit(in[5 * t + i]) * scale;
  const float results[] = {hypotf(v[0], v[1]), rhypotf(v[0], v[1]), norm3df(v[0], v[1], v[2]),
      rnorm3df(v[0], v[1], v[2]), norm4df(v[0], v[1], v[2], v[3]),
      rnorm4df(v[0], v[1], v[2], v[3]), normf(5, v), rnormf(5, v)};
  for (float result : results) *o++ = bits(result);
}
