// grid=1 block=16 shared=0 words=48 compare=exact options=
// Undefined in C++. An enumeration holds any value of its underlying type.
enum Mode { COPY, ADD, SCALE };
__device__ unsigned cost(Mode mode) {
  switch (mode) {
  case COPY: return 10;
  case ADD: return 21;
  case SCALE: return 37;
  }
  return 99;
}
extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  const Mode mode = (Mode)((int)in[t] >> 2 * t);
  out[3 * t] = mode;
  out[3 * t + 1] = cost(mode);
  out[3 * t + 2] = mode > SCALE;
}
