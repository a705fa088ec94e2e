// Defines __ldg and the other hinted loads and stores for one type.
#ifndef __GPURTC_CACHE_HINTS_H
#define __GPURTC_CACHE_HINTS_H

#include <gpurtc/language.h>

namespace __gpurtc {

// Blocks use the hints that bypass the first-level cache to see each other's writes. A volatile
// access bypasses it too.
template <class _Tp> struct __uncached {
    typedef typename __access_of<_Tp>::__type _Unit;
    typedef volatile _Unit __attribute__((__may_alias__)) _Cell;
    _Unit __units[sizeof(_Tp) / sizeof(_Unit)];

    static __GPURTC_INLINE _Tp __read(const _Tp *__from)
    {
        __uncached __copy;
        const _Cell *__cell = (const _Cell *)__from;
        for (_Unit &__unit : __copy.__units) __unit = *__cell++;
        return __bit_cast<_Tp>(__copy);
    }

    static __GPURTC_INLINE void __write(_Tp *__to, _Tp __value)
    {
        const __uncached __copy = __bit_cast<__uncached>(__value);
        _Cell *__cell = (_Cell *)__to;
        for (_Unit __unit : __copy.__units) *__cell++ = __unit;
    }
};

} // namespace __gpurtc

#define __GPURTC_CACHE_HINTS(__t)                                        \
    __GPURTC_BUILT_IN __t __ldg(const __t *__p) { return *__p; }         \
    __GPURTC_BUILT_IN __t __ldca(const __t *__p) { return *__p; }        \
    __GPURTC_BUILT_IN __t __ldcs(const __t *__p) { return *__p; }        \
    __GPURTC_BUILT_IN __t __ldlu(const __t *__p) { return *__p; }        \
    __GPURTC_BUILT_IN __t __ldcg(const __t *__p)                         \
    {                                                                    \
        return __gpurtc::__uncached<__t>::__read(__p);                   \
    }                                                                    \
    __GPURTC_BUILT_IN __t __ldcv(const __t *__p) { return __ldcg(__p); } \
    __GPURTC_BUILT_IN void __stwb(__t *__p, __t __x) { *__p = __x; }     \
    __GPURTC_BUILT_IN void __stcs(__t *__p, __t __x) { *__p = __x; }     \
    __GPURTC_BUILT_IN void __stcg(__t *__p, __t __x)                     \
    {                                                                    \
        __gpurtc::__uncached<__t>::__write(__p, __x);                    \
    }                                                                    \
    __GPURTC_BUILT_IN void __stwt(__t *__p, __t __x) { __stcg(__p, __x); }

#endif
