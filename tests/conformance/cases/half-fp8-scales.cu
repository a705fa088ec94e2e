// grid=1 block=64 shared=0 words=640 compare=exact options=
// The e8m0 scale, rounded toward zero and upward.
#include <cuda_fp8.h>

// Special floats for i < 16; otherwise one made from w, 2^-7 <= |x| < 2^9.
__device__ float pick(unsigned i, unsigned w) {
  const unsigned edge[16] = {0x00000000, 0x80000000, 0x00000001, 0x807fffff, 0x00800000, 0x3f000000,
                             0xbf000000, 0x3fc00000, 0x40200000, 0xc0200000, 0x4f000000, 0xcf000001,
                             0x7f7fffff, 0x7f800000, 0xff800000, 0x7fc00000};
  return __uint_as_float(i < 16 ? edge[i] : (w & 0x87ffffff) + 0x3c000000);
}

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  unsigned *o = out + 10 * t;
  float x = pick(t, in[t]);
  __nv_fp8_e8m0 code;
  code.__x = t < 2 ? t * 254 : in[t] % 255;
  const unsigned results[] = {__nv_cvt_float_to_e8m0(x, __NV_NOSAT, cudaRoundZero),
      __nv_cvt_float_to_e8m0(x, __NV_NOSAT, cudaRoundPosInf),
      __nv_cvt_float_to_e8m0(x, __NV_SATFINITE, cudaRoundZero),
      __nv_cvt_float_to_e8m0(x, __NV_SATFINITE, cudaRoundPosInf),
      __nv_cvt_double_to_e8m0(x * 1e-36, __NV_SATFINITE, cudaRoundPosInf),
      __nv_cvt_bfloat16raw_to_e8m0(__float2bfloat16(x), __NV_NOSAT, cudaRoundPosInf),
      __nv_fp8_e8m0(x).__x, __nv_fp8x2_e8m0(make_float2(x, 3 * x)).__x,
      __nv_cvt_e8m0_to_bf16raw(code.__x).x, __float_as_uint(float(code))};
  for (unsigned result : results) *o++ = result;
}
