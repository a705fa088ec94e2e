// grid=1 block=4 shared=0 words=16 compare=exact options=
// Undefined in C++. The absolute value of the lowest number is that number, and still negative.
extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x + (in[0] == 0);
  const int a = t << 30;
  const long long wide = (unsigned long long)t << 62;
  unsigned *o = out + 4 * threadIdx.x;
  o[0] = abs(a) < 0;
  o[1] = (long long)abs(a) >> 32;
  o[2] = abs(a) % 1000;
  o[3] = llabs(wide) < 0;
}
