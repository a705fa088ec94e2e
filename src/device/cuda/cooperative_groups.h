// Cooperative groups: the grid, the block, tiles and sets of lanes.
#ifndef _COOPERATIVE_GROUPS_H_
#define _COOPERATIVE_GROUPS_H_

#include <gpurtc/groups.h>
#include <gpurtc/group_tiles.h>
#include <gpurtc/implied.h>
#ifdef __GPURTC_NAMES_LIBCU__
#include <cuda/atomic>
#include <cuda/std/functional>
#endif

namespace cooperative_groups {

template <class _Group> __GPURTC_INLINE void sync(const _Group &__group) { __group.sync(); }
template <class _Group> __GPURTC_INLINE void synchronize(const _Group &__group) { __group.sync(); }

template <class _Group>
__GPURTC_INLINE auto thread_rank(const _Group &__group) -> decltype(__group.thread_rank())
{
    return __group.thread_rank();
}

template <class _Group>
__GPURTC_INLINE auto group_size(const _Group &__group) -> decltype(__group.size())
{
    return __group.size();
}

template <class _Group, class _Function, class... _Arguments>
__GPURTC_INLINE void invoke_one(const _Group &__group, _Function &&__call, _Arguments &&...__with)
{
    if (__group.thread_rank() == 0) __call(static_cast<_Arguments &&>(__with)...);
}

template <class _Group, class _Function, class... _Arguments>
__GPURTC_INLINE auto invoke_one_broadcast(const _Group &__group, _Function &&__call,
                                          _Arguments &&...__with) ->
    typename __gpurtc::__unreferenced<
        decltype(__call(static_cast<_Arguments &&>(__with)...))>::__type
{
    decltype(invoke_one_broadcast(__group, __call,
                                  static_cast<_Arguments &&>(__with)...)) __result{};
    if (__group.thread_rank() == 0) __result = __call(static_cast<_Arguments &&>(__with)...);
    return __group.shfl(__result, 0);
}

} // namespace cooperative_groups

#endif
