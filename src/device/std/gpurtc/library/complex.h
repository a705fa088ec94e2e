// The members of <complex>. The including header defines __GPURTC_COMPLEX_ALIGNMENT, in parts.
//
// Products and quotients treat infinities as C does. The other functions do not all, and can give
// NaN for an argument with an infinite part.

template <class _Tp> class alignas(__GPURTC_COMPLEX_ALIGNMENT * sizeof(_Tp)) complex
{
    _Tp __re, __im;

  public:
    typedef _Tp value_type;
    __GPURTC_CONSTEXPR complex(_Tp __x = _Tp(), _Tp __y = _Tp()) : __re(__x), __im(__y) {}
    template <class _Up> __GPURTC_CONSTEXPR complex(const complex<_Up> &__z)
        : __re(_Tp(__z.real())), __im(_Tp(__z.imag()))
    {
    }

    __GPURTC_CONSTEXPR _Tp real() const { return __re; }
    __GPURTC_CONSTEXPR _Tp imag() const { return __im; }
    __GPURTC_CONSTEXPR14 void real(_Tp __x) { __re = __x; }
    __GPURTC_CONSTEXPR14 void imag(_Tp __y) { __im = __y; }
    __GPURTC_CONSTEXPR complex operator+() const { return *this; }
    __GPURTC_CONSTEXPR complex operator-() const { return {-__re, -__im}; }

// a op b with a real number on either side, given the results, and a op= b.
#define __GPURTC_COMPLEX_OPERATOR(__op, __with_real, __real_with)                                \
    friend __GPURTC_CONSTEXPR14 complex operator __op(const complex &__z, _Tp __x)               \
    {                                                                                            \
        return __with_real;                                                                      \
    }                                                                                            \
    friend __GPURTC_CONSTEXPR14 complex operator __op(_Tp __x, const complex &__z)               \
    {                                                                                            \
        return __real_with;                                                                      \
    }                                                                                            \
    __GPURTC_CONSTEXPR14 complex &operator __op##=(_Tp __x) { return *this = *this __op __x; }   \
    template <class _Up> __GPURTC_CONSTEXPR14 complex &operator __op##=(const complex<_Up> &__z) \
    {                                                                                            \
        return *this = *this __op complex(__z);                                                  \
    }
    __GPURTC_COMPLEX_OPERATOR(+, complex(__z.__re + __x, __z.__im), __z + __x)
    __GPURTC_COMPLEX_OPERATOR(-, complex(__z.__re - __x, __z.__im), -__z + __x)
    __GPURTC_COMPLEX_OPERATOR(*, complex(__z.__re *__x, __z.__im *__x), __z *__x)
    __GPURTC_COMPLEX_OPERATOR(/, complex(__z.__re / __x, __z.__im / __x), complex(__x) / __z)

    friend __GPURTC_CONSTEXPR complex operator+(const complex &__a, const complex &__b)
    {
        return {__a.__re + __b.__re, __a.__im + __b.__im};
    }
    friend __GPURTC_CONSTEXPR complex operator-(const complex &__a, const complex &__b)
    {
        return {__a.__re - __b.__re, __a.__im - __b.__im};
    }
    friend __GPURTC_CONSTEXPR14 complex operator*(const complex &__a, const complex &__b)
    {
        const complex __product = __a.__times(__b);
        if (!__product.__is_lost() || !(__a.__is_infinite() || __b.__is_infinite()))
            return __product;
        return __a.__direction().__times(__b.__direction()) * _Tp(__GPURTC_INFINITY);
    }
    friend __GPURTC_CONSTEXPR14 complex operator/(const complex &__a, const complex &__b)
    {
        return __a.__over(__b);
    }
    friend __GPURTC_CONSTEXPR bool operator==(const complex &__a, const complex &__b)
    {
        return __a.__re == __b.__re && __a.__im == __b.__im;
    }
    friend __GPURTC_CONSTEXPR bool operator!=(const complex &__a, const complex &__b)
    {
        return !(__a == __b);
    }

    static __GPURTC_CONSTEXPR int __infinite_sign(_Tp __x)
    {
        return (__x == _Tp(__GPURTC_INFINITY)) - (__x == _Tp(-__GPURTC_INFINITY));
    }
    __GPURTC_CONSTEXPR bool __is_infinite() const
    {
        return __infinite_sign(__re) || __infinite_sign(__im);
    }
    __GPURTC_CONSTEXPR bool __is_lost() const { return __re != __re && __im != __im; }
    // A finite number that points the same way.
    __GPURTC_CONSTEXPR complex __direction() const
    {
        return __is_infinite() ? complex(__infinite_sign(__re), __infinite_sign(__im))
                               : complex(__re == __re ? __re : _Tp(), __im == __im ? __im : _Tp());
    }
    __GPURTC_CONSTEXPR complex __times(const complex &__z) const
    {
        return {__re * __z.__re - __im * __z.__im, __re * __z.__im + __im * __z.__re};
    }
    __device__ complex __scaled(int __power) const
    {
        return {::scalbn(__re, __power), ::scalbn(__im, __power)};
    }
    // The divisor is scaled first, so that its squares neither overflow nor vanish.
    __host__ __device__ complex __over(const complex &__z) const
    {
        const _Tp __size = ::fmax(::fabs(__z.__re), ::fabs(__z.__im)), __huge = __GPURTC_INFINITY;
        const int __power = __size > 0 && __size < __huge ? -::ilogb(__size) : 0;
        const complex __by = complex(__z.__re, -__z.__im).__scaled(__power);
        const _Tp __square = __by.__re * __by.__re + __by.__im * __by.__im;
        const complex __quotient = (__times(__by) / __square).__scaled(__power);
        if (!__quotient.__is_lost()) return __quotient;
        if (__square == 0) return *this * ::copysign(__huge, __z.__re);
        if (__is_infinite())
            return __square < __huge ? __direction().__times(__by) * __huge : __quotient;
        return __size == __huge ? __times(__by.__direction()) * _Tp() : __quotient;
    }
};

