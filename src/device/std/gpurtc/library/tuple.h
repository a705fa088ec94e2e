// The members of <tuple>.

template <class... _Ts> struct tuple;

template <size_t _Ip, class _Tp> struct __leaf {
    _Tp __value;
    __GPURTC_CONSTEXPR __leaf() : __value() {}
    template <class _Up> __GPURTC_CONSTEXPR __leaf(int, _Up &&__from)
        : __value(static_cast<_Up &&>(__from))
    {
    }
};
// Assigns through the reference, as tie needs.
template <size_t _Ip, class _Tp> struct __leaf<_Ip, _Tp &> {
    _Tp &__value;
    __GPURTC_CONSTEXPR __leaf(int, _Tp &__from) : __value(__from) {}
    __leaf(const __leaf &) = default;
    __GPURTC_CONSTEXPR14 __leaf &operator=(const __leaf &__other)
    {
        __value = __other.__value;
        return *this;
    }
};

// By index, or by type.
#define __GPURTC_GET_OF_TUPLE(__first, __second, __cv, __reference)                              \
    template <__first, __second>                                                                 \
    __GPURTC_CONSTEXPR __cv _Tp __reference get(__cv __leaf<_Ip, _Tp> __reference __at) noexcept \
    {                                                                                            \
        return static_cast<__cv _Tp __reference>(__at.__value);                                  \
    }
__GPURTC_EACH_REFERENCE(__GPURTC_GET_OF_TUPLE, size_t _Ip, class _Tp)
__GPURTC_EACH_REFERENCE(__GPURTC_GET_OF_TUPLE, class _Tp, size_t _Ip)

template <class _Indices, class... _Ts> struct __leaves;
template <size_t... _Is, class... _Ts> struct __leaves<index_sequence<_Is...>, _Ts...>
    : __leaf<_Is, _Ts>... {
    __leaves() = default;
    template <class... _Us> __GPURTC_CONSTEXPR __leaves(true_type, _Us &&...__values)
        : __leaf<_Is, _Ts>(0, static_cast<_Us &&>(__values))...
    {
    }
    template <class _Other> __GPURTC_CONSTEXPR __leaves(false_type, const _Other &__other)
        : __leaf<_Is, _Ts>(0, std::get<_Is>(__other))...
    {
    }

    template <class _Other> __GPURTC_CONSTEXPR14 void __assign(const _Other &__other)
    {
        const int __in_order[] = {0, (__leaf<_Is, _Ts>::__value = std::get<_Is>(__other), 0)...};
        (void)__in_order;
    }
    template <class _Other> __GPURTC_CONSTEXPR14 bool __equals(const _Other &__other) const
    {
        const bool __same[] = {true, __leaf<_Is, _Ts>::__value == std::get<_Is>(__other)...};
        for (bool __one : __same)
            if (!__one) return false;
        return true;
    }
    template <class _Other> __GPURTC_CONSTEXPR14 bool __precedes(const _Other &__other) const
    {
        const int __signs[] = {0, (__leaf<_Is, _Ts>::__value < std::get<_Is>(__other)
                                       ? -1
                                       : std::get<_Is>(__other) < __leaf<_Is, _Ts>::__value)...};
        for (int __sign : __signs)
            if (__sign != 0) return __sign < 0;
        return false;
    }
};

// Has a type if the members of one tuple can be made from those of another.
template <class _To, class _From, class = void> struct __fits {
};
template <class... _Ts, class... _Us>
struct __fits<tuple<_Ts...>, tuple<_Us...>, enable_if_t<sizeof...(_Ts) == sizeof...(_Us)>>
    : enable_if<conjunction<is_constructible<_Ts, _Us>...>::value> {
};

