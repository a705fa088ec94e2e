// Arithmetic with an explicit rounding mode: __fadd_rn, __dmul_ru, __fsqrt_rz and the rest.
//
// The hardware rounds to nearest. For the other modes, the error of that result is found exactly,
// and its sign tells on which side the true value lies.
#ifndef __GPURTC_ROUNDED_ARITHMETIC_H
#define __GPURTC_ROUNDED_ARITHMETIC_H

#include <gpurtc/exact_sum.h>

namespace __gpurtc {

__GPURTC_DECLARE_MATH(double, sqrt, f64, double)

__GPURTC_INLINE bool __is_ordinary(double __x) { return __x != 0 && __builtin_isfinite(__x); }

__GPURTC_INLINE double __round_double(__unrounded __x, cudaRoundMode __mode)
{
    return __bit_cast<double>(__binary64::__round(__x, __mode));
}

// ---- Double precision ----

__GPURTC_INLINE double __add(double __x, double __y, cudaRoundMode __mode)
{
    const double __sum = __unfused_add(__x, __y);
    if (__mode == cudaRoundNearest || !__builtin_isfinite(__x) || !__builtin_isfinite(__y))
        return __sum;
    const __unrounded __huge = {__sum < 0, 1, 1024};
    return __round_double(__builtin_isinf(__sum) ? __huge : __exact_sum(__x, __y, __mode), __mode);
}

// These work on fractions in [0.5, 1), where the error can neither overflow nor underflow.
__GPURTC_INLINE double __multiply(double __x, double __y, cudaRoundMode __mode)
{
    if (__mode == cudaRoundNearest || !__is_ordinary(__x) || !__is_ordinary(__y))
        return __unfused_multiply(__x, __y);
    int __x_scale, __y_scale;
    __x = __library_frexp(__x, &__x_scale);
    __y = __library_frexp(__y, &__y_scale);
    const double __near = __unfused_multiply(__x, __y), __error = __builtin_fma(__x, __y, -__near);
    return __round_double(__corrected(__near, __error, __x_scale + __y_scale), __mode);
}

__GPURTC_INLINE double __divide(double __x, double __y, cudaRoundMode __mode)
{
    if (__mode == cudaRoundNearest || !__is_ordinary(__x) || !__is_ordinary(__y)) return __x / __y;
    int __x_scale, __y_scale;
    __x = __library_frexp(__x, &__x_scale);
    __y = __library_frexp(__y, &__y_scale);
    const double __near = __x / __y, __error = __builtin_fma(-__near, __y, __x) * __y;
    return __round_double(__corrected(__near, __error, __x_scale - __y_scale), __mode);
}

__GPURTC_INLINE double __root(double __x, cudaRoundMode __mode)
{
    if (__mode == cudaRoundNearest || !__is_ordinary(__x) || __x < 0)
        return __GPURTC_MATH(sqrt, f64)(__x);
    int __scale;
    __x = __library_frexp(__x, &__scale);
    if (__scale & 1) __x *= 2;
    const double __near = __GPURTC_MATH(sqrt, f64)(__x);
    const double __error = __builtin_fma(-__near, __near, __x);
    return __round_double(__corrected(__near, __error, __scale >> 1), __mode);
}

// A term of a fused multiply-add, with its leading digit at bit 125.
struct __wide_term {
    bool __negative;
    __uint128_t __digits;
    int __exponent;

    __GPURTC_INLINE int __leading_zeros() const
    {
        const __u64 __high = __digits >> 64;
        return __high ? __builtin_clzll(__high) : 64 + __builtin_clzll(__u64(__digits));
    }

