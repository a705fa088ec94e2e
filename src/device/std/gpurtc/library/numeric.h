// The members of <numeric>.

template <class _It, class _Tp, class _Add = plus<>>
__GPURTC_CONSTEXPR14 _Tp accumulate(_It __first, _It __last, _Tp __sum, _Add __add = _Add())
{
    for (; __first != __last; ++__first) __sum = __add(__sum, *__first);
    return __sum;
}

template <class _It, class _Tp> __GPURTC_CONSTEXPR14 void iota(_It __first, _It __last, _Tp __value)
{
    for (; __first != __last; ++__first, ++__value) *__first = __value;
}

template <class _It, class _Tp = typename iterator_traits<_It>::value_type, class _Add = plus<>>
__GPURTC_CONSTEXPR14 _Tp reduce(_It __first, _It __last, _Tp __sum = _Tp(), _Add __add = _Add())
{
    return std::accumulate(__first, __last, __sum, __add);
}

template <class _It, class _Other, class _Tp, class _Add = plus<>, class _Times = multiplies<>>
__GPURTC_CONSTEXPR14 _Tp inner_product(_It __first, _It __last, _Other __other, _Tp __sum,
                                       _Add __add = _Add(), _Times __times = _Times())
{
    for (; __first != __last; ++__first, ++__other)
        __sum = __add(__sum, __times(*__first, *__other));
    return __sum;
}

template <class _It, class _Out, class _Add = plus<>>
__GPURTC_CONSTEXPR14 _Out partial_sum(_It __first, _It __last, _Out __out, _Add __add = _Add())
{
    if (__first == __last) return __out;
    auto __sum = *__first;
    for (*__out = __sum; ++__first != __last; *++__out = __sum) __sum = __add(__sum, *__first);
    return ++__out;
}

template <class _It, class _Out, class _Add = plus<>>
__GPURTC_CONSTEXPR14 _Out inclusive_scan(_It __first, _It __last, _Out __out, _Add __add = _Add())
{
    return std::partial_sum(__first, __last, __out, __add);
}

template <class _It, class _Out, class _Tp, class _Add = plus<>>
__GPURTC_CONSTEXPR14 _Out exclusive_scan(_It __first, _It __last, _Out __out, _Tp __sum,
                                         _Add __add = _Add())
{
    for (; __first != __last; ++__first, ++__out)
        *__out = std::exchange(__sum, __add(__sum, *__first));
    return __out;
}

template <class _Tp> __GPURTC_CONSTEXPR unsigned long long __magnitude(_Tp __x)
{
    return std::__is_negative(__x) ? 0ull - __x : __x;
}
template <class _Word> __GPURTC_CONSTEXPR _Word __euclid(_Word __a, _Word __b)
{
    return __b ? std::__euclid<_Word>(__b, __a % __b) : __a;
}
template <class _Tp, class _Up> __GPURTC_CONSTEXPR common_type_t<_Tp, _Up> gcd(_Tp __a, _Up __b)
{
    return std::__euclid<make_unsigned_t<common_type_t<_Tp, _Up>>>(std::__magnitude(__a),
                                                                   std::__magnitude(__b));
}
template <class _Tp, class _Up> __GPURTC_CONSTEXPR common_type_t<_Tp, _Up> lcm(_Tp __a, _Up __b)
{
    return __a && __b ? std::__magnitude(__a) / std::gcd(__a, __b) * std::__magnitude(__b) : 0;
}

// Rounds towards __a.
template <class _Tp>
__GPURTC_CONSTEXPR enable_if_t<is_integral<_Tp>::value, _Tp> midpoint(_Tp __a, _Tp __b) noexcept
{
    typedef make_unsigned_t<_Tp> _Word;
    return __a <= __b ? __a + _Word(_Word(__b) - __a) / 2 : __a - _Word(_Word(__a) - __b) / 2;
}
