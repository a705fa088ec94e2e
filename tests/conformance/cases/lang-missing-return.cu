// grid=1 block=32 shared=0 words=64 compare=exact options=
// Undefined in C++. A function that ends without its return statement still returns. Nothing uses the value.
__device__ int store_if_odd(unsigned *to, unsigned value) {
  if (value % 2 == 0) return 0;
  *to = value;
}
extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  store_if_odd(out + 2 * t, in[t]);
  out[2 * t + 1] = t + 1;
}
