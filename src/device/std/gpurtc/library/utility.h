// The members of <utility>, but for move and forward.

template <class _Tp> __GPURTC_CONSTEXPR14 void swap(_Tp &__a, _Tp &__b)
{
    _Tp __held = static_cast<_Tp &&>(__a);
    __a = static_cast<_Tp &&>(__b);
    __b = static_cast<_Tp &&>(__held);
}

template <class _Tp, size_t _Np> __GPURTC_CONSTEXPR14 void swap(_Tp (&__a)[_Np], _Tp (&__b)[_Np])
{
    for (size_t __at = 0; __at != _Np; __at++) swap(__a[__at], __b[__at]);
}

template <class _Tp, class _Up = _Tp> __GPURTC_CONSTEXPR14 _Tp exchange(_Tp &__place, _Up &&__value)
{
    _Tp __old = static_cast<_Tp &&>(__place);
    __place = static_cast<_Up &&>(__value);
    return __old;
}

template <class _Tp> __GPURTC_CONSTEXPR const _Tp &as_const(_Tp &__value) noexcept
{
    return __value;
}

template <class _Tp> __GPURTC_CONSTEXPR _Tp *addressof(_Tp &__value) noexcept
{
    return __builtin_addressof(__value);
}

template <class _Enum> __GPURTC_CONSTEXPR underlying_type_t<_Enum> to_underlying(_Enum __value)
{
    return underlying_type_t<_Enum>(__value);
}

// Integers compared by value, whatever their signs.
template <class _Tp> __GPURTC_CONSTEXPR bool __is_negative(_Tp __x) { return __x < 1 && __x != 0; }
template <class _Tp, class _Up> __GPURTC_CONSTEXPR bool cmp_less(_Tp __a, _Up __b) noexcept
{
    return __is_negative(__a) != __is_negative(__b)
               ? __is_negative(__a)
               : (unsigned long long)__a < (unsigned long long)__b;
}
#define __GPURTC_COMPARISON(__name, ...)                                                      \
    template <class _Tp, class _Up> __GPURTC_CONSTEXPR bool __name(_Tp __a, _Up __b) noexcept \
    {                                                                                         \
        return __VA_ARGS__;                                                                   \
    }
__GPURTC_COMPARISON(cmp_greater, std::cmp_less(__b, __a))
__GPURTC_COMPARISON(cmp_less_equal, !std::cmp_less(__b, __a))
__GPURTC_COMPARISON(cmp_greater_equal, !std::cmp_less(__a, __b))
__GPURTC_COMPARISON(cmp_not_equal, std::cmp_less(__a, __b) || std::cmp_less(__b, __a))
__GPURTC_COMPARISON(cmp_equal, !std::cmp_not_equal(__a, __b))

template <class _Tp, _Tp... _Is> struct integer_sequence {
    typedef _Tp value_type;
    static __GPURTC_CONSTEXPR size_t size() noexcept { return sizeof...(_Is); }
};
// Built by halves, so that long sequences do not nest deeply.
template <class _Left, class _Right> struct __joined;
template <class _Tp, _Tp... _Is, _Tp... _Js>
struct __joined<integer_sequence<_Tp, _Is...>, integer_sequence<_Tp, _Js...>> {
    typedef integer_sequence<_Tp, _Is..., _Tp(sizeof...(_Is) + _Js)...> type;
};
template <class _Tp, size_t _Np> struct __count
    : __joined<typename __count<_Tp, _Np / 2>::type, typename __count<_Tp, _Np - _Np / 2>::type> {
};
template <class _Tp> struct __count<_Tp, 0> {
    typedef integer_sequence<_Tp> type;
};
template <class _Tp> struct __count<_Tp, 1> {
    typedef integer_sequence<_Tp, 0> type;
};
template <class _Tp, _Tp _Np> using make_integer_sequence = typename __count<_Tp, _Np>::type;
template <size_t... _Is> using index_sequence = integer_sequence<size_t, _Is...>;
template <size_t _Np> using make_index_sequence = make_integer_sequence<size_t, _Np>;
template <class... _Ts> using index_sequence_for = make_index_sequence<sizeof...(_Ts)>;

