// Arithmetic on the bytes or halfwords of a word: video instructions, dot products and DPX.
#ifndef __GPURTC_SIMD_H
#define __GPURTC_SIMD_H

#include <gpurtc/vectors.h>

namespace __gpurtc {

// Element `__i` of a word that holds _Lane values.
template <class _Lane> __GPURTC_INLINE int __element(unsigned __word, unsigned __i)
{
    return _Lane(__word >> 8 * sizeof(_Lane) * __i);
}

template <class _Lane> __GPURTC_INLINE int __saturate(int __x)
{
    return __clamp<int>(__x, __range_of<_Lane>::__lowest, __range_of<_Lane>::__highest);
}

// Adds to `__sum` the products of the elements of `__a` with the low bytes of `__b`.
template <class _Lane, class _Byte>
__GPURTC_INLINE unsigned __dot(unsigned __a, unsigned __b, unsigned __sum)
{
    for (unsigned __i = 0; __i < 4 / sizeof(_Lane); __i++)
        __sum += __element<_Lane>(__a, __i) * __element<_Byte>(__b, __i);
    return __sum;
}

} // namespace __gpurtc

// ---- Video instructions: the name ends in the number of elements ----

// `__result` is an expression of the elements __x and __y, whose type is _Lane.
#define __GPURTC_ELEMENTWISE(__name, __lane, __result)                                    \
    __GPURTC_BUILT_IN unsigned __name(unsigned __a, unsigned __b)                         \
    {                                                                                     \
        using namespace __gpurtc;                                                         \
        typedef __lane _Lane;                                                             \
        unsigned __packed = 0;                                                            \
        for (unsigned __i = 0; __i < 4 / sizeof(_Lane); __i++) {                          \
            const int __x = __element<_Lane>(__a, __i), __y = __element<_Lane>(__b, __i); \
            __packed |= unsigned(__bits_of<_Lane>(__result)) << 8 * sizeof(_Lane) * __i;  \
        }                                                                                 \
        return __packed;                                                                  \
    }
