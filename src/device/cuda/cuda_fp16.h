// Half precision: __half and __half2.
#ifndef __CUDA_FP16_H__
#define __CUDA_FP16_H__
#define __CUDA_FP16_TYPES_EXIST__

#include <gpurtc/math_primitives.h>
#include <gpurtc/rounding.h>

namespace __gpurtc {

// The arithmetic that narrow_float.h builds on. A value is given by its 16 bits, and a pair by 32.
struct __binary16 : __binary_format<5, 10> {
    typedef unsigned short _One;
    static __GPURTC_INLINE __native_half __in(_One __x) { return __bit_cast<__native_half>(__x); }
    static __GPURTC_INLINE __native_half2 __in(unsigned __x)
    {
        return __bit_cast<__native_half2>(__x);
    }

    static __GPURTC_INLINE float __value(_One __x) { return float(__in(__x)); }
    static __GPURTC_INLINE _One __nearest(float __x)
    {
        return __bit_cast<_One>(__nearest_half(__x));
    }
    static __GPURTC_INLINE _One __exactly(float __x)
    {
        return __bit_cast<_One>(__native_half(__x));
    }

#define __GPURTC_HALF_OPERATION(__name, __result)                                    \
    template <class _Bits> static __GPURTC_INLINE _Bits __name(_Bits __x, _Bits __y) \
    {                                                                                \
        return __bit_cast<_Bits>(__result);                                          \
    }
    __GPURTC_HALF_OPERATION(__sum, __in(__x) + __in(__y))
    __GPURTC_HALF_OPERATION(__difference, __in(__x) - __in(__y))
    __GPURTC_HALF_OPERATION(__product, __in(__x) * __in(__y))
    __GPURTC_HALF_OPERATION(__unfused_sum, __unfused_add(__in(__x), __in(__y)))
    __GPURTC_HALF_OPERATION(__unfused_product, __unfused_multiply(__in(__x), __in(__y)))

    template <class _Bits> static __GPURTC_INLINE _Bits __fused(_Bits __x, _Bits __y, _Bits __z)
    {
        return __bit_cast<_Bits>(__half_fma(__in(__x), __in(__y), __in(__z)));
    }
};

} // namespace __gpurtc

#define __GPURTC_STEM(__before, __after) __before##half##__after
#define __GPURTC_ONE __half
#define __GPURTC_SIBLING __nv_bfloat16
#define __GPURTC_FORMAT __gpurtc::__binary16
#if !defined(__CUDA_NO_HALF_CONVERSIONS__) && !defined(__HIP_NO_HALF_CONVERSIONS__)
#define __GPURTC_WITH_CONVERSIONS
#endif
#if !defined(__CUDA_NO_HALF_OPERATORS__) && !defined(__HIP_NO_HALF_OPERATORS__)
#define __GPURTC_WITH_OPERATORS
#endif
#if !defined(__CUDA_NO_HALF2_OPERATORS__) && !defined(__HIP_NO_HALF_OPERATORS__)
#define __GPURTC_WITH_PAIR_OPERATORS
#endif
#include <gpurtc/narrow_float.h>

typedef __half half, nv_half, __nv_half;
typedef __half2 half2, nv_half2, __nv_half2;
typedef __half_raw __nv_half_raw;
typedef __half2_raw __nv_half2_raw;

#define CUDART_ZERO_FP16 __ushort_as_half(0x0000)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)

#endif