#define __GPURTC_OF_COMPLEX(__result, __name) \
    template <class _Tp> __result __name(const complex<_Tp> &__z)
#define __GPURTC_COMPLEX_FUNCTION(__name) __GPURTC_OF_COMPLEX(__device__ complex<_Tp>, __name)

__GPURTC_OF_COMPLEX(__GPURTC_CONSTEXPR _Tp, real) { return __z.real(); }
__GPURTC_OF_COMPLEX(__GPURTC_CONSTEXPR _Tp, imag) { return __z.imag(); }
__GPURTC_OF_COMPLEX(__GPURTC_CONSTEXPR complex<_Tp>, conj) { return {__z.real(), -__z.imag()}; }
__GPURTC_OF_COMPLEX(__GPURTC_CONSTEXPR _Tp, norm)
{
    return __z.__is_infinite() ? _Tp(__GPURTC_INFINITY)
                               : __z.real() * __z.real() + __z.imag() * __z.imag();
}
__GPURTC_OF_COMPLEX(__device__ _Tp, abs) { return ::hypot(__z.real(), __z.imag()); }
__GPURTC_OF_COMPLEX(__device__ _Tp, arg) { return ::atan2(__z.imag(), __z.real()); }

// A real number is a complex one too.
template <class _Tp> __GPURTC_CONSTEXPR typename __as_real<_Tp>::__type real(_Tp __x)
{
    return __x;
}
template <class _Tp> __GPURTC_CONSTEXPR typename __as_real<_Tp>::__type imag(_Tp) { return 0; }
template <class _Tp> __GPURTC_CONSTEXPR typename __as_real<_Tp>::__type norm(_Tp __x)
{
    return __x * __x;
}
template <class _Tp> __GPURTC_CONSTEXPR complex<typename __as_real<_Tp>::__type> conj(_Tp __x)
{
    return __x;
}

template <class _Tp> __device__ complex<_Tp> polar(_Tp __size, _Tp __angle = _Tp())
{
    return {__size * ::cos(__angle), __angle == 0 ? __angle : __size * ::sin(__angle)};
}
__GPURTC_COMPLEX_FUNCTION(proj)
{
    return __z.__is_infinite() ? complex<_Tp>(__GPURTC_INFINITY, ::copysign(_Tp(), __z.imag()))
                               : __z;
}

__GPURTC_COMPLEX_FUNCTION(exp)
{
    // An infinite size needs no angle, so that powers of zero come out right.
    if (::isinf(__z.real()) && !::isfinite(__z.imag()))
        return __z.real() < 0 ? complex<_Tp>() : complex<_Tp>(__z.real(), __GPURTC_NAN);
    return std::polar(::exp(__z.real()), __z.imag());
}
__GPURTC_COMPLEX_FUNCTION(log) { return {::log(std::abs(__z)), std::arg(__z)}; }
__GPURTC_COMPLEX_FUNCTION(log10) { return std::log(__z) / _Tp(2.30258509299404568402); }
__GPURTC_COMPLEX_FUNCTION(sqrt)
{
    if (::isinf(__z.imag())) return {__GPURTC_INFINITY, __z.imag()};
    const _Tp __larger = ::sqrt(std::abs(__z) / 2 + ::fabs(__z.real()) / 2);
    if (__larger == 0) return {0, __z.imag()};
    const _Tp __smaller = __z.imag() / (2 * __larger);
    if (__z.real() >= 0) return {__larger, __smaller};
    return {::fabs(__smaller), ::copysign(__larger, __z.imag())};
}

