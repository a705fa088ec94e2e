// Reading texture objects.
#ifndef __GPURTC_TEXTURES_H
#define __GPURTC_TEXTURES_H

#include <gpurtc/runtime.h>
#include <gpurtc/texture_primitives.h>
#include <gpurtc/vectors.h>

// Each read either returns its result, as tex2D<T>(...), or stores it through a first argument.
#define __GPURTC_REFUSED_READ(__name, __why)   \
    template <class _Tp, class... _Rest>       \
    __GPURTC_REFUSED(#__name ": " __why)       \
    _Tp __name(cudaTextureObject_t, _Rest...); \
    template <class _Tp, class... _Rest>       \
    __GPURTC_REFUSED(#__name ": " __why)       \
    void __name(_Tp *, cudaTextureObject_t, _Rest...);

#ifdef __GPURTC_NO_TEXTURES
#define __GPURTC_TEXTURE(__name, ...) __GPURTC_REFUSED_READ(__name, __GPURTC_NO_TEXTURES)
#else

namespace __gpurtc {

// The type of one channel of a scalar or vector result.
template <class _Tp> __device__ auto __channel_of(_Tp *__v) -> decltype(__v->x);
template <class _Tp> __device__ _Tp __channel_of(const _Tp *);

__GPURTC_INLINE void __set_channel(float &__to, float __from) { __to = __from; }
template <class _Int> __GPURTC_INLINE void __set_channel(_Int &__to, float __from)
{
    static_assert(sizeof(_Int) <= 4, "a texture's channels have at most 32 bits");
    __to = __float_as_int(__from);
}

template <class _Tp> __GPURTC_INLINE _Tp __from_texel(__texel __read)
{
    typedef decltype(__channel_of((_Tp *)nullptr)) _Channel;
    _Channel __channels[sizeof(_Tp) / sizeof(_Channel)];
    int __next = 0;
    for (_Channel &__channel : __channels) __set_channel(__channel, __read[__next++]);
    return __bit_cast<_Tp>(__channels);
}

__GPURTC_INLINE __texel __gather(cudaTextureObject_t __texture, __point2 __at, int __channel)
{
    return __channel == 1   ? __gather4g_2D(__texture, __at)
           : __channel == 2 ? __gather4b_2D(__texture, __at)
           : __channel == 3 ? __gather4a_2D(__texture, __at)
                            : __gather4r_2D(__texture, __at);
}

__GPURTC_INLINE __point1 __point(float __x) { return __x; }
__GPURTC_INLINE __point2 __point(float __x, float __y) { return {__x, __y}; }
__GPURTC_INLINE __point4 __point(float __x, float __y, float __z, float __w = 0)
{
    return {__x, __y, __z, __w};
}
__GPURTC_INLINE __point2 __point(float2 __v) { return __point(__v.x, __v.y); }
__GPURTC_INLINE __point4 __point(float4 __v) { return __point(__v.x, __v.y, __v.z); }

} // namespace __gpurtc

#define __GPURTC_TEXTURE(__name, __read, ...)                                             \
    template <class _Tp> __GPURTC_INLINE _Tp __name(cudaTextureObject_t __t, __VA_ARGS__) \
    {                                                                                     \
        using namespace __gpurtc;                                                         \
        return __from_texel<_Tp>(__read);                                                 \
    }                                                                                     \
    template <class _Tp>                                                                  \
    __GPURTC_INLINE void __name(_Tp *__result, cudaTextureObject_t __t, __VA_ARGS__)      \
    {                                                                                     \
        using namespace __gpurtc;                                                         \
        *__result = __from_texel<_Tp>(__read);                                            \
    }
#endif

#ifdef __GPURTC_ONLY_PLAIN_TEXTURES
#define __GPURTC_RICH_TEXTURE(__name, ...) \
    __GPURTC_REFUSED_READ(__name, __GPURTC_ONLY_PLAIN_TEXTURES)
#else
#define __GPURTC_RICH_TEXTURE __GPURTC_TEXTURE
#endif

// The plain read, the read at a level of detail, and the read with gradients.
#define __GPURTC_CUBE_TEXTURE(__name, __shape, __at, ...)                                  \
    __GPURTC_TEXTURE(__name, __sample_##__shape(__t, __point __at), __VA_ARGS__)           \
    __GPURTC_RICH_TEXTURE(__name##Lod, __sample_lod_##__shape(__t, __point __at, __level), \
                          __VA_ARGS__, float __level)
#define __GPURTC_FLAT_TEXTURE(__name, __shape, __gradient, __at, ...)                           \
    __GPURTC_CUBE_TEXTURE(__name, __shape, __at, __VA_ARGS__)                                   \
    __GPURTC_RICH_TEXTURE(                                                                      \
        __name##Grad, __sample_grad_##__shape(__t, __point __at, __point(__dx), __point(__dy)), \
        __VA_ARGS__, __gradient __dx, __gradient __dy)

__GPURTC_TEXTURE(tex1Dfetch, __fetch_texel(__t, __index), int __index)
__GPURTC_RICH_TEXTURE(tex2Dgather, __gather(__t, __point(__x, __y), __channel), float __x,
                      float __y, int __channel = 0)
__GPURTC_FLAT_TEXTURE(tex1D, 1D, float, (__x), float __x)
__GPURTC_FLAT_TEXTURE(tex2D, 2D, float2, (__x, __y), float __x, float __y)
__GPURTC_FLAT_TEXTURE(tex3D, 3D, float4, (__x, __y, __z), float __x, float __y, float __z)
__GPURTC_FLAT_TEXTURE(tex1DLayered, 1Da, float, (__x, __layer), float __x, int __layer)
__GPURTC_FLAT_TEXTURE(tex2DLayered, 2Da, float2, (__x, __y, __layer), float __x, float __y,
                      int __layer)
__GPURTC_CUBE_TEXTURE(texCubemap, CM, (__x, __y, __z), float __x, float __y, float __z)
__GPURTC_CUBE_TEXTURE(texCubemapLayered, CMa, (__x, __y, __z, __layer), float __x, float __y,
                      float __z, int __layer)
__GPURTC_REFUSED_READ(texCubemapGrad, "gradients on cube maps are not supported on this backend")
__GPURTC_REFUSED_READ(texCubemapLayeredGrad,
                      "gradients on cube maps are not supported on this backend")

// A CUDA surface moves raw bytes, where AMD's converts them by the array's format.
#define __GPURTC_SURFACE(__shape)                                                            \
    __GPURTC_REFUSED_READ(surf##__shape##read, "surfaces are not supported on this backend") \
    template <class _Tp, class... _Rest>                                                     \
    __GPURTC_REFUSED("surf" #__shape "write: surfaces are not supported on this backend")    \
    void surf##__shape##write(_Tp, cudaSurfaceObject_t, _Rest...);
__GPURTC_SURFACE(1D)
__GPURTC_SURFACE(1DLayered)
__GPURTC_SURFACE(2D)
__GPURTC_SURFACE(2DLayered)
__GPURTC_SURFACE(3D)
__GPURTC_SURFACE(Cubemap)
__GPURTC_SURFACE(CubemapLayered)

#endif
