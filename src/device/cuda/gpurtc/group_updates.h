// Scans whose total also goes into an atomic object or reference, once for the whole group.
#pragma once

#include <cooperative_groups/scan.h>
#include <cuda/atomic>

namespace cooperative_groups {

#define __GPURTC_GROUP_FETCH(__operation, __member)                                       \
    template <class _Target, class _Tp, class _Up>                                        \
    __GPURTC_INLINE _Tp __fetch(_Target &__target, _Tp __value, const __operation<_Up> &) \
    {                                                                                     \
        return __target.__member(__value, cuda::memory_order_relaxed);                    \
    }
__GPURTC_GROUP_FETCH(plus, fetch_add)
__GPURTC_GROUP_FETCH(less, fetch_min)
__GPURTC_GROUP_FETCH(greater, fetch_max)
__GPURTC_GROUP_FETCH(bit_and, fetch_and)
__GPURTC_GROUP_FETCH(bit_or, fetch_or)
__GPURTC_GROUP_FETCH(bit_xor, fetch_xor)

template <class _Target, class _Tp, class _Combine>
__GPURTC_INLINE _Tp __fetch(_Target &__target, _Tp __value, const _Combine &__combine)
{
    _Tp __old = __target.load(cuda::memory_order_relaxed);
    while (!__target.compare_exchange_weak(__old, __combine(__old, __value),
                                           cuda::memory_order_relaxed)) {
    }
    return __old;
}

// What the target held before the last thread's `__total` went into it.
template <class _Group, class _Target, class _Tp, class _Combine>
__GPURTC_INLINE _Tp __fetch_for_all(const _Group &__group, _Target &__target, _Tp __total,
                                    _Combine &__combine)
{
    const unsigned __last = __group.size() - 1;
    if (__group.thread_rank() == __last) __total = __fetch(__target, __total, __combine);
    return __group.shfl(__total, __last);
}

template <class _Group, class _Target, class _Tp, class _Combine>
__GPURTC_INLINE _Tp __scan_update(const __lane_group<_Group> &__base, _Target &__target,
                                  _Tp __value, _Combine &__combine, bool __exclusive)
{
    const _Group &__group = static_cast<const _Group &>(__base);
    __value = __scan(__group, __value, __combine, false);
    const _Tp __old = __fetch_for_all(__group, __target, __value, __combine);
    return __combine(__old, __exclusive ? __make_exclusive(__group, __value) : __value);
}

// As on NVIDIA, the old value goes into each warp's offset, and not into each thread's result.
template <unsigned _Size, class _Target, class _Tp, class _Combine>
__GPURTC_INLINE _Tp __scan_update(const __tile<_Size, true> &__group, _Target &__target,
                                  _Tp __value, _Combine &__combine, bool __exclusive)
{
    const auto __warp = tiled_partition<32>(__group);
    const auto __totals = tiled_partition<_Size / 32>(__group);
    const unsigned __index = __warp.meta_group_rank();
    __value = __scan(__warp, __value, __combine, false);
    const _Tp __total = __group.__read_warp(__value, 31, __totals.thread_rank());
    const _Tp __through = __scan(__totals, __total, __combine, false);
    const _Tp __old = __fetch_for_all(__group, __target, __through, __combine);
    const _Tp __offset =
        __index == 0 ? __old : __combine(__totals.shfl(__through, __index - 1), __old);
    if (__exclusive) __value = __warp.shfl_up(__value, 1);
    return __exclusive && __warp.thread_rank() == 0 ? __offset : __combine(__value, __offset);
}

template <class _Group, class _Target, class _Tp, class _Combine = plus<_Tp>>
__GPURTC_INLINE _Tp inclusive_scan_update(const _Group &__group, _Target &&__target, _Tp __value,
                                          _Combine __combine = {})
{
    return __scan_update(__group, __target, __value, __combine, false);
}

template <class _Group, class _Target, class _Tp, class _Combine = plus<_Tp>>
__GPURTC_INLINE _Tp exclusive_scan_update(const _Group &__group, _Target &&__target, _Tp __value,
                                          _Combine __combine = {})
{
    return __scan_update(__group, __target, __value, __combine, true);
}

} // namespace cooperative_groups
