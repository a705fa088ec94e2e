// The prelude for hipcc, where the standard library is the host's.
#ifndef __GPURTC_HIPCC_PRELUDE_H
#define __GPURTC_HIPCC_PRELUDE_H

#define __GPURTC_HOST_LIBRARY__
#undef __GPURTC_NO_MOVE_FORWARD__
#define __GPURTC_NO_MOVE_FORWARD__
#undef __GPURTC_NO_INITIALIZER_LIST__
#define __GPURTC_NO_INITIALIZER_LIST__
#undef __GPURTC_CHOSEN_TOPICS__ // the translator has not seen what the host's headers use

#include_next <gpurtc/prelude.h>

// The host's <cmath> is constexpr, so a kernel could call it, and would get the hardware's rough
// instructions. clang leaves each of those functions to the host if it has seen ours first,
// in a system header.
#pragma clang system_header
#define __GPURTC_IN_STD(__name) \
    using ::__name;             \
    using ::__name##f;
#define __GPURTC_IN_STD_1(__name)                                              \
    __GPURTC_IN_STD(__name)                                                    \
    template <class _Tp, class = typename __gpurtc::__if_integer<_Tp>::__type> \
    __GPURTC_INLINE auto __name(_Tp __x)->decltype(::__name(0.0))              \
    {                                                                          \
        return ::__name(double(__x));                                          \
    }
#define __GPURTC_IN_STD_2(__name)                                                        \
    __GPURTC_IN_STD(__name)                                                              \
    template <class _Tp, class _Up, class = typename __gpurtc::__if_number<_Tp>::__type, \
              class = typename __gpurtc::__if_number<_Up>::__type>                       \
    __GPURTC_INLINE double __name(_Tp __x, _Up __y)                                      \
    {                                                                                    \
        return ::__name(double(__x), double(__y));                                       \
    }

namespace __gpurtc {
template <class _Tp, bool = __is_integral(_Tp)> struct __if_integer {};
template <class _Tp> struct __if_integer<_Tp, true> {
    typedef void __type;
};
template <class _Tp, bool = __is_arithmetic(_Tp)> struct __if_number {};
template <class _Tp> struct __if_number<_Tp, true> {
    typedef void __type;
};
} // namespace __gpurtc

// clang-format off
namespace std {
__GPURTC_IN_STD_1(acos) __GPURTC_IN_STD_1(acosh) __GPURTC_IN_STD_1(asin) __GPURTC_IN_STD_1(asinh)
__GPURTC_IN_STD_1(atan) __GPURTC_IN_STD_1(atanh) __GPURTC_IN_STD_1(cbrt) __GPURTC_IN_STD_1(ceil)
__GPURTC_IN_STD_1(cos) __GPURTC_IN_STD_1(cosh) __GPURTC_IN_STD_1(erf) __GPURTC_IN_STD_1(erfc)
__GPURTC_IN_STD_1(exp) __GPURTC_IN_STD_1(exp2) __GPURTC_IN_STD_1(expm1) __GPURTC_IN_STD_1(fabs)
__GPURTC_IN_STD_1(floor) __GPURTC_IN_STD_1(ilogb) __GPURTC_IN_STD_1(lgamma)
__GPURTC_IN_STD_1(llrint) __GPURTC_IN_STD_1(llround) __GPURTC_IN_STD_1(log)
__GPURTC_IN_STD_1(log10) __GPURTC_IN_STD_1(log1p) __GPURTC_IN_STD_1(log2) __GPURTC_IN_STD_1(logb)
__GPURTC_IN_STD_1(lrint) __GPURTC_IN_STD_1(lround) __GPURTC_IN_STD_1(nearbyint)
__GPURTC_IN_STD_1(rint) __GPURTC_IN_STD_1(round) __GPURTC_IN_STD_1(sin) __GPURTC_IN_STD_1(sinh)
__GPURTC_IN_STD_1(sqrt) __GPURTC_IN_STD_1(tan) __GPURTC_IN_STD_1(tanh) __GPURTC_IN_STD_1(tgamma)
__GPURTC_IN_STD_1(trunc)
__GPURTC_IN_STD_2(atan2) __GPURTC_IN_STD_2(copysign) __GPURTC_IN_STD_2(fdim)
__GPURTC_IN_STD_2(fmax) __GPURTC_IN_STD_2(fmin) __GPURTC_IN_STD_2(fmod) __GPURTC_IN_STD_2(hypot)
__GPURTC_IN_STD_2(nextafter) __GPURTC_IN_STD_2(pow) __GPURTC_IN_STD_2(remainder)
__GPURTC_IN_STD(fma) __GPURTC_IN_STD(frexp) __GPURTC_IN_STD(ldexp) __GPURTC_IN_STD(modf)
__GPURTC_IN_STD(remquo) __GPURTC_IN_STD(scalbln) __GPURTC_IN_STD(scalbn)
using ::abs;
using ::isfinite;
using ::isinf;
using ::isnan;
using ::signbit;
} // namespace std
// clang-format on

// What the C library's assert calls.
[[noreturn]] __GPURTC_INLINE void __assert_fail(const char *__text, const char *__file,
                                                unsigned __line, const char *__function)
{
    __assertfail(__text, __file, __line, __function, 1);
}

// nvcc includes these before every source too.
#include <assert.h>
#include <initializer_list>
#include <math.h>
#include <new>
#include <stdlib.h>
#include <string.h>
#include <utility>

#endif