    static __GPURTC_INLINE __wide_term __product(double __x, double __y)
    {
        const __unrounded __a = __decode(__x), __b = __decode(__y);
        const __wide_term __raw = {__a.__negative != __b.__negative,
                                   __uint128_t(__a.__digits) * __b.__digits,
                                   __a.__exponent + __b.__exponent};
        const int __shift = __raw.__leading_zeros() - 2;
        return {__raw.__negative, __raw.__digits << __shift, __raw.__exponent - __shift};
    }
};

// The error of a fused multiply-add need not fit in a double, so this one is done in integers.
__device__ inline double __directed_fma(double __x, double __y, double __z, cudaRoundMode __mode)
{
    if (!__is_ordinary(__x) || !__is_ordinary(__y))
        return __add(__unfused_multiply(__x, __y), __z, __mode);
    if (!__is_ordinary(__z)) return __z == 0 ? __multiply(__x, __y, __mode) : __z;
    const __wide_term __a = __wide_term::__product(__x, __y), __b = __wide_term::__product(__z, 1);
    const bool __a_leads = __a.__exponent != __b.__exponent ? __a.__exponent > __b.__exponent
                                                            : __a.__digits > __b.__digits;
    __wide_term __sum = __a_leads ? __a : __b;
    const __wide_term __small = __a_leads ? __b : __a;
    const __uint128_t __aligned =
        __shift_sticky(__small.__digits, __sum.__exponent - __small.__exponent);
    __sum.__digits += __a.__negative == __b.__negative ? __aligned : -__aligned;
    if (__sum.__digits == 0) return __mode == cudaRoundMinInf ? -0.0 : 0.0;
    const int __excess = __larger(64 - __sum.__leading_zeros(), 0);
    const __u64 __digits = __shift_sticky(__sum.__digits, __excess);
    return __round_double({__sum.__negative, __digits, __sum.__exponent + __excess}, __mode);
}

__GPURTC_INLINE double __fuse(double __x, double __y, double __z, cudaRoundMode __mode)
{
    return __mode == cudaRoundNearest ? __builtin_fma(__x, __y, __z)
                                      : __directed_fma(__x, __y, __z, __mode);
}

// ---- Single precision ----

__GPURTC_INLINE float __fuse_keeping_denormals(float __x, float __y, float __z,
                                               cudaRoundMode __mode)
{
    if (__mode == cudaRoundNearest && !__flushes_denormals) return __builtin_fmaf(__x, __y, __z);
    return __uint_as_float(__fuse_narrow<__binary32>(__x, __y, __z, __mode));
}

__GPURTC_INLINE float __fuse(float __x, float __y, float __z, cudaRoundMode __mode)
{
    if (__mode == cudaRoundNearest) return __builtin_fmaf(__x, __y, __z);
    return __flushed(
        __fuse_keeping_denormals(__flushed(__x), __flushed(__y), __flushed(__z), __mode));
}

__GPURTC_INLINE float __add(float __x, float __y, cudaRoundMode __mode)
{
    return __mode == cudaRoundNearest ? __unfused_add(__x, __y) : __fuse(__x, 1.0f, __y, __mode);
}

__GPURTC_INLINE float __multiply(float __x, float __y, cudaRoundMode __mode)
{
    if (__mode == cudaRoundNearest) return __unfused_multiply(__x, __y);
    return __to_float(double(__x) * __y, __mode);
}

// A quotient or root of floats is never so near a float that its double rounds the wrong way.
// Going through double also keeps these exact under -prec-div=false and -prec-sqrt=false.
__GPURTC_INLINE float __divide(float __x, float __y, cudaRoundMode __mode)
{
    return __to_float(double(__x) / __y, __mode);
}
__GPURTC_INLINE float __root(float __x, cudaRoundMode __mode)
{
    return __to_float(__GPURTC_MATH(sqrt, f64)(__x), __mode);
}

} // namespace __gpurtc

#define __GPURTC_ROUNDED(__t, __name, __parameters, __operation, ...) \
    __GPURTC_BUILT_IN __t __name __parameters { return __gpurtc::__operation(__VA_ARGS__); }
#define __GPURTC_ROUNDED_ARITHMETIC(__r, __mode, __t, __p, __fma)                          \
    __GPURTC_ROUNDED(__t, __p##add##__r, (__t __x, __t __y), __add, __x, __y, __mode)      \
    __GPURTC_ROUNDED(__t, __p##sub##__r, (__t __x, __t __y), __add, __x, -__y, __mode)     \
    __GPURTC_ROUNDED(__t, __p##mul##__r, (__t __x, __t __y), __multiply, __x, __y, __mode) \
    __GPURTC_ROUNDED(__t, __p##div##__r, (__t __x, __t __y), __divide, __x, __y, __mode)   \
    __GPURTC_ROUNDED(__t, __p##rcp##__r, (__t __x), __divide, __t(1), __x, __mode)         \
    __GPURTC_ROUNDED(__t, __p##sqrt##__r, (__t __x), __root, __x, __mode)                  \
    __GPURTC_ROUNDED(__t, __fma##__r, (__t __x, __t __y, __t __z), __fuse, __x, __y, __z, __mode)
#define __GPURTC_IEEE_FMA(__r, __mode, __t)                                                        \
    __GPURTC_ROUNDED(__t, __fmaf_ieee##__r, (__t __x, __t __y, __t __z), __fuse_keeping_denormals, \
                     __x, __y, __z, __mode)
__GPURTC_ALL_MODES(__GPURTC_ROUNDED_ARITHMETIC, float, __f, __fmaf)
__GPURTC_ALL_MODES(__GPURTC_ROUNDED_ARITHMETIC, double, __d, __fma)
__GPURTC_ALL_MODES(__GPURTC_IEEE_FMA, float)

__GPURTC_BUILT_IN float __frsqrt_rn(float __x) { return float(1 / __dsqrt_rn(__x)); }

// The early forms, which take the mode as an argument.
#define __GPURTC_MODE_ARGUMENT (double __x, double __y, cudaRoundMode __mode = cudaRoundNearest)
__GPURTC_ROUNDED(double, dadd, __GPURTC_MODE_ARGUMENT, __add, __x, __y, __mode)
__GPURTC_ROUNDED(double, dsub, __GPURTC_MODE_ARGUMENT, __add, __x, -__y, __mode)
__GPURTC_ROUNDED(double, dmul, __GPURTC_MODE_ARGUMENT, __multiply, __x, __y, __mode)

#endif
