// A copy that the threads of a group share out among them.
#pragma once

namespace __gpurtc {

template <class _Unit, class _Group>
__GPURTC_INLINE void __copy_units(const _Group &__group, void *__to, const void *__from,
                                  size_t __bytes)
{
    typedef _Unit __attribute__((__may_alias__)) _Cell;
    for (size_t __i = __group.thread_rank(); __i < __bytes / sizeof(_Unit); __i += __group.size())
        static_cast<_Cell *>(__to)[__i] = static_cast<const _Cell *>(__from)[__i];
}

template <class _Group>
__GPURTC_INLINE void __copy_together(const _Group &__group, void *__to, const void *__from,
                                     size_t __bytes)
{
    if ((size_t(__to) | size_t(__from) | __bytes) % 4 == 0)
        __copy_units<unsigned>(__group, __to, __from, __bytes);
    else
        __copy_units<unsigned char>(__group, __to, __from, __bytes);
}

} // namespace __gpurtc
