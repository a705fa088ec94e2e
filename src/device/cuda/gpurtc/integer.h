// Integer intrinsics.
#ifndef __GPURTC_INTEGER_H
#define __GPURTC_INTEGER_H

#include <gpurtc/language.h>

// ---- Bits ----

__GPURTC_BUILT_IN int __popc(unsigned __x) { return __builtin_popcount(__x); }
__GPURTC_BUILT_IN int __popcll(unsigned long long __x) { return __builtin_popcountll(__x); }
__GPURTC_BUILT_IN int __clz(int __x) { return __x ? __builtin_clz(__x) : 32; }
__GPURTC_BUILT_IN int __clzll(long long __x) { return __x ? __builtin_clzll(__x) : 64; }
__GPURTC_BUILT_IN int __ffs(int __x) { return __builtin_ffs(__x); }
__GPURTC_BUILT_IN int __ffsll(long long __x) { return __builtin_ffsll(__x); }
__GPURTC_BUILT_IN unsigned __brev(unsigned __x) { return __gpurtc::__reverse_bits(__x); }
__GPURTC_BUILT_IN unsigned long long __brevll(unsigned long long __x)
{
    return (unsigned long long)__brev(unsigned(__x)) << 32 | __brev(unsigned(__x >> 32));
}

// The position of the n-th set bit from `__base`: upward for n > 0, downward for n < 0.
__GPURTC_BUILT_IN unsigned __fns(unsigned __mask, unsigned __base, int __n)
{
    if (__base > 31) return ~0u;
    if (__n == 0) return __mask >> __base & 1 ? __base : ~0u;
    unsigned __ahead = __n > 0 ? __mask >> __base : __brev(__mask) >> (31 - __base);
    for (unsigned __skip = __n > 0 ? __n - 1 : ~__n; __skip != 0 && __ahead != 0; __skip--)
        __ahead &= __ahead - 1;
    if (__ahead == 0) return ~0u;
    return __n > 0 ? __base + __builtin_ctz(__ahead) : __base - __builtin_ctz(__ahead);
}

// ---- Bytes and shifts ----

__GPURTC_BUILT_IN unsigned short __nv_bswap16(unsigned short __x) { return __builtin_bswap16(__x); }
__GPURTC_BUILT_IN unsigned __nv_bswap32(unsigned __x) { return __builtin_bswap32(__x); }
__GPURTC_BUILT_IN unsigned long long __nv_bswap64(unsigned long long __x)
{
    return __builtin_bswap64(__x);
}

__GPURTC_BUILT_IN unsigned __byte_perm(unsigned __low, unsigned __high, unsigned __nibbles)
{
    const unsigned __pairs = (__nibbles & 0x77) | (__nibbles & 0x7700) << 8;
    return __gpurtc::__pick_bytes(__low, __high, (__pairs | __pairs << 4) & 0x07070707);
}

// The plain forms wrap the count at 32, and those that end in c clamp it.
__GPURTC_BUILT_IN unsigned __funnelshift_l(unsigned __low, unsigned __high, unsigned __count)
{
    __count &= 31;
    return __count == 0 ? __high : __high << __count | __low >> (32 - __count);
}
__GPURTC_BUILT_IN unsigned __funnelshift_r(unsigned __low, unsigned __high, unsigned __count)
{
    __count &= 31;
    return __count == 0 ? __low : __high << (32 - __count) | __low >> __count;
}
__GPURTC_BUILT_IN unsigned __funnelshift_lc(unsigned __low, unsigned __high, unsigned __count)
{
    return __count < 32 ? __funnelshift_l(__low, __high, __count) : __low;
}
__GPURTC_BUILT_IN unsigned __funnelshift_rc(unsigned __low, unsigned __high, unsigned __count)
{
    return __count < 32 ? __funnelshift_r(__low, __high, __count) : __high;
}

// ---- Arithmetic ----

__GPURTC_BUILT_IN int __mul24(int __x, int __y)
{
    return unsigned(int(unsigned(__x) << 8) >> 8) * unsigned(int(unsigned(__y) << 8) >> 8);
}
__GPURTC_BUILT_IN unsigned __umul24(unsigned __x, unsigned __y)
{
    return (__x & 0xffffff) * (__y & 0xffffff);
}
__GPURTC_BUILT_IN int __mulhi(int __x, int __y) { return (long long)__x * __y >> 32; }
__GPURTC_BUILT_IN unsigned __umulhi(unsigned __x, unsigned __y)
{
    return (unsigned long long)__x * __y >> 32;
}
__GPURTC_BUILT_IN long long __mul64hi(long long __x, long long __y)
{
    return __int128_t(__x) * __y >> 64;
}
__GPURTC_BUILT_IN unsigned long long __umul64hi(unsigned long long __x, unsigned long long __y)
{
    return __uint128_t(__x) * __y >> 64;
}

// Averages without overflow; the forms with r round up.
#define __GPURTC_AVERAGES(__t, __down, __up)                                                    \
    __GPURTC_BUILT_IN __t __down(__t __x, __t __y) { return (__x & __y) + ((__x ^ __y) >> 1); } \
    __GPURTC_BUILT_IN __t __up(__t __x, __t __y) { return (__x | __y) - ((__x ^ __y) >> 1); }
__GPURTC_AVERAGES(int, __hadd, __rhadd)
__GPURTC_AVERAGES(unsigned, __uhadd, __urhadd)

__GPURTC_BUILT_IN unsigned __usad(unsigned __x, unsigned __y, unsigned __sum)
{
    return __gpurtc::__larger(__x, __y) - __gpurtc::__smaller(__x, __y) + __sum;
}
__GPURTC_BUILT_IN unsigned __sad(int __x, int __y, unsigned __sum)
{
    return unsigned(__gpurtc::__larger(__x, __y)) - __gpurtc::__smaller(__x, __y) + __sum;
}

#endif