template <class _Tp, class _Up, class _Real = decltype(_Tp() + _Up())>
__device__ complex<_Real> pow(const complex<_Tp> &__z, const complex<_Up> &__power)
{
    return std::exp(complex<_Real>(__power) * std::log(complex<_Real>(__z)));
}
// An integer counts as a double.
template <class _Tp> using __complex_for =
    complex<conditional_t<is_integral<_Tp>::value, double, _Tp>>;
template <class _Tp, class _Up, class = enable_if_t<is_arithmetic<_Up>::value>>
__device__ auto pow(const complex<_Tp> &__z, _Up __power)
    -> decltype(std::pow(__z, __complex_for<_Up>()))
{
    return std::pow(__z, __complex_for<_Up>(__power));
}
template <class _Tp, class _Up, class = enable_if_t<is_arithmetic<_Tp>::value>>
__device__ auto pow(_Tp __x, const complex<_Up> &__power)
    -> decltype(std::pow(__complex_for<_Tp>(), __power))
{
    return std::pow(__complex_for<_Tp>(__x), __power);
}

// A product in which a zero wins over an overflow.
template <class _Tp> __device__ _Tp __part(_Tp __a, _Tp __b)
{
    return __a == 0 || __b == 0 ? ::copysign(_Tp(), __a) * ::copysign(_Tp(), __b) : __a * __b;
}
__GPURTC_COMPLEX_FUNCTION(sinh)
{
    return {std::__part(::sinh(__z.real()), ::cos(__z.imag())),
            std::__part(::cosh(__z.real()), ::sin(__z.imag()))};
}
__GPURTC_COMPLEX_FUNCTION(cosh)
{
    return {std::__part(::cosh(__z.real()), ::cos(__z.imag())),
            std::__part(::sinh(__z.real()), ::sin(__z.imag()))};
}
__GPURTC_COMPLEX_FUNCTION(tanh)
{
    const _Tp __grown = ::sinh(__z.real()), __turned = ::cos(__z.imag());
    const _Tp __below = __grown * __grown + __turned * __turned;
    return {::fabs(__z.real()) > 20 ? ::copysign(_Tp(1), __z.real())
                                    : __grown * ::cosh(__z.real()) / __below,
            ::sin(__z.imag()) * __turned / __below};
}

// The inverses are Kahan's formulas, which keep their accuracy and their signs near the cuts.
__GPURTC_COMPLEX_FUNCTION(asin)
{
    const complex<_Tp> __a = std::sqrt(_Tp(1) - __z), __b = std::sqrt(_Tp(1) + __z);
    return {::atan2(__z.real(), __a.__times(__b).real()),
            ::asinh(std::conj(__a).__times(__b).imag())};
}
__GPURTC_COMPLEX_FUNCTION(acos)
{
    const complex<_Tp> __a = std::sqrt(_Tp(1) - __z), __b = std::sqrt(_Tp(1) + __z);
    return {2 * ::atan2(__a.real(), __b.real()), ::asinh(std::conj(__b).__times(__a).imag())};
}
__GPURTC_COMPLEX_FUNCTION(acosh)
{
    const complex<_Tp> __angle = std::acos(__z);
    return {::fabs(__angle.imag()), ::copysign(__angle.real(), __z.imag())};
}
__GPURTC_COMPLEX_FUNCTION(atanh)
{
    return (std::log(_Tp(1) + __z) - std::log(_Tp(1) - __z)) / _Tp(2);
}

// Exchanging the parts turns each circular function into its hyperbolic one, and back.
__GPURTC_COMPLEX_FUNCTION(__swapped) { return {__z.imag(), __z.real()}; }
__GPURTC_COMPLEX_FUNCTION(sin) { return std::__swapped(std::sinh(std::__swapped(__z))); }
__GPURTC_COMPLEX_FUNCTION(cos) { return std::conj(std::cosh(std::__swapped(__z))); }
__GPURTC_COMPLEX_FUNCTION(tan) { return std::__swapped(std::tanh(std::__swapped(__z))); }
__GPURTC_COMPLEX_FUNCTION(atan) { return std::__swapped(std::atanh(std::__swapped(__z))); }
__GPURTC_COMPLEX_FUNCTION(asinh) { return std::__swapped(std::asin(std::__swapped(__z))); }

#undef __GPURTC_COMPLEX_ALIGNMENT
