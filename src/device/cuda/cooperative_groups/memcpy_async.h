// Copies shared out among a group. Each thread's part is complete when the call returns, so waiting
// is just a barrier.
#ifndef __GPURTC_GROUPS_MEMCPY_ASYNC_H
#define __GPURTC_GROUPS_MEMCPY_ASYNC_H

#include <cooperative_groups.h>
#include <gpurtc/group_copy.h>

namespace cooperative_groups {

template <class _Group>
__GPURTC_INLINE void memcpy_async(const _Group &__group, void *__to, const void *__from,
                                  size_t __bytes)
{
    __gpurtc::__copy_together(__group, __to, __from, __bytes);
}

// This form counts elements, and copies as many as both sides have.
template <class _Group, class _Tp>
__GPURTC_INLINE void memcpy_async(const _Group &__group, _Tp *__to, size_t __room,
                                  const _Tp *__from, size_t __count)
{
    memcpy_async(__group, __to, __from, __gpurtc::__smaller(__room, __count) * sizeof(_Tp));
}

template <class _Group> __GPURTC_INLINE void wait(const _Group &__group) { __group.sync(); }
template <unsigned _Stages, class _Group> __GPURTC_INLINE void wait_prior(const _Group &__group)
{
    __group.sync();
}

} // namespace cooperative_groups

#endif
