// grid=1 block=64 shared=0 words=1152 compare=f32:16 options=
// The fast intrinsics. Results with an absolute bound get an offset.

// A float in (0, 1), exactly.
__device__ float unit(unsigned w) { return (float)(w >> 8 | 1) * (1.0f / 16777216); }

// The bits of x, with every NaN made the same.
__device__ unsigned bits(float x) { return x != x ? 0x7fc00000 : __float_as_uint(x); }

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  unsigned *o = out + 18 * t;
  float u = unit(in[t]), x = (u - 0.5f) * 4, sine, cosine;
  __sincosf(x, &sine, &cosine);
  const float results[] = {__sinf(x) + 3, __cosf(x) + 3, sine + 3, cosine + 3, __tanf(u) + 3,
      __expf(x), __exp10f(u), __expf(-95 - u), __logf(u) - 2, __log2f(u) - 2, __log10f(u) - 2,
      __logf(u * 1e-39f), __powf(u + 1, x), __powf(-u, 2), __fdividef(x, u),
      __fdividef(x * 1e30f, 1e38f + u * 1e38f), __fdividef(x * 1e-30f, u * 1e-39f),
      fdividef(x, u)};
  for (float result : results) *o++ = bits(result);
}
