// Normal and log-normal numbers: by Box and Muller's method from a pseudorandom generator, and by
// inverting the distribution from a quasirandom one.
#pragma once

#include <gpurtc/curand/mrg32k3a.h>
#include <gpurtc/curand/philox.h>
#include <gpurtc/math.h>

#define CURAND_2PI 6.2831855f

#define __GPURTC_PSEUDORANDOM \
    template <class _State, typename _State::__is_pseudorandom * = nullptr> __GPURTC_INLINE
#define __GPURTC_QUASIRANDOM \
    template <class _State, typename _State::__is_quasirandom * = nullptr> __GPURTC_INLINE

namespace __gpurtc {

__GPURTC_INLINE float2 __box_muller(float __uniform, float __angle)
{
    const float __radius = sqrtf(-2 * logf(__uniform));
    return {__sinf(__angle) * __radius, __cosf(__angle) * __radius};
}
__GPURTC_OUT_OF_LINE double2 __box_muller(double __uniform, double __turns)
{
    const double __radius = sqrt(-2 * log(__uniform));
    double2 __point;
    sincospi(2 * __turns, &__point.x, &__point.y);
    return {__point.x * __radius, __point.y * __radius};
}

// The upper half of the range is mirrored into the lower, where a float has the finer steps.
template <class _Real, class _Word> __GPURTC_OUT_OF_LINE _Real __inverse_normal(_Word __bits)
{
    constexpr int __all = 8 * sizeof(_Word), __kept = __all == 64 && sizeof(_Real) == 8 ? 53 : 32;
    const __u64 __middle = 1ull << (__kept - 1), __x = __bits >> (__all - __kept);
    const _Real __tail =
        (_Real(__x > __middle ? 2 * __middle - 1 - __x : __x) + _Real(0.5)) / _Real(__middle);
    const _Real __root = sizeof(_Real) == 8 ? 1.4142135623730951 : 1.4142135f;
    return (__x > __middle ? __root : -__root) * erfcinv(__tail);
}

// Leaves a normal number as it is, or with _Log makes it a log-normal one.
template <class _Real, bool _Log> struct __shape {
    _Real __mean, __deviation;
    __GPURTC_INLINE _Real operator()(_Real __x) const
    {
        return _Log ? exp(__mean + __deviation * __x) : __x;
    }
    template <class _Pair> __GPURTC_INLINE _Pair __both(_Pair __two) const
    {
        return {(*this)(__two.x), (*this)(__two.y)};
    }
    template <class _Four> __GPURTC_INLINE _Four __each(_Four __v) const
    {
        return {(*this)(__v.x), (*this)(__v.y), (*this)(__v.z), (*this)(__v.w)};
    }

    // Gives the spare number if it is of this kind, and otherwise draws a pair.
    template <class _Draw>
    __GPURTC_INLINE _Real __next(int &__kind, _Real &__spare, _Draw __draw) const
    {
        const bool __held = __kind == 1 + _Log;
        __kind = __held ? 0 : 1 + _Log;
        if (__held) return __spare;
        const auto __pair = __both(__draw());
        __spare = __pair.y;
        return __pair.x;
    }
};

} // namespace __gpurtc

__GPURTC_INLINE float2 _curand_box_muller(unsigned __a, unsigned __b)
{
    const float __step = CURAND_2PI * CURAND_2POW32_INV;
    return __gpurtc::__box_muller(_curand_uniform(__a), __b * __step + __step / 2);
}

// ---- Pairs and fours ----

namespace __gpurtc {
template <class _State> __GPURTC_INLINE float2 __normal_pair(_State *__state, const void *)
{
    const unsigned __first = curand(__state);
    return _curand_box_muller(__first, curand(__state));
}
template <class _State> __GPURTC_INLINE float2 __normal_pair(_State *__state, curandStateMRG32k3a *)
{
    const float __first = curand_uniform(__state);
    return __box_muller(__first, curand_uniform(__state) * CURAND_2PI);
}
template <class _State> __GPURTC_INLINE double __fine_uniform(_State *__state, const void *)
{
    return __draw_53_bits(__state);
}
template <class _State>
__GPURTC_INLINE double __fine_uniform(_State *__state, curandStateMRG32k3a *)
{
    return curand_uniform_double(__state);
}
} // namespace __gpurtc

