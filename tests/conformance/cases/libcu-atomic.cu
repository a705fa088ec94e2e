// grid=1 block=96 shared=0 words=320 compare=exact options=
// cuda::atomic and atomic_ref of each size, and barriers and pipelines around asynchronous copies.
#include <cooperative_groups.h>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/pipeline>

#pragma nv_diag_suppress static_var_with_dynamic_init

struct alignas(8) Span {
  int low, high;
};
struct Counter {
  unsigned *phases;
  __device__ void operator()() const noexcept { ++*phases; }
};

template <class T> using Ref = cuda::atomic_ref<T, cuda::thread_scope_device>;
__device__ cuda::std::atomic<int> tickets;

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const auto block = cooperative_groups::this_thread_block();
  const unsigned t = threadIdx.x, u = in[t];
  __shared__ cuda::atomic<Span, cuda::thread_scope_block> span;
  __shared__ cuda::atomic<const unsigned *, cuda::thread_scope_block> cursor;
  __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
  __shared__ cuda::barrier<cuda::thread_scope_block, Counter> counting;
  if (t == 0) {
    span.store({0, 0}, cuda::memory_order_relaxed), cursor = in, tickets = 0;
    init(&barrier, block.size());
    init(&counting, block.size(), Counter{out + 12});
  }
  block.sync();

  Ref<unsigned>(out[0]).fetch_add(u, cuda::memory_order_relaxed);
  Ref<unsigned>(out[1]) ^= u;
  Ref<int>((int &)out[2]).fetch_min(u);
  Ref<float>((float &)out[3]).fetch_sub(u % 256);
  Ref<long long>((long long &)out[4]).fetch_max((int)u * 99999LL, cuda::std::memory_order_acq_rel);
  Ref<double>((double &)out[6]).fetch_max((int)u);
  Ref<unsigned char>(((unsigned char *)(out + 8))[t % 4]).fetch_add(u);
  Ref<short>(((short *)(out + 9))[t % 2]).fetch_min(u);
  cuda::std::atomic_ref<unsigned>(out[10]).fetch_or(1u << u % 64 / 3);
  cursor += t % 3;
  cuda::std::atomic_fetch_add(&tickets, 2), --tickets;
  Span seen = span.load(cuda::memory_order_acquire);
  while (!span.compare_exchange_weak(seen, {min(seen.low, (int)u), max(seen.high, (int)u)})) {}
  cuda::atomic_thread_fence(cuda::memory_order_seq_cst, cuda::thread_scope_block);
  barrier.arrive_and_wait();
  if (t == 0) out[11] = *cursor.load() + tickets.exchange(0) + span.load().low - span.load().high;

  unsigned *o = out + 32 + 3 * t;
  __shared__ alignas(16) unsigned tiles[2][96];
  cuda::memcpy_async(block, tiles[0], in + 100, sizeof tiles[0], barrier);
  cuda::memcpy_async(&tiles[1][t], in + 7 * t, cuda::aligned_size_t<4>(4), barrier);
  barrier.wait(barrier.arrive());
  o[0] = tiles[0][95 - t] ^ tiles[1][(t + 40) % 96];
  for (int i = 0; i < 3; i++) counting.arrive_and_wait();

  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  auto pipeline = cuda::make_pipeline(block, &state);
  for (int used = 0, fetched = 0; used < 5; used++) {
    for (; fetched < 5 && fetched < used + 2; fetched++) {
      pipeline.producer_acquire();
      cuda::memcpy_async(block, tiles[fetched % 2], in + 96 * fetched, sizeof tiles[0], pipeline);
      pipeline.producer_commit();
    }
    pipeline.consumer_wait();
    o[1] = o[1] * 3 + tiles[used % 2][95 - t];
    pipeline.consumer_release();
  }
  block.sync();

  cuda::pipeline<cuda::thread_scope_thread> own = cuda::make_pipeline();
  own.producer_acquire();
  cuda::memcpy_async(&tiles[0][t], in + 3 * t, sizeof(unsigned), own);
  own.producer_commit();
  cuda::pipeline_consumer_wait_prior<0>(own);
  o[2] = tiles[0][t];
}
