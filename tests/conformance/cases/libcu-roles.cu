// grid=1 block=128 shared=0 words=128 compare=exact options=
// A pipeline whose producers and consumers are different warps, a barrier that threads leave, and
// a flag that is waited for. Each role has whole waves of 64.
#include <cooperative_groups.h>
#include <cuda/pipeline>

#pragma nv_diag_suppress static_var_with_dynamic_init

extern "C" __global__ void test(const uint32_t *in, uint32_t *out) {
  const auto block = cooperative_groups::this_thread_block();
  const unsigned t = threadIdx.x;
  __shared__ uint32_t tiles[3][64];
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 3> state;
  __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
  __shared__ cuda::atomic<short, cuda::thread_scope_block> ready;
  if (t == 0) init(&barrier, 128), ready = 0;
  const auto role = t >= 64 ? cuda::pipeline_role::producer : cuda::pipeline_role::consumer;
  auto pipeline = cuda::make_pipeline(block, &state, role);

  if (role == cuda::pipeline_role::producer) {
    for (int i = 0; i < 8; i++) {
      pipeline.producer_acquire();
      cuda::memcpy_async(&tiles[i % 3][t - 64], in + 100 * i + t, 4, pipeline);
      pipeline.producer_commit();
    }
    barrier.arrive_and_drop();
    ready.wait(0);
    out[t] = out[t - 64] + ready;
  } else {
    for (int i = 0; i < 8; i++) {
      pipeline.consumer_wait();
      out[t] = out[t] * 3 + tiles[i % 3][63 - t];
      pipeline.consumer_release();
    }
    for (int i = 0; i < 3; i++) barrier.arrive_and_wait();
    if (t == 0) ready.store(-7), ready.notify_all();
  }
}
