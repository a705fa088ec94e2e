// The __nv_atomic_* functions, which take a memory order and a scope.
//
// Each is a relaxed operation between the fences that its order asks for.
#ifndef __GPURTC_ORDERED_ATOMICS_H
#define __GPURTC_ORDERED_ATOMICS_H

#include <gpurtc/atomics.h>

enum {
    __NV_ATOMIC_RELAXED,
    __NV_ATOMIC_CONSUME,
    __NV_ATOMIC_ACQUIRE,
    __NV_ATOMIC_RELEASE,
    __NV_ATOMIC_ACQ_REL,
    __NV_ATOMIC_SEQ_CST
};

enum {
    __NV_THREAD_SCOPE_THREAD,
    __NV_THREAD_SCOPE_BLOCK,
    __NV_THREAD_SCOPE_CLUSTER,
    __NV_THREAD_SCOPE_DEVICE,
    __NV_THREAD_SCOPE_SYSTEM
};

// Calls a primitive at a scope that is a constant only after inlining.
#define __GPURTC_AT_SCOPE(__level, __operation, ...)                    \
    (__level <= __NV_THREAD_SCOPE_BLOCK                                 \
         ? __gpurtc::__operation<__gpurtc::__block_scope>(__VA_ARGS__)  \
     : __level <= __NV_THREAD_SCOPE_DEVICE                              \
         ? __gpurtc::__operation<__gpurtc::__device_scope>(__VA_ARGS__) \
         : __gpurtc::__operation<__gpurtc::__system_scope>(__VA_ARGS__))
#define __GPURTC_ORDER int __order, int __level = __NV_THREAD_SCOPE_SYSTEM

__GPURTC_INLINE void __nv_atomic_thread_fence(__GPURTC_ORDER)
{
    if (__order != __NV_ATOMIC_RELAXED) __GPURTC_AT_SCOPE(__level, __fence, );
}

namespace __gpurtc {

// Gives an order to the one atomic operation in its lifetime.
struct __ordering {
    int __order, __level;
    __GPURTC_INLINE __ordering(int __wanted, int __at) : __order(__wanted), __level(__at)
    {
        if (__order >= __NV_ATOMIC_RELEASE) __nv_atomic_thread_fence(__order, __level);
    }
    __GPURTC_INLINE ~__ordering()
    {
        if (__order != __NV_ATOMIC_RELEASE) __nv_atomic_thread_fence(__order, __level);
    }
};

} // namespace __gpurtc

#define __GPURTC_ORDERED(__fetching, __plain, __operation)                                        \
    template <class _Tp>                                                                          \
    __GPURTC_INLINE _Tp __fetching(_Tp *__cell, __gpurtc::__same_as<_Tp> __value, __GPURTC_ORDER) \
    {                                                                                             \
        const __gpurtc::__ordering __fences(__order, __level);                                    \
        return __GPURTC_AT_SCOPE(__level, __operation, __cell, __value);                          \
    }                                                                                             \
    template <class _Tp>                                                                          \
    __GPURTC_INLINE void __plain(_Tp *__cell, __gpurtc::__same_as<_Tp> __value, __GPURTC_ORDER)   \
    {                                                                                             \
        __fetching(__cell, __value, __order, __level);                                            \
    }
__GPURTC_ORDERED(__nv_atomic_fetch_add, __nv_atomic_add, __fetch_add)
__GPURTC_ORDERED(__nv_atomic_fetch_sub, __nv_atomic_sub, __fetch_subtract)
__GPURTC_ORDERED(__nv_atomic_fetch_and, __nv_atomic_and, __fetch_and)
__GPURTC_ORDERED(__nv_atomic_fetch_or, __nv_atomic_or, __fetch_or)
__GPURTC_ORDERED(__nv_atomic_fetch_xor, __nv_atomic_xor, __fetch_xor)
__GPURTC_ORDERED(__nv_atomic_fetch_min, __nv_atomic_min, __fetch_smaller)
__GPURTC_ORDERED(__nv_atomic_fetch_max, __nv_atomic_max, __fetch_larger)
__GPURTC_ORDERED(__nv_atomic_exchange_n, __nv_atomic_store_n, __exchange_bits)

template <class _Tp> __GPURTC_INLINE _Tp __nv_atomic_load_n(const _Tp *__cell, __GPURTC_ORDER)
{
    typedef __gpurtc::__bits_of<_Tp> _Bits;
    const __gpurtc::__ordering __fences(__order, __level);
    return __gpurtc::__bit_cast<_Tp>(__GPURTC_AT_SCOPE(__level, __load, (const _Bits *)__cell));
}

template <class _Tp>
__GPURTC_INLINE bool __nv_atomic_compare_exchange_n(_Tp *__cell, _Tp *__expected,
                                                    __gpurtc::__same_as<_Tp> __desired, bool,
                                                    int __order_if_equal, __GPURTC_ORDER)
{
    typedef __gpurtc::__bits_of<_Tp> _Bits;
    const __gpurtc::__ordering __if_equal(__order_if_equal, __level), __if_not(__order, __level);
    const _Bits __wanted = __gpurtc::__bit_cast<_Bits>(*__expected);
    const _Bits __seen = __GPURTC_AT_SCOPE(__level, __compare_exchange, (_Bits *)__cell, __wanted,
                                           __gpurtc::__bit_cast<_Bits>(__desired));
    *__expected = __gpurtc::__bit_cast<_Tp>(__seen);
    return __seen == __wanted;
}

// The same, with the values passed through pointers.
template <class _Tp>
__GPURTC_INLINE void __nv_atomic_load(const _Tp *__cell, _Tp *__to, __GPURTC_ORDER)
{
    *__to = __nv_atomic_load_n(__cell, __order, __level);
}
template <class _Tp>
__GPURTC_INLINE void __nv_atomic_store(_Tp *__cell, _Tp *__from, __GPURTC_ORDER)
{
    __nv_atomic_store_n(__cell, *__from, __order, __level);
}
template <class _Tp>
__GPURTC_INLINE void __nv_atomic_exchange(_Tp *__cell, _Tp *__from, _Tp *__to, __GPURTC_ORDER)
{
    *__to = __nv_atomic_exchange_n(__cell, *__from, __order, __level);
}
template <class _Tp>
__GPURTC_INLINE bool __nv_atomic_compare_exchange(_Tp *__cell, _Tp *__expected, _Tp *__desired,
                                                  bool __may_fail, int __order_if_equal,
                                                  __GPURTC_ORDER)
{
    return __nv_atomic_compare_exchange_n(__cell, __expected, *__desired, __may_fail,
                                          __order_if_equal, __order, __level);
}

#endif
