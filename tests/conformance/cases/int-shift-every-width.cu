// grid=1 block=16 shared=0 words=256 compare=exact options=
// Undefined in C++. A count known only at run time is cut to 32 bits and read as unsigned; if that
// is the promoted width or more, the result is 0, or the sign.
__device__ void put64(unsigned *o, unsigned long long x) { o[0] = (unsigned)x, o[1] = (unsigned)(x >> 32); }
extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const long long counts[16] = {3, 8, 16, 31, 32, 33, 63, 64, 65, 256, 259, 65539, -1, -31, 1ll << 32, (1ll << 32) + 3};
  const unsigned t = threadIdx.x, w = in[t] | 0x80008081;
  const long long n = counts[t + (in[0] == 0)];
  const unsigned long long wide = (unsigned long long)w << 32 | in[t + 16];
  unsigned *o = out + 16 * t;
  o[0] = (unsigned char)((unsigned char)w << n);
  o[1] = (unsigned char)((unsigned char)w >> n);
  o[2] = (signed char)((signed char)w >> n);
  o[3] = (unsigned short)((unsigned short)w << n);
  o[4] = (unsigned short)((unsigned short)w >> n);
  o[5] = (short)((short)w >> n);
  o[6] = w << n;
  o[7] = w >> n;
  o[8] = (int)w >> n;
  o[9] = (int)(w << (32 - n)) >> (32 - n);
  put64(o + 10, wide << n);
  put64(o + 12, wide >> n);
  put64(o + 14, (long long)wide >> n);
}
