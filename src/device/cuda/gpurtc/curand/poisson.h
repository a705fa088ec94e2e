// Poisson numbers. The method depends on the mean, and each takes cuRAND's draws in cuRAND's order.
#pragma once

#include <gpurtc/curand/normal.h>

namespace __gpurtc {

// Knuth's: how many uniform numbers it takes to bring a product below e^-mean.
template <class _State>
__GPURTC_INLINE unsigned __poisson_by_products(_State *__state, float __mean)
{
    unsigned __events = 0;
    for (float __left = expf(__mean); (__left *= curand_uniform(__state)) > 1;) __events++;
    return __events;
}

__GPURTC_OUT_OF_LINE float __log_factorial(float __n) { return lgamma(__n + 1.0); }

// Draws from a squared logistic curve that is close to the distribution, and rejects the excess.
template <class _State>
__GPURTC_INLINE unsigned __poisson_by_rejection(_State *__state, float __mean)
{
    const float __slope = 1.43248035f * rsqrtf(__mean - 0.124009793f) + 0.000253610749f;
    const float __shift = 0.210967349f * rsqrtf(__mean - 1.97381164f) + 0.942017341f;
    const auto __below = [=](float __x) {
        const float __root = 1 + __expf(__slope * (__mean - __x) - __shift);
        return 1 / (__root * __root);
    };
    for (;;) {
        const float __events =
            floorf(__mean - (__shift + __logf(rsqrtf(curand_uniform(__state)) - 1)) / __slope);
        const float __bound = (__below(__events + 1) - __below(__events)) * 1.3f;
        const float __height = curand_uniform(__state) * __bound;
        const float __chance =
            __expf(__events * __logf(__mean) - __mean - __log_factorial(__events));
        if (__height < __chance && __bound >= 1e-20f) return __events;
    }
}

__GPURTC_INLINE unsigned __poisson_from_normal(double __normal, double __mean)
{
    return sqrt(__mean) * __normal + __mean + 0.5;
}

// Adds up the distribution until it reaches `__uniform`. e^-mean comes in parts, lest it vanish.
__GPURTC_OUT_OF_LINE unsigned __poisson_by_sums(double __uniform, double __mean)
{
    unsigned __events = 0;
    double __term = 1, __sum = 1;
    for (double __left = __mean; __left > 0; __left -= 500) {
        const double __part = exp(-__smaller(__left, 500.0));
        for (__term *= __part, __sum *= __part; __sum < __uniform; __sum += __term)
            __term *= __mean / ++__events;
    }
    return __events;
}

constexpr double __nearly_normal_mean = 4000;

} // namespace __gpurtc

__GPURTC_PSEUDORANDOM unsigned curand_poisson(_State *__state, double __mean)
{
    if (__mean < 64) return __gpurtc::__poisson_by_products(__state, __mean);
    if (__mean <= __gpurtc::__nearly_normal_mean)
        return __gpurtc::__poisson_by_rejection(__state, __mean);
    return __gpurtc::__poisson_from_normal(curand_normal_double(__state), __mean);
}

__GPURTC_PSEUDORANDOM uint4 curand_poisson4(_State *__state, double __mean)
{
    unsigned __four[4];
    if (__mean <= __gpurtc::__nearly_normal_mean) {
        for (unsigned &__one : __four) __one = curand_poisson(__state, __mean);
    } else {
        const double4 __v = curand_normal4_double(__state);
        const double __normals[] = {__v.x, __v.y, __v.z, __v.w};
        for (int __i = 0; __i < 4; __i++)
            __four[__i] = __gpurtc::__poisson_from_normal(__normals[__i], __mean);
    }
    return {__four[0], __four[1], __four[2], __four[3]};
}

__GPURTC_QUASIRANDOM unsigned curand_poisson(_State *__state, double __mean)
{
    if (__mean >= 1000)
        return __gpurtc::__poisson_from_normal(curand_normal_double(__state), __mean);
    const auto __bits = curand(__state);
    const double __uniform = sizeof __bits == 4
                                 ? (__bits + 0.5) * CURAND_2POW32_INV_DOUBLE
                                 : ((__bits >> 11) + 0.25) * CURAND_2POW53_INV_DOUBLE;
    return __gpurtc::__poisson_by_sums(__uniform, __mean);
}
