// Atomic operations, with exactly NVRTC's overloads: kernels define the missing ones themselves.
#ifndef __GPURTC_ATOMICS_H
#define __GPURTC_ATOMICS_H

#include <gpurtc/language.h>

namespace __gpurtc {

template <__scope _Scope, class _Tp> __GPURTC_INLINE _Tp __fetch_subtract(_Tp *__cell, _Tp __value)
{
    constexpr bool __is_real = _Tp(0.5) != 0;
    return __fetch_add<_Scope>(__cell, __is_real ? -__value : _Tp(0 - __bits_of<_Tp>(__value)));
}

// Replaces the value of any type by `__update(value)`, and returns the old one.
template <__scope _Scope, class _Tp, class _Update>
__GPURTC_INLINE _Tp __fetch_update(_Tp *__cell, _Update __update)
{
    typedef __bits_of<_Tp> _Bits;
    _Bits __seen = __load<_Scope>((_Bits *)__cell), __expected;
    do {
        __expected = __seen;
        const _Tp __desired = __update(__bit_cast<_Tp>(__expected));
        __seen =
            __compare_exchange<_Scope>((_Bits *)__cell, __expected, __bit_cast<_Bits>(__desired));
    } while (__seen != __expected);
    return __bit_cast<_Tp>(__seen);
}

template <__scope _Scope, class _Tp> __GPURTC_INLINE _Tp __exchange_bits(_Tp *__cell, _Tp __value)
{
    typedef __bits_of<_Tp> _Bits;
    return __bit_cast<_Tp>(__exchange<_Scope>((_Bits *)__cell, __bit_cast<_Bits>(__value)));
}

// Unlike the primitives, these two take floating-point types too.
template <__scope _Scope, class _Tp> __GPURTC_INLINE _Tp __fetch_smaller(_Tp *__cell, _Tp __value)
{
    return __fetch_update<_Scope>(__cell, [=](_Tp __old) { return __smaller(__value, __old); });
}

template <__scope _Scope, class _Tp> __GPURTC_INLINE _Tp __fetch_larger(_Tp *__cell, _Tp __value)
{
    return __fetch_update<_Scope>(__cell, [=](_Tp __old) { return __larger(__value, __old); });
}

} // namespace __gpurtc

// Each operation exists for the device, and with a suffix for the block and the system.
#define __GPURTC_AT_EACH_SCOPE(_DEFINE, __name, ...)    \
    _DEFINE(__name, __device_scope, __VA_ARGS__)        \
    _DEFINE(__name##_block, __block_scope, __VA_ARGS__) \
    _DEFINE(__name##_system, __system_scope, __VA_ARGS__)

#define __GPURTC_ATOMIC_AT(__name, __level, __operation, __t)             \
    __GPURTC_BUILT_IN __t __name(__t *__cell, __t __value)                \
    {                                                                     \
        return __gpurtc::__operation<__gpurtc::__level>(__cell, __value); \
    }
#define __GPURTC_CAS_AT(__name, __level, __t)                                                  \
    __GPURTC_BUILT_IN __t __name(__t *__cell, __t __expected, __t __desired)                   \
    {                                                                                          \
        return __gpurtc::__compare_exchange<__gpurtc::__level>(__cell, __expected, __desired); \
    }
#define __GPURTC_ATOMIC(...) __GPURTC_AT_EACH_SCOPE(__GPURTC_ATOMIC_AT, __VA_ARGS__)

#define __GPURTC_LOGIC_ATOMICS(__t)              \
    __GPURTC_ATOMIC(atomicMin, __fetch_min, __t) \
    __GPURTC_ATOMIC(atomicMax, __fetch_max, __t) \
    __GPURTC_ATOMIC(atomicAnd, __fetch_and, __t) \
    __GPURTC_ATOMIC(atomicOr, __fetch_or, __t)   \
    __GPURTC_ATOMIC(atomicXor, __fetch_xor, __t)
#define __GPURTC_INTEGER_ATOMICS(__t)            \
    __GPURTC_LOGIC_ATOMICS(__t)                  \
    __GPURTC_ATOMIC(atomicAdd, __fetch_add, __t) \
    __GPURTC_ATOMIC(atomicExch, __exchange, __t) \
    __GPURTC_AT_EACH_SCOPE(__GPURTC_CAS_AT, atomicCAS, __t)

__GPURTC_INTEGER_ATOMICS(int)
__GPURTC_INTEGER_ATOMICS(unsigned)
__GPURTC_INTEGER_ATOMICS(unsigned long long)
__GPURTC_LOGIC_ATOMICS(long long)
__GPURTC_ATOMIC(atomicSub, __fetch_subtract, int)
__GPURTC_ATOMIC(atomicSub, __fetch_subtract, unsigned)
__GPURTC_ATOMIC(atomicInc, __fetch_increment, unsigned)
__GPURTC_ATOMIC(atomicDec, __fetch_decrement, unsigned)
__GPURTC_ATOMIC(atomicAdd, __fetch_add, float)
__GPURTC_ATOMIC(atomicExch, __exchange_bits, float)
#if __CUDA_ARCH__ >= 600
__GPURTC_ATOMIC(atomicAdd, __fetch_add, double)
#endif
#if __CUDA_ARCH__ >= 700
__GPURTC_CAS_AT(atomicCAS, __device_scope, unsigned short)
#endif

#if __CUDA_ARCH__ >= 900
#include <gpurtc/vectors.h>

// As on NVIDIA, each element is updated on its own.
#define __GPURTC_VECTOR_ADD_AT(__name, __level, ...)                           \
    __GPURTC_BUILT_IN float2 __name(float2 *__cell, float2 __value)            \
    {                                                                          \
        return {__name(&__cell->x, __value.x), __name(&__cell->y, __value.y)}; \
    }                                                                          \
    __GPURTC_BUILT_IN float4 __name(float4 *__cell, float4 __value)            \
    {                                                                          \
        return {__name(&__cell->x, __value.x), __name(&__cell->y, __value.y),  \
                __name(&__cell->z, __value.z), __name(&__cell->w, __value.w)}; \
    }
__GPURTC_AT_EACH_SCOPE(__GPURTC_VECTOR_ADD_AT, atomicAdd, )
#endif

#endif
