// grid=1 block=32 shared=0 words=224 compare=exact options=
// Undefined in C++. However a bool reaches a test, any byte but zero is true.
struct Item { bool valid; unsigned char weight; };
__device__ __noinline__ unsigned choose(bool flag) { return flag ? 10 : 20; }
extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  __shared__ unsigned char bytes[64];
  bytes[t] = in[t] & 0x83, bytes[t + 32] = in[t + 32] & 0x82;
  __syncthreads();
  const bool *flags = (const bool *)bytes;
  const bool a = flags[t], b = flags[63 - t];
  const Item item = ((const Item *)bytes)[t];
  unsigned *o = out + 7 * t;
  o[0] = !a;
  o[1] = a && b;
  o[2] = a || b;
  o[3] = a != false;
  o[4] = choose(a);
  o[5] = item.valid ? item.weight + 1 : 0;
  o[6] = __syncthreads_count(b);
}
