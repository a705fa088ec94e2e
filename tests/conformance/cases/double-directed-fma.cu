// grid=1 block=96 shared=0 words=1152 compare=exact options=
// Fused multiply-adds in each rounding mode, with cancellation and far-apart terms.

// Special doubles for i < 12; then ones near the least, near the largest, and near 1, in turn.
__device__ double pick64(unsigned i, unsigned hi, unsigned lo) {
  const double edge[12] = {0.0, -0.0, 1.0, -1.0, 3.0, 0.25, 5e-324, -2.2250738585072014e-308,
                           1.7976931348623157e308, -1.7976931348623157e308,
                           __hiloint2double(0x7ff00000, 0), __hiloint2double(0x7ff80000, 0)};
  const unsigned base[4] = {0, 0x7f700000, 0x3fc00000, 0x3fc00000};
  return i < 12 ? edge[i] : __hiloint2double((hi & 0x807fffff) + base[i % 4], lo);
}

// Stores 64 bits, with every NaN made the same.
__device__ void put(unsigned *&o, unsigned long long x) {
  *o++ = (unsigned)x;
  *o++ = (unsigned)(x >> 32);
}
__device__ void put(unsigned *&o, double x) {
  put(o, x != x ? 0x7ff8000000000000ull : (unsigned long long)__double_as_longlong(x));
}

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  unsigned *o = out + 12 * t;
  double a = pick64(t % 32, in[t], in[128 + t]), b = pick64(t * 5 % 47, in[256 + t], in[384 + t]);
  double c = pick64(t * 3 % 41, in[512 + t], in[640 + t]), cancelling = -__dmul_rn(a, b);
  const double results[] = {__fma_rn(a, b, c), __fma_rz(a, b, c), __fma_ru(a, b, c),
      __fma_rd(a, b, c), __fma_ru(a, b, cancelling), __fma_rd(a, b, cancelling)};
  for (double result : results) put(o, result);
}
