// The math library, with NVRTC's overloads and CUDA's answers in the cases that C leaves open.
#ifndef __GPURTC_MATH_H
#define __GPURTC_MATH_H

#include <gpurtc/math_primitives.h>
#include <gpurtc/min_max.h>
#include <gpurtc/rounding.h>

// The shapes that a function can have: one to four numbers, or a number and an integer.
#define __GPURTC_PARAMETERS_1(__t) __t __x
#define __GPURTC_PARAMETERS_2(__t) __t __x, __t __y
#define __GPURTC_PARAMETERS_3(__t) __t __x, __t __y, __t __z
#define __GPURTC_PARAMETERS_4(__t) __t __x, __t __y, __t __z, __t __w
#define __GPURTC_PARAMETERS_SCALED(__t) __t __x, int __n
#define __GPURTC_ARGUMENTS_1 __x
#define __GPURTC_ARGUMENTS_2 __x, __y
#define __GPURTC_ARGUMENTS_3 __x, __y, __z
#define __GPURTC_ARGUMENTS_4 __x, __y, __z, __w
#define __GPURTC_ARGUMENTS_SCALED __x, __n

#define __GPURTC_FORWARD(__t, __name, __shape, __target)             \
    __GPURTC_BUILT_IN __t __name(__GPURTC_PARAMETERS_##__shape(__t)) \
    {                                                                \
        return __target(__GPURTC_ARGUMENTS_##__shape);               \
    }
#define __GPURTC_DECLARE_BOTH(__source, __shape)                                      \
    __GPURTC_DECLARE_MATH(float, __source, f32, __GPURTC_PARAMETERS_##__shape(float)) \
    __GPURTC_DECLARE_MATH(double, __source, f64, __GPURTC_PARAMETERS_##__shape(double))

// name(double), namef(float) and name(float).
#define __GPURTC_OVERLOADS(__name, __shape, __for_double, __for_float) \
    __GPURTC_FORWARD(double, __name, __shape, __for_double)            \
    __GPURTC_FORWARD(float, __name##f, __shape, __for_float)           \
    __GPURTC_FORWARD(float, __name, __shape, __name##f)
#define __GPURTC_BUILTIN(__name, __shape) \
    __GPURTC_OVERLOADS(__name, __shape, __builtin_##__name, __builtin_##__name##f)
#define __GPURTC_RENAMED(__name, __shape, __source) \
    __GPURTC_DECLARE_BOTH(__source, __shape)        \
    __GPURTC_OVERLOADS(__name, __shape, __GPURTC_MATH(__source, f64), __GPURTC_MATH(__source, f32))
#define __GPURTC_LIBRARY(__name, __shape) __GPURTC_RENAMED(__name, __shape, __name)
// CUDA has no name(float) for these.
#define __GPURTC_C_FUNCTION(__name, __shape, __source)                      \
    __GPURTC_DECLARE_BOTH(__source, __shape)                                \
    __GPURTC_FORWARD(double, __name, __shape, __GPURTC_MATH(__source, f64)) \
    __GPURTC_FORWARD(float, __name##f, __shape, __GPURTC_MATH(__source, f32))

// ---- Functions that the compiler or the library has just as CUDA does ----

__GPURTC_BUILTIN(fabs, 1)
__GPURTC_BUILTIN(copysign, 2)
__GPURTC_BUILTIN(fma, 3)
__GPURTC_OVERLOADS(fmin, 2, __gpurtc::__real_min, __gpurtc::__real_min)
__GPURTC_OVERLOADS(fmax, 2, __gpurtc::__real_max, __gpurtc::__real_max)
__GPURTC_BUILTIN(floor, 1)
__GPURTC_BUILTIN(ceil, 1)
__GPURTC_BUILTIN(trunc, 1)
__GPURTC_BUILTIN(rint, 1)
__GPURTC_BUILTIN(nearbyint, 1)

__GPURTC_LIBRARY(fmod, 2)
__GPURTC_LIBRARY(remainder, 2)
__GPURTC_LIBRARY(fdim, 2)
__GPURTC_LIBRARY(nextafter, 2)
__GPURTC_LIBRARY(logb, 1)
__GPURTC_LIBRARY(ldexp, SCALED)
__GPURTC_RENAMED(scalbn, SCALED, ldexp)
__GPURTC_LIBRARY(rsqrt, 1)
__GPURTC_LIBRARY(cbrt, 1)
__GPURTC_LIBRARY(rcbrt, 1)
__GPURTC_LIBRARY(asin, 1)
__GPURTC_LIBRARY(acos, 1)
__GPURTC_LIBRARY(atan, 1)
__GPURTC_LIBRARY(atan2, 2)
__GPURTC_LIBRARY(sinh, 1)
__GPURTC_LIBRARY(cosh, 1)
__GPURTC_LIBRARY(asinh, 1)
__GPURTC_LIBRARY(acosh, 1)
__GPURTC_LIBRARY(atanh, 1)
__GPURTC_LIBRARY(erf, 1)
__GPURTC_LIBRARY(erfc, 1)
__GPURTC_LIBRARY(erfcx, 1)
__GPURTC_LIBRARY(erfinv, 1)
__GPURTC_LIBRARY(erfcinv, 1)
__GPURTC_RENAMED(normcdf, 1, ncdf)
__GPURTC_RENAMED(normcdfinv, 1, ncdfinv)
__GPURTC_LIBRARY(tgamma, 1)
__GPURTC_LIBRARY(lgamma, 1)
__GPURTC_LIBRARY(j0, 1)
__GPURTC_LIBRARY(y0, 1)
__GPURTC_LIBRARY(y1, 1)
__GPURTC_RENAMED(cyl_bessel_i0, 1, i0)
__GPURTC_RENAMED(cyl_bessel_i1, 1, i1)
__GPURTC_LIBRARY(hypot, 2)
__GPURTC_C_FUNCTION(rhypot, 2, rhypot)
__GPURTC_C_FUNCTION(norm3d, 3, len3)
__GPURTC_C_FUNCTION(rnorm3d, 3, rlen3)
__GPURTC_C_FUNCTION(norm4d, 4, len4)
__GPURTC_C_FUNCTION(rnorm4d, 4, rlen4)

#define __GPURTC_BASIC(__name, __double_from) \
    __GPURTC_DECLARE_BOTH(__name, 1)          \
    __GPURTC_OVERLOADS(__name, 1, __double_from(__name, f64), __GPURTC_BASIC_MATH(__name, f32))
__GPURTC_BASIC(sqrt, __GPURTC_BASIC_MATH)
__GPURTC_BASIC(exp2, __GPURTC_MATH)

__GPURTC_BUILT_IN double copysign(float __x, double __y) { return copysign(double(__x), __y); }
__GPURTC_BUILT_IN double copysign(double __x, float __y) { return copysign(__x, double(__y)); }

// ---- Functions whose zeros a library may give either sign ----

#define __GPURTC_SIGNING(__t, __name, __function, __zero) \
    __GPURTC_BUILT_IN __t __name(__t __x)                 \
    {                                                     \
        const __t __result = __function(__x);             \
        return __result == 0 ? __zero : __result;         \
    }
#define __GPURTC_WITH_ZERO(__name, __zero)                                 \
    __GPURTC_DECLARE_BOTH(__name, 1)                                       \
    __GPURTC_SIGNING(double, __name, __GPURTC_MATH(__name, f64), __zero)   \
    __GPURTC_SIGNING(float, __name##f, __GPURTC_MATH(__name, f32), __zero) \
    __GPURTC_FORWARD(float, __name, 1, __name##f)
__GPURTC_WITH_ZERO(expm1, copysign(__result, __x))
__GPURTC_WITH_ZERO(log1p, copysign(__result, __x))
__GPURTC_WITH_ZERO(j1, copysign(__result, __x))
__GPURTC_WITH_ZERO(sinpi, copysign(__result, __x))
__GPURTC_WITH_ZERO(cospi, 0)
#ifdef __GPURTC_ROUND_LOSES_SIGN
__GPURTC_WITH_ZERO(round, copysign(__result, __x))
#else
__GPURTC_BASIC(round, __GPURTC_BASIC_MATH)
#endif

// ---- Fast intrinsics, and the functions that --use_fast_math replaces with them ----

#ifdef __GPURTC_FAST_MATH__
#define __GPURTC_FAST_OR(__fast, __precise) __fast
#else
#define __GPURTC_FAST_OR(__fast, __precise) __precise
#endif

#define __GPURTC_FAST_FORM(__name, __shape, __precise, __approximation)         \
    __GPURTC_DECLARE_BOTH(__name, __shape)                                      \
    __GPURTC_BUILT_IN float __##__name##f(__GPURTC_PARAMETERS_##__shape(float)) \
    {                                                                           \
        return __approximation;                                                 \
    }                                                                           \
    __GPURTC_OVERLOADS(__name, __shape, __GPURTC_MATH(__name, f64),             \
                       __GPURTC_FAST_OR(__##__name##f, __precise))
#define __GPURTC_WITH_FAST_FORM(__name, __shape, __approximation) \
    __GPURTC_FAST_FORM(__name, __shape, __GPURTC_MATH(__name, f32), __approximation)

// As on NVIDIA, the reciprocal of a divisor above 2^126 is zero.
__GPURTC_BUILT_IN float __fdividef(float __x, float __y)
{
    const float __least_normal = 1.17549435e-38f;
    const bool __is_tiny = !__gpurtc::__flushes_denormals && fabsf(__y) < __least_normal;
    const float __scale = __is_tiny ? 16777216.0f : 1.0f;
    const float __inverse = __gpurtc::__fast_reciprocal(__y * __scale);
    return __x * __scale * (fabsf(__y) > 1 / __least_normal ? copysignf(0, __y) : __inverse);
}
__GPURTC_BUILT_IN float fdividef(float __x, float __y)
{
    return __GPURTC_FAST_OR(__fdividef(__x, __y), __x / __y);
}
__GPURTC_BUILT_IN double fdivide(double __x, double __y) { return __x / __y; }

__GPURTC_WITH_FAST_FORM(sin, 1, __gpurtc::__fast_sine(__x))
__GPURTC_WITH_FAST_FORM(cos, 1, __gpurtc::__fast_cosine(__x))
__GPURTC_WITH_FAST_FORM(tan, 1, __fdividef(__sinf(__x), __cosf(__x)))
__GPURTC_WITH_FAST_FORM(tanh, 1, __GPURTC_MATH(tanh, f32)(__x))
__GPURTC_FAST_FORM(exp, 1, __GPURTC_BASIC_MATH(exp, f32), exp2f(__x * 1.44269504f))
__GPURTC_WITH_FAST_FORM(exp10, 1, exp2f(__x * 3.32192809f))
__GPURTC_WITH_FAST_FORM(log2, 1, __GPURTC_MATH(log2, f32)(__x))
__GPURTC_WITH_FAST_FORM(log, 1, __log2f(__x) * 0.693147181f)
__GPURTC_FAST_FORM(log10, 1, __GPURTC_BASIC_MATH(log10, f32), __log2f(__x) * 0.301029996f)
__GPURTC_WITH_FAST_FORM(pow, 2, exp2f(__y *__log2f(__x)))

__GPURTC_DECLARE_BOTH(pown, SCALED)
__GPURTC_FORWARD(float, pow, SCALED, __GPURTC_MATH(pown, f32))
__GPURTC_FORWARD(double, pow, SCALED, __GPURTC_MATH(pown, f64))

__GPURTC_BUILT_IN void __sincosf(float __x, float *__sine, float *__cosine)
{
    *__sine = __sinf(__x);
    *__cosine = __cosf(__x);
}

// A NaN gives zero.
__GPURTC_BUILT_IN float __saturatef(float __x) { return __x > 0 ? fminf(__x, 1) : 0; }

// ---- Functions written here, once for both precisions ----

namespace __gpurtc {

template <class _Real> __GPURTC_INLINE _Real __split_whole(_Real __x, _Real *__whole_part)
{
    *__whole_part = trunc(__x);
    return copysign(__builtin_isinf(__x) ? _Real(0) : __x - trunc(__x), __x);
}

template <class _Real> __GPURTC_INLINE int __exponent_of(_Real __x)
{
    if (__x == 0 || __x != __x) return __range_of<int>::__lowest;
    if (__builtin_isinf(__x)) return __range_of<int>::__highest;
    int __exponent;
    __library_frexp(__x, &__exponent);
    return __exponent - 1;
}

// CUDA gives three bits of the quotient, with its sign.
template <class _Real>
__GPURTC_INLINE _Real __remainder_and_quotient(_Real __x, _Real __y, int *__q)
{
    const _Real __rest = __library_remquo(__x, __y, __q);
    *__q %= 8;
    return __rest;
}

// The length of a vector, or its reciprocal. Scaling by a power of two avoids overflow exactly.
template <class _Real> __device__ _Real __length(int __count, const _Real *__v, bool __invert)
{
    _Real __largest = 0, __sum = 0;
    for (int __i = 0; __i < __count; __i++) __largest = fmax(__largest, fabs(__v[__i]));
    if (__builtin_isinf(__largest)) return __invert ? 0 : __largest;
    int __scale;
    __library_frexp(__largest, &__scale);
    for (int __i = 0; __i < __count; __i++) {
        const _Real __scaled = ldexp(__v[__i], -__scale);
        __sum = fma(__scaled, __scaled, __sum);
    }
    return __invert ? ldexp(rsqrt(__sum), -__scale) : ldexp(sqrt(__sum), __scale);
}

// Steps a Bessel function from orders 0 and 1 up to order n, stopping if it overflows.
__device__ inline double __bessel_upward(int __n, double __x, double __lower, double __value)
{
    for (int __k = 1; __k < __n && !__builtin_isinf(__value); __k++) {
        const double __higher = 2.0 * __k / __x * __value - __lower;
        __lower = __value;
        __value = __higher;
    }
    return __n == 0 ? __lower : __value;
}

__device__ inline double __bessel_y(int __n, double __x)
{
    return __n < 0 ? __builtin_nan("") : __bessel_upward(__n, __x, y0(__x), y1(__x));
}

// Upward steps are unstable for orders above |x|. There the ratios J(k) / J(k - 1) are found
// downward, as a continued fraction, and applied to the last order that upward steps can reach.
__device__ inline double __bessel_j(int __n, double __x)
{
    if (__n < 0 || __x != __x) return __builtin_nan("");
    const int __stable = fabs(__x) < __n ? int(fabs(__x)) : __n;
    double __value = __bessel_upward(__stable, __x, j0(__x), j1(__x)), __ratio = 0;
    if (__stable == __n) return __value;
    for (double __k = __n + 16 + floor(sqrt(60.0 * __n)); __k > __stable; __k--) {
        __ratio = __x / (2 * __k - __x * __ratio);
        if (__k <= __n) __value *= __ratio;
    }
    return __value;
}

} // namespace __gpurtc

#define __GPURTC_TO_INTEGER(__int, __name, __t, __whole)                   \
    __GPURTC_BUILT_IN __int __name(__t __x)                                \
    {                                                                      \
        return __gpurtc::__to_integer<__int>(__whole(__x), cudaRoundZero); \
    }

// Expanded three times: for name(double), namef(float) and name(float).
#define __GPURTC_DERIVED(__t, __f, __sincos)                                                   \
    __GPURTC_TO_INTEGER(long, lrint##__f, __t, rint)                                           \
    __GPURTC_TO_INTEGER(long, lround##__f, __t, round)                                         \
    __GPURTC_TO_INTEGER(long long, llrint##__f, __t, rint)                                     \
    __GPURTC_TO_INTEGER(long long, llround##__f, __t, round)                                   \
    __GPURTC_BUILT_IN int ilogb##__f(__t __x) { return __gpurtc::__exponent_of(__x); }         \
    __GPURTC_BUILT_IN __t frexp##__f(__t __x, int *__n)                                        \
    {                                                                                          \
        return __gpurtc::__library_frexp(__x, __n);                                            \
    }                                                                                          \
    __GPURTC_BUILT_IN __t modf##__f(__t __x, __t *__n)                                         \
    {                                                                                          \
        return __gpurtc::__split_whole(__x, __n);                                              \
    }                                                                                          \
    __GPURTC_BUILT_IN __t jn##__f(int __n, __t __x) { return __gpurtc::__bessel_j(__n, __x); } \
    __GPURTC_BUILT_IN __t yn##__f(int __n, __t __x) { return __gpurtc::__bessel_y(__n, __x); } \
    __GPURTC_BUILT_IN __t scalbln##__f(__t __x, long __n)                                      \
    {                                                                                          \
        return ldexp(__x, int(__gpurtc::__clamp(__n, -4096l, 4096l)));                         \
    }                                                                                          \
    __GPURTC_BUILT_IN __t remquo##__f(__t __x, __t __y, int *__quotient)                       \
    {                                                                                          \
        return __gpurtc::__remainder_and_quotient(__x, __y, __quotient);                       \
    }                                                                                          \
    __GPURTC_BUILT_IN void sincos##__f(__t __x, __t *__sine, __t *__cosine)                    \
    {                                                                                          \
        __sincos(__x, __sine, __cosine);                                                       \
    }                                                                                          \
    __GPURTC_BUILT_IN void sincospi##__f(__t __x, __t *__sine, __t *__cosine)                  \
    {                                                                                          \
        __gpurtc::__library_sincospi(__x, __sine, __cosine);                                   \
        if (*__sine == 0) *__sine = copysign(*__sine, __x);                                    \
        *__cosine += 0; /* makes -0 positive */                                                \
    }
__GPURTC_DERIVED(double, , __gpurtc::__library_sincos)
__GPURTC_DERIVED(float, f, __GPURTC_FAST_OR(__sincosf, __gpurtc::__library_sincos))
__GPURTC_DERIVED(float, , sincosf)

// Expanded twice: these have no name(float), or no namef.
#define __GPURTC_BY_PRECISION(__t, __f)                                              \
    __GPURTC_BUILT_IN __t nan##__f(const char *) { return __builtin_nan##__f(""); }  \
    __GPURTC_BUILT_IN __t norm##__f(int __n, const __t *__v)                         \
    {                                                                                \
        return __gpurtc::__length(__n, __v, false);                                  \
    }                                                                                \
    __GPURTC_BUILT_IN __t rnorm##__f(int __n, const __t *__v)                        \
    {                                                                                \
        return __gpurtc::__length(__n, __v, true);                                   \
    }                                                                                \
    __GPURTC_BUILT_IN int isnan(__t __x) { return __x != __x; }                      \
    __GPURTC_BUILT_IN int isinf(__t __x) { return __builtin_isinf(__x) != 0; }       \
    __GPURTC_BUILT_IN int isfinite(__t __x) { return __builtin_isfinite(__x) != 0; } \
    __GPURTC_BUILT_IN int signbit(__t __x) { return __builtin_signbit(__x) != 0; }   \
    __GPURTC_BUILT_IN int __isnan##__f(__t __x) { return isnan(__x); }               \
    __GPURTC_BUILT_IN int __isinf##__f(__t __x) { return isinf(__x); }               \
    __GPURTC_BUILT_IN int __finite##__f(__t __x) { return isfinite(__x); }           \
    __GPURTC_BUILT_IN int __signbit##__f(__t __x) { return signbit(__x); }
__GPURTC_BY_PRECISION(double, )
__GPURTC_BY_PRECISION(float, f)

#endif
