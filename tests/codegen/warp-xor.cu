#ifdef NATIVE
#define SHUFFLE(v, d) __shfl_xor(v, d, 32)
#else
#define SHUFFLE(v, d) __shfl_xor_sync(0xffffffff, v, d)
#endif

extern "C" __global__ void sum(const double *in, double *out) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  double v = in[i];
  for (int d = 16; d > 0; d /= 2) v += SHUFFLE(v, d);
  if (i % 32 == 0) out[i / 32] = v;
}
