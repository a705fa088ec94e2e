// grid=1 block=1 shared=0 words=132 compare=exact options=
// Undefined in C++. A constant that does not fit is cast as it would be at run time, whether it is a
// literal or known only after inlining.
__device__ void put64(unsigned *o, unsigned long long x) { o[0] = (unsigned)x, o[1] = (unsigned)(x >> 32); }
template <class T> __device__ void cast_to_all(unsigned *o, T x) {
  o[0] = (signed char)x;
  o[1] = (unsigned char)x;
  o[2] = (short)x;
  o[3] = (unsigned short)x;
  o[4] = (int)x;
  o[5] = (unsigned)x;
  put64(o + 6, (long long)x);
  put64(o + 8, (unsigned long long)x);
}
extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const float values[6] = {__int_as_float(0x7fc00000), -200.f, 70000.f, 3e9f, 1e30f, -1e30f};
#pragma unroll
  for (int i = 0; i < 6; i++) {
    cast_to_all(out + 20 * i, values[i]);
    cast_to_all(out + 20 * i + 10, (double)values[i]);
  }
  unsigned *o = out + 120;
  o[0] = (unsigned char)300.f;
  o[1] = (unsigned char)-1.f;
  o[2] = (short)40000.f;
  o[3] = (int)1e10f;
  o[4] = (int)-1e10;
  o[5] = (unsigned)-1.f;
  o[6] = (unsigned)1e10;
  o[7] = (int)(1.f / 0.f);
  put64(o + 8, (long long)1e30f);
  put64(o + 10, (unsigned long long)-1.0);
}
