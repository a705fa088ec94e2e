// grid=1 block=64 shared=0 words=896 compare=exact options=
// fp8 without saturation, from each source type, in vectors, and back to integers.
#include <cuda_fp8.h>

// Special floats for i < 16; otherwise one made from w, 2^-7 <= |x| < 2^9.
__device__ float pick(unsigned i, unsigned w) {
  const unsigned edge[16] = {0x00000000, 0x80000000, 0x00000001, 0x807fffff, 0x00800000, 0x3f000000,
                             0xbf000000, 0x3fc00000, 0x40200000, 0xc0200000, 0x4f000000, 0xcf000001,
                             0x7f7fffff, 0x7f800000, 0xff800000, 0x7fc00000};
  return __uint_as_float(i < 16 ? edge[i] : (w & 0x87ffffff) + 0x3c000000);
}

// An e4m3 code, with both NaNs made the same.
__device__ unsigned finite(unsigned code) { return code == 0xff ? 0x7f : code; }

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  unsigned *o = out + 14 * t;
  float x = pick(t % 15 == t ? t : 16, in[t]), y = pick(16, in[64 + t]) * 300;
  __nv_fp8x4_e4m3 quad(make_float4(x, y, x / 512, -y));
  __nv_fp8x2_e5m2 pair(__floats2half2_rn(x, y));
  __nv_fp8_e4m3 code;
  code.__x = in[t] % 0x7f | (t & 1) << 7;
  const unsigned results[] = {quad.__x, pair.__x, __float_as_uint(float4(quad).z),
      __float_as_uint(float2(pair).y), __nv_cvt_float_to_fp8(y, __NV_NOSAT, __NV_E5M2),
      finite(__nv_cvt_float_to_fp8(x * 2, __NV_NOSAT, __NV_E4M3)),
      __nv_cvt_double2_to_fp8x2(make_double2(x, y / 3.0), __NV_SATFINITE, __NV_E5M2),
      __nv_cvt_bfloat16raw_to_fp8(__float2bfloat16(x), __NV_SATFINITE, __NV_E4M3),
      __nv_fp8_e4m3((int)in[t] >> 22).__x, __nv_fp8_e5m2(in[t] >> t % 32).__x,
      (unsigned)int(code), (unsigned char)code, bool(code),
      __nv_cvt_fp8x2_to_halfraw2(in[t] & 0xfbfb, __NV_E5M2).y};
  for (unsigned result : results) *o++ = result;
}
