// Uses each of the standard headers that gpurtc supplies. `failures` counts wrong results.
#include <algorithm>
#include <array>
#include <cassert>
#include <cfloat>
#include <cinttypes>
#include <climits>
#include <cmath>
#include <complex>
#include <cstdarg>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <functional>
#include <initializer_list>
#include <iostream>
#include <iterator>
#include <limits>
#include <memory.h>
#include <new>
#include <numeric>
#include <optional>
#include <span>
#include <stdbool.h>
#include <sys/types.h>
#include <tuple>
#include <type_traits>
#include <utility>

#define HOLDS(...) static_assert(__VA_ARGS__, #__VA_ARGS__)
#define SAME(...) HOLDS(std::is_same<__VA_ARGS__>::value)
template <class Number> using limits = std::numeric_limits<Number>;

struct Record {
    char tag;
    double value;
};
enum class Colour : short { red };

HOLDS(sizeof(std::int8_t) == 1 && sizeof(std::uint16_t) == 2 && sizeof(uintptr_t) == sizeof(void *));
HOLDS(INT64_MIN == limits<int64_t>::min() && UINT64_MAX == limits<uint64_t>::max());
HOLDS(INT_MIN == limits<int>::lowest() && SCHAR_MAX == limits<signed char>::max());
HOLDS(LONG_MAX == limits<long>::max() && USHRT_MAX == limits<const unsigned short>::max());
HOLDS(limits<bool>::max() && !limits<bool>::is_signed && limits<int>::digits10 == 9);
HOLDS(limits<float>::infinity() > FLT_MAX && limits<double>::lowest() == -DBL_MAX);
HOLDS(offsetof(Record, value) == 8 && M_PI > 3.1415926 && M_PI < 3.1415927);
SAME(decltype(UINT64_C(1)), uint64_t);
SAME(std::decay<const int (&)[2]>::type, const int *);
SAME(std::make_unsigned<const long>::type, const unsigned long);
SAME(std::make_signed<unsigned long long>::type, long long);
SAME(std::common_type<char, float, int>::type, float);
SAME(std::remove_pointer<int *const>::type, int);
SAME(std::underlying_type<Colour>::type, short);
SAME(std::make_index_sequence<5>, std::index_sequence<0, 1, 2, 3, 4>);
SAME(std::tuple_element<1, std::tuple<int, float>>::type, float);
HOLDS(std::is_signed<float>::value && std::is_unsigned<bool>::value && !std::is_signed<Record>::value);
HOLDS(std::is_integral<const size_t>::value && !std::is_integral<Colour>::value);
HOLDS(std::is_convertible<int, double>::value && !std::is_convertible<Record, int>::value);
HOLDS(std::is_trivially_copyable<Record>::value && std::extent<int[2][3], 1>::value == 3);
HOLDS(std::is_function<void()>::value && std::is_scalar<Colour>::value);
HOLDS(std::is_nothrow_move_assignable<Record>::value && !std::is_destructible<void>::value);
HOLDS(std::is_invocable<std::plus<>, int, float>::value && !std::is_invocable<int>::value);
HOLDS(limits<double>::max_digits10 == 17 && limits<double>::min_exponent10 == DBL_MIN_10_EXP);
HOLDS(limits<float>::min_exponent == FLT_MIN_EXP && limits<float>::epsilon() == FLT_EPSILON);
HOLDS(limits<float>::digits10 == FLT_DIG && limits<double>::max_exponent10 == DBL_MAX_10_EXP);
HOLDS(std::is_member_pointer<char Record::*const>::value && limits<int>::round_style == 0);
HOLDS(std::gcd(-12, 18) == 6 && std::cmp_less(-1, 0u) && !std::cmp_equal(-1, ~0ull));

extern "C" __global__ void check(int *failures, float two)
{
    SAME(decltype(std::sqrt(two)), float);
    SAME(decltype(std::sqrt(2)), double);
    SAME(decltype(std::fmax(two, 1.0)), double);

    std::array<int, 4> numbers;
    std::iota(numbers.begin(), numbers.end(), 1);
    int first = 0;
    float second = 0;
    std::tie(first, second) = std::make_tuple(7, two);
    std::pair<int, float> both = std::make_pair(first, second);
    const std::complex<float> z(-two * 2, 0), i(0, 1);

    const bool results[] = {
        std::accumulate(numbers.begin(), numbers.end(), 0) == 10,
        *std::lower_bound(numbers.begin(), numbers.end(), 3) == 3,
        std::max({1, 5, 2}) == 5 && std::min(two, 3.0f) == 2 && std::clamp(9, 0, 4) == 4,
        both.first == 7 && both.second == 2 && std::get<1>(std::make_tuple(1, 2)) == 2,
        std::sqrt(4) == 2 && std::abs(-two) == 2 && std::floor(two / 3) == 0,
        std::isnan(NAN) && std::isinf(INFINITY) && -INFINITY < -two && !std::signbit(NAN),
        std::isnormal(two) && !std::isnan(first) && std::fpclassify(DBL_TRUE_MIN * two) == FP_SUBNORMAL,
        std::sqrt(z) == two * i && z / i == 4.0f * i && i * i == -1.0f && std::abs(z) == 4,
        std::span<const int>(numbers).subspan(1).back() == 4 && *numbers.rbegin() == numbers.at(3),
        std::optional<float>(two) > 1 && std::optional<int>().value_or(5) == 5,
        std::make_tuple(1, two) < std::make_tuple(1, 3) && std::get<1>(both) == 2,
        std::lerp(two, 4.0f, 0.5f) == 3 && std::lerp(two, 4.0f, 2.0f) == 6,
    };
    for (unsigned at = 0; at < sizeof results; at++) *failures |= !results[at] << at;

#if __cplusplus >= 201703L
    auto [a, b] = std::array{3, 4};
    auto [c, d] = std::make_tuple(a, two);
    HOLDS(std::is_same_v<decltype(d), float> && std::tuple_size_v<std::tuple<>> == 0);
    if (a + b + c + d != 12) *failures |= 1 << 30;
#endif
}
