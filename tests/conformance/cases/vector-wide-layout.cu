// grid=1 block=1 shared=0 words=14 compare=exact options=
// Sizes and alignments of the vectors of four 8-byte elements, and of the narrow floats.
#include <cuda_fp8.h>

template <typename T> __device__ unsigned layout() { return sizeof(T) << 16 | alignof(T); }

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  unsigned *o = out + 14 * t;
  const unsigned results[] = {layout<double4>(), layout<double4_16a>(), layout<double4_32a>(),
      layout<long4>(), layout<ulonglong4_32a>(), layout<__half>(), layout<__half2>(),
      layout<__nv_bfloat162>(), layout<__nv_fp8_e4m3>(), layout<__nv_fp8x2_e5m2>(),
      layout<__nv_fp8x4_e4m3>(), layout<cudaExtent>(), layout<cudaPitchedPtr>(),
      layout<cudaTextureObject_t>()};
  for (unsigned result : results) *o++ = result;
}
