// grid=1 block=64 shared=0 words=512 compare=exact options=
// cub::WarpReduce and cub::WarpScan on whole, split and odd warps. The float sums depend on the
// order of combining, which CUB's manual leaves open.
#include <cub/thread/thread_operators.cuh>
#include <cub/warp/warp_reduce.cuh>
#include <cub/warp/warp_scan.cuh>

// Where the names of CUB 2 exist, they must give the same answers.
#ifdef CUB_MAX
typedef cub::Sum Add;
typedef cub::Max Larger;
#else
typedef cuda::std::plus<> Add;
typedef cuda::maximum<> Larger;
#endif

struct Uneven {  // neither commutative nor associative, so it shows the whole order
  __device__ unsigned operator()(unsigned a, unsigned b) const { return a * 31 + (b ^ b >> 7); }
};

__device__ void mix(unsigned &h, unsigned x) { h = (h ^ x) * 0x01000193 + (h >> 15); }
__device__ void mix(unsigned &h, float x) { mix(h, __float_as_uint(x)); }

template <int W> __device__ void collect(const unsigned *in, unsigned *o) {
  typedef cub::KeyValuePair<int, double> Pair;
  __shared__ union {
    typename cub::WarpReduce<float, W>::TempStorage sum;
    typename cub::WarpReduce<unsigned, W>::TempStorage reduce;
    typename cub::WarpReduce<Pair, W>::TempStorage pair;
    typename cub::WarpScan<float, W>::TempStorage sums;
    typename cub::WarpScan<unsigned, W>::TempStorage scan;
  } rooms[2 * (32 / W)][9];
  const unsigned t = threadIdx.x, lane = t % 32 % W, u = in[t];
  const float f = (int)in[t + 64] * 0x1p-20f;
  const bool flag = u % 5 == 0;
  auto *room = rooms[t / 32 * (32 / W) + t % 32 / W];
  unsigned h = 0, a, b, all;
  mix(h, cub::WarpReduce<float, W>(room[0].sum).Sum(f));
  mix(h, cub::WarpReduce<unsigned, W>(room[1].reduce).Reduce(u, Uneven(), (W + 1) / 2 + W / 7));
  const Pair best =
      cub::WarpReduce<Pair, W>(room[2].pair).Reduce(Pair(99 - t, u % 3), cub::ArgMax());
  mix(h, unsigned(best.key + 100 * best.value));
  if (lane != 0) h = 0;
  const float head = cub::WarpReduce<float, W>(room[3].sum).HeadSegmentedSum(f, flag);
  if (flag || lane == 0) mix(h, head);
  a = cub::WarpReduce<unsigned, W>(room[4].reduce).TailSegmentedReduce(u, flag, Uneven());
  if (lane == 0 || in[t - 1] % 5 == 0) mix(h, a);
  o[0] = h;

  float x, total;
  cub::WarpScan<float, W>(room[5].sums).ExclusiveSum(f, x, total);
  mix(h, x), mix(h, total);
  cub::WarpScan<unsigned, W>(room[6].scan).Scan(u, a, b, 7u, Uneven());
  mix(h, a), mix(h, b);
  cub::WarpScan<float, W>(room[7].sums).InclusiveScan(f, x, Add());
  mix(h, x);
  if constexpr (W == 32) {
    cub::WarpScan<unsigned> scan(room[8].scan);
    scan.InclusiveScan(u, a, 9u, Uneven(), all);
    mix(h, a), mix(h, all);
    scan.ExclusiveScan(u, a, Larger(), all);
    cub::WarpScan<float>(room[7].sums).InclusiveSum(f * (int)u, x);  // not fused with the product
    mix(h, x);
    mix(h, lane ? a : 0), mix(h, all), mix(h, scan.Broadcast(u, 19));
  }
  o[1] = h;
}

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  unsigned *o = out + 8 * threadIdx.x;
  collect<32>(in, o);
  collect<8>(in + 200, o + 2);
  collect<1>(in + 400, o + 4);
  if (threadIdx.x % 32 < 21) collect<21>(in + 600, o + 6);
}
