// Sobol's quasirandom sequences, in Gray-code order, from the caller's direction vectors.
#pragma once

#include <gpurtc/curand/uniform.h>

namespace __gpurtc {

template <class _Word, class _State>
__GPURTC_INLINE void __sobol_seek(_State *__state, _Word __index)
{
    __state->i = __index;
    __state->x = __state->c;
    for (_Word __code = __index ^ __index >> 1; __code != 0; __code &= __code - 1)
        __state->x ^= __state->direction_vectors[__builtin_ctzll(__code)];
}

template <class _Word, class _State>
__GPURTC_INLINE void __sobol_start(_State *__state, const _Word *__directions, _Word __scramble,
                                   _Word __offset)
{
    for (size_t __i = 0; __i < 8 * sizeof(_Word); __i++)
        __state->direction_vectors[__i] = __directions[__i];
    __state->c = __scramble;
    __sobol_seek(__state, __offset);
}

template <class _Word, class _State> __GPURTC_INLINE _Word __sobol_next(_State *__state)
{
    const _Word __point = __state->x, __last_bit = ~(~_Word() >> 1);
    __state->x ^= __state->direction_vectors[__builtin_ctzll(++__state->i | __last_bit)];
    return __point;
}

} // namespace __gpurtc

// The last arguments are the parameters of curand_init before its state.
#define __GPURTC_SOBOL(_State, _Word, __mask, ...)                                            \
    typedef struct _State {                                                                   \
        _Word i, x, c, direction_vectors[8 * sizeof(_Word)];                                  \
        typedef void __is_quasirandom;                                                        \
    } _State##_t;                                                                             \
    __GPURTC_INLINE void curand_init(const _Word *__directions, __VA_ARGS__, _State *__state) \
    {                                                                                         \
        __gpurtc::__sobol_start<_Word>(__state, __directions, __mask, __offset);              \
    }                                                                                         \
    __GPURTC_INLINE void skipahead(_Word __steps, _State *__state)                            \
    {                                                                                         \
        __gpurtc::__sobol_seek(__state, __state->i + __steps);                                \
    }                                                                                         \
    __GPURTC_INLINE _Word curand(_State *__state)                                             \
    {                                                                                         \
        return __gpurtc::__sobol_next<_Word>(__state);                                        \
    }                                                                                         \
    __GPURTC_UNIFORM(_State, _curand_uniform_double(curand(__state)))
#define __GPURTC_SOBOLS(__bits, _Word)                                                     \
    __GPURTC_SOBOL(curandStateSobol##__bits, _Word, 0, _Word __offset)                     \
    __GPURTC_SOBOL(curandStateScrambledSobol##__bits, _Word, __scramble, _Word __scramble, \
                   _Word __offset)
__GPURTC_SOBOLS(32, unsigned)
__GPURTC_SOBOLS(64, __gpurtc::__u64)
