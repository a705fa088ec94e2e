// grid=1 block=32 shared=0 words=512 compare=exact options=
// The containers, bit functions and function objects of cuda::std and cuda, and nv/target.
#include <cuda/cmath>
#include <cuda/functional>
#include <cuda/std/array>
#include <cuda/std/bit>
#include <cuda/std/climits>
#include <cuda/std/cmath>
#include <cuda/std/cstddef>
#include <cuda/std/cstdint>
#include <cuda/std/functional>
#include <cuda/std/iterator>
#include <cuda/std/limits>
#include <cuda/std/numeric>
#include <cuda/std/optional>
#include <cuda/std/span>
#include <cuda/std/tuple>
#include <cuda/std/utility>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <nv/target>

namespace lib = cuda::std;

// A source may fill in `std` for itself, and extend cuda::std.
namespace std {
using cuda::std::is_same;
template <class T> struct numeric_limits {};
}  // namespace std
struct Level {};
template <> struct cuda::std::numeric_limits<Level> {
  static constexpr int digits = 3;
};

static_assert(std::is_same<lib::int64_t, long long>::value && sizeof(uint16_t) == 2);
static_assert(lib::is_nothrow_move_constructible_v<lib::pair<int, float>>);
static_assert(lib::is_same_v<lib::tuple_element_t<1, lib::pair<int, char>>, char>);
static_assert(lib::is_same_v<lib::iterator_traits<const int *>::value_type, int>);
static_assert(lib::is_invocable_r_v<long, lib::negate<>, int> && lib::rank_v<int[2][3]> == 2);
static_assert(lib::popcount(0xf0u) == 4 && lib::bit_ceil(5u) == 8 && lib::gcd(12, -18) == 6);
static_assert(sizeof(lib::span<int, 4>) == 8 && sizeof(lib::optional<int>) == 8);

__device__ lib::optional<int> half_of(int x) {
  if (x % 2) return lib::nullopt;
  return x / 2;
}

template <class T> __device__ unsigned limits_of(unsigned t) {
  using limits = lib::numeric_limits<T>;
  const T all[] = {limits::min(),     limits::max(),        limits::lowest(),     limits::epsilon(),
                   limits::infinity(), limits::denorm_min(), limits::round_error()};
  return lib::bit_cast<unsigned short>(all[t % 7]) + (limits::digits + limits::max_exponent << 16);
}

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x, u = in[t] >> t;
  unsigned *o = out + 16 * t;
  const unsigned char byte = u;
  const unsigned long long wide = (unsigned long long)u << t;
  o[0] = lib::countl_zero(byte) + 16 * lib::countr_one(u) + 1024 * lib::bit_width(wide) +
         (lib::countr_zero(wide) << 17) + (lib::has_single_bit(byte) << 25);
  o[1] = lib::rotl(u, t - 9) ^ lib::rotr(byte, t) ^ lib::bit_floor(u) ^ lib::byteswap(u);
  o[2] = half_of(u).value_or(-1) + (half_of(t) == 4) + 2 * (half_of(t) < half_of(t / 2));

  lib::array<int, 5> numbers = {3, (int)t, 9, (int)u, 1};
  const lib::span<int> view(numbers);
  lib::swap(view.front(), view.subspan(2, 2)[1]);
  o[3] = lib::accumulate(view.begin(), view.end(), 0u) + view.last<2>().size_bytes();
  o[4] = lib::inner_product(numbers.rbegin(), numbers.rend(), in, 0u) + lib::size(numbers);

  auto [first, second, third] = lib::tuple_cat(lib::make_tuple(t, 2.5f), lib::make_pair(u, 'a')) <
                                        lib::make_tuple(9u, 2.5f, 70000u, 'a')
                                    ? lib::tuple<int, float, short>(1, 2, 3)
                                    : lib::tuple<int, float, short>(lib::make_tuple(t, u % 9, 4));
  lib::tie(first, lib::ignore) = lib::make_pair(first + third, 0);
  o[5] = lib::apply([](int a, float b) { return a * 100 + (int)b; }, lib::tuple(first, second));
  o[6] = lib::get<float>(lib::tuple<int, float>(1, t)) + lib::get<0>(lib::pair(t, u));

  const float f = (int)in[t] * 0x1p-26f, nan = lib::numeric_limits<float>::quiet_NaN();
  o[7] = cuda::maximum<>()(f, 3) * 8 + 1000 + cuda::minimum<int>()(t, 7);
  o[8] = lib::isnan(cuda::maximum<>()(nan, f)) + 2 * lib::isnan(cuda::maximum<>()(f, nan)) +
         4 * lib::isnan(cuda::minimum<>()(nan, f)) + 8 * lib::isnan(cuda::minimum<>()(f, nan));
  o[9] = lib::bit_cast<unsigned>(lib::sqrt(lib::abs(f)) + lib::floor(f));
  o[10] = cuda::ceil_div(u, t + 1) + cuda::round_up(t, 5u) + cuda::round_down(t, 3u);
  o[11] = lib::lcm(t, 12u) + lib::midpoint(u, t) + lib::cmp_less(-1, u) + lib::max(t, 4u);
  int total = 0;
  lib::invoke([](int &sum, int more) { sum += more; }, lib::ref(total), lib::bit_not<>()(t));
  o[12] = total + lib::to_integer<int>(lib::byte{byte} >> 2 | lib::byte{1});
  o[13] = limits_of<__half>(t);
  o[14] = limits_of<__nv_bfloat16>(t);

  NV_IF_TARGET(NV_IS_DEVICE, (o[15] += 1;), (o[15] += 2;));
  NV_IF_TARGET(NV_IS_HOST, (not compiled));
  NV_IF_ELSE_TARGET(NV_PROVIDES_SM_100, (o[15] += 4;), (int a = 3, b = 5; o[15] += a + b;));
  NV_DISPATCH_TARGET(NV_IS_EXACTLY_SM_70, (o[15] += 16;), NV_PROVIDES_SM_80, (o[15] += 32;),
                     NV_ANY_TARGET, (o[15] += 64;));
}
