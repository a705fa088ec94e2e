// grid=1 block=64 shared=0 words=2304 compare=exact options=
// 64-bit integers and doubles of any size, rounded in each mode.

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
  unsigned *o = out + 36 * t;
  long long n = (long long)((unsigned long long)in[t] << 32 | in[64 + t]) >> t;
  double d = pick64(t, in[t], in[64 + t]), edge = ldexp((double)(int)in[t], t % 2 ? 98 : -170);
  const double results[] = {__ll2double_rn(n), __ll2double_rz(n), __ll2double_ru(n),
      __ll2double_rd(n), __ull2double_rz(n), __ull2double_ru(n), __ll2float_rn(n),
      __ll2float_ru(n), __ll2float_rd(n), __ull2float_rn(n), __ull2float_rz(n), __ull2float_ru(n),
      __double2float_rz(d), __double2float_rz(edge), __double2float_ru(d),
      __double2float_ru(edge), __double2float_rd(d), __double2float_rd(edge)};
  for (double result : results) put(o, result);
}
