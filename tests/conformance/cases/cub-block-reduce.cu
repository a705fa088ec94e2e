// grid=1 block=16,12 shared=0 words=56 compare=exact options=
// cub::BlockReduce with each algorithm, on blocks that shrink as threads leave. The float sums
// depend on the order of combining, which CUB's manual leaves open.
#include <cub/block/block_reduce.cuh>
#include <cuda_fp16.h>

struct Uneven {  // neither commutative nor associative, so it shows the whole order
  __device__ unsigned operator()(unsigned a, unsigned b) const { return a * 31 + (b ^ b >> 7); }
};

template <int ROWS, cub::BlockReduceAlgorithm HOW>
__device__ void reduce(const unsigned *in, unsigned *o) {
  using Floats = cub::BlockReduce<float, 16, HOW, ROWS>;
  using Words = cub::BlockReduce<unsigned, 16, HOW, ROWS>;
  __shared__ typename Floats::TempStorage floats;
  __shared__ typename Words::TempStorage words;
  const unsigned t = threadIdx.y * 16 + threadIdx.x;
  float f[7];
  for (int i = 0; i < 7; i++) f[i] = (int)in[7 * t + i] * 0x1p-20f;
  const float all = Floats(floats).Sum(f);
  const unsigned mixed = Words(words).Reduce(in[t], Uneven());
  __syncthreads();
  const float some = Floats(floats).Sum(f[0], 16 * ROWS - 5 - in[0] % (8 * ROWS));
  const unsigned few = Words(words).Reduce(in[t], Uneven(), 11);
  if (t == 0) o[0] = __float_as_uint(all), o[1] = mixed, o[2] = __float_as_uint(some), o[3] = few;
}

template <int ROWS> __device__ void each_algorithm(const unsigned *in, unsigned *o) {
  reduce<ROWS, cub::BLOCK_REDUCE_WARP_REDUCTIONS>(in, o);
  reduce<ROWS, cub::BLOCK_REDUCE_RAKING>(in + 1, o + 4);
  reduce<ROWS, cub::BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY>(in + 2, o + 8);
}

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.y * 16 + threadIdx.x;
  double d[3];
  __half h[7];
  for (int i = 0; i < 3; i++) d[i] = 1.0 / (in[3 * t + i] | 1);
  for (int i = 0; i < 7; i++) h[i] = __float2half((int)in[7 * t + i] * 0x1p-28f);
  const double sum = cub::BlockReduce<double, 16, cub::BLOCK_REDUCE_WARP_REDUCTIONS, 12>().Sum(d);
  const __half narrow = cub::BlockReduce<__half, 16, cub::BLOCK_REDUCE_RAKING, 12>().Sum(h);
  if (t == 0) out[0] = __double2loint(sum), out[1] = __half_as_ushort(narrow);
  if (t < 16) out[4 + t] = __half_as_ushort(cub::ThreadReduce(h, cuda::std::plus<>()));

  each_algorithm<12>(in, out + 20);
  if (threadIdx.y >= 7) return;
  each_algorithm<7>(in + 1000, out + 32);
  if (threadIdx.y >= 1) return;
  each_algorithm<1>(in + 2000, out + 44);
}
