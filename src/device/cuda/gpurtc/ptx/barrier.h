// PTX's barriers: those of the block, and mbarrier objects in shared memory.
#ifndef __GPURTC_PTX_BARRIER_H
#define __GPURTC_PTX_BARRIER_H

#include <gpurtc/atomics.h>
#include <gpurtc/ptx/address.h>
#include <gpurtc/warp.h>

namespace __gpurtc {
namespace __ptx {

// ---- The hardware has one barrier, for the whole block ----

__GPURTC_INLINE void __require_whole_block(unsigned __threads)
{
    if (__threads < blockDim.x * blockDim.y * blockDim.z)
        __assertfail("a PTX barrier for part of a block is not supported on this backend",
                     "inline PTX", 0, "bar", 1);
}

template <__suffix> __GPURTC_INLINE void __meet(unsigned) { __block_barrier(); }

template <__suffix> __GPURTC_INLINE void __meet(unsigned, unsigned __threads)
{
    if (__threads == 32) return __syncwarp();
    __require_whole_block(__threads);
    __block_barrier();
}

template <__suffix, __suffix _Op> __GPURTC_INLINE unsigned __meet_and_count(unsigned, bool __yes)
{
    if (_Op == __and_) return __block_count(!__yes) == 0;
    return _Op == __or_ ? __block_count(__yes) != 0 : __block_count(__yes);
}

template <__suffix _Name, __suffix _Op>
__GPURTC_INLINE unsigned __meet_and_count(unsigned __barrier, unsigned __threads, bool __yes)
{
    __require_whole_block(__threads);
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
