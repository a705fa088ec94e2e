// From a generator's bits to numbers in (0, 1].
#pragma once

#include <gpurtc/vectors.h>

// The rest of a pseudorandom state: normal numbers come in pairs, and the second is kept.
#define __GPURTC_SPARE_NORMALS                 \
    int boxmuller_flag, boxmuller_flag_double; \
    float boxmuller_extra;                     \
    double boxmuller_extra_double;             \
    typedef void __is_pseudorandom;

// For a long function of values alone, which need not be copied into each caller.
#define __GPURTC_OUT_OF_LINE __device__ inline __attribute__((__noinline__))

#define CURAND_2POW32_INV (1 / 4294967296.0f)
#define CURAND_2POW32_INV_DOUBLE (1 / 4294967296.0)
#define CURAND_2POW53_INV_DOUBLE (1 / 9007199254740992.0)

// Sources that make their own bits call these too.
__GPURTC_INLINE float _curand_uniform(unsigned __bits)
{
    return (float(__bits) + 0.5f) * CURAND_2POW32_INV;
}
__GPURTC_INLINE float _curand_uniform(unsigned long long __bits)
{
    return _curand_uniform(unsigned(__bits >> 32));
}
__GPURTC_INLINE float4 _curand_uniform4(uint4 __bits)
{
    return {_curand_uniform(__bits.x), _curand_uniform(__bits.y), _curand_uniform(__bits.z),
            _curand_uniform(__bits.w)};
}
__GPURTC_INLINE double _curand_uniform_double(unsigned __bits)
{
    return (__bits + 1.0) * CURAND_2POW32_INV_DOUBLE;
}
__GPURTC_INLINE double _curand_uniform_double(unsigned long long __bits)
{
    return (double(__bits >> 11) + 0.5) * CURAND_2POW53_INV_DOUBLE;
}
__GPURTC_INLINE double _curand_uniform_double_hq(unsigned __low, unsigned __high)
{
    return _curand_uniform_double(__gpurtc::__u64(__low) << 11 ^ __gpurtc::__u64(__high) << 32);
}

namespace __gpurtc {
template <class _State> __GPURTC_INLINE double __draw_53_bits(_State *__state)
{
    const unsigned __low = curand(__state);
    return _curand_uniform_double_hq(__low, curand(__state));
}
} // namespace __gpurtc

// The generators differ in how many bits they give a double.
#define __GPURTC_UNIFORM(_State, __as_double)             \
    __GPURTC_INLINE float curand_uniform(_State *__state) \
    {                                                     \
        return _curand_uniform(curand(__state));          \
    }                                                     \
    __GPURTC_INLINE double curand_uniform_double(_State *__state) { return __as_double; }
