// grid=1 block=64 shared=0 words=960 compare=f32:65536 options=
// bfloat16 math functions, widened so that one step of the result is 65536 steps of a float.
#include <cuda_bf16.h>

// The bits of x, with every NaN made the same.
__device__ unsigned bits(float x) { return x != x ? 0x7fc00000 : __float_as_uint(x); }

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  unsigned *o = out + 15 * t;
  __nv_bfloat16 x = __ushort_as_bfloat16((in[t] & 0x81ff) + 0x3e80), p = __habs(x);
  const float results[] = {hexp(x), hexp2(x), hexp10(x), hsin(x), hcos(x), htanh(x), hrcp(x),
      hlog(p), hlog2(p), hlog10(p), hsqrt(p), hrsqrt(p), __nv_bfloat16(htanh(__half(x))),
      __nv_bfloat16(hlog10(__half(p))), __nv_bfloat16(hexp10(__half(x)))};
  for (float result : results) *o++ = bits(result);
}
