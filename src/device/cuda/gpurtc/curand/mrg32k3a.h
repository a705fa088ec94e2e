// L'Ecuyer's MRG32k3a: the difference of two linear recurrences of order three.
#pragma once

#include <gpurtc/curand/uniform.h>

typedef struct curandStateMRG32k3a {
    unsigned s1[3], s2[3];
    __GPURTC_SPARE_NORMALS
} curandStateMRG32k3a_t;

namespace __gpurtc {

// s[3] = _C0 s[0] + _C1 s[1] + _C2 s[2], modulo a prime that is _Short less than 2^32.
template <unsigned _Short, int _C0, int _C1, int _C2> struct __recurrence {
    static constexpr unsigned __prime = -_Short;
    struct __triple {
        unsigned __at[3];
    };

    static __GPURTC_INLINE unsigned __multiply_add(unsigned __a, unsigned __b, unsigned __c = 0)
    {
        __u64 __x = __u64(__a) * __b + __c;
        for (int __folds = 0; __folds < 2; __folds++) __x = (__x >> 32) * _Short + unsigned(__x);
        return __x >= __prime ? __x - __prime : __x;
    }
    static __GPURTC_INLINE unsigned __coefficient(int __i)
    {
        const int __c = __i == 0 ? _C0 : __i == 1 ? _C1 : _C2;
        return __c < 0 ? __prime + __c : __c;
    }

    static __GPURTC_INLINE unsigned __step(unsigned *__s)
    {
        unsigned __next = 0;
        for (int __i = 0; __i < 3; __i++)
            if (__coefficient(__i)) __next = __multiply_add(__coefficient(__i), __s[__i], __next);
        __s[0] = __s[1], __s[1] = __s[2];
        return __s[2] = __next;
    }

    // Modulo the recurrence's own polynomial, x^3 - _C2 x^2 - _C1 x - _C0.
    static __GPURTC_INLINE void __times_x(unsigned *__p)
    {
        const unsigned __overflow = __p[2];
        for (int __i = 2; __i >= 0; __i--)
            __p[__i] = __multiply_add(__coefficient(__i), __overflow, __i ? __p[__i - 1] : 0);
    }

    // Horner's rule: p(step) of a state or, with _Product, p times another polynomial.
    template <bool _Product> static __GPURTC_INLINE __triple __evaluate(__triple __p, __triple __of)
    {
        __triple __sum = {};
        for (int __power = 2; __power >= 0; __power--) {
            _Product ? __times_x(__sum.__at) : void(__step(__sum.__at));
            for (int __i = 0; __i < 3; __i++)
                __sum.__at[__i] =
                    __multiply_add(__p.__at[__power], __of.__at[__i], __sum.__at[__i]);
        }
        return __sum;
    }

    // Takes `__times` times 2^__scale steps.
    static __GPURTC_OUT_OF_LINE __triple __jump(__triple __state, __u64 __times, int __scale)
    {
        for (__triple __power = {{0, 1, 0}}; __times != 0;
             __power = __evaluate<true>(__power, __power)) {
            if (__scale-- > 0) continue;
            if (__times & 1) __state = __evaluate<false>(__power, __state);
            __times >>= 1;
        }
        return __state;
    }
    static __GPURTC_INLINE void __skip(unsigned (&__s)[3], __u64 __times, int __scale)
    {
        const __triple __later = __jump({{__s[0], __s[1], __s[2]}}, __times, __scale);
        for (int __i = 0; __i < 3; __i++) __s[__i] = __later.__at[__i];
    }
};
typedef __recurrence<209, -810728, 1403580, 0> __first_recurrence;
typedef __recurrence<22853, -1370589, 0, 527612> __second_recurrence;

// From 1 to the first prime.
template <class _State> __GPURTC_INLINE double __mrg_next(_State *__state)
{
    const unsigned __a = __first_recurrence::__step(__state->s1),
                   __b = __second_recurrence::__step(__state->s2);
    return __a - __b + (__a <= __b ? __first_recurrence::__prime : 0);
}

__GPURTC_INLINE void __mrg_skip(curandStateMRG32k3a *__state, __u64 __times, int __scale)
{
    if (__times == 0) return;
    __first_recurrence::__skip(__state->s1, __times, __scale);
    __second_recurrence::__skip(__state->s2, __times, __scale);
}

} // namespace __gpurtc

// The factor stretches the range to all 32 bits.
__GPURTC_INLINE unsigned curand(curandStateMRG32k3a *__state)
{
    return __gpurtc::__mrg_next(__state) * 1.000000048662;
}
__GPURTC_INLINE double curand_uniform_double(curandStateMRG32k3a *__state)
{
    return __gpurtc::__mrg_next(__state) * 2.3283065498378288e-10;
}
__GPURTC_INLINE float curand_uniform(curandStateMRG32k3a *__state)
{
    return curand_uniform_double(__state);
}

__GPURTC_INLINE void skipahead(unsigned long long __steps, curandStateMRG32k3a *__state)
{
    __gpurtc::__mrg_skip(__state, __steps, 0);
}
__GPURTC_INLINE void skipahead_subsequence(unsigned long long __subsequences,
                                           curandStateMRG32k3a *__state)
{
    __gpurtc::__mrg_skip(__state, __subsequences, 76);
}
__GPURTC_INLINE void skipahead_sequence(unsigned long long __sequences,
                                        curandStateMRG32k3a *__state)
{
    __gpurtc::__mrg_skip(__state, __sequences, 127);
}

__GPURTC_INLINE void curand_init(unsigned long long __seed, unsigned long long __subsequence,
                                 unsigned long long __offset, curandStateMRG32k3a *__state)
{
    // The seed's halves take turns to multiply L'Ecuyer's starting value.
    const unsigned __halves[] = {__seed ? unsigned(__seed) ^ 0x55555555u : 1,
                                 __seed ? unsigned(__seed >> 32) ^ 0xaaaaaaaau : 1};
    *__state = {};
    for (int __i = 0; __i < 3; __i++) {
        __state->s1[__i] = __gpurtc::__first_recurrence::__multiply_add(__halves[__i % 2], 12345);
        __state->s2[__i] =
            __gpurtc::__second_recurrence::__multiply_add(__halves[1 - __i % 2], 12345);
    }
    skipahead_subsequence(__subsequence, __state);
    skipahead(__offset, __state);
}
