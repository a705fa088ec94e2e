// grid=1 block=96 shared=0 words=288 compare=exact options=
// A HIP branch that takes the width from warpSize, with HIP's types and vector operators.

#ifdef __HIP_PLATFORM_AMD__
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>
#define THREAD hipThreadIdx_x
#define SHUFFLE_DOWN(v, d) __shfl_down(v, d)
#else
#include <cuda_fp16.h>
#define THREAD threadIdx.x
#define SHUFFLE_DOWN(v, d) __shfl_down_sync(0xffffffff, v, d)
typedef unsigned uint, uint32_t;
__device__ float2 operator+(float2 a, float2 b) { return make_float2(a.x + b.x, a.y + b.y); }
#endif

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  unsigned *o = out + 3 * t;
  __shared__ uint32_t totals[3];
  uint32_t v = in[THREAD];
  for (int d = warpSize / 2; d > 0; d /= 2) v += SHUFFLE_DOWN(v, d);
  if (t % warpSize == 0) totals[t / warpSize] = v;
  __syncthreads();
  for (uint i = 0; i < blockDim.x / warpSize; i++) o[0] += totals[i];
  float2 p = make_float2(t, 1) + make_float2(0.5f, t);
  o[1] = __float_as_uint(p.x * p.y);
  o[2] = __half_as_ushort(__float2half(p.x)) + __shfl_sync(0xffffffff, t, 5);
}
