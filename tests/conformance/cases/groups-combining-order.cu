// grid=1 block=64 shared=0 words=448 compare=exact options=
// Reductions and scans round alike only if they combine values in the same order.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

namespace cg = cooperative_groups;

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  unsigned *o = out + 7 * t;
  auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  auto eight = cg::tiled_partition<8>(warp);
  auto some = cg::binary_partition(warp, in[t] % 4 != 0);
  float x = (int)in[t];
  auto lopsided = [](unsigned a, unsigned b) { return 3 * a + b; };
  const unsigned results[] = {__float_as_uint(cg::reduce(warp, x, cg::plus<float>())),
      __float_as_uint(cg::reduce(eight, x, cg::plus<float>())),
      __float_as_uint(cg::reduce(some, x, cg::plus<float>())),
      __float_as_uint(cg::inclusive_scan(warp, x)), __float_as_uint(cg::exclusive_scan(some, x)),
      cg::inclusive_scan(eight, in[t], lopsided), cg::reduce(eight, in[t], lopsided)};
  for (unsigned result : results) *o++ = result;
}
