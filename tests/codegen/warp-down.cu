#ifdef NATIVE
#define SHUFFLE(v, d) __shfl_down(v, d, 32)
#else
#define SHUFFLE(v, d) __shfl_down_sync(0xffffffff, v, d)
#endif

extern "C" __global__ void sum(const float *in, float *out) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  float v = in[i];
  for (int d = 16; d > 0; d /= 2) v += SHUFFLE(v, d);
  if (i % 32 == 0) out[i / 32] = v;
}
