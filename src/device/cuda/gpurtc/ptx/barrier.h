// PTX's barriers: those of the block, and mbarrier objects in shared memory.
#ifndef __GPURTC_PTX_BARRIER_H
#define __GPURTC_PTX_BARRIER_H

#include <gpurtc/atomics.h>
#include <gpurtc/ptx/address.h>
#include <gpurtc/warp.h>

namespace __gpurtc {
namespace __ptx {

// ---- bar: the hardware has one for the whole block, and those for a part are counters ----

// Nothing clears shared memory when a block starts. So a counter is stored scrambled, and a word
// that does not unscramble to a small number stands for a new one. One that an earlier block left
// behind is at rest, which does as well.
struct __counter {
    static constexpr __u64 __odd = 0x9e3779b97f4a7c15, __inverse = 0xf1de83e19937733d;
    static constexpr unsigned __mark = 0x4d2;
    unsigned char __warps, __round;

    static __GPURTC_INLINE __counter __in(__u64 __word)
    {
        const __u64 __plain = __word * __inverse;
        return __bit_cast<__counter>((unsigned short)(__plain >> 16 == __mark ? __plain : 0));
    }
    __GPURTC_INLINE __u64 __word() const { return (__mark << 16 | __bits_in(*this)) * __odd; }
};

static __GPURTC_INLINE void __meet_in_part(unsigned __barrier, unsigned __warps)
{
    __shared__ __u64 __counters[16];
    __u64 *const __cell = __counters + __barrier % 16;
    __fence<__block_scope>();
    if (__warp_lane() == unsigned(__builtin_ctz(__present(~0u)))) {
        const __u64 __before = __fetch_update<__block_scope>(__cell, [=](__u64 __word) {
            __counter __next = __counter::__in(__word);
            if (++__next.__warps == __warps) __next = {0, (unsigned char)(__next.__round + 1)};
            return __next.__word();
        });
        while (__counter::__in(__load<__block_scope>(__cell)).__round ==
               __counter::__in(__before).__round)
            __sleep(32);
    }
    __syncwarp();
    __fence<__block_scope>();
}

__GPURTC_INLINE bool __is_whole_block(unsigned __threads)
{
    return __threads >= blockDim.x * blockDim.y * blockDim.z;
}

template <__suffix> __GPURTC_INLINE void __meet(unsigned) { __block_barrier(); }

template <__suffix> __GPURTC_INLINE void __meet(unsigned __barrier, unsigned __threads)
{
    if (__threads == 32) return __syncwarp();
    __is_whole_block(__threads) ? __block_barrier() : __meet_in_part(__barrier, __threads / 32);
}

template <__suffix, __suffix _Op> __GPURTC_INLINE unsigned __meet_and_count(unsigned, bool __yes)
{
    if (_Op == __and_) return __block_count(!__yes) == 0;
    return _Op == __or_ ? __block_count(__yes) != 0 : __block_count(__yes);
}

template <__suffix _Name, __suffix _Op>
__GPURTC_INLINE unsigned __meet_and_count(unsigned __barrier, unsigned __threads, bool __yes)
{
    if (!__is_whole_block(__threads))
        __assertfail("bar.red for part of a block is not supported on this backend", "inline PTX",
                     0, "bar.red", 1);
    return __meet_and_count<_Name, _Op>(__barrier, __yes);
}

// ---- mbarrier: it orders memory whatever its suffixes say ----

// The same word is the state that an arrival gives back.
struct __mbarrier {
    __u64 __expected : 21, __pending : 21, __bytes : 21, __phase : 1;
};

template <__suffix _Space>
__GPURTC_INLINE __mbarrier __count_down(__address __at, int __arrivals, int __leavers, int __bytes)
{
    __fence<__block_scope>();
    return __fetch_update<__block_scope>(__at.__in<_Space, __mbarrier>(), [=](__mbarrier __b) {
        __b.__expected -= __leavers;
        __b.__pending -= __arrivals;
        __b.__bytes -= __bytes;
        if (__b.__pending || __b.__bytes) return __b;
        return __mbarrier{__b.__expected, __b.__expected, 0, !__b.__phase};
    });
}

template <__suffix _Space> __GPURTC_INLINE void __start_mbarrier(__address __at, unsigned __count)
{
    const __aligned_list<__mbarrier, 1> __fresh = {{{__count, __count, 0, 0}}};
    __fresh.__copy_to(__at.__in<_Space, __aligned_list<__mbarrier, 1>>());
}

template <__suffix _Op, __suffix _Expects, __suffix _Space>
__GPURTC_INLINE __mbarrier __arrive(__address __at, int __n = 1)
{
    const int __count = _Expects ? 1 : __n;
    return __count_down<_Space>(__at, __count, _Op == __arrive_drop_ ? __count : 0,
                                _Expects ? -__n : 0);
}

template <__suffix _Op, __suffix _Space>
__GPURTC_INLINE void __count_bytes(__address __at, int __bytes)
{
    __count_down<_Space>(__at, 0, 0, _Op == __expect_tx_ ? -__bytes : __bytes);
}

// The copies are complete already. Without .noinc, they add the arrival that they then make.
template <__suffix _Counted, __suffix _Space>
__GPURTC_INLINE void __arrive_after_copies(__address __at)
{
    if (_Counted) __count_down<_Space>(__at, 1, 0, 0);
}

template <__suffix, __suffix _ByParity, __suffix _Space>
__GPURTC_INLINE bool __phase_is_over(__address __at, __u64 __state, unsigned = 0)
{
    const __u64 __now = __load<__block_scope>(__at.__in<_Space, __u64>());
    __fence<__block_scope>();
    return __bit_cast<__mbarrier>(__now).__phase !=
           (_ByParity ? __state & 1 : __bit_cast<__mbarrier>(__state).__phase);
}

__GPURTC_INLINE unsigned __pending_count(__mbarrier __state) { return __state.__pending; }

} // namespace __ptx
} // namespace __gpurtc

#endif
