// PTX's video instructions, which work on chosen bytes or halfwords.
#ifndef __GPURTC_PTX_VIDEO_H
#define __GPURTC_PTX_VIDEO_H

#include <gpurtc/ptx/compare.h>

namespace __gpurtc {
namespace __ptx {

// .b310 is {8, 3, 0x310}, and no selector is all zeros.
struct __selector {
    int __bits, __count;
    unsigned __digits;
    __GPURTC_INLINE int operator[](int __i) const { return __digits >> 4 * __i & 7; }
};

struct __selected {
    unsigned __word;
    bool __has_minus;
    __selector __part;

    template <class _Int> __GPURTC_INLINE long long __as() const
    {
        if (!__part.__count) return _Int(__word);
        return __field(__word, __part[0], __part.__bits, __range_of<_Int>::__has_sign);
    }
};

__GPURTC_INLINE unsigned __merge(unsigned __into, int __index, int __bits, unsigned __value)
{
    const unsigned __mask = ((1u << __bits) - 1) << __bits * __index;
    return (__into & ~__mask) | (__value << __bits * __index & __mask);
}

// `_Op` is one of the scalar forms, or a comparison.
template <__suffix _Op, class _Tp> __GPURTC_INLINE _Tp __video_operation(_Tp __a, _Tp __b)
{
    if (_Op == __vadd_) return __a + __b;
    if (_Op == __vsub_) return __a - __b;
    if (_Op == __vavrg_) return (__a + __b + (__a + __b >= 0)) >> 1;
    if (_Op == __vabsdiff_) return __larger(__a, __b) - __smaller(__a, __b);
    if (_Op == __vmin_) return __smaller(__a, __b);
    if (_Op == __vmax_) return __larger(__a, __b);
    if (_Op == __vshl_) return __u64(__a) << __b;
    if (_Op == __vshr_) return __a >> __b;
    return __holds<_Op>(__a, __b);
}

// ---- Scalar: NVIDIA's GPUs depart from the manual in the marked ways, and so do these ----

template <__suffix _Op, bool _HasSign>
__GPURTC_INLINE long long __video_saturate(long long __d, __selector __to)
{
    // A shift keeps 34 bits, and is limited to a word even if only a part is merged.
    if (_Op == __vshl_ || _Op == __vshr_)
        return int(__saturate((long long)(__u64(__d) << 30) >> 30, 32, _HasSign));
    // A negative number counts as too large for a part, and nothing is for an unsigned word.
    if (__to.__count) return __smaller<__u64>(__d, (1 << (__to.__bits - _HasSign)) - 1);
    return _HasSign ? __saturate(__d, 32, true) : __larger(__d, 0ll);
}

template <__suffix _Op, class _To, class _Left, class _Right, __suffix _Limit, __suffix _Mode,
          __suffix _Then>
__GPURTC_INLINE unsigned __video(__selector __to, __selected __a, __selected __b, _To __c = 0)
{
    long long __y = __b.__as<_Right>();
    if (_Mode) __y = _Mode == __wrap_ ? __y & 31 : __smaller(__y, 32ll);
    const bool __fits_int = __a.__part.__count && __b.__part.__count && !_Mode;
    long long __d = __fits_int ? __video_operation<_Op, int>(__a.__as<_Left>(), __y)
                               : __video_operation<_Op>(__a.__as<_Left>(), __y);
    if (_Limit) __d = __video_saturate<_Op, __range_of<_To>::__has_sign>(__d, __to);
    if (_Op == __vadd_ || _Op == __vsub_) __d = int(__d); // a sum goes on as a signed word

    const bool __is_less = __range_of<_To>::__has_sign ? __d < __c : __u64(__d) < __u64(__c);
    if (_Then == __add_) return __u64(__d) + __c;
    if (_Then) return __is_less == (_Then == __min_) ? __d : __c;
    if (__to.__bits == 16) __d >>= 16 * __to[0]; // .h1 takes the result's upper half
    return __to.__count ? __merge(__c, __to[0], __to.__bits, __d) : __d;
}

template <class _Left, class _Right, __suffix _Test, __suffix _Then>
__GPURTC_INLINE unsigned __video_compare(__selector __to, __selected __a, __selected __b,
                                         unsigned __c = 0)
{
    return __video<_Test, _Left, _Left, _Right, __none_, __none_, _Then>(__to, __a, __b, __c);
}

template <class, class _Left, class _Right, __suffix _PlusOne, __suffix _Limit, __suffix _Scale>
__GPURTC_INLINE unsigned __video_multiply(__selected __a, __selected __b, __selected __c)
{
    const bool __negates = __a.__has_minus != __b.__has_minus;
    const bool __has_sign = __range_of<_Left>::__has_sign || __range_of<_Right>::__has_sign ||
                            __negates || __c.__has_minus;
    // A whole word counts as signed, whatever its type.
    const long long __product = (long long)int(__a.__as<_Left>()) * int(__b.__as<_Right>());
    const long long __term = __c.__as<int>();
    long long __d =
        (__negates ? -__product : __product) + (__c.__has_minus ? -__term : __term) + !!_PlusOne;
    constexpr int __scale = _Scale == __shr7_ ? 7 : _Scale == __shr15_ ? 15 : 0;
    __d = __has_sign ? __d >> __scale : (long long)(__u64(__d) >> __scale);
    return _Limit ? __saturate(__d, 32, __has_sign) : __d;
}

// ---- Two or four at once ----

// The selectors of the operands choose among the fields of both words.
template <__suffix _Op, int _Count, class _To, class _Left, class _Right, __suffix _Then>
__GPURTC_INLINE unsigned __on_lanes(__selector __to, __selected __a, __selected __b, unsigned __c)
{
    constexpr int __bits = 32 / _Count;
    const auto __pick = [=](int __index, bool __has_sign) {
        return __field(__index < _Count ? __a.__word : __b.__word, __index % _Count, __bits,
                       __has_sign);
    };
#pragma GCC unroll 4
    for (int __n = 0; __n < _Count; __n++) {
        if (__to.__count && __n == __to.__count) break;
        const int __i = __to.__count ? __to[__n] : __n;
        int __d = __video_operation<_Op>(
            __pick(__a.__part.__count ? __a.__part[__i] : __i, __range_of<_Left>::__has_sign),
            __pick(__b.__part.__count ? __b.__part[__i] : _Count + __i,
                   __range_of<_Right>::__has_sign));
        if (_Then == __sat_) __d = __saturate(__d, __bits, __range_of<_To>::__has_sign);
        __c = _Then == __add_ ? __c + __d : __merge(__c, __i, __bits, __d);
    }
    return __c;
}

template <__suffix _Op, class _To, class _Left, class _Right, __suffix _Then>
__GPURTC_INLINE unsigned __video_lanes(__selector __to, __selected __a, __selected __b,
                                       unsigned __c)
{
    constexpr bool __on_bytes = _Op >= __vadd4_;
    constexpr __suffix __scalar = __suffix(_Op - (__on_bytes ? __vadd4_ : __vadd2_) + __vadd_);
    return __on_lanes<__scalar, (__on_bytes ? 4 : 2), _To, _Left, _Right, _Then>(__to, __a, __b,
                                                                                 __c);
}

template <__suffix _Op, class _Left, class _Right, __suffix _Test, __suffix _Then>
__GPURTC_INLINE unsigned __video_compare_lanes(__selector __to, __selected __a, __selected __b,
                                               unsigned __c)
{
    return __on_lanes<_Test, (_Op == __vset4_ ? 4 : 2), unsigned, _Left, _Right, _Then>(__to, __a,
                                                                                        __b, __c);
}

} // namespace __ptx
} // namespace __gpurtc

#endif
