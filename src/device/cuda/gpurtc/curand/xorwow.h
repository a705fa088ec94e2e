// Marsaglia's XORWOW: a linear shift register of 160 bits, added to a counter.
//
// A step is a linear map T with P(T) = 0 for one polynomial P of degree 160. So n steps are
// (x^n mod P)(T), which takes 160 steps to apply however large n is.
#pragma once

#include <gpurtc/curand/uniform.h>

typedef struct curandStateXORWOW {
    unsigned d, v[5];
    __GPURTC_SPARE_NORMALS
} curandStateXORWOW_t, curandState_t, curandState;

namespace __gpurtc {

// A state of the register, or a polynomial over GF(2) with the lowest power first.
struct __bits160 {
    unsigned __w[5];

    __GPURTC_INLINE void __add_if(unsigned __bit, const __bits160 &__other)
    {
        for (int __i = 0; __i < 5; __i++) __w[__i] ^= -__bit & __other.__w[__i];
    }
};

__GPURTC_INLINE void __xorwow_step(unsigned *__v)
{
    const unsigned __oldest = __v[0] ^ __v[0] >> 2;
    for (int __i = 0; __i < 4; __i++) __v[__i] = __v[__i + 1];
    __v[4] ^= __v[4] << 4 ^ __oldest ^ __oldest << 1;
}

__GPURTC_INLINE void __times_x(__bits160 &__p)
{
    const unsigned __overflow = __p.__w[4] >> 31;
    for (int __i = 4; __i >= 0; __i--)
        __p.__w[__i] = __p.__w[__i] << 1 | (__i ? __p.__w[__i - 1] >> 31 : 0);
    __p.__add_if(__overflow,
                 {{0x00060001, 0x08610030, 0x00062121, 0x0f3c0035, 0x00000f0e}}); // P - x^160
}

// Horner's rule: p(T) of a state or, with _Product, p times another polynomial.
template <bool _Product> __GPURTC_INLINE __bits160 __evaluate(__bits160 __p, const __bits160 &__at)
{
    __bits160 __sum = {};
    for (int __words = 0; __words < 5; __words++) {
        for (int __bit = 31; __bit >= 0; __bit--) {
            _Product ? __times_x(__sum) : __xorwow_step(__sum.__w);
            __sum.__add_if(__p.__w[4] >> __bit & 1, __at);
        }
        for (int __i = 4; __i > 0; __i--) __p.__w[__i] = __p.__w[__i - 1];
    }
    return __sum;
}

// Makes the jump of that polynomial `__times` times.
__GPURTC_OUT_OF_LINE __bits160 __xorwow_jump(__bits160 __state, __bits160 __jump, __u64 __times)
{
    for (;; __jump = __evaluate<true>(__jump, __jump)) {
        if (__times & 1) __state = __evaluate<false>(__jump, __state);
        if ((__times >>= 1) == 0) return __state;
    }
}

__GPURTC_INLINE void __xorwow_skip(unsigned *__v, __bits160 __jump, __u64 __times)
{
    if (__times == 0) return;
    const __bits160 __later =
        __xorwow_jump({{__v[0], __v[1], __v[2], __v[3], __v[4]}}, __jump, __times);
    for (int __i = 0; __i < 5; __i++) __v[__i] = __later.__w[__i];
}

constexpr unsigned __xorwow_increment = 362437;

} // namespace __gpurtc

__GPURTC_INLINE unsigned curand(curandStateXORWOW *__state)
{
    __gpurtc::__xorwow_step(__state->v);
    __state->d += __gpurtc::__xorwow_increment;
    return __state->v[4] + __state->d;
}

__GPURTC_INLINE void skipahead(unsigned long long __steps, curandStateXORWOW *__state)
{
    __gpurtc::__xorwow_skip(__state->v, {{2}}, __steps);
    __state->d += __gpurtc::__xorwow_increment * unsigned(__steps);
}

// A subsequence has 2^67 numbers, which brings the counter back to where it was.
__GPURTC_INLINE void skipahead_sequence(unsigned long long __sequences, curandStateXORWOW *__state)
{
    const __gpurtc::__bits160 __jump = {
        {0x26294934, 0x77bbc248, 0x1a87dad0, 0x930052d4, 0x947e6dd2}}; // x^(2^67) mod P
    __gpurtc::__xorwow_skip(__state->v, __jump, __sequences);
}

__GPURTC_INLINE void curand_init(unsigned long long __seed, unsigned long long __subsequence,
                                 unsigned long long __offset, curandStateXORWOW *__state)
{
    // The seed's halves are scrambled, and mixed into Marsaglia's starting values.
    const unsigned __low = (unsigned(__seed) ^ 0xaad26b49u) * 1099087573u;
    const unsigned __high = (unsigned(__seed >> 32) ^ 0xf7dcefddu) * 2591861531u;
    *__state = {6615241u + __low + __high,
                {123456789u + __low, 362436069u ^ __low, 521288629u + __high, 88675123u ^ __high,
                 5783321u + __low},
                0,
                0,
                0,
                0};
    skipahead_sequence(__subsequence, __state);
    skipahead(__offset, __state);
}

__GPURTC_UNIFORM(curandStateXORWOW, __gpurtc::__draw_53_bits(__state))
