// bfloat16, the upper half of a float: __nv_bfloat16 and __nv_bfloat162.
#ifndef __CUDA_BF16_H__
#define __CUDA_BF16_H__
#define __CUDA_BF16_TYPES_EXIST__

#include <cuda_fp16.h>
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

#define __GPURTC_STEM(__before, __after) __before##bfloat16##__after
#define __GPURTC_ONE __nv_bfloat16
#define __GPURTC_SIBLING __half
#define __GPURTC_FORMAT __gpurtc::__brain16
#ifndef __CUDA_NO_BFLOAT16_CONVERSIONS__
#define __GPURTC_WITH_CONVERSIONS
#endif
#ifndef __CUDA_NO_BFLOAT16_OPERATORS__
#define __GPURTC_WITH_OPERATORS
#endif
#ifndef __CUDA_NO_BFLOAT162_OPERATORS__
#define __GPURTC_WITH_PAIR_OPERATORS
#endif
#include <gpurtc/narrow_float.h>

typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;

__GPURTC_INLINE __half::__half(__nv_bfloat16 __from)
    : __half(__float2half(__bfloat162float(__from)))
{}
__GPURTC_INLINE __nv_bfloat16::__nv_bfloat16(__half __from)
    : __nv_bfloat16(__float2bfloat16(__half2float(__from)))
{}

#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0x0000)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)

#endif
