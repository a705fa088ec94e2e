// PTX's approximate instructions, at least as accurate as the manual requires.
#ifndef __GPURTC_PTX_APPROXIMATE_H
#define __GPURTC_PTX_APPROXIMATE_H

#include <gpurtc/math.h>
#include <gpurtc/ptx/floats.h>

namespace __gpurtc {
namespace __ptx {

template <__suffix _Op, __suffix _Flush> __GPURTC_INLINE float __estimate(float __x)
{
    if (_Op == __rcp_) return _Flush ? __fast_reciprocal(__x) : 1 / __x;
    if (_Op == __sqrt_) return ::sqrtf(__x);
    if (_Op == __rsqrt_) return ::rsqrtf(__x);
    if (_Op == __sin_) return ::__sinf(__x);
    if (_Op == __cos_) return ::__cosf(__x);
    if (_Op == __lg2_) return ::__log2f(__x);
    return _Op == __ex2_ ? ::exp2f(__x) : ::__tanhf(__x);
}

template <__suffix _Op, __suffix> __GPURTC_INLINE double __estimate(double __x)
{
    return _Op == __rcp_ ? 1 / __x : ::rsqrt(__x);
}

template <__suffix _Op, __suffix _Flush, class _Tp> __GPURTC_INLINE _Tp __approximate(_Tp __a)
{
    typedef typename _Tp::_Format _Format;
    _Tp __d = {};
    for (int __i = 0; __i < _Tp::__count; __i++) {
        const auto __x = _Format::__value(_Tp::__limit(_Flush, __a[__i]));
        __d.__put(__i, _Tp::__limit(_Flush, _Format::__nearest(__estimate<_Op, _Flush>(__x))));
    }
    return __d;
}

template <__suffix _Range, __suffix _Flush>
__GPURTC_INLINE __f32_ __approximate_quotient(__f32_ __a, __f32_ __b)
{
    const float __x = __single::__value(__f32_::__limit(_Flush, __a[0]));
    const float __y = __single::__value(__f32_::__limit(_Flush, __b[0]));
    return {
        __f32_::__limit(_Flush, __bits_in(_Range == __full_ ? __x / __y : ::__fdividef(__x, __y)))};
}

} // namespace __ptx
} // namespace __gpurtc

#endif
