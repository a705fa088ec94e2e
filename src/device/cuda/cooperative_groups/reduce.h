// Reductions over tiles and coalesced groups; every thread gets the result.
//
// Values are combined in the order that NVIDIA uses, so floating-point sums round alike.
#ifndef __GPURTC_GROUPS_REDUCE_H
#define __GPURTC_GROUPS_REDUCE_H

#include <cooperative_groups/scan.h>

namespace cooperative_groups {

template <unsigned _Size, class _Tp, class _Combine>
__GPURTC_INLINE _Tp __combine_all(const __tile<_Size, false> &__group, _Tp __value,
                                  _Combine &__combine)
{
    for (unsigned __flip = _Size / 2; __flip != 0; __flip /= 2)
        __value = __combine(__value, __group.shfl_xor(__value, __flip));
    return __value;
}

template <unsigned _Size, class _Tp, class _Combine>
__GPURTC_INLINE _Tp __combine_all(const __tile<_Size, true> &__group, _Tp __value,
                                  _Combine &__combine)
{
    const auto __totals = tiled_partition<_Size / 32>(__group);
    __value = __combine_all(tiled_partition<32>(__group), __value, __combine);
    return __combine_all(__totals, __group.__read_warp(__value, 0, __totals.thread_rank()),
                         __combine);
}

template <class _Tp, class _Combine>
__GPURTC_INLINE _Tp __combine_all(const coalesced_group &__group, _Tp __value, _Combine &__combine)
{
    if (__group.size() == 32)
        return __combine_all(tiled_partition<32>(__group), __value, __combine);
    return __group.shfl(__scan(__group, __value, __combine, false), __group.size() - 1);
}

template <class _Group, class _Tp, class _Combine>
__GPURTC_INLINE auto reduce(const _Group &__group, _Tp __value, _Combine __combine) ->
    typename __gpurtc::__unreferenced<decltype(__combine(__value, __value))>::__type
{
    return __combine_all(__group, __value, __combine);
}

// NVIDIA's may finish later, and these at once.
template <class _Group, class _Tp, class _Up, class _Combine>
__GPURTC_INLINE void reduce_store_async(const _Group &__group, _Tp *__target, _Up __value,
                                        _Combine __combine)
{
    __value = __combine_all(__group, __value, __combine);
    if (__group.thread_rank() == 0) *__target = __value;
}

#ifdef __GPURTC_NAMES_LIBCU__
template <class _Group, class _Target, class _Tp, class _Combine>
__GPURTC_INLINE auto reduce_store_async(const _Group &__group, _Target &&__target, _Tp __value,
                                        _Combine __combine) -> decltype(__target.store(__value))
{
    __value = __combine_all(__group, __value, __combine);
    if (__group.thread_rank() == 0) __target.store(__value, cuda::memory_order_relaxed);
}

template <class _Group, class _Target, class _Tp, class _Combine>
__GPURTC_INLINE void reduce_update_async(const _Group &__group, _Target &&__target, _Tp __value,
                                         _Combine __combine)
{
    __value = __combine_all(__group, __value, __combine);
    if (__group.thread_rank() == 0) __fetch(__target, __value, __combine);
}
#endif

} // namespace cooperative_groups

#endif
