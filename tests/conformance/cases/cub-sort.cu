// grid=1 block=64 shared=0 words=384 compare=exact options=
// CUB's radix and merge sorts. Keys repeat, so the values show that a sort is stable; the floats
// include both zeros, infinities and NaNs.
#include <cub/block/block_merge_sort.cuh>
#include <cub/block/block_radix_sort.cuh>
#include <cub/warp/warp_merge_sort.cuh>

struct ByLowBits {
  __device__ bool operator()(unsigned a, unsigned b) const { return a % 16 < b % 16; }
};

template <class T> __device__ unsigned mix(const T (&items)[3], int valid = 3) {
  unsigned h = 0;
  for (int i = 0; i < 3 && i < valid; i++) {
    unsigned long long bits = 0;
    memcpy(&bits, &items[i], sizeof(T));
    h = (h ^ bits ^ bits >> 29) * 0x01000193 + (h >> 15);
  }
  return h;
}

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const int t = threadIdx.x;
  unsigned *o = out + 6 * t, words[3], more[3];
  float floats[3];
  long long longs[3];
  signed char bytes[3];
  short places[3];
  for (int i = 0; i < 3; i++) {
    const unsigned u = in[3 * t + i];
    words[i] = more[i] = u, places[i] = 3 * t + i, bytes[i] = u >> 8, longs[i] = (int)u * 77777LL;
    floats[i] = __uint_as_float(u % 4 ? u : u & 4 ? u & 0x80000000 : (u & 0x80000008) | 0x7f800000);
  }
  cub::BlockRadixSort<float, 64, 3, short>().SortDescending(floats, places);
  o[0] = mix(floats) + mix(places);
  cub::BlockRadixSort<long long, 64, 3, cub::NullType, 5>().SortBlockedToStriped(longs, 45, 56);
  o[1] = mix(longs);
  cub::BlockRadixSort<signed char, 64, 3, float>().Sort(bytes, floats);
  o[2] = mix(bytes) + mix(floats);

  cub::BlockMergeSort<unsigned, 64, 3, short>().StableSort(words, places, ByLowBits());
  o[3] = mix(words) + mix(places);
  __shared__ cub::WarpMergeSort<unsigned, 3, 16>::TempStorage rooms[4];
  cub::WarpMergeSort<unsigned, 3, 16>(rooms[t / 16]).StableSort(more, ByLowBits(), 37, 15u);
  o[4] = mix(more, 37 - t % 16 * 3);
  o[5] = cub::Traits<float>::TwiddleIn(in[t]) ^ cub::Traits<int>::TwiddleOut(in[t + 64]);
}
