// Vector types: plain aggregates with CUDA's size and alignment, and no operators.
#ifndef __GPURTC_VECTORS_H
#define __GPURTC_VECTORS_H

#include <gpurtc/language.h>

#define __GPURTC_VECTOR1(__name, __t) \
    struct __name {                   \
        __t x;                        \
    };                                \
    __GPURTC_BUILT_IN __name make_##__name(__t __x) { return {__x}; }

#define __GPURTC_VECTOR2(__name, __t)        \
    struct alignas(2 * sizeof(__t)) __name { \
        __t x, y;                            \
    };                                       \
    __GPURTC_BUILT_IN __name make_##__name(__t __x, __t __y) { return {__x, __y}; }

#define __GPURTC_MAKE3(__name, __t) \
    __GPURTC_BUILT_IN __name make_##__name(__t __x, __t __y, __t __z) { return {__x, __y, __z}; }

#define __GPURTC_VECTOR4(__name, __t, __alignment)                             \
    struct alignas(__alignment) __name {                                       \
        __t x, y, z, w;                                                        \
    };                                                                         \
    __GPURTC_BUILT_IN __name make_##__name(__t __x, __t __y, __t __z, __t __w) \
    {                                                                          \
        return {__x, __y, __z, __w};                                           \
    }

#define __GPURTC_VECTORS(__stem, __t)  \
    __GPURTC_VECTOR1(__stem##1, __t)   \
    __GPURTC_VECTOR2(__stem##2, __t)   \
    struct __stem##3 { __t x, y, z; }; \
    __GPURTC_MAKE3(__stem##3, __t)     \
    __GPURTC_VECTOR4(__stem##4, __t, sizeof(__t) < 4 ? 4 * sizeof(__t) : 16)

// Four 8-byte elements also come with the alignment in their name.
#define __GPURTC_ALIGNED_VECTORS(__stem, __t) \
    __GPURTC_VECTOR4(__stem##4_16a, __t, 16)  \
    __GPURTC_VECTOR4(__stem##4_32a, __t, 32)

__GPURTC_VECTORS(char, signed char)
__GPURTC_VECTORS(uchar, unsigned char)
__GPURTC_VECTORS(short, short)
__GPURTC_VECTORS(ushort, unsigned short)
__GPURTC_VECTORS(int, int)
__GPURTC_VECTORS(float, float)
__GPURTC_VECTORS(long, long)
__GPURTC_VECTORS(ulong, unsigned long)
__GPURTC_VECTORS(longlong, long long)
__GPURTC_VECTORS(ulonglong, unsigned long long)
__GPURTC_VECTORS(double, double)
__GPURTC_ALIGNED_VECTORS(long, long)
__GPURTC_ALIGNED_VECTORS(ulong, unsigned long)
__GPURTC_ALIGNED_VECTORS(longlong, long long)
__GPURTC_ALIGNED_VECTORS(ulonglong, unsigned long long)
__GPURTC_ALIGNED_VECTORS(double, double)

// Every kernel has uint3 already.
__GPURTC_VECTOR1(uint1, unsigned)
__GPURTC_VECTOR2(uint2, unsigned)
__GPURTC_MAKE3(uint3, unsigned)
__GPURTC_VECTOR4(uint4, unsigned, 16)

#endif
