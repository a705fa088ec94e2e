// grid=1 block=64 shared=0 words=192 compare=exact options=-default-device
// With -default-device, plain functions and variables belong to the device.

int weights[3] = {3, 5, 7};
static unsigned factor = 11;
unsigned counts[64];
__constant__ unsigned fixed = 4;

struct Counter {
  static const unsigned start = 9;
};

unsigned twice(unsigned x) { return 2 * x + fixed; }

unsigned calls() {
  __shared__ unsigned cells[64];
  static const unsigned steps[2] = {1, 2};
  cells[threadIdx.x] = steps[threadIdx.x % 2];
  return cells[threadIdx.x];
}

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  unsigned *o = out + 3 * t;
  counts[t] = t;
  *o++ = weights[in[t] % 3] * factor;
  *o++ = Counter::start + twice(counts[t]);
  *o++ = calls();
}
