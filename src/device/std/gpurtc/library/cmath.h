// The members of <cmath>, where integers and mixed types count as double.

template <class _Tp> struct __as_real {
};
template <> struct __as_real<float> {
    typedef float __type;
};
template <> struct __as_real<double> {
    typedef double __type;
};

// For the arguments that no built-in overload takes as they are: the type of the result, and the
// one that it is computed in.
template <class _Result, class _Wide = _Result> struct __computed {
    typedef _Result __type;
    typedef _Wide __as;
};
template <class _Tp, class = int> struct __for_other {
};
template <class _Tp> struct __for_other<_Tp, decltype(+_Tp() % 1, 0)> : __computed<double> {
};
template <class _Tp, class _Up, class = double> struct __for_mixed {
};
template <class _Tp, class _Up> struct __for_mixed<_Tp, _Up, decltype(_Tp() + 0.0 + _Up())>
    : __computed<double> {
};
template <> struct __for_mixed<float, float> {
};
template <> struct __for_mixed<double, double> {
};

#define __GPURTC_STD_0(__name) \
    using ::__name;            \
    using ::__name##f;
#ifdef __GPURTC_HIP_HEADER__ // which has these overloads already
#define __GPURTC_STD_1 __GPURTC_STD_0
#define __GPURTC_STD_2 __GPURTC_STD_0
#define __GPURTC_STD_TEST(__name) using ::__name;
#else
#define __GPURTC_STD_TEST(__name)                                     \
    using ::__name;                                                   \
    template <class _Tp, class _As = typename __for_other<_Tp>::__as> \
    __device__ inline bool __name(_Tp __x)                            \
    {                                                                 \
        return ::__name(_As(__x));                                    \
    }
#define __GPURTC_STD_1(__name)                              \
    __GPURTC_STD_0(__name)                                  \
    template <class _Tp, class _How = __for_other<_Tp>>     \
    __device__ inline typename _How::__type __name(_Tp __x) \
    {                                                       \
        return ::__name(typename _How::__as(__x));          \
    }
#define __GPURTC_STD_2(__name)                                               \
    __GPURTC_STD_0(__name)                                                   \
    template <class _Tp, class _Up, class _How = __for_mixed<_Tp, _Up>>      \
    __device__ inline typename _How::__type __name(_Tp __x, _Up __y)         \
    {                                                                        \
        return ::__name(typename _How::__as(__x), typename _How::__as(__y)); \
    }
#endif

__GPURTC_STD_1(acos)
__GPURTC_STD_1(acosh)
__GPURTC_STD_1(asin)
__GPURTC_STD_1(asinh)
__GPURTC_STD_1(atan)
__GPURTC_STD_1(atanh)
__GPURTC_STD_1(cbrt)
__GPURTC_STD_1(ceil)
__GPURTC_STD_1(cos)
__GPURTC_STD_1(cosh)
__GPURTC_STD_1(erf)
__GPURTC_STD_1(erfc)
__GPURTC_STD_1(exp)
__GPURTC_STD_1(exp2)
__GPURTC_STD_1(expm1)
__GPURTC_STD_1(fabs)
__GPURTC_STD_1(floor)
__GPURTC_STD_1(lgamma)
__GPURTC_STD_1(log)
__GPURTC_STD_1(log10)
__GPURTC_STD_1(log1p)
__GPURTC_STD_1(log2)
__GPURTC_STD_1(logb)
__GPURTC_STD_1(nearbyint)
__GPURTC_STD_1(rint)
__GPURTC_STD_1(round)
__GPURTC_STD_1(sin)
__GPURTC_STD_1(sinh)
__GPURTC_STD_1(sqrt)
__GPURTC_STD_1(tan)
__GPURTC_STD_1(tanh)
__GPURTC_STD_1(tgamma)
__GPURTC_STD_1(trunc)
__GPURTC_STD_2(atan2)
__GPURTC_STD_2(copysign)
__GPURTC_STD_2(fdim)
__GPURTC_STD_2(fmax)
__GPURTC_STD_2(fmin)
__GPURTC_STD_2(fmod)
__GPURTC_STD_2(hypot)
__GPURTC_STD_2(nextafter)
__GPURTC_STD_2(pow)
__GPURTC_STD_2(remainder)
__GPURTC_STD_0(fma)
__GPURTC_STD_0(frexp)
__GPURTC_STD_0(ilogb)
__GPURTC_STD_0(ldexp)
__GPURTC_STD_0(llrint)
__GPURTC_STD_0(llround)
__GPURTC_STD_0(lrint)
__GPURTC_STD_0(lround)
__GPURTC_STD_0(modf)
__GPURTC_STD_0(nan)
__GPURTC_STD_0(remquo)
__GPURTC_STD_0(scalbln)
__GPURTC_STD_0(scalbn)
using ::abs;
__GPURTC_STD_TEST(isfinite)
__GPURTC_STD_TEST(isinf)
__GPURTC_STD_TEST(isnan)
__GPURTC_STD_TEST(signbit)
typedef float float_t;
typedef double double_t;

template <class _Tp> __device__ inline bool isnormal(_Tp __x)
{
    const _Tp __least = sizeof(_Tp) == 4 ? 1.17549435082228750797e-38 : 2.22507385850720138309e-308;
    return ::isfinite(__x) && ::fabs(__x) >= __least;
}
#ifdef FP_NAN // a source's own <math.h> may lack it
template <class _Tp> __device__ inline int fpclassify(_Tp __x)
{
    if (::isnan(__x)) return FP_NAN;
    if (::isinf(__x)) return FP_INFINITE;
    return __x == 0 ? FP_ZERO : std::isnormal(__x) ? FP_NORMAL : FP_SUBNORMAL;
}
#endif
template <class _Tp> __device__ inline bool isunordered(_Tp __x, _Tp __y)
{
    return __x != __x || __y != __y;
}

// Exact at both ends, and monotonic.
template <class _Tp> __GPURTC_CONSTEXPR14 _Tp lerp(_Tp __a, _Tp __b, _Tp __t) noexcept
{
    if ((__a <= 0 && __b >= 0) || (__a >= 0 && __b <= 0)) return __t * __b + (1 - __t) * __a;
    const _Tp __x = __a + __t * (__b - __a);
    return __t != 1 && ((__t > 1) == (__b > __a)) == (__b < __x) ? __x : __b;
}
