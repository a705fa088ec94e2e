// The members of <functional>: the operators as function objects, and calls through references.

#define __GPURTC_FUNCTOR(__name, __result, __op)                                     \
    template <class _Tp = void> struct __name {                                      \
        __GPURTC_CONSTEXPR __result operator()(const _Tp &__a, const _Tp &__b) const \
        {                                                                            \
            return __a __op __b;                                                     \
        }                                                                            \
    };                                                                               \
    template <> struct __name<void> {                                                \
        template <class _Tp, class _Up>                                              \
        __GPURTC_CONSTEXPR auto operator()(const _Tp &__a, const _Up &__b) const     \
            -> decltype(__a __op __b)                                                \
        {                                                                            \
            return __a __op __b;                                                     \
        }                                                                            \
    };

__GPURTC_FUNCTOR(plus, _Tp, +)
__GPURTC_FUNCTOR(minus, _Tp, -)
__GPURTC_FUNCTOR(multiplies, _Tp, *)
__GPURTC_FUNCTOR(divides, _Tp, /)
__GPURTC_FUNCTOR(modulus, _Tp, %)
__GPURTC_FUNCTOR(bit_and, _Tp, &)
__GPURTC_FUNCTOR(bit_or, _Tp, |)
__GPURTC_FUNCTOR(bit_xor, _Tp, ^)
__GPURTC_FUNCTOR(logical_and, bool, &&)
__GPURTC_FUNCTOR(logical_or, bool, ||)
__GPURTC_FUNCTOR(equal_to, bool, ==)
__GPURTC_FUNCTOR(not_equal_to, bool, !=)
__GPURTC_FUNCTOR(less, bool, <)
__GPURTC_FUNCTOR(less_equal, bool, <=)
__GPURTC_FUNCTOR(greater, bool, >)
__GPURTC_FUNCTOR(greater_equal, bool, >=)

#define __GPURTC_UNARY_FUNCTOR(__name, __result, __op)                                    \
    template <class _Tp = void> struct __name {                                           \
        __GPURTC_CONSTEXPR __result operator()(const _Tp &__a) const { return __op __a; } \
    };                                                                                    \
    template <> struct __name<void> {                                                     \
        template <class _Tp> __GPURTC_CONSTEXPR auto operator()(const _Tp &__a) const     \
            -> decltype(__op __a)                                                         \
        {                                                                                 \
            return __op __a;                                                              \
        }                                                                                 \
    };
__GPURTC_UNARY_FUNCTOR(negate, _Tp, -)
__GPURTC_UNARY_FUNCTOR(bit_not, _Tp, ~)
__GPURTC_UNARY_FUNCTOR(logical_not, bool, !)

struct identity {
    template <class _Tp> __GPURTC_CONSTEXPR _Tp &&operator()(_Tp &&__value) const noexcept
    {
        return static_cast<_Tp &&>(__value);
    }
};

// Not for pointers to members.
template <class _Fn, class... _Ts>
__GPURTC_CONSTEXPR invoke_result_t<_Fn, _Ts...> invoke(_Fn &&__function, _Ts &&...__values)
{
    return static_cast<_Fn &&>(__function)(static_cast<_Ts &&>(__values)...);
}

template <class _Tp> class reference_wrapper
{
    _Tp *__target;

  public:
    typedef _Tp type;
    __GPURTC_CONSTEXPR reference_wrapper(_Tp &__to) noexcept : __target(std::addressof(__to)) {}
    __GPURTC_CONSTEXPR operator _Tp &() const noexcept { return *__target; }
    __GPURTC_CONSTEXPR _Tp &get() const noexcept { return *__target; }
    template <class... _Ts> __GPURTC_CONSTEXPR typename invoke_result<_Tp &, _Ts...>::type
    operator()(_Ts &&...__values) const
    {
        return get()(static_cast<_Ts &&>(__values)...);
    }
};
template <class _Tp> __GPURTC_CONSTEXPR reference_wrapper<_Tp> ref(_Tp &__to) { return __to; }
template <class _Tp> __GPURTC_CONSTEXPR reference_wrapper<const _Tp> cref(const _Tp &__to)
{
    return __to;
}
