// grid=1 block=32 shared=0 words=256 compare=exact options=
// Undefined in C++. NVRTC keeps a bool's byte as it is: a copy has the same byte, and as a number it is
// a signed char.
extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  __shared__ unsigned char bytes[64];
  bytes[t] = in[t] & 0x83, bytes[t + 32] = in[t + 32] & 3;
  __syncthreads();
  const bool *flags = (const bool *)bytes;
  const bool a = flags[t], b = flags[63 - t];
  unsigned *o = out + 8 * t;
  o[0] = a;
  o[1] = a * 7 + 1;
  o[2] = __float_as_uint(a);
  o[3] = a == true;
  o[4] = a == b;
  o[5] = a & b;
  o[6] = a ^ b;
  *(bool *)(o + 7) = a;
}
