// grid=1 block=64 shared=0 words=64 compare=exact options=
// A product is rounded to float before it is rounded to half.
#include <cuda_fp16.h>

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  unsigned *o = out + 1 * t;
  // The exact product is just off a tie of halves, and the float product is often on it.
  float tie = __uint_as_float((in[t] & 0x007fe000) | 0x3f801000);
  float a = __uint_as_float((in[64 + t] & 0x007fffff) | 0x3f800000), b = tie / a;
  const unsigned results[] = {__half_as_ushort(__float2half(a * b))};
  for (unsigned result : results) *o++ = result;
}
