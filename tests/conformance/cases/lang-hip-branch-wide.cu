// grid=1 block=128 shared=0 words=256 compare=exact options=
// A HIP branch written for the width of the hardware, which may be 64 lanes.

#if defined(__HIPCC__)
#ifdef __GFX9__
#define LANES 64
#else
#define LANES __AMDGCN_WAVEFRONT_SIZE
#endif
#define SHUFFLE_XOR(v, d) __shfl_xor(v, d)
#define COUNT(yes) __popcll(__ballot(yes))
#else
#define LANES 32
#define SHUFFLE_XOR(v, d) __shfl_xor_sync(0xffffffff, v, d)
#define COUNT(yes) __popc(__ballot_sync(0xffffffff, yes))
#endif

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  unsigned *o = out + 2 * t;
  __shared__ unsigned sum, count;
  if (t == 0) sum = count = 0;
  __syncthreads();
  unsigned v = in[t], odd = COUNT(v & 1);
  for (int d = LANES / 2; d > 0; d /= 2) v += SHUFFLE_XOR(v, d);
  if (t % warpSize == 0) {
    atomicAdd(&sum, v);
    atomicAdd(&count, odd);
  }
  __syncthreads();
  o[0] = sum;
  o[1] = count;
}
