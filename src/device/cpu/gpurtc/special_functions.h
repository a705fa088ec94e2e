// The math functions that CUDA has and C lacks, or computes less exactly, in long double.
#ifndef __GPURTC_SPECIAL_FUNCTIONS_H
#define __GPURTC_SPECIAL_FUNCTIONS_H

namespace __gpurtc {
namespace __math {

typedef long double _Wide;

constexpr _Wide __pi = 3.14159265358979323846264338327950288L;
constexpr _Wide __root_pi = 1.77245385090551602729816748334114518L;
constexpr _Wide __root_two = 1.41421356237309504880168872420969808L;

_Wide __cbrt(_Wide) __asm__("cbrtl");
_Wide __exp10(_Wide) __asm__("exp10l");
_Wide __tgamma(_Wide) __asm__("tgammal");
_Wide __lgamma_and_sign(_Wide, int *) __asm__("lgammal_r");
_Wide __j0(_Wide) __asm__("j0l");
_Wide __j1(_Wide) __asm__("j1l");
_Wide __y0(_Wide) __asm__("y0l");
_Wide __y1(_Wide) __asm__("y1l");

inline _Wide __rcbrt(_Wide __x) { return 1 / __cbrt(__x); }
inline _Wide __pown(_Wide __x, int __n) { return __builtin_powl(__x, __n); }

inline _Wide __lgamma(_Wide __x)
{
    int __sign;
    return __lgamma_and_sign(__x, &__sign);
}

// ---- Half turns. The reductions are exact, so the zeros are too. ----

inline _Wide __sinpi(_Wide __x)
{
    const _Wide __turn = __builtin_remainderl(__x, 2), __size = __builtin_fabsl(__turn);
    return __builtin_copysignl(__builtin_sinl(__pi * __smaller(__size, 1 - __size)), __turn);
}

inline _Wide __cospi(_Wide __x)
{
    const _Wide __size = __builtin_fabsl(__builtin_remainderl(__x, 2));
    return __builtin_sinl(__pi * (0.5L - __size));
}

// ---- Lengths ----

inline _Wide __len3(_Wide __x, _Wide __y, _Wide __z)
{
    return __builtin_hypotl(__builtin_hypotl(__x, __y), __z);
}
inline _Wide __len4(_Wide __x, _Wide __y, _Wide __z, _Wide __w)
{
    return __builtin_hypotl(__len3(__x, __y, __z), __w);
}
inline _Wide __rhypot(_Wide __x, _Wide __y) { return 1 / __builtin_hypotl(__x, __y); }
inline _Wide __rlen3(_Wide __x, _Wide __y, _Wide __z) { return 1 / __len3(__x, __y, __z); }
inline _Wide __rlen4(_Wide __x, _Wide __y, _Wide __z, _Wide __w)
{
    return 1 / __len4(__x, __y, __z, __w);
}

// ---- The error function's relatives ----

inline _Wide __erfcx(_Wide __x)
{
    if (!(__x > 25)) {
        const _Wide __square = __x * __x, __lost = __builtin_fmal(__x, __x, -__square);
        const _Wide __result = __builtin_expl(__square) * __builtin_erfcl(__x);
        return __x < -100 ? __result : __result * (1 + __lost);
    }
    _Wide __fraction = __x; // Laplace's continued fraction
    for (int __k = 12; __k > 0; __k--) __fraction = __x + 0.5L * __k / __fraction;
    return 1 / (__root_pi * __fraction);
}

// Newton's method for erf(x) = y, where |y| <= 1/2.
inline _Wide __central_root(_Wide __y)
{
    _Wide __x = __y * __root_pi / 2;
    for (int __step = 0; __step < 5 && __y != 0; __step++)
        __x -= (__builtin_erfl(__x) - __y) * __root_pi / 2 * __builtin_expl(__x * __x);
    return __x;
}

// And for log(erfc(x)) = log(y), where y <= 1/2. That is concave, so it converges from above.
inline _Wide __tail_root(_Wide __y)
{
    const _Wide __goal = __builtin_logl(__y);
    _Wide __x = __builtin_sqrtl(-__goal);
    for (int __step = 0; __step < 7 && __y > 0; __step++) {
        const _Wide __scaled = __erfcx(__x);
        __x += (__builtin_logl(__scaled) - __x * __x - __goal) * __scaled * __root_pi / 2;
    }
    return __x;
}

inline _Wide __erfinv(_Wide __y)
{
    const _Wide __size = __builtin_fabsl(__y);
    return __size <= 0.5L ? __central_root(__y) : __builtin_copysignl(__tail_root(1 - __size), __y);
}

inline _Wide __erfcinv(_Wide __y) { return __y < 0.5L ? __tail_root(__y) : __erfinv(1 - __y); }
inline _Wide __ncdf(_Wide __x) { return __builtin_erfcl(-__x / __root_two) / 2; }
inline _Wide __ncdfinv(_Wide __p) { return 0 - __root_two * __erfcinv(2 * __p); }

// ---- Modified Bessel functions, by their power series, whose terms all have one sign ----

inline _Wide __bessel_i(int __order, _Wide __x)
{
    const _Wide __overflows = 800;
    if (__builtin_fabsl(__x) > __overflows) __x = __builtin_copysignl(__overflows, __x);
    _Wide __term = __order == 0 ? 1 : __x / 2, __sum = __term;
    for (int __k = 1; __builtin_fabsl(__term) > 1e-21L * __builtin_fabsl(__sum); __k++) {
        __term *= __x * __x / (4 * __k * (__k + __order));
        __sum += __term;
    }
    return __sum;
}
inline _Wide __i0(_Wide __x) { return __bessel_i(0, __x); }
inline _Wide __i1(_Wide __x) { return __bessel_i(1, __x); }

} // namespace __math
} // namespace __gpurtc

#endif
