// Philox4x32-10, of Salmon, Moraes, Dror and Shaw: a counter of 128 bits, enciphered by the seed.
#pragma once

#include <gpurtc/curand/uniform.h>

// The low half of the counter numbers the blocks of four, and the high half the subsequences.
typedef struct curandStatePhilox4_32_10 {
    uint4 ctr, output;
    uint2 key;
    unsigned STATE; // how many of `output` are used
    __GPURTC_SPARE_NORMALS
} curandStatePhilox4_32_10_t;

__GPURTC_INLINE uint4 curand_Philox4x32_10(uint4 __block, uint2 __key)
{
    for (unsigned __round = 0; __round < 10; __round++) {
        const __gpurtc::__u64 __a = 0xd2511f53ull * __block.x, __b = 0xcd9e8d57ull * __block.z;
        __block = {
            unsigned(__b >> 32) ^ __block.y ^ (__key.x + __round * 0x9e3779b9u), unsigned(__b),
            unsigned(__a >> 32) ^ __block.w ^ (__key.y + __round * 0xbb67ae85u), unsigned(__a)};
    }
    return __block;
}

namespace __gpurtc {
__GPURTC_INLINE void __philox_advance(curandStatePhilox4_32_10 *__state, __u64 __blocks,
                                      __u64 __sequences = 0)
{
    uint4 &__counter = __state->ctr;
    const __u64 __low = (__u64(__counter.y) << 32 | __counter.x) + __blocks;
    const __u64 __high =
        (__u64(__counter.w) << 32 | __counter.z) + __sequences + (__low < __blocks);
    __counter = {unsigned(__low), unsigned(__low >> 32), unsigned(__high), unsigned(__high >> 32)};
    __state->output = curand_Philox4x32_10(__counter, __state->key);
}
} // namespace __gpurtc

__GPURTC_INLINE unsigned curand(curandStatePhilox4_32_10 *__state)
{
    const uint4 __block = __state->output;
    const unsigned __used = __state->STATE;
    __state->STATE = (__used + 1) % 4;
    if (__used == 3) __gpurtc::__philox_advance(__state, 1);
    return __used == 0   ? +__block.x
           : __used == 1 ? +__block.y
           : __used == 2 ? +__block.z
                         : +__block.w;
}

__GPURTC_INLINE uint4 curand4(curandStatePhilox4_32_10 *__state)
{
    const uint4 __old = __state->output;
    __gpurtc::__philox_advance(__state, 1);
    const uint4 __new = __state->output;
    switch (__state->STATE) {
    case 1: return {__old.y, __old.z, __old.w, __new.x};
    case 2: return {__old.z, __old.w, __new.x, __new.y};
    case 3: return {__old.w, __new.x, __new.y, __new.z};
    default: return __old;
    }
}

__GPURTC_INLINE void skipahead(unsigned long long __steps, curandStatePhilox4_32_10 *__state)
{
    const unsigned __used = __state->STATE + __steps % 4;
    __state->STATE = __used % 4;
    __gpurtc::__philox_advance(__state, __steps / 4 + __used / 4);
}

__GPURTC_INLINE void skipahead_sequence(unsigned long long __sequences,
                                        curandStatePhilox4_32_10 *__state)
{
    __gpurtc::__philox_advance(__state, 0, __sequences);
}

__GPURTC_INLINE void curand_init(unsigned long long __seed, unsigned long long __subsequence,
                                 unsigned long long __offset, curandStatePhilox4_32_10 *__state)
{
    *__state = {{}, {}, {unsigned(__seed), unsigned(__seed >> 32)}, unsigned(__offset % 4), 0, 0,
                0,  0};
    __gpurtc::__philox_advance(__state, __offset / 4, __subsequence);
}

__GPURTC_UNIFORM(curandStatePhilox4_32_10, _curand_uniform_double(curand(__state)))
__GPURTC_INLINE float4 curand_uniform4(curandStatePhilox4_32_10 *__state)
{
    return _curand_uniform4(curand4(__state));
}
__GPURTC_INLINE double2 curand_uniform2_double(curandStatePhilox4_32_10 *__state)
{
    const uint4 __bits = curand4(__state);
    return {_curand_uniform_double_hq(__bits.x, __bits.y),
            _curand_uniform_double_hq(__bits.z, __bits.w)};
}
__GPURTC_INLINE double4 curand_uniform4_double(curandStatePhilox4_32_10 *__state)
{
    const double2 __a = curand_uniform2_double(__state), __b = curand_uniform2_double(__state);
    return {__a.x, __a.y, __b.x, __b.y};
}