// NVIDIA's libcu++ declares these two in `std` as well, in one way until CUDA 13.2 and another
// since.
#if defined(__GPURTC_CUDA__) && defined(__GPURTC_LIBCU__)
#define __GPURTC_THEIR_VERSION (__CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__)
#else
#define __GPURTC_THEIR_VERSION 0
#endif
#if __GPURTC_THEIR_VERSION != 0 && __GPURTC_THEIR_VERSION < 1302
template <class...> struct tuple_size;
template <size_t, class...> struct tuple_element;
#else
template <class> struct tuple_size;
template <size_t, class> struct tuple_element;
#endif
template <size_t _Ip, class _Tp> using tuple_element_t = typename tuple_element<_Ip, _Tp>::type;
#if __GPURTC_THEIR_VERSION < 1302
template <class _Tp> struct tuple_size<const _Tp> : tuple_size<_Tp> {
};
template <size_t _Ip, class _Tp> struct tuple_element<_Ip, const _Tp>
    : add_const<tuple_element_t<_Ip, _Tp>> {
};
#endif
__GPURTC_VALUE_OF(tuple_size)

template <class _Tp, class _Up> struct pair {
    typedef _Tp first_type;
    typedef _Up second_type;
    _Tp first;
    _Up second;

    __GPURTC_CONSTEXPR pair() : first(), second() {}
    __GPURTC_CONSTEXPR pair(const _Tp &__a, const _Up &__b) : first(__a), second(__b) {}
    template <class _Vp = _Tp, class _Wp = _Up,
              class = enable_if_t<__is_constructible(_Tp, _Vp) && __is_constructible(_Up, _Wp)>>
    __GPURTC_CONSTEXPR pair(_Vp &&__a, _Wp &&__b)
        : first(static_cast<_Vp &&>(__a)), second(static_cast<_Wp &&>(__b))
    {
    }
    template <class _Vp, class _Wp> __GPURTC_CONSTEXPR pair(const pair<_Vp, _Wp> &__other)
        : first(__other.first), second(__other.second)
    {
    }

    __GPURTC_CONSTEXPR14 void swap(pair &__other)
    {
        std::swap(first, __other.first), std::swap(second, __other.second);
    }

    friend __GPURTC_CONSTEXPR bool operator==(const pair &__a, const pair &__b)
    {
        return __a.first == __b.first && __a.second == __b.second;
    }
    friend __GPURTC_CONSTEXPR bool operator<(const pair &__a, const pair &__b)
    {
        return __a.first < __b.first || (!(__b.first < __a.first) && __a.second < __b.second);
    }
    __GPURTC_OTHER_COMPARISONS(friend, pair, pair)
};

template <class _Tp, class _Up> __GPURTC_CONSTEXPR pair<_Tp, _Up> make_pair(_Tp __a, _Up __b)
{
    return pair<_Tp, _Up>(__a, __b);
}
#if __cplusplus >= 201703L
template <class _Tp, class _Up> __GPURTC_GUIDE pair(_Tp, _Up)->pair<_Tp, _Up>;
#endif

template <class _Tp, class _Up> struct tuple_size<pair<_Tp, _Up>> : integral_constant<size_t, 2> {
};
template <size_t _Ip, class _Tp, class _Up> struct tuple_element<_Ip, pair<_Tp, _Up>>
    : conditional<_Ip == 0, _Tp, _Up> {
};
#define __GPURTC_GET_OF_PAIR(__index, __type, __member, __cv, __reference)       \
    template <size_t _Ip, class _Tp, class _Up>                                  \
    __GPURTC_CONSTEXPR enable_if_t<_Ip == __index, __cv __type __reference> get( \
        __cv pair<_Tp, _Up> __reference __both) noexcept                         \
    {                                                                            \
        return static_cast<__cv __type __reference>(__both.__member);            \
    }
__GPURTC_EACH_REFERENCE(__GPURTC_GET_OF_PAIR, 0, _Tp, first)
__GPURTC_EACH_REFERENCE(__GPURTC_GET_OF_PAIR, 1, _Up, second)
