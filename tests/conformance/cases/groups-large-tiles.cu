// grid=1 block=256 shared=0 words=2304 compare=exact options=
// Tiles of several warps: barriers, shuffles, votes, reductions and scans.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

namespace cg = cooperative_groups;

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  unsigned *o = out + 9 * t;
  __shared__ unsigned cells[256];
  auto large = cg::tiled_partition<128>(cg::this_thread_block());
  auto pair = cg::tiled_partition<64>(large);
  cells[t] = in[t];
  pair.sync();
  *o++ = cells[t ^ 63];
  *o++ = pair.meta_group_size() << 16 | pair.meta_group_rank() << 8 | pair.thread_rank();
  *o++ = large.shfl(in[t], 77);
  *o++ = !!large.any(t == 200) | !!pair.all(t != 40) << 1;
  *o++ = cg::reduce(large, in[t], cg::plus<unsigned>());
  *o++ = cg::reduce(pair, (int)in[t], cg::less<int>());
  *o++ = cg::inclusive_scan(large, in[t]);
  *o++ = cg::exclusive_scan(large, in[t]);
  *o++ = __float_as_uint(cg::reduce(large, (float)(int)in[t], cg::plus<float>()));
}
