// grid=1 block=96 shared=0 words=768 compare=exact options=
// cub::BlockScan with each algorithm, on blocks that shrink as threads leave. The float sums
// depend on the order of combining, which CUB's manual leaves open.
#include <cub/block/block_scan.cuh>

struct Uneven {  // neither commutative nor associative, so it shows the whole order
  __device__ unsigned operator()(unsigned a, unsigned b) const { return a * 31 + (b ^ b >> 7); }
};

template <class T> struct Running {
  T total;
  __device__ T operator()(T more) {
    const T before = total;
    total += more;
    return before;
  }
};

__device__ void mix(unsigned &h, unsigned x) { h = (h ^ x) * 0x01000193 + (h >> 15); }
__device__ void mix(unsigned &h, float x) { mix(h, __float_as_uint(x)); }

// Runs one scan, and mixes all that it may have written into the answer.
#define SCAN(...) \
  Scan(room).__VA_ARGS__, __syncthreads(), mix(h, y[0]), mix(h, y[2]), mix(h, all)

template <int N, cub::BlockScanAlgorithm HOW, bool EVERY_FORM>
__device__ unsigned scan(const unsigned *in) {
  using Scan = cub::BlockScan<unsigned, N, HOW>;
  __shared__ typename Scan::TempStorage room;
  const unsigned t = threadIdx.x;
  unsigned x[3] = {in[t], in[t + 500], in[t + 1000]}, y[3] = {}, all = 0, h = 0;
  Running<unsigned> running = {5};
  SCAN(ExclusiveScan(x, y, 7u, Uneven(), all));
  SCAN(InclusiveScan(x, y, Uneven(), all));
  SCAN(ExclusiveScan(x[0], y[0], Uneven(), running));
  SCAN(InclusiveScan(x[1], y[0], Uneven(), running));
  if constexpr (EVERY_FORM) {
    SCAN(InclusiveScan(x[2], y[0], Uneven()));
    SCAN(InclusiveScan(x, y, 9u, Uneven()));
    SCAN(InclusiveScan(x, y, Uneven(), running));
    SCAN(ExclusiveSum(x, y, running));
    SCAN(InclusiveSum(x[0], y[0], all));
  }
  return h;
}

template <int N, cub::BlockScanAlgorithm HOW> __device__ unsigned sum(const unsigned *in) {
  using Scan = cub::BlockScan<float, N, HOW>;
  __shared__ typename Scan::TempStorage room;
  float x[5], y[5], all = 0;
  for (int i = 0; i < 5; i++) x[i] = (int)in[5 * threadIdx.x + i] * 0x1p-20f;
  unsigned h = 0;
  SCAN(InclusiveSum(x, y));
  SCAN(ExclusiveSum(x[0], y[0], all));
  return h;
}

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  unsigned *o = out + 8 * threadIdx.x;
  o[0] = scan<96, cub::BLOCK_SCAN_RAKING, true>(in);
  o[1] = scan<96, cub::BLOCK_SCAN_WARP_SCANS, false>(in);
  o[2] = sum<96, cub::BLOCK_SCAN_RAKING_MEMOIZE>(in);
  o[3] = sum<96, cub::BLOCK_SCAN_WARP_SCANS>(in);
  if (threadIdx.x >= 70) return;
  o[4] = scan<70, cub::BLOCK_SCAN_RAKING_MEMOIZE, false>(in);
  o[5] = sum<70, cub::BLOCK_SCAN_WARP_SCANS>(in);
  if (threadIdx.x >= 20) return;
  o[6] = scan<20, cub::BLOCK_SCAN_RAKING, false>(in);
  o[7] = sum<20, cub::BLOCK_SCAN_RAKING>(in);
}
