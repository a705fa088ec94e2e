// The members of <algorithm> that make sense in one thread.

template <class _Tp, class _Less = less<>>
__GPURTC_CONSTEXPR const _Tp &(min)(const _Tp &__a, const _Tp &__b, _Less __less = _Less())
{
    return __less(__b, __a) ? __b : __a;
}

template <class _Tp, class _Less = less<>>
__GPURTC_CONSTEXPR const _Tp &(max)(const _Tp &__a, const _Tp &__b, _Less __less = _Less())
{
    return __less(__a, __b) ? __b : __a;
}

template <class _Tp>
__GPURTC_CONSTEXPR const _Tp &clamp(const _Tp &__value, const _Tp &__low, const _Tp &__high)
{
    return __value < __low ? __low : __high < __value ? __high : __value;
}

template <class _Tp>
__GPURTC_CONSTEXPR pair<const _Tp &, const _Tp &> minmax(const _Tp &__a, const _Tp &__b)
{
    return {__b < __a ? __b : __a, __b < __a ? __a : __b};
}

template <class _It, class _Less = less<>>
__GPURTC_CONSTEXPR14 _It min_element(_It __first, _It __last, _Less __less = _Less())
{
    _It __best = __first;
    for (; __first != __last; ++__first)
        if (__less(*__first, *__best)) __best = __first;
    return __best;
}

template <class _It, class _Less = less<>>
__GPURTC_CONSTEXPR14 _It max_element(_It __first, _It __last, _Less __less = _Less())
{
    _It __best = __first;
    for (; __first != __last; ++__first)
        if (__less(*__best, *__first)) __best = __first;
    return __best;
}

// For a list in braces.
template <class _Tp, size_t _Np> __GPURTC_CONSTEXPR14 _Tp(min)(const _Tp (&__all)[_Np])
{
    return *std::min_element(__all, __all + _Np);
}

template <class _Tp, size_t _Np> __GPURTC_CONSTEXPR14 _Tp(max)(const _Tp (&__all)[_Np])
{
    return *std::max_element(__all, __all + _Np);
}

template <class _It, class _Tp>
__GPURTC_CONSTEXPR14 void fill(_It __first, _It __last, const _Tp &__value)
{
    for (; __first != __last; ++__first) *__first = __value;
}

template <class _It, class _Out> __GPURTC_CONSTEXPR14 _Out copy(_It __first, _It __last, _Out __out)
{
    for (; __first != __last; ++__first, ++__out) *__out = *__first;
    return __out;
}

template <class _It, class _Count, class _Tp>
__GPURTC_CONSTEXPR14 _It fill_n(_It __first, _Count __many, const _Tp &__value)
{
    for (; __many > 0; --__many, ++__first) *__first = __value;
    return __first;
}

template <class _It, class _Count, class _Out>
__GPURTC_CONSTEXPR14 _Out copy_n(_It __first, _Count __many, _Out __out)
{
    for (; __many > 0; --__many, ++__first, ++__out) *__out = *__first;
    return __out;
}

template <class _It, class _Out, class _Fn>
__GPURTC_CONSTEXPR14 _Out transform(_It __first, _It __last, _Out __out, _Fn __change)
{
    for (; __first != __last; ++__first, ++__out) *__out = __change(*__first);
    return __out;
}

template <class _It, class _Other, class _Out, class _Fn>
__GPURTC_CONSTEXPR14 _Out transform(_It __first, _It __last, _Other __other, _Out __out, _Fn __join)
{
    for (; __first != __last; ++__first, ++__other, ++__out) *__out = __join(*__first, *__other);
    return __out;
}

template <class _It, class _Fn>
__GPURTC_CONSTEXPR14 _Fn for_each(_It __first, _It __last, _Fn __visit)
{
    for (; __first != __last; ++__first) __visit(*__first);
    return __visit;
}

template <class _It, class _Other, class _Same = equal_to<>,
          class = decltype(declval<_Same>()(*declval<_It>(), *declval<_Other>()))>
__GPURTC_CONSTEXPR14 bool equal(_It __first, _It __last, _Other __other, _Same __same = _Same())
{
    while (__first != __last && __same(*__first, *__other)) ++__first, ++__other;
    return __first == __last;
}

template <class _It, class _Test>
__GPURTC_CONSTEXPR14 _It find_if(_It __first, _It __last, _Test __test)
{
    while (__first != __last && !__test(*__first)) ++__first;
    return __first;
}

template <class _It, class _Test>
__GPURTC_CONSTEXPR14 bool any_of(_It __first, _It __last, _Test __test)
{
    return std::find_if(__first, __last, __test) != __last;
}

template <class _It, class _Test>
__GPURTC_CONSTEXPR14 bool none_of(_It __first, _It __last, _Test __test)
{
    return std::find_if(__first, __last, __test) == __last;
}

template <class _It, class _Test>
__GPURTC_CONSTEXPR14 bool all_of(_It __first, _It __last, _Test __test)
{
    while (__first != __last && __test(*__first)) ++__first;
    return __first == __last;
}

template <class _It, class _Test>
__GPURTC_CONSTEXPR14 ptrdiff_t count_if(_It __first, _It __last, _Test __test)
{
    ptrdiff_t __found = 0;
    for (; __first != __last; ++__first) __found += bool(__test(*__first));
    return __found;
}

template <class _It, class _Tp>
__GPURTC_CONSTEXPR14 ptrdiff_t count(_It __first, _It __last, const _Tp &__value)
{
    ptrdiff_t __found = 0;
    for (; __first != __last; ++__first) __found += *__first == __value;
    return __found;
}

template <class _It, class _Tp>
__GPURTC_CONSTEXPR14 _It find(_It __first, _It __last, const _Tp &__value)
{
    while (__first != __last && !(*__first == __value)) ++__first;
    return __first;
}

template <class _It> __GPURTC_CONSTEXPR14 void reverse(_It __first, _It __last)
{
    for (; __first != __last && __first != --__last; ++__first) std::swap(*__first, *__last);
}

template <class _It, class _Tp, class _Less = less<>>
__GPURTC_CONSTEXPR14 _It lower_bound(_It __first, _It __last, const _Tp &__value,
                                     _Less __less = _Less())
{
    while (__first != __last) {
        _It __middle = __first + (__last - __first) / 2;
        if (__less(*__middle, __value))
            __first = __middle + 1;
        else
            __last = __middle;
    }
    return __first;
}

template <class _It, class _Tp, class _Less = less<>>
__GPURTC_CONSTEXPR14 _It upper_bound(_It __first, _It __last, const _Tp &__value,
                                     _Less __less = _Less())
{
    while (__first != __last) {
        _It __middle = __first + (__last - __first) / 2;
        if (__less(__value, *__middle))
            __last = __middle;
        else
            __first = __middle + 1;
    }
    return __first;
}

template <class _It, class _Tp, class _Less = less<>> __GPURTC_CONSTEXPR14 bool
binary_search(_It __first, _It __last, const _Tp &__value, _Less __less = _Less())
{
    __first = std::lower_bound(__first, __last, __value, __less);
    return __first != __last && !__less(__value, *__first);
}
