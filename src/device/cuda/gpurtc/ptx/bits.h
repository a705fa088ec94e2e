// PTX's moves, logic, bit fields, shifts and permutes.
#ifndef __GPURTC_PTX_BITS_H
#define __GPURTC_PTX_BITS_H

#include <gpurtc/integer.h>
#include <gpurtc/ptx/floats.h>

namespace __gpurtc {
namespace __ptx {

// ---- Moves ----

template <class _Tp> __GPURTC_INLINE _Tp __move(_Tp __a) { return __a; }

template <__suffix, class _Tp, size_t _Count>
__GPURTC_INLINE __list<_Tp, _Count> __move_all(const _Tp (&__all)[_Count])
{
    return __bit_cast<__list<_Tp, _Count>>(__all);
}

template <class _Tp, size_t _Count> __GPURTC_INLINE _Tp __join(const __u64 (&__parts)[_Count])
{
    typedef typename __unsigned_of<sizeof(_Tp) / _Count>::__type _Part;
    _Tp __whole = 0;
    for (size_t __i = 0; __i < _Count; __i++)
        __whole |= _Tp(_Part(__parts[__i])) << 8 * sizeof(_Part) * __i;
    return __whole;
}

template <class _Tp, size_t _Count,
          class _Part = typename __unsigned_of<sizeof(_Tp) / _Count>::__type>
__GPURTC_INLINE __list<_Part, _Count> __split(_Tp __whole)
{
    return __bit_cast<__list<_Part, _Count>>(__whole);
}

// ---- Logic ----

template <__suffix _Op, class _Tp> __GPURTC_INLINE _Tp __logic(_Tp __a, _Tp __b)
{
    return __combine(_Op, __a, __b);
}

template <__suffix _Op, class _Tp> __GPURTC_INLINE _Tp __complement(_Tp __a)
{
    return _Op == __cnot_ ? !__a : __a ^ _Tp(-1);
}

// The table is a constant, so little is left of this.
__GPURTC_INLINE unsigned __look_up(unsigned __a, unsigned __b, unsigned __c, unsigned __table)
{
    const auto __either = [](unsigned __bits, unsigned __if_set, unsigned __if_clear) {
        return (__bits & __if_set) | (~__bits & __if_clear);
    };
    const auto __by_c = [=](int __row) {
        return __either(__c, -(__table >> (__row + 1) & 1), -(__table >> __row & 1));
    };
    return __either(__a, __either(__b, __by_c(6), __by_c(4)), __either(__b, __by_c(2), __by_c(0)));
}

template <__suffix _How>
__GPURTC_INLINE __with_predicate<unsigned>
__look_up_and_test(unsigned __a, unsigned __b, unsigned __c, unsigned __table, bool __other)
{
    const unsigned __d = __look_up(__a, __b, __c, __table);
    return {__d, __combine(_How, __d != 0, __other)};
}

// ---- Counts and fields ----

template <__suffix _Op, class _Tp> __GPURTC_INLINE _Tp __over_bits(_Tp __a)
{
    if (sizeof(_Tp) == 4)
        return _Op == __popc_ ? __popc(__a) : _Op == __clz_ ? __clz(__a) : __brev(__a);
    return _Op == __popc_ ? __popcll(__a) : _Op == __clz_ ? __clzll(__a) : __brevll(__a);
}

template <__suffix _AsShift, class _Int> __GPURTC_INLINE unsigned __find_top_bit(_Int __a)
{
    const __bits_of<_Int> __bits = __a < 0 ? ~__a : __a;
    const unsigned __above = __over_bits<__clz_>(__bits);
    return !__bits ? ~0u : _AsShift ? __above : 8 * sizeof(_Int) - 1 - __above;
}

// A count past the width shifts everything out.
template <__suffix _Op, class _Int> __GPURTC_INLINE _Int __shift(_Int __a, unsigned __count)
{
    if (__count >= 8 * sizeof(_Int)) return _Op == __shr_ && __a < 0 ? -1 : 0;
    return _Op == __shr_ ? __a >> __count : __bits_of<_Int>(__a) << __count;
}

template <class _Bits> __GPURTC_INLINE _Bits __low_bits(unsigned __count)
{
    return ~__shift<__shl_>(~_Bits(0), __count);
}

template <class _Int> __GPURTC_INLINE _Int __keep_low_bits(_Int __a, unsigned __count)
{
    if (__count >= 8 * sizeof(_Int)) return __a;
    const unsigned __spare = 8 * sizeof(_Int) - __count;
    return __count ? _Int(__bits_of<_Int>(__a) << __spare) >> __spare : 0;
}

template <class _Int>
__GPURTC_INLINE _Int __extract(_Int __a, unsigned char __start, unsigned char __length)
{
    return __keep_low_bits(__shift<__shr_>(__a, __start), __length);
}

template <class _Bits>
__GPURTC_INLINE _Bits __insert(_Bits __a, _Bits __into, unsigned char __start,
                               unsigned char __length)
{
    const _Bits __mask = __shift<__shl_>(__low_bits<_Bits>(__length), __start);
    return (__shift<__shl_>(__a, __start) & __mask) | (__into & ~__mask);
}

template <__suffix _Mode, class _Int> __GPURTC_INLINE _Int __extend(_Int __a, unsigned __length)
{
    return __keep_low_bits(__a, _Mode == __wrap_ ? __length & 31 : __length);
}

template <__suffix _Mode> __GPURTC_INLINE unsigned __make_mask(unsigned __start, unsigned __length)
{
    constexpr unsigned __kept = _Mode == __wrap_ ? 31 : ~0u;
    return __shift<__shl_>(__low_bits<unsigned>(__length & __kept), __start & __kept);
}

// ---- Across two words ----

template <__suffix _Way, __suffix _Mode>
__GPURTC_INLINE unsigned __funnel(unsigned __low, unsigned __high, unsigned __count)
{
    if (_Mode == __clamp_ && __count >= 32) return _Way == __l_ ? __low : __high;
    return _Way == __l_ ? __funnelshift_l(__low, __high, __count)
                        : __funnelshift_r(__low, __high, __count);
}

// Each mode has four sets of selectors, from which two bits choose.
constexpr __GPURTC_INLINE __u64 __selectors_of(__suffix __mode)
{
    return __mode == __f4e_   ? 0x6543543243213210
           : __mode == __b4e_ ? 0x0123701267015670
           : __mode == __rc8_ ? 0x3333222211110000
           : __mode == __ecl_ ? 0x3333322232113210
           : __mode == __ecr_ ? 0x3210221011100000
                              : 0x3232101032321010;
}

// The top bit of a selector asks for the byte's sign in place of the byte.
template <__suffix _Mode>
__GPURTC_INLINE unsigned __permute(unsigned __low, unsigned __high, unsigned __nibbles)
{
    if (_Mode) return __byte_perm(__low, __high, __selectors_of(_Mode) >> 16 * (__nibbles & 3));
    const unsigned __bytes = __byte_perm(__low, __high, __nibbles);
    const unsigned __pairs = (__nibbles & 0x88) | (__nibbles & 0x8800) << 8;
    const unsigned __as_sign = ((__pairs >> 3 | __pairs << 1) & 0x01010101) * 0xff;
    return (__bytes & ~__as_sign) | ((__bytes >> 7 & 0x01010101) * 0xff & __as_sign);
}

} // namespace __ptx
} // namespace __gpurtc

#endif
