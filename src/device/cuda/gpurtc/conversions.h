// Conversions between float, double and integers, in each rounding mode.
#ifndef __GPURTC_CONVERSIONS_H
#define __GPURTC_CONVERSIONS_H

#include <gpurtc/rounding.h>

namespace __gpurtc {

template <class _Real, class _Format, class _Int>
__GPURTC_INLINE _Real __to_real(_Int __n, cudaRoundMode __mode)
{
    if (__mode == cudaRoundNearest) return _Real(__n);
    return __bit_cast<_Real>(__bits_of<_Real>(_Format::__round(__from_integer(__n), __mode)));
}
template <class _Int> __GPURTC_INLINE float __to_float(_Int __n, cudaRoundMode __mode)
{
    return __to_real<float, __binary32>(__n, __mode);
}
template <class _Int> __GPURTC_INLINE double __to_double(_Int __n, cudaRoundMode __mode)
{
    return __to_real<double, __binary64>(__n, __mode);
}

} // namespace __gpurtc

#define __GPURTC_CONVERSION(__suffix, __mode, __name, __from, __to, __convert) \
    __GPURTC_BUILT_IN __to __##__name##__suffix(__from __x)                    \
    {                                                                          \
        return __gpurtc::__convert(__x, __mode);                               \
    }
// Some also have an early form that takes the mode as an argument.
#define __GPURTC_WITH_MODE(__name, __from, __to, __convert, __default)          \
    __GPURTC_BUILT_IN __to __name(__from __x, cudaRoundMode __mode = __default) \
    {                                                                           \
        return __gpurtc::__convert(__x, __mode);                                \
    }

#define __GPURTC_INTEGER_CONVERSIONS(__stem, __t)                                            \
    __GPURTC_ALL_MODES(__GPURTC_CONVERSION, float2##__stem, float, __t, __to_integer<__t>)   \
    __GPURTC_ALL_MODES(__GPURTC_CONVERSION, double2##__stem, double, __t, __to_integer<__t>) \
    __GPURTC_ALL_MODES(__GPURTC_CONVERSION, __stem##2float, __t, float, __to_float)          \
    __GPURTC_WITH_MODE(double2##__stem, double, __t, __to_integer<__t>, cudaRoundZero)       \
    __GPURTC_WITH_MODE(__stem##2double, __t, double, __to_double, cudaRoundNearest)
__GPURTC_INTEGER_CONVERSIONS(int, int)
__GPURTC_INTEGER_CONVERSIONS(uint, unsigned)
__GPURTC_INTEGER_CONVERSIONS(ll, long long)
__GPURTC_INTEGER_CONVERSIONS(ull, unsigned long long)

__GPURTC_ALL_MODES(__GPURTC_CONVERSION, double2float, double, float, __to_float)
__GPURTC_ALL_MODES(__GPURTC_CONVERSION, ll2double, long long, double, __to_double)
__GPURTC_ALL_MODES(__GPURTC_CONVERSION, ull2double, unsigned long long, double, __to_double)
__GPURTC_BUILT_IN double __int2double_rn(int __n) { return __n; }
__GPURTC_BUILT_IN double __uint2double_rn(unsigned __n) { return __n; }
__GPURTC_BUILT_IN double float2double(float __x, cudaRoundMode = cudaRoundNearest) { return __x; }

__GPURTC_BUILT_IN int __double2hiint(double __x) { return __double_as_longlong(__x) >> 32; }
__GPURTC_BUILT_IN int __double2loint(double __x) { return __double_as_longlong(__x); }
__GPURTC_BUILT_IN double __hiloint2double(int __high, int __low)
{
    return __longlong_as_double(__gpurtc::__u64(__high) << 32 | unsigned(__low));
}

#endif
