// Prefix scans over tiles and coalesced groups.
//
// Values are combined in the order that NVIDIA uses, so floating-point sums round alike.
#ifndef __GPURTC_GROUPS_SCAN_H
#define __GPURTC_GROUPS_SCAN_H

#include <cooperative_groups.h>

namespace cooperative_groups {

#define __GPURTC_GROUP_OPERATION(__name, __result)                                  \
    template <class _Tp> struct __name {                                            \
        __GPURTC_INLINE _Tp operator()(_Tp __a, _Tp __b) const { return __result; } \
    };
__GPURTC_GROUP_OPERATION(plus, __a + __b)
__GPURTC_GROUP_OPERATION(less, __b < __a ? __b : __a)    // the minimum
__GPURTC_GROUP_OPERATION(greater, __a < __b ? __b : __a) // the maximum
__GPURTC_GROUP_OPERATION(bit_and, __a &__b)
__GPURTC_GROUP_OPERATION(bit_or, __a | __b)
__GPURTC_GROUP_OPERATION(bit_xor, __a ^ __b)

template <class _Group, class _Tp>
__GPURTC_INLINE _Tp __make_exclusive(const _Group &__group, _Tp __inclusive)
{
    const _Tp __earlier = __group.shfl_up(__inclusive, 1);
    return __group.thread_rank() == 0 ? _Tp() : __earlier;
}

template <class _Group, class _Tp, class _Combine>
__GPURTC_INLINE _Tp __scan(const __lane_group<_Group> &__base, _Tp __value, _Combine &__combine,
                           bool __exclusive)
{
    const _Group &__group = static_cast<const _Group &>(__base);
    for (unsigned __delta = 1; __delta < __group.size(); __delta *= 2) {
        const _Tp __earlier = __group.shfl_up(__value, __delta);
        if (__group.thread_rank() >= __delta) __value = __combine(__value, __earlier);
    }
    return __exclusive ? __make_exclusive(__group, __value) : __value;
}

template <unsigned _Size, class _Tp, class _Combine>
__GPURTC_INLINE _Tp __scan(const __tile<_Size, true> &__group, _Tp __value, _Combine &__combine,
                           bool __exclusive)
{
    const auto __warp = tiled_partition<32>(__group);
    const auto __totals = tiled_partition<_Size / 32>(__group);
    const unsigned __index = __warp.meta_group_rank();
    __value = __scan(__warp, __value, __combine, false);
    const _Tp __total = __group.__read_warp(__value, 31, __totals.thread_rank());
    const _Tp __before = __totals.shfl(__scan(__totals, __total, __combine, true), __index);
    if (__exclusive) __value = __warp.shfl_up(__value, 1);
    if (__exclusive && __warp.thread_rank() == 0) return __before;
    return __index == 0 ? __value : __combine(__value, __before);
}

template <class _Group, class _Tp, class _Combine = plus<_Tp>>
__GPURTC_INLINE _Tp inclusive_scan(const _Group &__group, _Tp __value, _Combine __combine = {})
{
    return __scan(__group, __value, __combine, false);
}

template <class _Group, class _Tp, class _Combine = plus<_Tp>>
__GPURTC_INLINE _Tp exclusive_scan(const _Group &__group, _Tp __value, _Combine __combine = {})
{
    return __scan(__group, __value, __combine, true);
}

} // namespace cooperative_groups

#ifdef __GPURTC_NAMES_LIBCU__
#include <gpurtc/group_updates.h>
#endif

#endif
