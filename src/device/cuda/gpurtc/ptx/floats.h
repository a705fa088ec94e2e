// PTX's floating-point types. They hold bits, so that -ftz=true cannot change what an instruction
// without .ftz does.
#ifndef __GPURTC_PTX_FLOATS_H
#define __GPURTC_PTX_FLOATS_H

#include <gpurtc/binary8.h>
#include <gpurtc/brain16.h>
#include <gpurtc/ptx/registers.h>

namespace __gpurtc {
namespace __ptx {

template <class _Real, class _Format> struct __native_format : _Format {
    static __GPURTC_INLINE _Real __value(__bits_of<_Real> __x) { return __bit_cast<_Real>(__x); }
    static __GPURTC_INLINE __bits_of<_Real> __nearest(_Real __x) { return __bits_in(__x); }
};
typedef __native_format<float, __binary32> __single;
typedef __native_format<double, __binary64> __double;

// A float whose last 13 bits do not count.
struct __tensor32 : __binary32 {
    static constexpr unsigned __step = 1 << 13;
    static __GPURTC_INLINE float __value(unsigned __x) { return __uint_as_float(__x & -__step); }
};

// As many numbers as fit in the word. The static functions work on one of them.
template <class _Layout, class _Word> struct __floats {
    typedef _Layout _Format;
    static constexpr int __width = __builtin_ctzll(_Format::__sign) + 1;
    static constexpr int __count = 8 * sizeof(_Word) / __width;
    typedef typename __unsigned_of<__width / 8>::__type _One;
    static constexpr _One __sign = _Format::__sign, __nan = _Format::__nan;
    static constexpr _One __unity = _Format::__bias * _Format::__unit;

    _Word __bits;

    __GPURTC_INLINE _One operator[](int __i) const { return __bits >> __width * __i; }
    // For a place that is still zero.
    __GPURTC_INLINE void __put(int __i, _One __x) { __bits |= _Word(__x) << __width * __i; }

    static __GPURTC_INLINE _One __size(_One __x) { return __x & ~__sign; }
    static __GPURTC_INLINE bool __is_nan(_One __x) { return __size(__x) > _Format::__infinity; }
    // Denormal or zero.
    static __GPURTC_INLINE bool __is_tiny(_One __x) { return __size(__x) < _Format::__unit; }
    // Ordered like the values, with -0 below +0.
    static __GPURTC_INLINE _One __rank(_One __x) { return __x & __sign ? ~__x : __x | __sign; }

    // What .ftz, .sat or .relu makes of a number.
    static __GPURTC_INLINE _One __limit(__suffix __how, _One __x)
    {
        if (__how == __ftz_) return __is_tiny(__x) ? __x & __sign : __x;
        if (__how == __sat_) return __x > _Format::__infinity ? 0 : __smaller(__x, _One(__unity));
        if (__how == __relu_) return __is_nan(__x) ? _One(__nan) : __x & __sign ? 0 : __x;
        return __x;
    }

    template <__suffix _How> __GPURTC_INLINE __floats __limited() const
    {
        if (_How == __none_) return *this;
        __floats __all = {};
        for (int __i = 0; __i < __count; __i++) __all.__put(__i, __limit(_How, (*this)[__i]));
        return __all;
    }
};

typedef __floats<__e4m3, __b8_> __e4m3_;
typedef __floats<__e5m2, __b8_> __e5m2_;
typedef __floats<__e4m3, __b16_> __e4m3x2_;
typedef __floats<__e5m2, __b16_> __e5m2x2_;
typedef __floats<__binary16, __b16_> __f16_;
typedef __floats<__binary16, __b32_> __f16x2_;
typedef __floats<__brain16, __b16_> __bf16_;
typedef __floats<__brain16, __b32_> __bf16x2_;
typedef __floats<__tensor32, __b32_> __tf32_;
typedef __floats<__single, __b32_> __f32_;
typedef __floats<__double, __b64_> __f64_;

constexpr __GPURTC_INLINE cudaRoundMode __mode_of(__suffix __rounding)
{
    return __rounding == __rz_ || __rounding == __rzi_   ? cudaRoundZero
           : __rounding == __rm_ || __rounding == __rmi_ ? cudaRoundMinInf
           : __rounding == __rp_ || __rounding == __rpi_ ? cudaRoundPosInf
                                                         : cudaRoundNearest;
}

// The lower or the higher of two numbers, ignoring a NaN.
template <class _Tp, class _One = typename _Tp::_One>
__GPURTC_INLINE _One __extreme_of(__suffix __which, _One __a, _One __b)
{
    const bool __a_wins = (_Tp::__rank(__a) < _Tp::__rank(__b)) == (__which == __min_);
    return _Tp::__is_nan(__b) || (__a_wins && !_Tp::__is_nan(__a)) ? __a : __b;
}

} // namespace __ptx
} // namespace __gpurtc

#endif
