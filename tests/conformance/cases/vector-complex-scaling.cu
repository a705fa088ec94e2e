// grid=1 block=64 shared=0 words=320 compare=f32:8 options=
// Complex division and magnitude, where the squares would overflow.
#include <cuComplex.h>

// A float in (0, 1), exactly.
__device__ float unit(unsigned w) { return (float)(w >> 8 | 1) * (1.0f / 16777216); }

// The bits of x, with every NaN made the same.
__device__ unsigned bits(float x) { return x != x ? 0x7fc00000 : __float_as_uint(x); }

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  unsigned *o = out + 5 * t;
  float scale = t % 2 ? 1e30f : 1;
  cuComplex a = make_cuComplex((3 + unit(in[t])) * scale, unit(in[64 + t]) * scale),
            b = make_cuComplex(2 * scale, -(1 + unit(in[128 + t])) * scale);
  cuDoubleComplex wide = cuCdiv(cuComplexFloatToDouble(a), cuComplexFloatToDouble(b));
  const float results[] = {cuCabsf(a), cuCdivf(a, b).x, cuCdivf(a, b).y, (float)cuCabs(wide),
      cuCabsf(make_cuComplex(0, 0))};
  for (float result : results) *o++ = bits(result);
}
