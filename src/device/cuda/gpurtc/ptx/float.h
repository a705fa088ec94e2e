// PTX's exact floating-point arithmetic, in all precisions.
#ifndef __GPURTC_PTX_FLOAT_H
#define __GPURTC_PTX_FLOAT_H

#include <gpurtc/ptx/floats.h>
#include <gpurtc/rounded_arithmetic.h>

namespace __gpurtc {
namespace __ptx {

// ---- Single and double precision ----

template <__suffix _Op, class _Real>
__GPURTC_INLINE _Real __calculate(_Real __a, _Real __b, _Real __c, cudaRoundMode __mode)
{
    if (_Op == __add_) return __add(__a, __b, __mode);
    if (_Op == __sub_) return __add(__a, -__b, __mode);
    if (_Op == __mul_) return __multiply(__a, __b, __mode);
    if (_Op == __div_) return __divide(__a, __b, __mode);
    if (_Op == __rcp_) return __divide(_Real(1), __a, __mode);
    if (_Op == __sqrt_) return __root(__a, __mode);
    return __fuse(__a, __b, __c, __mode);
}

// The slow way, for when the hardware flushes denormals and the instruction must not.
template <__suffix _Op>
__device__ __attribute__((noinline)) float __keeping_denormals(float __a, float __b, float __c,
                                                               cudaRoundMode __mode)
{
    if (_Op == __fma_ || _Op == __mad_) return __fuse_keeping_denormals(__a, __b, __c, __mode);
    if (_Op == __add_ || _Op == __sub_)
        return __fuse_keeping_denormals(__b, _Op == __add_ ? 1 : -1, __a, __mode);
    return __narrow(__calculate<_Op>(__widen(__a), __widen(__b), 0.0, cudaRoundNearest), __mode);
}

template <__suffix _Op, __suffix _Round, __suffix _Flush, __suffix _Limit, class _Tp>
__GPURTC_INLINE _Tp __real_arithmetic(_Tp __a, _Tp __b = {_Tp::__unity}, _Tp __c = {_Tp::__unity})
{
    const auto __x = _Tp::_Format::__value(_Tp::__limit(_Flush, __a[0])),
               __y = _Tp::_Format::__value(_Tp::__limit(_Flush, __b[0])),
               __z = _Tp::_Format::__value(_Tp::__limit(_Flush, __c[0]));
    auto __d = __bits_in(__calculate<_Op>(__x, __y, __z, __mode_of(_Round)));
    if (__flushes_denormals && !_Flush && sizeof(_Tp) == 4)
        if (_Tp::__is_tiny(__a[0]) || _Tp::__is_tiny(__b[0]) || _Tp::__is_tiny(__c[0]) ||
            _Tp::__is_tiny(__d))
            __d = __bits_in(__keeping_denormals<_Op>(__x, __y, __z, __mode_of(_Round)));
    // .ftz also flushes a result that only the coarser steps of denormals round up to a normal.
    if (_Flush && _Op != __add_ && _Op != __sub_ && _Op != __rcp_ &&
        _Tp::__size(__d) == _Tp::_Format::__unit) {
        const auto __twice = __calculate<_Op>(2 * __x, __y, 2 * __z, __mode_of(_Round));
        if (_Tp::__size(__bits_in(__twice)) < 2 * _Tp::_Format::__unit) __d &= _Tp::__sign;
    }
    return {_Tp::__limit(_Limit, _Tp::__limit(_Flush, __d))};
}

// ---- Half and bfloat16, alone or in pairs ----

template <__suffix _Flush, __suffix _Limit, class _Tp>
__GPURTC_INLINE _Tp __narrow_fma(_Tp __a, _Tp __b, _Tp __c)
{
    typedef typename _Tp::_Format _Format;
    __a = __a.template __limited<_Flush>();
    __b = __b.template __limited<_Flush>();
    __c = __c.template __limited<_Flush>();
    _Tp __d = {_Format::__fused(__a.__bits, __b.__bits, __c.__bits)};
    for (int __i = 0; _Flush && __i < _Tp::__count; __i++) { // as above; only halves have .ftz
        const float __fine = __builtin_fmaf(_Format::__value(__a[__i]), _Format::__value(__b[__i]),
                                            _Format::__value(__c[__i]));
        if (__builtin_fabsf(__fine) < (1 - 1.0f / 4096) / 16384)
            __d.__bits &= ~(0x7fffu << 16 * __i);
    }
    return __d.template __limited<_Limit>();
}

template <__suffix _Op, __suffix _Flush, __suffix _Limit, class _Tp>
__GPURTC_INLINE _Tp __narrow_arithmetic(_Tp __a, _Tp __b)
{
    constexpr _Tp __minus_zero = {decltype(__a.__bits)(0x80008000)};
    if (_Op == __mul_ && _Flush) return __narrow_fma<_Flush, _Limit>(__a, __b, __minus_zero);
    const auto __x = __a.template __limited<_Flush>().__bits;
    auto __y = __b.template __limited<_Flush>().__bits;
    if (_Op == __sub_) __y ^= __minus_zero.__bits;
    const _Tp __d = {_Op == __mul_ ? _Tp::_Format::__unfused_product(__x, __y)
                                   : _Tp::_Format::__unfused_sum(__x, __y)};
    return __d.template __limited<_Flush>().template __limited<_Limit>();
}

// ---- Any precision ----

template <__suffix _Op, __suffix _Flush, class _Tp> __GPURTC_INLINE _Tp __float_sign(_Tp __a)
{
    _Tp __d = {};
    for (int __i = 0; __i < _Tp::__count; __i++)
        __d.__put(__i, _Op == __abs_ ? _Tp::__size(__a[__i]) : __a[__i] ^ _Tp::__sign);
    return __d.template __limited<_Flush>();
}

template <class _Tp> __GPURTC_INLINE _Tp __copy_sign(_Tp __from, _Tp __to)
{
    return {(__from[0] & _Tp::__sign) | _Tp::__size(__to[0])};
}

template <__suffix _Op, __suffix _Flush, __suffix _PassNan, __suffix _XorSign, __suffix _Abs,
          class _Tp>
__GPURTC_INLINE _Tp __float_extreme(_Tp __a, _Tp __b)
{
    _Tp __d = {};
    for (int __i = 0; __i < _Tp::__count; __i++) {
        const auto __x = _Abs ? _Tp::__size(__a[__i]) : __a[__i];
        const auto __y = _Abs ? _Tp::__size(__b[__i]) : __b[__i];
        const auto __sign = _XorSign ? (__a[__i] ^ __b[__i]) & _Tp::__sign : 0;
        const bool __is_nan = _PassNan && (_Tp::__is_nan(__x) || _Tp::__is_nan(__y));
        __d.__put(__i, __is_nan ? +_Tp::__nan : __extreme_of<_Tp>(_Op, __x, __y) | __sign);
    }
    return __d.template __limited<_Flush>();
}

} // namespace __ptx
} // namespace __gpurtc

#endif
