// The elementwise operators that HIP's vector types have and CUDA's lack.
//
// They are templates, so a source's own operator for a vector type is preferred.
#ifndef __GPURTC_HIP_VECTOR_OPERATORS_H
#define __GPURTC_HIP_VECTOR_OPERATORS_H

#include <gpurtc/vectors.h>

namespace __gpurtc {

template <class _Vector> struct __elements_of {};
template <class _Vector> struct __elements {
    typedef _Vector __vector;
    typedef decltype(_Vector::x) __element;
    __element __at[sizeof(_Vector) / sizeof(__element)];
};

#define __GPURTC_IS_VECTOR(__t) \
    template <> struct __elements_of<__t> : __enable_if<true, __elements<__t>> {};
#define __GPURTC_ARE_VECTORS(__stem) \
    __GPURTC_IS_VECTOR(__stem##1)    \
    __GPURTC_IS_VECTOR(__stem##2)    \
    __GPURTC_IS_VECTOR(__stem##3)    \
    __GPURTC_IS_VECTOR(__stem##4)
__GPURTC_ARE_VECTORS(char)
__GPURTC_ARE_VECTORS(uchar)
__GPURTC_ARE_VECTORS(short)
__GPURTC_ARE_VECTORS(ushort)
__GPURTC_ARE_VECTORS(int)
__GPURTC_ARE_VECTORS(uint)
__GPURTC_ARE_VECTORS(long)
__GPURTC_ARE_VECTORS(ulong)
__GPURTC_ARE_VECTORS(longlong)
__GPURTC_ARE_VECTORS(ulonglong)
__GPURTC_ARE_VECTORS(float)
__GPURTC_ARE_VECTORS(double)

template <class _Parts>
__GPURTC_INLINE typename _Parts::__vector __splat(typename _Parts::__element __x)
{
    _Parts __parts;
    for (auto &__part : __parts.__at) __part = __x;
    return __bit_cast<typename _Parts::__vector>(__parts);
}

} // namespace __gpurtc

#define __GPURTC_FOR_VECTORS                                                                   \
    template <class _Vector, class _Parts = typename __gpurtc::__elements_of<_Vector>::__type> \
    __GPURTC_INLINE
#define __GPURTC_SCALAR typename __gpurtc::__elements_of<_Vector>::__type::__element

#define __GPURTC_VECTOR_OPERATOR(__op)                                                           \
    __GPURTC_FOR_VECTORS _Vector operator __op(const _Vector &__a, const _Vector &__b)           \
    {                                                                                            \
        _Parts __x = __gpurtc::__bit_cast<_Parts>(__a), __y = __gpurtc::__bit_cast<_Parts>(__b); \
        int __i = 0;                                                                             \
        for (auto &__part : __x.__at) __part = __part __op __y.__at[__i++];                      \
        return __gpurtc::__bit_cast<_Vector>(__x);                                               \
    }                                                                                            \
    __GPURTC_FOR_VECTORS _Vector operator __op(const _Vector &__a, __GPURTC_SCALAR __b)          \
    {                                                                                            \
        return operator __op<_Vector, _Parts>(__a, __gpurtc::__splat<_Parts>(__b));              \
    }                                                                                            \
    __GPURTC_FOR_VECTORS _Vector operator __op(__GPURTC_SCALAR __a, const _Vector &__b)          \
    {                                                                                            \
        return operator __op<_Vector, _Parts>(__gpurtc::__splat<_Parts>(__a), __b);              \
    }                                                                                            \
    __GPURTC_FOR_VECTORS _Vector &operator __op##=(_Vector &__a, const _Vector &__b)             \
    {                                                                                            \
        return __a = __a __op __b;                                                               \
    }                                                                                            \
    __GPURTC_FOR_VECTORS _Vector &operator __op##=(_Vector &__a, __GPURTC_SCALAR __b)            \
    {                                                                                            \
        return __a = __a __op __b;                                                               \
    }
__GPURTC_VECTOR_OPERATOR(+)
__GPURTC_VECTOR_OPERATOR(-)
__GPURTC_VECTOR_OPERATOR(*)
__GPURTC_VECTOR_OPERATOR(/)
__GPURTC_VECTOR_OPERATOR(%)
__GPURTC_VECTOR_OPERATOR(&)
__GPURTC_VECTOR_OPERATOR(|)
__GPURTC_VECTOR_OPERATOR(^)
__GPURTC_VECTOR_OPERATOR(<<)
__GPURTC_VECTOR_OPERATOR(>>)

__GPURTC_FOR_VECTORS _Vector operator-(const _Vector &__a)
{
    _Parts __x = __gpurtc::__bit_cast<_Parts>(__a);
    for (auto &__part : __x.__at) __part = -__part;
    return __gpurtc::__bit_cast<_Vector>(__x);
}

__GPURTC_FOR_VECTORS bool operator==(const _Vector &__a, const _Vector &__b)
{
    const _Parts __x = __gpurtc::__bit_cast<_Parts>(__a), __y = __gpurtc::__bit_cast<_Parts>(__b);
    int __i = 0;
    for (auto __part : __x.__at)
        if (__part != __y.__at[__i++]) return false;
    return true;
}

__GPURTC_FOR_VECTORS bool operator!=(const _Vector &__a, const _Vector &__b)
{
    return !(__a == __b);
}

#endif
