// The members of <array>.

template <class _Tp, size_t _Np> struct array {
    typedef _Tp value_type, &reference, *pointer, *iterator;
    typedef const _Tp &const_reference, *const_pointer, *const_iterator;
    typedef size_t size_type;
    typedef ptrdiff_t difference_type;
    _Tp __items[_Np ? _Np : 1];

    __GPURTC_CONSTEXPR size_t size() const noexcept { return _Np; }
    __GPURTC_CONSTEXPR size_t max_size() const noexcept { return _Np; }
    __GPURTC_CONSTEXPR bool empty() const noexcept { return _Np == 0; }
    __GPURTC_CONSTEXPR14 _Tp &operator[](size_t __at) { return __items[__at]; }
    __GPURTC_CONSTEXPR const _Tp &operator[](size_t __at) const { return __items[__at]; }
    __GPURTC_CONSTEXPR14 _Tp &at(size_t __at) { return __items[__within(__at)]; }
    __GPURTC_CONSTEXPR const _Tp &at(size_t __at) const { return __items[__within(__at)]; }
    __GPURTC_CONSTEXPR14 _Tp &front() { return __items[0]; }
    __GPURTC_CONSTEXPR const _Tp &front() const { return __items[0]; }
    __GPURTC_CONSTEXPR14 _Tp &back() { return __items[_Np - 1]; }
    __GPURTC_CONSTEXPR const _Tp &back() const { return __items[_Np - 1]; }
    __GPURTC_CONSTEXPR14 _Tp *data() noexcept { return __items; }
    __GPURTC_CONSTEXPR const _Tp *data() const noexcept { return __items; }
    __GPURTC_CONSTEXPR14 _Tp *begin() noexcept { return __items; }
    __GPURTC_CONSTEXPR const _Tp *begin() const noexcept { return __items; }
    __GPURTC_CONSTEXPR14 _Tp *end() noexcept { return __items + _Np; }
    __GPURTC_CONSTEXPR const _Tp *end() const noexcept { return __items + _Np; }
    __GPURTC_CONSTEXPR const _Tp *cbegin() const noexcept { return begin(); }
    __GPURTC_CONSTEXPR const _Tp *cend() const noexcept { return end(); }
    __GPURTC_CONSTEXPR14 reverse_iterator<_Tp *> rbegin() noexcept
    {
        return reverse_iterator<_Tp *>(end());
    }
    __GPURTC_CONSTEXPR reverse_iterator<const _Tp *> rbegin() const noexcept
    {
        return reverse_iterator<const _Tp *>(end());
    }
    __GPURTC_CONSTEXPR14 reverse_iterator<_Tp *> rend() noexcept { return rbegin() + _Np; }
    __GPURTC_CONSTEXPR reverse_iterator<const _Tp *> rend() const noexcept
    {
        return rbegin() + _Np;
    }

    __GPURTC_CONSTEXPR14 void swap(array &__other) { std::swap(__items, __other.__items); }
    __GPURTC_CONSTEXPR14 void fill(const _Tp &__value)
    {
        for (_Tp &__item : *this) __item = __value;
    }
    friend __GPURTC_CONSTEXPR14 bool operator==(const array &__a, const array &__b)
    {
        for (size_t __at = 0; __at != _Np; __at++)
            if (!(__a[__at] == __b[__at])) return false;
        return true;
    }
    friend __GPURTC_CONSTEXPR14 bool operator<(const array &__a, const array &__b)
    {
        for (size_t __at = 0; __at != _Np; __at++)
            if (__a[__at] < __b[__at] || __b[__at] < __a[__at]) return __a[__at] < __b[__at];
        return false;
    }
    __GPURTC_OTHER_COMPARISONS(friend, array, array)

    static __GPURTC_CONSTEXPR size_t __within(size_t __at)
    {
        return __at < _Np ? __at : (__GPURTC_TRAP(), 0);
    }
};

#if __cplusplus >= 201703L
template <class _Tp, class... _Ts>
__GPURTC_GUIDE array(_Tp, _Ts...)->array<_Tp, 1 + sizeof...(_Ts)>;
#endif

template <class _Tp, size_t _Np> struct tuple_size<array<_Tp, _Np>>
    : integral_constant<size_t, _Np> {
};
template <size_t _Ip, class _Tp, size_t _Np> struct tuple_element<_Ip, array<_Tp, _Np>> {
    typedef _Tp type;
};
#define __GPURTC_GET_OF_ARRAY(__unused, __cv, __reference)                              \
    template <size_t _Ip, class _Tp, size_t _Np>                                        \
    __GPURTC_CONSTEXPR __cv _Tp __reference get(__cv array<_Tp, _Np> __reference __all) \
    {                                                                                   \
        static_assert(_Ip < _Np, "get: the index is beyond the array");                 \
        return static_cast<__cv _Tp __reference>(__all.__items[_Ip]);                   \
    }
__GPURTC_EACH_REFERENCE(__GPURTC_GET_OF_ARRAY, )

template <class _Tp, size_t _Np>
__GPURTC_CONSTEXPR14 array<_Tp, _Np> to_array(const _Tp (&__items)[_Np])
{
    array<_Tp, _Np> __copy = {};
    for (size_t __at = 0; __at != _Np; __at++) __copy[__at] = __items[__at];
    return __copy;
}
