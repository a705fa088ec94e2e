// Rounding to any binary floating-point format or integer type, in any of the four modes.
//
// This is integer arithmetic, so it depends on no hardware rounding mode and on no compiler option.
#ifndef __GPURTC_ROUNDING_H
#define __GPURTC_ROUNDING_H

#include <gpurtc/language.h>

// Defines a family of functions whose names end in _rn, _rz, _ru and _rd.
#define __GPURTC_DIRECTED_MODES(_DEFINE, ...)  \
    _DEFINE(_rz, cudaRoundZero, __VA_ARGS__)   \
    _DEFINE(_ru, cudaRoundPosInf, __VA_ARGS__) \
    _DEFINE(_rd, cudaRoundMinInf, __VA_ARGS__)
#define __GPURTC_ALL_MODES(_DEFINE, ...)        \
    _DEFINE(_rn, cudaRoundNearest, __VA_ARGS__) \
    __GPURTC_DIRECTED_MODES(_DEFINE, __VA_ARGS__)

namespace __gpurtc {

// The number (-1)^__negative * __digits * 2^__exponent. If it stands for a value that needs more
// digits, it has at least two more than the format it will be rounded to, and the last one is set.
struct __unrounded {
    bool __negative;
    __u64 __digits;
    int __exponent;
};

template <class _Int> __GPURTC_INLINE __unrounded __from_integer(_Int __n)
{
    const bool __negative = __range_of<_Int>::__has_sign && (long long)__n < 0;
    return {__negative, __negative ? 0 - __u64(__n) : __u64(__n), 0};
}

// Shifts right, and sets the last bit if any set bit was lost.
template <class _Uint> __GPURTC_INLINE _Uint __shift_sticky(_Uint __digits, int __count)
{
    if (__count >= int(8 * sizeof(_Uint))) return __digits != 0;
    const _Uint __kept = __digits >> __count;
    return __kept | (__kept << __count != __digits);
}

// A format with a sign bit, denormals, and a top exponent for infinity and NaN.
template <int _ExponentBits, int _FractionBits> struct __binary_format {
    static constexpr int __bias = (1 << (_ExponentBits - 1)) - 1;
    static constexpr int __least_exponent = 1 - __bias - _FractionBits; // of the least denormal
    static constexpr __u64 __unit = 1ull << _FractionBits;
    static constexpr __u64 __sign = __unit << _ExponentBits;
    static constexpr __u64 __infinity = __sign - __unit;
    static constexpr __u64 __nan = __sign - 1;

    // For finite values.
    static __GPURTC_INLINE __unrounded __decode(__u64 __bits)
    {
        const int __field = int((__bits & ~__sign) >> _FractionBits);
        return {(__bits & __sign) != 0, (__bits & (__unit - 1)) | (__field ? __unit : 0),
                __least_exponent + (__field ? __field - 1 : 0)};
    }

    static __GPURTC_INLINE bool __rounds_outward(bool __negative, cudaRoundMode __mode)
    {
        return __mode == (__negative ? cudaRoundMinInf : cudaRoundPosInf);
    }

    // The bits of the magnitude, as if the exponent field had no upper limit.
    static __GPURTC_INLINE __u64 __round_magnitude(__unrounded __x, cudaRoundMode __mode)
    {
        if (__x.__digits == 0) return 0;
        const int __top = __x.__exponent + 63 - __builtin_clzll(__x.__digits);
        const int __last = __larger(__top - _FractionBits, int(__least_exponent));
        // Keep two digits beyond the last: one worth half of it, and one for all the rest.
        const int __drop = __last - 2 - __x.__exponent;
        const __u64 __kept =
            __drop > 0 ? __shift_sticky(__x.__digits, __drop) : __x.__digits << -__drop;
        const unsigned __carry = __mode == cudaRoundNearest                 ? 1 + (__kept >> 2 & 1)
                                 : __rounds_outward(__x.__negative, __mode) ? 3
                                                                            : 0;
        // The leading digit adds one to the exponent field, and so does a carry out of it.
        return (__u64(__last - __least_exponent) << _FractionBits) + ((__kept + __carry) >> 2);
    }

    static __GPURTC_INLINE __u64 __round(__unrounded __x, cudaRoundMode __mode)
    {
        const bool __may_overflow =
            __mode == cudaRoundNearest || __rounds_outward(__x.__negative, __mode);
        const __u64 __limit = __may_overflow ? __infinity : __infinity - 1;
        return (__x.__negative ? __sign : 0) | __smaller(__round_magnitude(__x, __mode), __limit);
    }

    // Converts any value of another format.
    template <class _From>
    static __GPURTC_INLINE __u64 __convert(__u64 __bits, cudaRoundMode __mode)
    {
        const __u64 __magnitude = __bits & ~_From::__sign;
        if (__magnitude > _From::__infinity) return __nan;
        if (__magnitude == _From::__infinity)
            return (__bits != __magnitude ? __sign : 0) | __infinity;
        return __round(_From::__decode(__bits), __mode);
    }
};

typedef __binary_format<11, 52> __binary64;
typedef __binary_format<8, 23> __binary32;

// What single-precision instructions make of an operand or a result under -ftz=true.
__GPURTC_INLINE float __flushed(float __x)
{
    const unsigned __bits = __float_as_uint(__x);
    const bool __vanishes = __flushes_denormals && (__bits & __binary32::__infinity) == 0;
    return __vanishes ? __uint_as_float(__bits & __binary32::__sign) : __x;
}

// These two keep denormals even under -ftz=true.
__GPURTC_INLINE double __widen(float __x)
{
    if (!__flushes_denormals) return __x;
    return __bit_cast<double>(
        __binary64::__convert<__binary32>(__float_as_uint(__x), cudaRoundZero));
}
__GPURTC_INLINE float __narrow(double __x, cudaRoundMode __mode)
{
    return __uint_as_float(__binary32::__convert<__binary64>(__bit_cast<__u64>(__x), __mode));
}

__GPURTC_INLINE float __to_float(double __x, cudaRoundMode __mode)
{
    return __mode == cudaRoundNearest ? float(__x) : __flushed(__narrow(__x, __mode));
}

// The bits of a double or an integer in a 16-bit format.
template <class _Format> __GPURTC_INLINE unsigned short __round_double_to(double __x)
{
    return _Format::template __convert<__binary64>(__bit_cast<__u64>(__x), cudaRoundNearest);
}
template <class _Format, class _Int>
__GPURTC_INLINE unsigned short __round_integer(_Int __n, cudaRoundMode __mode)
{
    // A float holds exactly every integer that is finite as a half.
    const bool __float_is_exact = sizeof(_Int) <= 2 || _Format::__bias < 24;
    if (__mode == cudaRoundNearest && __float_is_exact) return _Format::__nearest(float(__n));
    return _Format::__round(__from_integer(__n), __mode);
}

#define __GPURTC_WHOLE(__t, __f)                                        \
    __GPURTC_INLINE __t __whole(__t __x, cudaRoundMode __mode)          \
    {                                                                   \
        return __mode == cudaRoundNearest  ? __builtin_rint##__f(__x)   \
               : __mode == cudaRoundPosInf ? __builtin_ceil##__f(__x)   \
               : __mode == cudaRoundMinInf ? __builtin_floor##__f(__x)  \
                                           : __builtin_trunc##__f(__x); \
    }
__GPURTC_WHOLE(float, f)
__GPURTC_WHOLE(double, )

// Clamps to the integer's range. A NaN gives zero, or the top bit alone if either type has 64 bits.
template <class _Int, class _Real>
__GPURTC_INLINE _Int __to_integer(_Real __x, cudaRoundMode __mode)
{
    typedef __range_of<_Int> _Range;
    constexpr _Real __past_highest = _Real(_Range::__highest / 2 + 1) * 2;
    constexpr bool __is_wide = sizeof(_Int) == 8 || sizeof(_Real) == 8;
    if (__x != __x) return _Int(__u64(__is_wide) << (_Range::__bits - 1));
    __x = __whole(__x, __mode);
    if (__x >= __past_highest) return _Range::__highest;
    return __x <= _Real(_Range::__lowest) ? _Range::__lowest : _Int(__x);
}

} // namespace __gpurtc

#endif
