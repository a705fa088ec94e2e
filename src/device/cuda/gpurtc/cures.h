// What the translator writes in place of code that NVRTC accepts and this compiler did not.
#ifndef __GPURTC_CURES_H
#define __GPURTC_CURES_H

#include <gpurtc/language.h>

namespace __gpurtc {

// Never defined, so a template whose body was replaced is an error exactly if it is used.
template <class> struct __hopeless_body;
template <class> struct __doubtful_body;

// The zero in `x / 0.0f`. A number divided by it is a constant, and a class is still divided by
// zero, with its own operator.
template <class _Float> struct __divisor_zero {
    template <class _Tp,
              typename __enable_if<!__is_class(_Tp) && !__is_enum(_Tp) && !__is_union(_Tp),
                                   int>::__type = 0>
    friend constexpr auto operator/(_Tp __x, __divisor_zero) -> decltype(__x * _Float())
    {
        return __x * _Float(__builtin_huge_val());
    }
    template <class _Tp, class _Plain = typename __unreferenced<_Tp>::__type,
              typename __enable_if<__is_class(_Plain) || __is_enum(_Plain) || __is_union(_Plain),
                                   long>::__type = 0>
    friend constexpr auto operator/(_Tp &&__x, __divisor_zero)
        -> decltype(static_cast<_Tp &&>(__x) / _Float())
    {
        return static_cast<_Tp &&>(__x) / _Float();
    }
};

} // namespace __gpurtc

#endif
