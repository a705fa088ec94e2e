// PTX's comparisons and selections.
#ifndef __GPURTC_PTX_COMPARE_H
#define __GPURTC_PTX_COMPARE_H

#include <gpurtc/ptx/floats.h>

namespace __gpurtc {
namespace __ptx {

// For numbers that are not NaN.
template <__suffix _Test, class _Tp> __GPURTC_INLINE bool __holds(_Tp __a, _Tp __b)
{
    if (_Test == __eq_ || _Test == __equ_) return __a == __b;
    if (_Test == __ne_ || _Test == __neu_) return __a != __b;
    if (_Test == __lt_ || _Test == __ltu_ || _Test == __lo_) return __a < __b;
    if (_Test == __le_ || _Test == __leu_ || _Test == __ls_) return __a <= __b;
    if (_Test == __gt_ || _Test == __gtu_ || _Test == __hi_) return __a > __b;
    if (_Test == __ge_ || _Test == __geu_ || _Test == __hs_) return __a >= __b;
    return _Test == __num_;
}

// These give the answer and its opposite, or for pairs the answer of each half.
template <__suffix _Test, __suffix, class _Int>
__GPURTC_INLINE __with_predicate<bool> __compare(_Int __a, _Int __b)
{
    return {__holds<_Test>(__a, __b), !__holds<_Test>(__a, __b)};
}

template <__suffix _Test, __suffix _Flush, class _Format, class _Word>
__GPURTC_INLINE __with_predicate<bool> __compare(__floats<_Format, _Word> __a,
                                                 __floats<_Format, _Word> __b)
{
    typedef __floats<_Format, _Word> _Tp;
    const auto __rank = [](typename _Tp::_One __x) {
        return _Tp::__rank(_Tp::__size(_Tp::__limit(_Flush, __x)) ? __x : 0);
    };
    const auto __answer = [=](int __i) -> bool {
        if (_Tp::__is_nan(__a[__i]) || _Tp::__is_nan(__b[__i])) return _Test >= __equ_;
        return __holds<_Test>(__rank(__a[__i]), __rank(__b[__i]));
    };
    return {__answer(0), _Tp::__count == 2 ? __answer(1) : !__answer(0)};
}

template <__suffix _Test, __suffix _How, __suffix _Flush, class _Tp>
__GPURTC_INLINE __with_predicate<bool> __set_predicates(_Tp __a, _Tp __b, bool __other = false)
{
    const __with_predicate<bool> __answers = __compare<_Test, _Flush>(__a, __b);
    return {__combine(_How, __answers.__first, __other),
            __combine(_How, __answers.__second, __other)};
}

// How many numbers a type holds, and how one of them says "true".
template <class _Int> struct __truth {
    static constexpr int __count = 1;
    static constexpr unsigned __bits = ~0u;
};
template <class _Format, class _Word> struct __truth<__floats<_Format, _Word>> {
    static constexpr int __count = __floats<_Format, _Word>::__count;
    static constexpr unsigned __bits = unsigned(__floats<_Format, _Word>::__unity);
};

template <__suffix _Test, __suffix _How, __suffix _Flush, class _Result, class _Tp>
__GPURTC_INLINE _Result __set(_Tp __a, _Tp __b, bool __other = false)
{
    const __with_predicate<bool> __answers =
        __set_predicates<_Test, _How, _Flush>(__a, __b, __other);
    constexpr unsigned __yes = __truth<_Result>::__bits;
    if (__truth<_Tp>::__count == 1) return __number(__answers.__first * __yes);
    return __number(__answers.__first * (__yes & 0xffff) | __answers.__second * (__yes << 16));
}

template <class _Tp> __GPURTC_INLINE _Tp __select(_Tp __a, _Tp __b, bool __first)
{
    return __first ? __a : __b;
}

template <__suffix _Flush, class _Tp, class _Signed>
__GPURTC_INLINE _Tp __select_by_sign(_Tp __a, _Tp __b, _Signed __c)
{
    return __select(__a, __b, __compare<__ge_, _Flush>(__c, _Signed()).__first);
}

// Zero counts as normal.
template <__suffix _Class, class _Tp> __GPURTC_INLINE bool __classify(_Tp __a)
{
    const auto __size = _Tp::__size(__a[0]);
    const bool __is_finite = __size < _Tp::_Format::__infinity, __is_nan = _Tp::__is_nan(__size);
    const bool __is_denormal = __size && _Tp::__is_tiny(__size);
    if (_Class == __finite_) return __is_finite;
    if (_Class == __infinite_) return !__is_finite && !__is_nan;
    if (_Class == __normal_) return __is_finite && !__is_denormal;
    return _Class == __subnormal_ ? __is_denormal : __is_nan == (_Class == __notanumber_);
}

} // namespace __ptx
} // namespace __gpurtc

#endif
