// The floating-point operations that the portable core needs, from the C library. The AMD file of
// this name has the contracts.
#ifndef __GPURTC_MATH_PRIMITIVES_H
#define __GPURTC_MATH_PRIMITIVES_H

#include <gpurtc/software_half.h>
#include <gpurtc/special_functions.h>

#define __GPURTC_MATH(__name, __format) __gpurtc::__math::__##__name##_##__format
#define __GPURTC_BASIC_MATH __GPURTC_MATH
#define __GPURTC_DECLARE_MATH(...)

namespace __gpurtc {
namespace __math {

#define __GPURTC_FROM_C(__name)                                                                    \
    template <class... _Rest> __GPURTC_INLINE float __##__name##_f32(float __x, _Rest... __rest)   \
    {                                                                                              \
        return __builtin_##__name##f(__x, __rest...);                                              \
    }                                                                                              \
    template <class... _Rest> __GPURTC_INLINE double __##__name##_f64(double __x, _Rest... __rest) \
    {                                                                                              \
        return __builtin_##__name(__x, __rest...);                                                 \
    }
#define __GPURTC_FROM_C_4(__a, __b, __c, __d) \
    __GPURTC_FROM_C(__a) __GPURTC_FROM_C(__b) __GPURTC_FROM_C(__c) __GPURTC_FROM_C(__d)
__GPURTC_FROM_C_4(fmod, remainder, fdim, nextafter)
__GPURTC_FROM_C_4(logb, ldexp, round, hypot)
__GPURTC_FROM_C_4(sqrt, pow, erf, erfc)
__GPURTC_FROM_C_4(sin, cos, tan, atan2)
__GPURTC_FROM_C_4(asin, acos, atan, sinh)
__GPURTC_FROM_C_4(cosh, tanh, asinh, acosh)
__GPURTC_FROM_C_4(atanh, exp, exp2, expm1)
__GPURTC_FROM_C_4(log, log2, log10, log1p)

// These are worked out in long double, and rounded once.
#define __GPURTC_FROM_WIDE(__name)                                     \
    template <class... _Arguments>                                     \
    __GPURTC_INLINE double __##__name##_f64(_Arguments... __arguments) \
    {                                                                  \
        return __##__name(__arguments...);                             \
    }                                                                  \
    template <class... _Arguments>                                     \
    __GPURTC_INLINE float __##__name##_f32(_Arguments... __arguments)  \
    {                                                                  \
        return __##__name(__arguments...);                             \
    }
#define __GPURTC_FROM_WIDE_4(__a, __b, __c, __d) \
    __GPURTC_FROM_WIDE(__a) __GPURTC_FROM_WIDE(__b) __GPURTC_FROM_WIDE(__c) __GPURTC_FROM_WIDE(__d)
__GPURTC_FROM_WIDE_4(cbrt, rcbrt, exp10, pown)
__GPURTC_FROM_WIDE_4(sinpi, cospi, tgamma, lgamma)
__GPURTC_FROM_WIDE_4(erfcx, erfinv, erfcinv, ncdf)
__GPURTC_FROM_WIDE_4(j0, j1, y0, y1)
__GPURTC_FROM_WIDE_4(i0, i1, ncdfinv, rhypot)
__GPURTC_FROM_WIDE_4(len3, len4, rlen3, rlen4)

__GPURTC_INLINE float __rsqrt_f32(float __x) { return 1 / __builtin_sqrt(double(__x)); }
__GPURTC_INLINE double __rsqrt_f64(double __x) { return 1 / __builtin_sqrtl(__x); }

} // namespace __math

#define __GPURTC_TWO_RESULTS(__t, __f)                                           \
    __GPURTC_INLINE void __library_sincos(__t __x, __t *__sine, __t *__cosine)   \
    {                                                                            \
        *__sine = __builtin_sin##__f(__x);                                       \
        *__cosine = __builtin_cos##__f(__x);                                     \
    }                                                                            \
    __GPURTC_INLINE void __library_sincospi(__t __x, __t *__sine, __t *__cosine) \
    {                                                                            \
        *__sine = __math::__sinpi(__x);                                          \
        *__cosine = __math::__cospi(__x);                                        \
    }                                                                            \
    __GPURTC_INLINE __t __library_remquo(__t __x, __t __y, int *__quotient)      \
    {                                                                            \
        *__quotient = 0;                                                         \
        return __builtin_remquo##__f(__x, __y, __quotient);                      \
    }                                                                            \
    __GPURTC_INLINE __t __library_frexp(__t __x, int *__exponent)                \
    {                                                                            \
        *__exponent = 0;                                                         \
        return __builtin_frexp##__f(__x, __exponent);                            \
    }
__GPURTC_TWO_RESULTS(float, f)
__GPURTC_TWO_RESULTS(double, )

__GPURTC_INLINE float __fast_sine(float __x) { return __builtin_sinf(__x); }
__GPURTC_INLINE float __fast_cosine(float __x) { return __builtin_cosf(__x); }
__GPURTC_INLINE float __fast_reciprocal(float __x) { return 1 / __x; }

// The compiler cannot see where the value came from, and so cannot fuse that with its use.
template <class _Real> __GPURTC_INLINE _Real __opaque(_Real __x)
{
    __bits_of<_Real> __bits = __bit_cast<__bits_of<_Real>>(__x);
    __asm__("" : "+r"(__bits));
    return __bit_cast<_Real>(__bits);
}

template <class _Real> __GPURTC_INLINE _Real __unfused_add(_Real __x, _Real __y)
{
    return __opaque(__x) + __opaque(__y);
}

template <class _Real> __GPURTC_INLINE _Real __unfused_multiply(_Real __x, _Real __y)
{
    return __opaque<_Real>(__x * __y);
}

} // namespace __gpurtc

#endif
