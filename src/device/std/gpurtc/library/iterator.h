// The members of <iterator>.

struct input_iterator_tag {
};
struct output_iterator_tag {
};
struct forward_iterator_tag : input_iterator_tag {
};
struct bidirectional_iterator_tag : forward_iterator_tag {
};
struct random_access_iterator_tag : bidirectional_iterator_tag {
};

template <class _It, class = void> struct __types_of_iterator {
};
template <class _It> struct __types_of_iterator<_It, void_t<typename _It::iterator_category>> {
    typedef typename _It::iterator_category iterator_category;
    typedef typename _It::value_type value_type;
    typedef typename _It::difference_type difference_type;
    typedef typename _It::pointer pointer;
    typedef typename _It::reference reference;
};
template <class _It> struct iterator_traits : __types_of_iterator<_It> {
};
template <class _Tp> struct iterator_traits<_Tp *> {
    typedef random_access_iterator_tag iterator_category;
    typedef remove_cv_t<_Tp> value_type;
    typedef ptrdiff_t difference_type;
    typedef _Tp *pointer, &reference;
};
template <class _It> using iter_value_t = typename iterator_traits<_It>::value_type;

// These need iterators with random access.
template <class _It> __GPURTC_CONSTEXPR auto distance(_It __from, _It __to)
    -> decltype(__to - __from)
{
    return __to - __from;
}
template <class _It> __GPURTC_CONSTEXPR _It next(_It __at, ptrdiff_t __by = 1)
{
    return __at + __by;
}
template <class _It> __GPURTC_CONSTEXPR _It prev(_It __at, ptrdiff_t __by = 1)
{
    return __at - __by;
}
template <class _It> __GPURTC_CONSTEXPR14 void advance(_It &__at, ptrdiff_t __by) { __at += __by; }

// A function that takes an array, or a container with the member of the same name.
#define __GPURTC_OF_RANGE(__name, __result, ...)                                                   \
    template <class _Tp, size_t _Np> __GPURTC_CONSTEXPR __result __name(_Tp(&__all)[_Np]) noexcept \
    {                                                                                              \
        return (void)__all, __VA_ARGS__;                                                           \
    }                                                                                              \
    template <class _Range>                                                                        \
    __GPURTC_CONSTEXPR auto __name(_Range &&__all)->decltype(__all.__name())                       \
    {                                                                                              \
        return __all.__name();                                                                     \
    }
__GPURTC_OF_RANGE(begin, _Tp *, __all)
__GPURTC_OF_RANGE(end, _Tp *, __all + _Np)
__GPURTC_OF_RANGE(data, _Tp *, __all)
__GPURTC_OF_RANGE(size, size_t, _Np)
__GPURTC_OF_RANGE(empty, bool, false)

template <class _It> class reverse_iterator : public iterator_traits<_It>
{
    typedef reverse_iterator _Self;
    typedef typename iterator_traits<_It>::reference _Item;
    _It __after;

  public:
    __GPURTC_CONSTEXPR explicit reverse_iterator(_It __at = _It()) : __after(__at) {}
    __GPURTC_CONSTEXPR _It base() const { return __after; }
    __GPURTC_CONSTEXPR _Item operator*() const { return *(__after - 1); }
    __GPURTC_CONSTEXPR _It operator->() const { return __after - 1; }
    __GPURTC_CONSTEXPR _Item operator[](ptrdiff_t __at) const { return *(*this + __at); }
    __GPURTC_CONSTEXPR _Self operator+(ptrdiff_t __by) const { return _Self(__after - __by); }
    __GPURTC_CONSTEXPR _Self operator-(ptrdiff_t __by) const { return _Self(__after + __by); }
    __GPURTC_CONSTEXPR ptrdiff_t operator-(_Self __other) const
    {
        return __other.__after - __after;
    }
    __GPURTC_CONSTEXPR14 _Self &operator+=(ptrdiff_t __by) { return *this = *this + __by; }
    __GPURTC_CONSTEXPR14 _Self &operator-=(ptrdiff_t __by) { return *this = *this - __by; }
    __GPURTC_CONSTEXPR14 _Self &operator++() { return *this += 1; }
    __GPURTC_CONSTEXPR14 _Self &operator--() { return *this -= 1; }
    __GPURTC_CONSTEXPR14 _Self operator++(int) { return _Self(__after--); }
    __GPURTC_CONSTEXPR14 _Self operator--(int) { return _Self(__after++); }
    friend __GPURTC_CONSTEXPR bool operator==(_Self __a, _Self __b) { return __a - __b == 0; }
    friend __GPURTC_CONSTEXPR bool operator<(_Self __a, _Self __b) { return __a - __b < 0; }
    __GPURTC_OTHER_COMPARISONS(friend, _Self, _Self)
};
