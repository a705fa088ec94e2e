// grid=1 block=16 shared=0 words=256 compare=exact options=
// Undefined in C++. A quotient or remainder by zero is all ones, and the lowest number divided by -1
// is itself. Each division has a divisor of its own: NVRTC derives a remainder from a quotient that it has.
__device__ void put64(unsigned *o, unsigned long long x) { o[0] = (unsigned)x, o[1] = (unsigned)(x >> 32); }
extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  const auto divisor = [&](int i) { return (t & 1 ? -1 : 0) + (in[i] == 0); };
  const int dividends[8] = {0, 1, 7, -7, -128, -32768, 0x7fffffff, -0x7fffffff - 1};
  const int a = dividends[t / 2];
  // The upper half is never 0, or NVRTC would divide in 32 bits.
  const long long wide = (unsigned long long)(a ? a : 5) << 32;
  unsigned *o = out + 16 * t;
  *(signed char *)&o[0] = (signed char)a / (signed char)divisor(0);
  *(unsigned char *)&o[1] = (unsigned char)a % (unsigned char)divisor(1);
  *(short *)&o[2] = (short)a % (short)divisor(2);
  *(unsigned short *)&o[3] = (unsigned short)a / (unsigned short)divisor(3);
  o[4] = a / divisor(4);
  o[5] = a % divisor(5);
  o[6] = (unsigned)a / divisor(6);
  o[7] = (unsigned)a % divisor(7);
  put64(o + 8, wide / divisor(8));
  put64(o + 10, wide % divisor(9));
  put64(o + 12, (unsigned long long)wide / divisor(10));
  put64(o + 14, (unsigned long long)wide % divisor(11));
}
