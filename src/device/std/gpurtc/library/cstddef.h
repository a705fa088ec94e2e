// The members of <cstddef>, but for max_align_t.

using ::size_t;
typedef decltype((char *)0 - (char *)0) ptrdiff_t;
typedef decltype(nullptr) nullptr_t;

#if __cplusplus >= 201703L
enum class byte : unsigned char {};
template <class _Int> __GPURTC_CONSTEXPR _Int to_integer(byte __b) noexcept { return _Int(__b); }
__GPURTC_CONSTEXPR byte operator~(byte __b) noexcept { return byte(~unsigned(__b)); }
#define __GPURTC_BYTE_OPERATOR(__op, __right)                                  \
    __GPURTC_CONSTEXPR byte operator __op(byte __a, __right __b) noexcept      \
    {                                                                          \
        return byte(unsigned(__a) __op unsigned(__b));                         \
    }                                                                          \
    __GPURTC_CONSTEXPR byte &operator __op##=(byte &__a, __right __b) noexcept \
    {                                                                          \
        return __a = __a __op __b;                                             \
    }
__GPURTC_BYTE_OPERATOR(&, byte)
__GPURTC_BYTE_OPERATOR(|, byte)
__GPURTC_BYTE_OPERATOR(^, byte)
__GPURTC_BYTE_OPERATOR(<<, int)
__GPURTC_BYTE_OPERATOR(>>, int)
#endif
