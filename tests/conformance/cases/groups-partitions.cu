// grid=1 block=96 shared=0 words=1248 compare=exact options=
// Labeled and binary partitions: ranks, shuffles, votes and scans over scattered lanes.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

namespace cg = cooperative_groups;

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  unsigned *o = out + 13 * t;
  auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  unsigned v = in[t];
  cg::coalesced_group some = cg::labeled_partition(warp, (int)(v % 3));
  cg::coalesced_group side = cg::binary_partition(warp, v & 16);
  cg::coalesced_group four = cg::tiled_partition(side, 4);
  int same;
  const unsigned results[] = {(unsigned)(some.size() << 8 | some.thread_rank()),
      (unsigned)(some.meta_group_size() << 8 | some.meta_group_rank()),
      (unsigned)(side.meta_group_size() << 8 | side.meta_group_rank()),
      (unsigned)(four.size() << 16 | four.meta_group_rank() << 8 | four.thread_rank()),
      some.shfl(v, some.size() - 1), some.shfl_up(v, 2), some.shfl_down(v, 3),
      some.ballot(v & 64), side.match_any(v % 5), some.match_all(v % 3, same),
      cg::reduce(some, v, cg::plus<unsigned>()), cg::exclusive_scan(side, v),
      cg::inclusive_scan(some, v, cg::greater<unsigned>())};
  for (unsigned result : results) *o++ = result;
}
