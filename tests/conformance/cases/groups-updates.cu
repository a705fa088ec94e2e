// grid=1 block=128 shared=0 words=4096 compare=exact options=
// Reductions and scans that end in an atomic object or reference. No two groups share a target
// whose earlier value is read.
#include <cuda/atomic>
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

namespace cg = cooperative_groups;
typedef cuda::atomic_ref<unsigned, cuda::thread_scope_device> Reference;

// Ten results for each thread. The last six are targets, in those of the group's first thread.
template <class Group> __device__ void each_form(const Group &group, unsigned x, unsigned *o) {
  unsigned *targets = (unsigned *)group.shfl((unsigned long long)o, 0) + 4;
  if (group.thread_rank() == 0)
    for (int i = 0; i < 6; i++) targets[i] = x * (i + 3);
  group.sync();
  o[0] = cg::inclusive_scan_update(group, Reference(targets[0]), x);
  o[1] = cg::exclusive_scan_update(group, Reference(targets[1]), x, cg::plus<unsigned>());
  o[2] = cg::inclusive_scan_update(group, Reference(targets[2]), x, cg::less<unsigned>());
  o[3] = cg::exclusive_scan_update(group, Reference(targets[3]), x,
                                   [](unsigned a, unsigned b) { return a ^ b; });
  cg::reduce_update_async(group, Reference(targets[4]), x, cg::bit_xor<unsigned>());
  cg::reduce_store_async(group, targets + 5, x, cg::greater<unsigned>());
  group.sync();
}

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x, x = in[t];
  unsigned *o = out + 32 * t;
  __shared__ cuda::atomic<int, cuda::thread_scope_block> sum, least;
  const auto block = cg::this_thread_block();
  if (t == 0) sum = 5;
  block.sync();

  each_form(cg::tiled_partition<8>(block), x, o);
  each_form(cg::binary_partition(cg::tiled_partition<32>(block), x % 3 == 0), x, o + 10);
  const auto large = cg::tiled_partition<64>(block);
  each_form(large, x, o + 20);

  cg::reduce_update_async(large, sum, int(x % 1000), cg::plus<int>());
  if (t < 64) cg::reduce_store_async(large, least, int(x), cg::less<int>());
  block.sync();
  o[30] = sum;
  o[31] = least;
}
