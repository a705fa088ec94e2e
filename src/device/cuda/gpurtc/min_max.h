// min, max and abs, with CUDA's overloads for mixed operands.
#ifndef __GPURTC_MIN_MAX_H
#define __GPURTC_MIN_MAX_H

#include <gpurtc/language.h>

#define __GPURTC_EXTREME(__name, __pick, __result, __first, __second) \
    __GPURTC_BUILT_IN __result __name(__first __x, __second __y)      \
    {                                                                 \
        return __pick((__result)__x, (__result)__y);                  \
    }
// Mixed operands are converted to `__common`, as C++ would convert them.
#define __GPURTC_MIXED_EXTREMES(__name, __pick, __common, __other) \
    __GPURTC_EXTREME(__name, __pick, __common, __common, __common) \
    __GPURTC_EXTREME(__name, __pick, __common, __common, __other)  \
    __GPURTC_EXTREME(__name, __pick, __common, __other, __common)
#define __GPURTC_INTEGER_EXTREMES(__name, __pick, __t) \
    __GPURTC_EXTREME(__name, __pick, __t, __t, __t)    \
    __GPURTC_MIXED_EXTREMES(__name, __pick, unsigned __t, __t)
#define __GPURTC_EXTREMES(__name, __pick)                                         \
    __GPURTC_INTEGER_EXTREMES(__name, __pick, int)                                \
    __GPURTC_INTEGER_EXTREMES(__name, __pick, long)                               \
    __GPURTC_INTEGER_EXTREMES(__name, __pick, long long)                          \
    __GPURTC_EXTREME(__name, __gpurtc::__real_##__name, float, float, float)      \
    __GPURTC_MIXED_EXTREMES(__name, __gpurtc::__real_##__name, double, float)     \
    __GPURTC_EXTREME(u##__name, __pick, unsigned, unsigned, unsigned)             \
    __GPURTC_EXTREME(ll##__name, __pick, long long, long long, long long)         \
    __GPURTC_EXTREME(ull##__name, __pick, unsigned long long, unsigned long long, \
                     unsigned long long)
__GPURTC_EXTREMES(min, __gpurtc::__smaller)
__GPURTC_EXTREMES(max, __gpurtc::__larger)

// The most negative integer comes back unchanged.
#define __GPURTC_ABS(__name, __t) \
    __GPURTC_BUILT_IN __t __name(__t __x) { return __x < 0 ? 0 - (unsigned __t)__x : __x; }
__GPURTC_ABS(abs, int)
__GPURTC_ABS(abs, long)
__GPURTC_ABS(abs, long long)
__GPURTC_ABS(labs, long)
__GPURTC_ABS(llabs, long long)
__GPURTC_BUILT_IN float abs(float __x) { return __builtin_fabsf(__x); }
__GPURTC_BUILT_IN double abs(double __x) { return __builtin_fabs(__x); }

#endif
