// grid=1 block=64 shared=0 words=1472 compare=exact options=
// cub::BlockLoad, BlockStore, WarpLoad, WarpStore and the exchanges beneath them. Each store
// algorithm writes part of a tile into the output.
#include <cub/block/block_exchange.cuh>
#include <cub/block/block_load.cuh>
#include <cub/block/block_store.cuh>
#include <cub/iterator/cache_modified_input_iterator.cuh>
#include <cub/warp/warp_exchange.cuh>
#include <cub/warp/warp_load.cuh>
#include <cub/warp/warp_store.cuh>

typedef unsigned char byte;

template <class T, int N> __device__ void mix(unsigned &h, const T (&items)[N]) {
  for (T x : items) h = (h ^ x) * 0x01000193 + (h >> 15);
  __syncthreads();
}

template <class Load, class Store>
__device__ unsigned copy(const byte *from, byte *to, int valid, int group) {
  __shared__ union {
    typename Load::TempStorage load;
    typename Store::TempStorage store;
  } rooms[4];
  byte items[4];
  unsigned h = 0;
  Load(rooms[group].load).Load(from + 1, items, valid, 77);
  mix(h, items);
  Load(rooms[group].load).Load(from, items);
  mix(h, items);
  Store(rooms[group].store).Store(to, items);
  __syncthreads();
  for (byte &item : items) item += threadIdx.x;
  Store(rooms[group].store).Store(to + 1, items, valid);
  return h;
}

#define BLOCK(HOW, N)                                                                    \
  o[N] = copy<cub::BlockLoad<byte, 64, 4, cub::BLOCK_LOAD_##HOW>,                        \
              cub::BlockStore<byte, 64, 4, cub::BLOCK_STORE_##HOW>>(from, to + 256 * N, 150, 0)
#define WARP(HOW, N)                                                                     \
  o[N] = copy<cub::WarpLoad<byte, 4, cub::WARP_LOAD_##HOW, 16>,                          \
              cub::WarpStore<byte, 4, cub::WARP_STORE_##HOW, 16>>(                       \
      from + t / 16 * 64, to + 256 * N + t / 16 * 64, 41, t / 16)

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const int t = threadIdx.x;
  const byte *from = (const byte *)in;
  byte *to = (byte *)(out + 13 * 64);
  unsigned *o = out + 13 * t;
  BLOCK(DIRECT, 0);
  BLOCK(STRIPED, 1);
  BLOCK(VECTORIZE, 2);
  BLOCK(TRANSPOSE, 3);
  BLOCK(WARP_TRANSPOSE, 4);
  BLOCK(WARP_TRANSPOSE_TIMESLICED, 5);
  WARP(DIRECT, 6);
  WARP(STRIPED, 7);
  WARP(VECTORIZE, 8);
  WARP(TRANSPOSE, 9);

  unsigned items[3];
  unsigned long long wide[3];
  int ranks[3], lane_ranks[3];
  for (int i = 0; i < 3; i++) ranks[i] = (3 * t + i) * 35 % 192, lane_ranks[i] = ranks[i] % 24;
  cub::LoadDirectWarpStriped(t, cub::CacheModifiedInputIterator<cub::LOAD_LDG, unsigned>(in), items);
  cub::BlockExchange<unsigned, 64, 3> exchange;
  exchange.ScatterToBlocked(items, wide, ranks);
  mix(o[10], wide);
  exchange.ScatterToStriped(items, ranks);
  mix(o[10], items);
  cub::BlockExchange<unsigned, 64, 3, true> sliced;
  sliced.BlockedToStriped(items, items);
  mix(o[11], items);
  sliced.ScatterToBlocked(items, items, ranks);
  mix(o[11], items);
  __shared__ cub::WarpExchange<unsigned, 3, 8>::TempStorage rooms[8];
  cub::WarpExchange<unsigned, 3, 8>(rooms[t / 8]).ScatterToStriped(items, lane_ranks);
  mix(o[12], items);
}
