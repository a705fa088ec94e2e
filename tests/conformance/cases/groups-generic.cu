// grid=1 block=96 shared=0 words=768 compare=exact options=
// Groups passed as thread_group, tiles sized at run time, structs in shuffles, and copies.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>

namespace cg = cooperative_groups;

struct Hit {
  double distance;
  short id;
};

__device__ unsigned mirror(cg::thread_group group, unsigned *cells, unsigned v) {
  cells[group.thread_rank()] = v;
  group.sync();
  v = cells[group.size() - 1 - group.thread_rank()];
  group.sync();
  return v;
}

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  unsigned *o = out + 8 * t;
  __shared__ unsigned cells[96], copied[96];
  cg::thread_block block = cg::this_thread_block();
  cg::thread_group sixteen = cg::tiled_partition(block, 16);
  auto eight = cg::tiled_partition<8>(block);
  *o++ = mirror(block, cells, in[t]);
  *o++ = mirror(sixteen, cells + (t & ~15u), in[t]);
  *o++ = mirror(eight, cells + (t & ~7u), in[t]);
  Hit hit = eight.shfl_xor(Hit{(double)in[t], (short)t}, 5);
  *o++ = (unsigned)hit.distance + hit.id;
  *o++ = eight.match_any(in[t] % 3);
  *o++ = cg::invoke_one_broadcast(eight, [](unsigned v) { return v + 1; }, in[t & ~7u]);
  cg::memcpy_async(block, copied, in + 100, sizeof copied);
  cg::wait(block);
  *o++ = copied[95 - t];
  *o++ = cg::this_grid().num_threads() + cg::this_thread().size() + cg::group_size(eight);
}
