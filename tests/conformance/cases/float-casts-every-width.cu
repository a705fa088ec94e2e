// grid=1 block=12 shared=0 words=576 compare=exact options=
// Undefined in C++. Floats and doubles clamp to 32 or 64 bits, and narrower types keep the low bits of
// that; halves and bfloat16 clamp to the type itself. NaN gives 0 or the top bit, by source and width.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
__device__ void put64(unsigned *o, unsigned long long x) { o[0] = (unsigned)x, o[1] = (unsigned)(x >> 32); }
template <class T> __device__ void cast_to_all(unsigned *o, T x) {
  struct { int field : 12; } bits = {};
  bits.field = (int)x;
  o[0] = (bool)x;
  o[1] = (signed char)x;
  o[2] = (unsigned char)x;
  o[3] = (short)x;
  o[4] = (unsigned short)x;
  o[5] = (int)x;
  o[6] = (unsigned)x;
  o[7] = bits.field;
  put64(o + 8, (long long)x);
  put64(o + 10, (unsigned long long)x);
}
extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const float infinity = __int_as_float(0x7f800000), nan = __int_as_float(0x7fc00000);
  const float values[12] = {nan, -nan, infinity, -infinity, -0.5f, -200.f, 300.f, 40000.f, 3e9f, -3e9f, 1e19f, 1e30f};
  const float x = values[threadIdx.x + (in[0] == 0)];
  unsigned *o = out + 48 * threadIdx.x;
  cast_to_all(o, x);
  cast_to_all(o + 12, x * 1.000001);
  cast_to_all(o + 24, __float2half(x));
  cast_to_all(o + 36, __float2bfloat16(x));
}