#define __GPURTC_VIDEO(__name, __sign, __result)            \
    __GPURTC_ELEMENTWISE(__name##2, __sign short, __result) \
    __GPURTC_ELEMENTWISE(__name##4, __sign char, __result)
#define __GPURTC_VIDEO_BY_SIGN(__name, __result) \
    __GPURTC_VIDEO(__name##s, signed, __result)  \
    __GPURTC_VIDEO(__name##u, unsigned, __result)

__GPURTC_VIDEO(__vadd, unsigned, __x + __y)
__GPURTC_VIDEO(__vsub, unsigned, __x - __y)
__GPURTC_VIDEO(__vaddss, signed, __saturate<_Lane>(__x + __y))
__GPURTC_VIDEO(__vsubss, signed, __saturate<_Lane>(__x - __y))
__GPURTC_VIDEO(__vaddus, unsigned, __saturate<_Lane>(__x + __y))
__GPURTC_VIDEO(__vsubus, unsigned, __saturate<_Lane>(__x - __y))
__GPURTC_VIDEO(__vhaddu, unsigned, (__x + __y) >> 1)
__GPURTC_VIDEO_BY_SIGN(__vavg, (__x + __y + (__x + __y >= 0)) >> 1) // halves round away from zero
__GPURTC_VIDEO_BY_SIGN(__vmin, __smaller(__x, __y))
__GPURTC_VIDEO_BY_SIGN(__vmax, __larger(__x, __y))
__GPURTC_VIDEO_BY_SIGN(__vabsdiff, __larger(__x, __y) - __smaller(__x, __y))

// True is all ones for __vcmp, and 1 for __vset.
#define __GPURTC_VIDEO_EQUALITY(__name, __is)                 \
    __GPURTC_VIDEO(__vcmp##__name, unsigned, -(__x __is __y)) \
    __GPURTC_VIDEO(__vset##__name, unsigned, __x __is __y)
#define __GPURTC_VIDEO_ORDER(__name, __is)                  \
    __GPURTC_VIDEO_BY_SIGN(__vcmp##__name, -(__x __is __y)) \
    __GPURTC_VIDEO_BY_SIGN(__vset##__name, __x __is __y)
__GPURTC_VIDEO_EQUALITY(eq, ==)
__GPURTC_VIDEO_EQUALITY(ne, !=)
__GPURTC_VIDEO_ORDER(lt, <)
__GPURTC_VIDEO_ORDER(le, <=)
__GPURTC_VIDEO_ORDER(gt, >)
__GPURTC_VIDEO_ORDER(ge, >=)

#define __GPURTC_VIDEO_DERIVED(__n, __lane)                                                       \
    __GPURTC_BUILT_IN unsigned __vneg##__n(unsigned __a) { return __vsub##__n(0, __a); }          \
    __GPURTC_BUILT_IN unsigned __vnegss##__n(unsigned __a) { return __vsubss##__n(0, __a); }      \
    __GPURTC_BUILT_IN unsigned __vabs##__n(unsigned __a) { return __vabsdiffs##__n(__a, 0); }     \
    __GPURTC_BUILT_IN unsigned __vabsss##__n(unsigned __a)                                        \
    {                                                                                             \
        return __vmaxs##__n(__a, __vnegss##__n(__a));                                             \
    }                                                                                             \
    __GPURTC_BUILT_IN unsigned __vsads##__n(unsigned __a, unsigned __b)                           \
    {                                                                                             \
        return __gpurtc::__dot<__lane, unsigned char>(__vabsdiffs##__n(__a, __b), 0x01010101, 0); \
    }                                                                                             \
    __GPURTC_BUILT_IN unsigned __vsadu##__n(unsigned __a, unsigned __b)                           \
    {                                                                                             \
        return __gpurtc::__dot<__lane, unsigned char>(__vabsdiffu##__n(__a, __b), 0x01010101, 0); \
    }
__GPURTC_VIDEO_DERIVED(2, unsigned short)
__GPURTC_VIDEO_DERIVED(4, unsigned char)

// ---- Dot products ----

#define __GPURTC_DOT(__name, __sign, __lane, __shift, __lanes, __bytes)                     \
    __GPURTC_BUILT_IN __sign __name(__sign __a, __sign __b, __sign __sum)                   \
    {                                                                                       \
        return __gpurtc::__dot<__sign __lane, __sign char>(__a, __b >> __shift, __sum);     \
    }                                                                                       \
    __GPURTC_BUILT_IN __sign __name(__lanes __a, __bytes __b, __sign __sum)                 \
    {                                                                                       \
        return __name(__gpurtc::__bit_cast<__sign>(__a), __gpurtc::__bit_cast<__sign>(__b), \
                      __sum);                                                               \
    }
#if __CUDA_ARCH__ >= 610
__GPURTC_DOT(__dp4a, signed, char, 0, char4, char4)
__GPURTC_DOT(__dp4a, unsigned, char, 0, uchar4, uchar4)
__GPURTC_DOT(__dp2a_lo, signed, short, 0, short2, char4)
__GPURTC_DOT(__dp2a_lo, unsigned, short, 0, ushort2, uchar4)
__GPURTC_DOT(__dp2a_hi, signed, short, 16, short2, char4)
__GPURTC_DOT(__dp2a_hi, unsigned, short, 16, ushort2, uchar4)
#endif

// ---- DPX: minima and maxima for dynamic programming; _relu clamps the result at zero ----

#define __GPURTC_DPX_SUMS(__op, __format, __t, __pick, __add)                   \
    __GPURTC_BUILT_IN __t __vi##__op##3_##__format(__t __a, __t __b, __t __c)   \
    {                                                                           \
        return __pick(__pick(__a, __b), __c);                                   \
    }                                                                           \
    __GPURTC_BUILT_IN __t __viadd##__op##_##__format(__t __a, __t __b, __t __c) \
    {                                                                           \
        return __pick(__t(__add), __c);                                         \
    }
#define __GPURTC_DPX_RELU(__op, __format, __t, __pick, __larger)                       \
    __GPURTC_BUILT_IN __t __vi##__op##_##__format##_relu(__t __a, __t __b)             \
    {                                                                                  \
        return __larger(__pick(__a, __b), 0);                                          \
    }                                                                                  \
    __GPURTC_BUILT_IN __t __vi##__op##3_##__format##_relu(__t __a, __t __b, __t __c)   \
    {                                                                                  \
        return __larger(__vi##__op##3_##__format(__a, __b, __c), 0);                   \
    }                                                                                  \
    __GPURTC_BUILT_IN __t __viadd##__op##_##__format##_relu(__t __a, __t __b, __t __c) \
    {                                                                                  \
        return __larger(__viadd##__op##_##__format(__a, __b, __c), 0);                 \
    }
// The __vib forms also say whether the first operand was picked, as it is in a tie.
#define __GPURTC_DPX_BY_SIGN(__op, __s, __t, __pick)                                               \
    __GPURTC_DPX_SUMS(__op, __s##32, __t, __pick, unsigned(__a) + unsigned(__b))                   \
    __GPURTC_DPX_SUMS(__op, __s##16x2, unsigned, __v##__op##__s##2, __vadd2(__a, __b))             \
    __GPURTC_BUILT_IN __t __vib##__op##_##__s##32(__t __a, __t __b, bool *__first)                 \
    {                                                                                              \
        *__first = __pick(__a, __b) == __a;                                                        \
        return __pick(__a, __b);                                                                   \
    }                                                                                              \
    __GPURTC_BUILT_IN unsigned __vib##__op##_##__s##16x2(unsigned __a, unsigned __b, bool *__high, \
                                                         bool *__low)                              \
    {                                                                                              \
        const unsigned __picked = __v##__op##__s##2(__a, __b);                                     \
        *__high = (__picked ^ __a) >> 16 == 0;                                                     \
        *__low = (__picked ^ __a) << 16 == 0;                                                      \
        return __picked;                                                                           \
    }
#define __GPURTC_DPX(__op, __pick)                                \
    __GPURTC_DPX_BY_SIGN(__op, s, int, __pick)                    \
    __GPURTC_DPX_BY_SIGN(__op, u, unsigned, __pick)               \
    __GPURTC_DPX_RELU(__op, s32, int, __pick, __gpurtc::__larger) \
    __GPURTC_DPX_RELU(__op, s16x2, unsigned, __v##__op##s2, __vmaxs2)
__GPURTC_DPX(min, __gpurtc::__smaller)
__GPURTC_DPX(max, __gpurtc::__larger)

#endif
