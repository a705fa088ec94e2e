// IEEE binary16 in software, since not every host compiler has _Float16.
#ifndef __GPURTC_SOFTWARE_HALF_H
#define __GPURTC_SOFTWARE_HALF_H

namespace __gpurtc {

struct __native_half {
    unsigned short __bits;

    __native_half() = default;

    // Rounds to the nearest. A double holds any sum or product of halves well enough for that.
    explicit __native_half(double __x)
    {
        const __u64 __all = __bit_cast<__u64>(__x), __magnitude = __all << 1 >> 1;
        const int __exponent = int(__magnitude >> 52) - 1023;
        __bits = __all >> 63 << 15;
        if (__magnitude > 0x7ffull << 52) {
            __bits = 0x7fff;
        } else if (__exponent > 15) {
            __bits |= 0x7c00;
        } else if (__exponent >= -25) {
            const int __scale = __larger(__exponent, -14), __dropped = 42 + __scale - __exponent;
            __u64 __digits = (__magnitude & ~0ull >> 12) | 1ull << 52;
            __digits += (1ull << (__dropped - 1)) - 1 + (__digits >> __dropped & 1);
            // The leading one, and any carry, add to the exponent.
            __bits |= ((__scale + 14) << 10) + (__digits >> __dropped);
        }
    }

    explicit operator float() const
    {
        const unsigned __sign = unsigned(__bits & 0x8000) << 16, __magnitude = __bits & 0x7fff;
        const unsigned __wide = __magnitude < 0x400
                                    ? __bit_cast<unsigned>(int(__magnitude) / 16777216.0f)
                                : __magnitude < 0x7c00 ? (__magnitude << 13) + ((127 - 15) << 23)
                                                       : __magnitude << 13 | 0x7f800000;
        return __bit_cast<float>(__sign | __wide);
    }
};

struct __native_half2 {
    __native_half __low, __high;
};

#define __GPURTC_HALF_OPERATOR(__op)                                            \
    inline __native_half operator __op(__native_half __x, __native_half __y)    \
    {                                                                           \
        return __native_half(float(__x) __op float(__y));                       \
    }                                                                           \
    inline __native_half2 operator __op(__native_half2 __x, __native_half2 __y) \
    {                                                                           \
        return {__x.__low __op __y.__low, __x.__high __op __y.__high};          \
    }
__GPURTC_HALF_OPERATOR(+)
__GPURTC_HALF_OPERATOR(-)
__GPURTC_HALF_OPERATOR(*)

inline __native_half __half_fma(__native_half __x, __native_half __y, __native_half __z)
{
    return __native_half(double(float(__x)) * float(__y) + float(__z));
}

inline __native_half2 __half_fma(__native_half2 __x, __native_half2 __y, __native_half2 __z)
{
    return {__half_fma(__x.__low, __y.__low, __z.__low),
            __half_fma(__x.__high, __y.__high, __z.__high)};
}

inline __native_half __nearest_half(float __x) { return __native_half(__x); }

} // namespace __gpurtc

#endif
