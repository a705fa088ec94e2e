// The format of bfloat16.
#ifndef __GPURTC_BRAIN16_H
#define __GPURTC_BRAIN16_H

#include <gpurtc/exact_sum.h>

namespace __gpurtc {

// The arithmetic that narrow_float.h builds on. A value is given by its 16 bits, and a pair by 32.
// A float has more than twice the digits, so rounding a sum or a product to it first is harmless.
struct __brain16 : __binary_format<8, 7> {
    typedef unsigned short _One;
    static __GPURTC_INLINE float __value(_One __x) { return __uint_as_float(unsigned(__x) << 16); }
    static __GPURTC_INLINE _One __exactly(float __x) { return __float_as_uint(__x) >> 16; }
    static __GPURTC_INLINE _One __nearest(float __x)
    {
        const unsigned __bits = __float_as_uint(__x);
        return __x != __x ? __nan : (__bits + 0x7fff + (__bits >> 16 & 1)) >> 16;
    }

    static __GPURTC_INLINE _One __fused(_One __x, _One __y, _One __z)
    {
        const float __near = __builtin_fmaf(__value(__x), __value(__y), __value(__z));
        // Rounding twice goes wrong only if the first rounding makes a tie, or loses a denormal.
        const bool __is_tie = (__float_as_uint(__near) & 0xffff) == 0x8000;
        const bool __may_have_flushed =
            __flushes_denormals &&
            (__is_denormal(__x) || __is_denormal(__y) || __is_denormal(__z) || __near == 0);
        if (!__is_tie && !__may_have_flushed) return __nearest(__near);
        return __fuse_narrow<__brain16>(__value(__x), __value(__y), __value(__z), cudaRoundNearest);
    }
    static __GPURTC_INLINE _One __unfused_sum(_One __x, _One __y)
    {
        if (__flushes_denormals) return __fused(__x, __exactly(1), __y);
        return __nearest(__value(__x) + __value(__y));
    }
    static __GPURTC_INLINE _One __unfused_product(_One __x, _One __y)
    {
        if (__flushes_denormals) return __fused(__x, __y, _One(__sign));
        return __nearest(__value(__x) * __value(__y));
    }

#define __GPURTC_BRAIN16_PAIRWISE(__name)                                      \
    template <class... _Pairs>                                                 \
    static __GPURTC_INLINE unsigned __name(unsigned __x, _Pairs... __rest)     \
    {                                                                          \
        return __name(_One(__x), _One(__rest)...) |                            \
               unsigned(__name(_One(__x >> 16), _One(__rest >> 16)...)) << 16; \
    }
    __GPURTC_BRAIN16_PAIRWISE(__fused)
    __GPURTC_BRAIN16_PAIRWISE(__unfused_sum)
    __GPURTC_BRAIN16_PAIRWISE(__unfused_product)

    template <class _Bits> static __GPURTC_INLINE _Bits __sum(_Bits __x, _Bits __y)
    {
        return __unfused_sum(__x, __y);
    }
    template <class _Bits> static __GPURTC_INLINE _Bits __difference(_Bits __x, _Bits __y)
    {
        return __unfused_sum(__x, _Bits(__y ^ 0x80008000));
    }
    template <class _Bits> static __GPURTC_INLINE _Bits __product(_Bits __x, _Bits __y)
    {
        return __unfused_product(__x, __y);
    }

private:
    static __GPURTC_INLINE bool __is_denormal(_One __x) { return (__x & ~__sign) - 1 < __unit - 1; }
};

} // namespace __gpurtc

#endif
