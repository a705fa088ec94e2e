// Complex numbers in single and double precision.
#ifndef CU_COMPLEX_H_
#define CU_COMPLEX_H_

#include <gpurtc/math.h>
#include <gpurtc/vectors.h>

typedef float2 cuFloatComplex, cuComplex;
typedef double2 cuDoubleComplex;

// Division and magnitude scale their operands first, so that the squares cannot overflow.
#define __GPURTC_COMPLEX(__c, __t, __f)                                                            \
    __GPURTC_INLINE __c make_##__c(__t __re, __t __im) { return {__re, __im}; }                    \
    __GPURTC_INLINE __t cuCreal##__f(__c __a) { return __a.x; }                                    \
    __GPURTC_INLINE __t cuCimag##__f(__c __a) { return __a.y; }                                    \
    __GPURTC_INLINE __c cuConj##__f(__c __a) { return {__a.x, -__a.y}; }                           \
    __GPURTC_INLINE __c cuCadd##__f(__c __a, __c __b) { return {__a.x + __b.x, __a.y + __b.y}; }   \
    __GPURTC_INLINE __c cuCsub##__f(__c __a, __c __b) { return {__a.x - __b.x, __a.y - __b.y}; }   \
    __GPURTC_INLINE __c cuCmul##__f(__c __a, __c __b)                                              \
    {                                                                                              \
        return {__a.x * __b.x - __a.y * __b.y, __a.x * __b.y + __a.y * __b.x};                     \
    }                                                                                              \
    __GPURTC_INLINE __c cuCfma##__f(__c __a, __c __b, __c __sum)                                   \
    {                                                                                              \
        return {__a.x * __b.x + __sum.x - __a.y * __b.y, __a.x * __b.y + __sum.y + __a.y * __b.x}; \
    }                                                                                              \
    __GPURTC_INLINE __c cuCdiv##__f(__c __a, __c __b)                                              \
    {                                                                                              \
        const __t __scale = 1 / (fabs(__b.x) + fabs(__b.y));                                       \
        __b = __gpurtc::__scaled(__b, __scale);                                                    \
        const __c __product = cuCmul##__f(__gpurtc::__scaled(__a, __scale), cuConj##__f(__b));     \
        return __gpurtc::__scaled(__product, 1 / (__b.x * __b.x + __b.y * __b.y));                 \
    }                                                                                              \
    __GPURTC_INLINE __t cuCabs##__f(__c __a)                                                       \
    {                                                                                              \
        const __t __x = fabs(__a.x), __y = fabs(__a.y), __big = fmax(__x, __y);                    \
        if (__big == 0 || !isfinite(__x) || !isfinite(__y)) return __x + __y;                      \
        const __t __ratio = fmin(__x, __y) / __big;                                                \
        return __big * sqrt(1 + __ratio * __ratio);                                                \
    }

namespace __gpurtc {
template <class _Pair, class _Real> __GPURTC_INLINE _Pair __scaled(_Pair __a, _Real __by)
{
    return {__a.x * __by, __a.y * __by};
}
} // namespace __gpurtc

__GPURTC_COMPLEX(cuFloatComplex, float, f)
__GPURTC_COMPLEX(cuDoubleComplex, double, )

__GPURTC_INLINE cuComplex make_cuComplex(float __re, float __im) { return {__re, __im}; }
__GPURTC_INLINE cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex __a)
{
    return {__a.x, __a.y};
}
__GPURTC_INLINE cuFloatComplex cuComplexDoubleToFloat(cuDoubleComplex __a)
{
    return {float(__a.x), float(__a.y)};
}

#endif
