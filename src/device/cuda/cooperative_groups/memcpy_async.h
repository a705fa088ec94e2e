// Copies shared out among a group. Each thread's part is complete when the call returns, so waiting
// is just a barrier.
#ifndef __GPURTC_GROUPS_MEMCPY_ASYNC_H
#define __GPURTC_GROUPS_MEMCPY_ASYNC_H

#include <cooperative_groups.h>

namespace cooperative_groups {

template <class _Unit, class _Group>
__GPURTC_INLINE void __copy_units(const _Group &__group, void *__to, const void *__from,
                                  size_t __bytes)
{
    typedef _Unit __attribute__((__may_alias__)) _Cell;
    for (size_t __i = __group.thread_rank(); __i < __bytes / sizeof(_Unit); __i += __group.size())
        static_cast<_Cell *>(__to)[__i] = static_cast<const _Cell *>(__from)[__i];
}

template <class _Group>
__GPURTC_INLINE void memcpy_async(const _Group &__group, void *__to, const void *__from,
                                  size_t __bytes)
{
    if ((size_t(__to) | size_t(__from) | __bytes) % 4 == 0)
        __copy_units<unsigned>(__group, __to, __from, __bytes);
    else
        __copy_units<unsigned char>(__group, __to, __from, __bytes);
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
