// grid=1 block=256 shared=0 words=4096 compare=exact options=
// Where a scan takes in its target's earlier value, which shows in floats and in an exclusive
// minimum. The manual leaves the order of a float sum open.
#include <cuda/atomic>
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

namespace cg = cooperative_groups;
template <class T> using Reference = cuda::atomic_ref<T, cuda::thread_scope_device>;

// Eight results for each thread. The last four are targets, in those of the group's first thread.
template <class Group> __device__ void each_form(const Group &group, unsigned x, unsigned *o) {
  unsigned *targets = (unsigned *)group.shfl((unsigned long long)o, 0) + 4;
  float *sums = (float *)targets, f = __uint_as_float(0x3f000000 | x >> 8);
  if (group.thread_rank() == 0) sums[0] = sums[1] = sums[2] = f, targets[3] = x / 16;
  group.sync();
  o[0] = __float_as_uint(cg::inclusive_scan_update(group, Reference<float>(sums[0]), f));
  o[1] = __float_as_uint(cg::exclusive_scan_update(group, Reference<float>(sums[1]), f));
  cg::reduce_update_async(group, Reference<float>(sums[2]), f, cg::plus<float>());
  o[2] = cg::exclusive_scan_update(group, Reference<unsigned>(targets[3]), x, cg::less<unsigned>());
  group.sync();
}

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const auto block = cg::this_thread_block();
  const unsigned t = threadIdx.x;
  each_form(cg::tiled_partition<16>(block), in[t], out + 16 * t);
  each_form(cg::tiled_partition<128>(block), in[t], out + 16 * t + 8);
}
