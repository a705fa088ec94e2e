// grid=1 block=48 shared=0 words=384 compare=exact options=
// CUB's collectives that look at the next item, its histogram, and its shuffles and searches.
#include <cub/block/block_adjacent_difference.cuh>
#include <cub/block/block_discontinuity.cuh>
#include <cub/block/block_histogram.cuh>
#include <cub/block/block_shuffle.cuh>
#include <cub/thread/thread_load.cuh>
#include <cub/thread/thread_search.cuh>
#include <cub/thread/thread_store.cuh>
#include <cub/util_ptx.cuh>

struct Apart {
  __device__ int operator()(int a, int b) const { return 3 * a - b; }
};
struct Falls {
  __device__ bool operator()(int a, int b) const { return a > b; }
};
struct FallsOrSeventh {
  __device__ bool operator()(int a, int b, int place) const { return a > b || place % 7 == 0; }
};

__device__ void mix(unsigned &h, const int (&items)[3]) {
  for (int x : items) h = (h ^ x) * 0x01000193 + (h >> 15);
  __syncthreads();
}

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const int t = threadIdx.x;
  unsigned *o = out + 8 * t;
  int x[3] = {int(in[t] % 20), int(in[t + 48] % 20), int(in[t + 96] % 20)}, y[3], z[3];
  cub::BlockDiscontinuity<int, 48> flags;
  flags.FlagHeads(y, x, Falls()), mix(o[0], y);
  flags.FlagTails(y, x, FallsOrSeventh(), 30), mix(o[0], y);
  flags.FlagHeadsAndTails(y, -1, z, x, FallsOrSeventh()), mix(o[1], y), mix(o[1], z);
  flags.FlagHeadsAndTails(y, z, 30, x, Falls()), mix(o[1], y), mix(o[1], z);

  cub::BlockAdjacentDifference<int, 48> differences;
  differences.SubtractLeft(x, y, Apart()), mix(o[2], y);
  differences.SubtractLeftPartialTile(y, y, Apart(), 100, 9), mix(o[2], y);
  differences.SubtractRight(x, y, Apart(), 9), mix(o[3], y);
  differences.SubtractRightPartialTile(y, y, Apart(), 100), mix(o[3], y);

  cub::BlockShuffle<int, 48> shuffle;
  shuffle.Offset(x[0], y[0], -5), mix(o[4], y);
  shuffle.Rotate(x[1], y[1], 40), mix(o[4], y);
  shuffle.Up(x, y, z[0]), mix(o[4], y);
  shuffle.Down(y, y, z[1]), mix(o[4], y), mix(o[4], z);

  __shared__ unsigned counts[20], squares[48];
  cub::ThreadStore<cub::STORE_VOLATILE>(squares + t, unsigned(t / 2 * t / 8));
  cub::BlockHistogram<int, 48, 3, 20, cub::BLOCK_HISTO_ATOMIC>().Histogram(x, counts);
  __syncthreads();
  cub::BlockHistogram<int, 48, 3, 20>().Composite(x, counts);
  __syncthreads();
  o[5] = counts[t % 20] + (cub::LowerBound(squares, 48, unsigned(x[0])) << 16) +
         (cub::UpperBound(squares, 48, unsigned(x[0])) << 24);

  const unsigned mask = cub::WarpMask<16>(t % 32 / 16);
  const uint2 pair = {cub::ThreadLoad<cub::LOAD_CG>(in + t), unsigned(t)};
  o[6] = cub::ShuffleUp<16>(pair, 3, 2, mask).x + cub::ShuffleDown<16>(pair, 3, 12, mask).y +
         cub::ShuffleIndex<16>(pair, 5, mask).x;
  o[7] = cub::Log2<48>::VALUE + 8 * cub::RowMajorTid(48, 1, 1);
  if (t < 32) o[7] ^= cub::MatchAny<3>(x[1]);
}
