// Exercises mma.h. Each thread writes up to 16 words, SAMPLES apart.
#include <mma.h>

namespace check {
using namespace nvcuda::wmma;
using experimental::precision::b1;
using experimental::precision::s4;
using experimental::precision::u4;

constexpr int SAMPLES = 512, WARPS = 4, TILE_BYTES = 6144;
__shared__ __align__(32) char tiles[WARPS][TILE_BYTES];

template <class T> __device__ T *tile(int offset = 0) {
  return (T *)(tiles[threadIdx.x / 32] + offset);
}

template <class Use, int M, int N, int K> struct Size { enum { rows = M, columns = N }; };
template <int M, int N, int K> struct Size<matrix_a, M, N, K> { enum { rows = M, columns = K }; };
template <int M, int N, int K> struct Size<matrix_b, M, N, K> { enum { rows = K, columns = N }; };

__device__ layout_t order(row_major *) { return mem_row_major; }
__device__ layout_t order(col_major *) { return mem_col_major; }

template <class Use, int M, int N, int K, class T, class Layout> struct Loaded {
  fragment<Use, M, N, K, T, Layout> part;
  template <class E> __device__ Loaded(const E *from, int stride) {
    load_matrix_sync(part, from, stride);
  }
};
template <int M, int N, int K, class T, class Layout>
struct Loaded<accumulator, M, N, K, T, Layout> {
  fragment<accumulator, M, N, K, T> part;
  __device__ Loaded(const T *from, int stride) {
    load_matrix_sync(part, from, stride, order((Layout *)0));
  }
};

// Which row and column each element of a fragment comes from.
template <class Use, int M, int N, int K, class T, class Layout>
__device__ void place(const u64 *, u64 *out) {
  typedef typename helper_traits<T>::storage_element_type E;
  typedef Size<Use, M, N, K> S;
  const bool by_rows = order((Layout *)0) == mem_row_major;
  const int stride = 48;
  for (int pass = 0; pass < 2; pass++) {
    __syncwarp();
    for (int i = threadIdx.x % 32; i < S::rows * S::columns; i += 32) {
      const int row = i / S::columns, column = i % S::columns;
      tile<E>()[by_rows ? row * stride + column : column * stride + row] =
          E(float(pass ? column : row));
    }
    __syncwarp();
    const Loaded<Use, M, N, K, T, Layout> loaded(tile<E>(), stride);
    for (int i = 0; i < loaded.part.num_elements; i++)
      out[i * SAMPLES] = out[i * SAMPLES] << 8 | (int)float(loaded.part.x[i]);
  }
}

// Small whole numbers for the floating-point types, and any bits for the others.
template <class E> __device__ void scatter(E *to, int count, u64 seed) {
  for (int i = threadIdx.x % 32; i < count; i += 32) {
    seed = seed * 6364136223846793005ull + 1442695040888963407ull;
    to[i] = float(E(0.5f)) != 0 ? E(float(int(seed >> 60) - 8)) : E(int(seed >> 32));
  }
}

template <class D, class A, class B> __device__ void step(D &d, const A &a, const B &b, void *) {
  mma_sync(d, a, b, d);
}
template <class D, class A, class B> __device__ void step(D &d, const A &a, const B &b, b1 *) {
  bmma_sync(d, a, b, d);
  bmma_sync(d, a, b, d, experimental::bmmaBitOpAND);
}

// A product added to a loaded matrix and to a filled one: as a fragment, and stored both ways.
template <int M, int N, int K, class T, class Total>
__device__ void multiply(const u64 *in, u64 *out) {
  typedef typename helper_traits<T>::storage_element_type E;
  typedef fragment<matrix_a, M, N, K, T, row_major> A;
  constexpr int packed = (int)A::num_elements / (int)A::num_storage_elements;
  E *left = tile<E>(), *right = tile<E>(2048);
  Total *total = tile<Total>(4096);
  __syncwarp();
  scatter(left, M * K / packed, *in);
  scatter(right, K * N / packed, *in + 1);
  scatter(total, M * N, *in + 2);
  __syncwarp();
  A a;
  fragment<matrix_b, M, N, K, T, col_major> b;
  fragment<accumulator, M, N, K, Total> d;
  load_matrix_sync(a, left, K);
  load_matrix_sync(b, right, K);
  load_matrix_sync(d, total, N, mem_row_major);
  for (int pass = 0; pass < 2; pass++) {
    step(d, a, b, (T *)0);
    __syncwarp();
    store_matrix_sync(total, d, pass ? M : N, pass ? mem_col_major : mem_row_major);
    __syncwarp();
    for (int i = 0; i < d.num_elements; i++) {
      out[i * SAMPLES] = out[i * SAMPLES] << 32 | (unsigned)(int)d.x[i];
      out[(8 + i) * SAMPLES] =
          out[(8 + i) * SAMPLES] << 32 | (unsigned)(int)total[32 * i + threadIdx.x % 32];
    }
    fill_fragment(d, Total(3.0f));
  }
}

} // namespace check
