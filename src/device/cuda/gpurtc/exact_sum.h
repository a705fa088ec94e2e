// Sums of doubles with no rounding error, ready to be rounded to any format in any mode.
#ifndef __GPURTC_EXACT_SUM_H
#define __GPURTC_EXACT_SUM_H

#include <gpurtc/math_primitives.h>
#include <gpurtc/rounding.h>

namespace __gpurtc {

__GPURTC_INLINE __unrounded __decode(double __x)
{
    return __binary64::__decode(__bit_cast<__u64>(__x));
}

// (__near + __error) * 2^__scale, where __error is less than the last digit of __near.
__GPURTC_INLINE __unrounded __corrected(double __near, double __error, int __scale = 0)
{
    __unrounded __x = __decode(__near);
    const int __step = __error == 0 ? 0 : (__error < 0) == __x.__negative ? 1 : -1;
    return {__x.__negative, (__x.__digits << 3) + __step, __x.__exponent - 3 + __scale};
}

// The exact sum of two finite numbers whose nearest sum is finite too.
__GPURTC_INLINE __unrounded __exact_sum(double __x, double __y, cudaRoundMode __mode)
{
    const bool __x_leads = __builtin_fabs(__x) >= __builtin_fabs(__y);
    const double __big = __x_leads ? __x : __y, __small = __x_leads ? __y : __x;
    const double __sum = __unfused_add(__big, __small);
    // Opposite numbers cancel to -0 when rounding down, and to +0 otherwise.
    if (__sum == 0 && __mode == cudaRoundMinInf)
        return {__builtin_signbit(__x) || __builtin_signbit(__y), 0, 0};
    return __corrected(__sum, __unfused_add(__small, __unfused_add(__big, -__sum)));
}

// x * y + z in a format no wider than float, whose products a double holds exactly.
template <class _Format>
__GPURTC_INLINE __u64 __fuse_narrow(float __x, float __y, float __z, cudaRoundMode __mode)
{
    const double __product = __widen(__x) * __widen(__y), __sum = __product + __widen(__z);
    if (!__builtin_isfinite(__sum))
        return _Format::template __convert<__binary64>(__bit_cast<__u64>(__sum), __mode);
    return _Format::__round(__exact_sum(__product, __widen(__z), __mode), __mode);
}

} // namespace __gpurtc

#endif