__GPURTC_PSEUDORANDOM float2 curand_normal2(_State *__state)
{
    return __gpurtc::__normal_pair(__state, __state);
}
__GPURTC_PSEUDORANDOM double2 curand_normal2_double(_State *__state)
{
    const double __first = __gpurtc::__fine_uniform(__state, __state);
    return __gpurtc::__box_muller(__first, __gpurtc::__fine_uniform(__state, __state));
}
__GPURTC_INLINE float4 curand_normal4(curandStatePhilox4_32_10 *__state)
{
    const uint4 __bits = curand4(__state);
    const float2 __a = _curand_box_muller(__bits.x, __bits.y),
                 __b = _curand_box_muller(__bits.z, __bits.w);
    return {__a.x, __a.y, __b.x, __b.y};
}
__GPURTC_INLINE double4 curand_normal4_double(curandStatePhilox4_32_10 *__state)
{
    const double4 __u = curand_uniform4_double(__state);
    const double2 __a = __gpurtc::__box_muller(__u.x, __u.y),
                  __b = __gpurtc::__box_muller(__u.z, __u.w);
    return {__a.x, __a.y, __b.x, __b.y};
}

// ---- The rest, for float and for double ----

#define __GPURTC_NORMALS(_Real, __suffix)                                                      \
    __GPURTC_PSEUDORANDOM _Real curand_normal##__suffix(_State *__state)                       \
    {                                                                                          \
        return __gpurtc::__shape<_Real, false>().__next(                                       \
            __state->boxmuller_flag##__suffix, __state->boxmuller_extra##__suffix,             \
            [=] { return curand_normal2##__suffix(__state); });                                \
    }                                                                                          \
    __GPURTC_PSEUDORANDOM _Real curand_log_normal##__suffix(_State *__state, _Real __mean,     \
                                                            _Real __deviation)                 \
    {                                                                                          \
        return __gpurtc::__shape<_Real, true>{__mean, __deviation}.__next(                     \
            __state->boxmuller_flag##__suffix, __state->boxmuller_extra##__suffix,             \
            [=] { return curand_normal2##__suffix(__state); });                                \
    }                                                                                          \
    __GPURTC_PSEUDORANDOM _Real##2 curand_log_normal2##__suffix(_State *__state, _Real __mean, \
                                                                _Real __deviation)             \
    {                                                                                          \
        return __gpurtc::__shape<_Real, true>{__mean, __deviation}.__both(                     \
            curand_normal2##__suffix(__state));                                                \
    }                                                                                          \
    __GPURTC_PSEUDORANDOM _Real##4 curand_log_normal4##__suffix(_State *__state, _Real __mean, \
                                                                _Real __deviation)             \
    {                                                                                          \
        return __gpurtc::__shape<_Real, true>{__mean, __deviation}.__each(                     \
            curand_normal4##__suffix(__state));                                                \
    }                                                                                          \
    __GPURTC_QUASIRANDOM _Real curand_normal##__suffix(_State *__state)                        \
    {                                                                                          \
        return __gpurtc::__inverse_normal<_Real>(curand(__state));                             \
    }                                                                                          \
    __GPURTC_QUASIRANDOM _Real curand_log_normal##__suffix(_State *__state, _Real __mean,      \
                                                           _Real __deviation)                  \
    {                                                                                          \
        return __gpurtc::__shape<_Real, true>{__mean,                                          \
                                              __deviation}(curand_normal##__suffix(__state));  \
    }
__GPURTC_NORMALS(float, )
__GPURTC_NORMALS(double, _double)
