// The members of <optional>, for values that need no destructor.

struct nullopt_t {
    __GPURTC_CONSTEXPR explicit nullopt_t(int) {}
};
struct in_place_t {
};
static __device__ constexpr nullopt_t nullopt(0);
static __device__ constexpr in_place_t in_place = {};

template <class _Tp> class optional
{
    static_assert(is_trivially_destructible<_Tp>::value,
                  "optional is not supported for a type with a destructor");
    union {
        char __nothing;
        _Tp __value;
    };
    bool __held;

  public:
    typedef _Tp value_type;
    __GPURTC_CONSTEXPR optional() noexcept : __nothing(), __held(false) {}
    __GPURTC_CONSTEXPR optional(nullopt_t) noexcept : optional() {}
    template <class... _Ts> __GPURTC_CONSTEXPR explicit optional(in_place_t, _Ts &&...__parts)
        : __value(static_cast<_Ts &&>(__parts)...), __held(true)
    {
    }
    template <class _Up = _Tp,
              class = enable_if_t<conjunction<negation<is_same<decay_t<_Up>, optional>>,
                                              is_convertible<_Up, _Tp>>::value>>
    __GPURTC_CONSTEXPR optional(_Up &&__from) : optional(in_place_t(), static_cast<_Up &&>(__from))
    {
    }
    template <class _Up, class = enable_if_t<is_convertible<_Up, _Tp>::value>>
    __GPURTC_CONSTEXPR optional(const optional<_Up> &__other)
        : optional(__other ? optional(*__other) : optional())
    {
    }

    __GPURTC_CONSTEXPR bool has_value() const noexcept { return __held; }
    __GPURTC_CONSTEXPR explicit operator bool() const noexcept { return __held; }
    __GPURTC_CONSTEXPR14 _Tp &operator*() { return __value; }
    __GPURTC_CONSTEXPR const _Tp &operator*() const { return __value; }
    __GPURTC_CONSTEXPR14 _Tp *operator->() { return std::addressof(__value); }
    __GPURTC_CONSTEXPR const _Tp *operator->() const { return std::addressof(__value); }
    __GPURTC_CONSTEXPR14 _Tp &value() { return __held ? void() : __GPURTC_TRAP(), __value; }
    __GPURTC_CONSTEXPR const _Tp &value() const
    {
        return __held ? void() : __GPURTC_TRAP(), __value;
    }
    template <class _Up> __GPURTC_CONSTEXPR _Tp value_or(_Up &&__otherwise) const
    {
        return __held ? __value : static_cast<_Tp>(static_cast<_Up &&>(__otherwise));
    }

    __GPURTC_CONSTEXPR14 void reset() noexcept { __held = false; }
    template <class... _Ts> __device__ _Tp &emplace(_Ts &&...__parts)
    {
        __held = true;
        return *::new ((void *)std::addressof(__value)) _Tp(static_cast<_Ts &&>(__parts)...);
    }
};
#if __cplusplus >= 201703L
template <class _Tp> __GPURTC_GUIDE optional(_Tp)->optional<_Tp>;
#endif
template <class _Tp> __GPURTC_CONSTEXPR optional<_Tp> make_optional(_Tp __value) { return __value; }

// An empty one is less than any value.
#define __GPURTC_OPTIONAL_COMPARISON(__op)                                                    \
    template <class _Tp, class _Up>                                                           \
    __GPURTC_CONSTEXPR bool operator __op(const optional<_Tp> &__a, const optional<_Up> &__b) \
    {                                                                                         \
        return __a && __b ? *__a __op * __b : __a.has_value() __op __b.has_value();           \
    }                                                                                         \
    template <class _Tp, class _Up>                                                           \
    __GPURTC_CONSTEXPR bool operator __op(const optional<_Tp> &__a, const _Up &__b)           \
    {                                                                                         \
        return __a ? *__a __op __b : 0 __op 1;                                                \
    }                                                                                         \
    template <class _Tp, class _Up>                                                           \
    __GPURTC_CONSTEXPR bool operator __op(const _Up &__a, const optional<_Tp> &__b)           \
    {                                                                                         \
        return __b ? __a __op * __b : 1 __op 0;                                               \
    }                                                                                         \
    template <class _Tp>                                                                      \
    __GPURTC_CONSTEXPR bool operator __op(const optional<_Tp> &__a, nullopt_t)                \
    {                                                                                         \
        return int(__a.has_value()) __op 0;                                                   \
    }                                                                                         \
    template <class _Tp>                                                                      \
    __GPURTC_CONSTEXPR bool operator __op(nullopt_t, const optional<_Tp> &__b)                \
    {                                                                                         \
        return 0 __op int(__b.has_value());                                                   \
    }
__GPURTC_OPTIONAL_COMPARISON(==)
__GPURTC_OPTIONAL_COMPARISON(!=)
__GPURTC_OPTIONAL_COMPARISON(<)
__GPURTC_OPTIONAL_COMPARISON(<=)
__GPURTC_OPTIONAL_COMPARISON(>)
__GPURTC_OPTIONAL_COMPARISON(>=)
