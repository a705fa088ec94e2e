// grid=1 block=64 shared=0 words=128 compare=exact options=
// Asynchronous copies to shared memory, with and without zero fill.
#include <cuda_pipeline_primitives.h>

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  unsigned *o = out + 2 * t;
  __shared__ uint4 cells[64];
  __pipeline_memcpy_async(cells + t, in + 4 * t, 16, t % 2 ? 8 : 0);
  __pipeline_commit();
  __pipeline_wait_prior(0);
  __syncthreads();
  *o++ = cells[63 - t].y;
  *o++ = cells[63 - t].w;
}
