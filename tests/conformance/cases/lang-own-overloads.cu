// grid=1 block=64 shared=0 words=320 compare=exact options=
// A kernel supplies what CUDA lacks, under names that HIP takes, and reuses built-in names.

typedef unsigned ushort, ulong;
const int unsafeAtomicAdd = 4;

struct half {
  ushort bits;
};

struct Launch {
  dim3 blockDim;
  int warpSize;
};

__device__ unsigned __lane_id() { return threadIdx.x % 32; }
template <typename T> __device__ T __shfl(T v, int lane) { return __shfl_sync(~0u, v, lane); }
template <typename T> __device__ T __ldg(const T *p) { return *p; }
__device__ void atomicMax(float *cell, float x) { atomicMax((int *)cell, __float_as_int(x)); }

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  unsigned *o = out + 5 * t;
  Launch launch = {blockDim, 3};
  dim3 self(threadIdx), gridDim = threadIdx;
  auto index = blockIdx;
  *o++ = launch.blockDim.x * launch.warpSize + self.x + gridDim.x + index.x;
  *o++ = __shfl(in[t], 3);
  atomicMax((float *)o++, t - 20.0f);
  *o++ = __ldg((const Launch *)in).warpSize;
  half value = {(ushort)(t + unsafeAtomicAdd)};
  *o++ = value.bits + __lane_id() + sizeof(ulong);
}