template <class... _Ts> struct tuple : __leaves<index_sequence_for<_Ts...>, _Ts...> {
    typedef __leaves<index_sequence_for<_Ts...>, _Ts...> __base;
    tuple() = default;
    template <size_t _Np = sizeof...(_Ts), class = enable_if_t<_Np != 0>>
    __GPURTC_CONSTEXPR tuple(const _Ts &...__values) : __base(true_type(), __values...)
    {
    }
    template <class _Up, class... _Us,
              class = enable_if_t<sizeof...(_Us) || !is_same<decay_t<_Up>, tuple>::value>,
              class = typename __fits<tuple<_Ts...>, tuple<_Up, _Us...>>::type>
    __GPURTC_CONSTEXPR tuple(_Up &&__first, _Us &&...__rest)
        : __base(true_type(), static_cast<_Up &&>(__first), static_cast<_Us &&>(__rest)...)
    {
    }
    template <class... _Us, class = typename __fits<tuple<_Ts...>, tuple<const _Us &...>>::type>
    __GPURTC_CONSTEXPR tuple(const tuple<_Us...> &__other) : __base(false_type(), __other)
    {
    }
    template <class _Up, class _Vp, class = typename __fits<tuple<_Ts...>, tuple<_Up, _Vp>>::type>
    __GPURTC_CONSTEXPR tuple(const pair<_Up, _Vp> &__both) : __base(false_type(), __both)
    {
    }

    template <class... _Us> __GPURTC_CONSTEXPR14 tuple &operator=(const tuple<_Us...> &__other)
    {
        static_assert(sizeof...(_Us) == sizeof...(_Ts), "the tuples differ in size");
        return this->__assign(__other), *this;
    }
    template <class _Up, class _Vp>
    __GPURTC_CONSTEXPR14 tuple &operator=(const pair<_Up, _Vp> &__both)
    {
        static_assert(sizeof...(_Ts) == 2, "a pair has two members");
        return this->__assign(__both), *this;
    }
};
#if __cplusplus >= 201703L
template <class... _Ts> __GPURTC_GUIDE tuple(_Ts...)->tuple<_Ts...>;
template <class _Tp, class _Up> __GPURTC_GUIDE tuple(pair<_Tp, _Up>)->tuple<_Tp, _Up>;
#endif

#define __GPURTC_TWO_TUPLES template <class... _Ts, class... _Us>
__GPURTC_TWO_TUPLES __GPURTC_CONSTEXPR bool operator==(const tuple<_Ts...> &__a,
                                                       const tuple<_Us...> &__b)
{
    return __a.__equals(__b);
}
__GPURTC_TWO_TUPLES __GPURTC_CONSTEXPR bool operator<(const tuple<_Ts...> &__a,
                                                      const tuple<_Us...> &__b)
{
    return __a.__precedes(__b);
}
__GPURTC_OTHER_COMPARISONS(__GPURTC_TWO_TUPLES, tuple<_Ts...>, tuple<_Us...>)

template <size_t _Ip, class _Tp>
__host__ __device__ type_identity<_Tp> __type_at(const __leaf<_Ip, _Tp> &);
template <class... _Ts> struct tuple_size<tuple<_Ts...>>
    : integral_constant<size_t, sizeof...(_Ts)> {
};
template <size_t _Ip, class... _Ts> struct tuple_element<_Ip, tuple<_Ts...>>
    : decltype(std::__type_at<_Ip>(declval<tuple<_Ts...>>())) {
};

struct __ignored {
    template <class _Tp> __GPURTC_CONSTEXPR const __ignored &operator=(const _Tp &) const
    {
        return *this;
    }
};
static __device__ constexpr __ignored ignore = {};

template <class... _Ts> __GPURTC_CONSTEXPR tuple<_Ts...> make_tuple(_Ts... __values)
{
    return tuple<_Ts...>(static_cast<_Ts &&>(__values)...);
}
template <class... _Ts> __GPURTC_CONSTEXPR tuple<_Ts &...> tie(_Ts &...__places)
{
    return tuple<_Ts &...>(__places...);
}
template <class... _Ts> __GPURTC_CONSTEXPR tuple<_Ts &&...> forward_as_tuple(_Ts &&...__values)
{
    return tuple<_Ts &&...>(static_cast<_Ts &&>(__values)...);
}

#if __cplusplus >= 201402L
template <class _Tuple> using __indices_of =
    make_index_sequence<tuple_size<decay_t<_Tuple>>::value>;

template <class _Fn, class _Tuple, size_t... _Is> __GPURTC_CONSTEXPR decltype(auto)
__apply(_Fn &&__function, _Tuple &&__values, index_sequence<_Is...>)
{
    return static_cast<_Fn &&>(__function)(get<_Is>(static_cast<_Tuple &&>(__values))...);
}
template <class _Fn, class _Tuple>
__GPURTC_CONSTEXPR decltype(auto) apply(_Fn &&__function, _Tuple &&__values)
{
    return std::__apply(static_cast<_Fn &&>(__function), static_cast<_Tuple &&>(__values),
                        __indices_of<_Tuple>());
}

template <class _Left, class _Right, size_t... _Is, size_t... _Js> __GPURTC_CONSTEXPR auto
__join(const _Left &__left, const _Right &__right, index_sequence<_Is...>, index_sequence<_Js...>)
{
    return tuple<tuple_element_t<_Is, _Left>..., tuple_element_t<_Js, _Right>...>(
        get<_Is>(__left)..., get<_Js>(__right)...);
}
__GPURTC_CONSTEXPR tuple<> tuple_cat() { return {}; }
template <class _First, class... _Rest>
__GPURTC_CONSTEXPR auto tuple_cat(const _First &__first, const _Rest &...__rest)
{
    const auto __tail = tuple_cat(__rest...);
    return std::__join(__first, __tail, __indices_of<_First>(), __indices_of<decltype(__tail)>());
}
#endif
