// Eight-bit floating-point storage types (e4m3, e5m2 and the e8m0 scale), alone and in vectors.
#ifndef __CUDA_FP8_H__
#define __CUDA_FP8_H__
#define __CUDA_FP8_TYPES_EXIST__

#include <cuda_bf16.h>
#include <gpurtc/binary8.h>

typedef unsigned char __nv_fp8_storage_t;
typedef unsigned short __nv_fp8x2_storage_t;
typedef unsigned __nv_fp8x4_storage_t;
enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE };
enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 };

namespace __gpurtc {

// A double holds every value that can be converted, so the codecs start from one.
__GPURTC_INLINE double __exact(double __x) { return __x; }
__GPURTC_INLINE double __exact(float __x) { return __widen(__x); }
__GPURTC_INLINE double __exact(__half __x) { return __half2float(__x); }
__GPURTC_INLINE double __exact(__nv_bfloat16 __x) { return __widen(__bfloat162float(__x)); }

// Powers of two, 2^(code - 127), with no sign and no zero; 255 is NaN.
struct __e8m0 {
    static __GPURTC_INLINE unsigned __encode(double __x, __nv_saturation_t __limit = __NV_SATFINITE,
                                             cudaRoundMode __mode = cudaRoundPosInf)
    {
        if (__x != __x) return 255;
        __u64 __bits = __bit_cast<__u64>(__builtin_fabs(__x));
        if (__mode == cudaRoundPosInf) __bits += __binary64::__unit - 1;
        const int __code = int(__bits / __binary64::__unit) - __binary64::__bias + 127;
        return __clamp(__code, 0, __limit == __NV_NOSAT ? 255 : 254);
    }

    static __GPURTC_INLINE float __value(unsigned __code)
    {
        return __brain16::__value(__code == 255 ? 0x7fff : __code == 0 ? 0x0040 : __code << 7);
    }
};

__GPURTC_INLINE unsigned __to_fp8(double __x, __nv_saturation_t __limit,
                                  __nv_fp8_interpretation_t __as)
{
    const bool __saturates = __limit == __NV_SATFINITE;
    return __as == __NV_E4M3 ? __e4m3::__encode(__x, __saturates)
                             : __e5m2::__encode(__x, __saturates);
}

template <class _Codec, class _Pair> __GPURTC_INLINE unsigned __encode_pair(_Pair __pair)
{
    return _Codec::__encode(__exact(__pair.x)) | _Codec::__encode(__exact(__pair.y)) << 8;
}
template <class _Codec, class _Quad> __GPURTC_INLINE unsigned __encode_quad(_Quad __quad)
{
    return __encode_pair<_Codec>(__quad) | _Codec::__encode(__exact(__quad.z)) << 16 |
           _Codec::__encode(__exact(__quad.w)) << 24;
}

#define __GPURTC_FP8_FROM(__class, __parameters, ...) \
    __GPURTC_INLINE explicit __class __parameters : __x(__VA_ARGS__) {}
#define __GPURTC_FP8_TO(__t, ...) \
    __GPURTC_INLINE explicit operator __t() const { return __VA_ARGS__; }
#define __GPURTC_FP8_FROM_REAL(__t) \
    __GPURTC_FP8_FROM(__fp8, (__t __f), _Codec::__encode(__exact(__f)))
#define __GPURTC_FP8_FROM_INTEGER(__t)                                 \
    __GPURTC_FP8_FROM(__fp8, (__t __n), _Codec::__encode(double(__n))) \
    __GPURTC_FP8_FROM(__fp8, (unsigned __t __n), _Codec::__encode(double(__n)))
#define __GPURTC_FP8_TO_INTEGER(__t) \
    __GPURTC_FP8_TO(__t, __to_integer<__t>(__value(), cudaRoundZero))
#define __GPURTC_FP8_TO_INTEGERS(__t)   \
    __GPURTC_FP8_TO_INTEGER(signed __t) \
    __GPURTC_FP8_TO_INTEGER(unsigned __t)

// The three classes, for any codec. Their constructors saturate.
template <class _Codec> struct __fp8 {
    __nv_fp8_storage_t __x;
    __fp8() = default;
    __GPURTC_INLINE float __value() const { return _Codec::__value(__x); }
#ifndef __CUDA_NO_FP8_CONVERSIONS__
    __GPURTC_FP8_FROM_REAL(__half)
    __GPURTC_FP8_FROM_REAL(__nv_bfloat16)
    __GPURTC_FP8_FROM_REAL(float)
    __GPURTC_FP8_FROM_REAL(double)
    __GPURTC_FP8_FROM_INTEGER(short)
    __GPURTC_FP8_FROM_INTEGER(int)
    __GPURTC_FP8_FROM_INTEGER(long)
    __GPURTC_FP8_FROM_INTEGER(long long)
#ifndef __CUDA_NO_FP8_CONVERSION_OPERATORS__
    __GPURTC_FP8_TO(float, __value())
    __GPURTC_FP8_TO(double, __exact(__value()))
    __GPURTC_FP8_TO(__half, __float2half(__value()))
    __GPURTC_FP8_TO(__nv_bfloat16, __float2bfloat16(__value()))
    __GPURTC_FP8_TO(bool, __float_as_uint(__value()) << 1 != 0)
    __GPURTC_FP8_TO_INTEGER(char)
    __GPURTC_FP8_TO_INTEGERS(char)
    __GPURTC_FP8_TO_INTEGERS(short)
    __GPURTC_FP8_TO_INTEGERS(int)
    __GPURTC_FP8_TO_INTEGERS(long)
    __GPURTC_FP8_TO_INTEGERS(long long)
#endif
#endif
};

template <class _Codec> struct __fp8x2 {
    __nv_fp8x2_storage_t __x;
    __fp8x2() = default;
    __GPURTC_INLINE float __value(int __i) const { return _Codec::__value(__x >> 8 * __i & 255); }
#ifndef __CUDA_NO_FP8_CONVERSIONS__
    __GPURTC_FP8_FROM(__fp8x2, (__half2 __f), __encode_pair<_Codec>(__f))
    __GPURTC_FP8_FROM(__fp8x2, (__nv_bfloat162 __f), __encode_pair<_Codec>(__f))
    __GPURTC_FP8_FROM(__fp8x2, (float2 __f), __encode_pair<_Codec>(__f))
    __GPURTC_FP8_FROM(__fp8x2, (double2 __f), __encode_pair<_Codec>(__f))
#ifndef __CUDA_NO_FP8_CONVERSION_OPERATORS__
    __GPURTC_FP8_TO(float2, {__value(0), __value(1)})
    __GPURTC_FP8_TO(__half2, __floats2half2_rn(__value(0), __value(1)))
    __GPURTC_FP8_TO(__nv_bfloat162, __floats2bfloat162_rn(__value(0), __value(1)))
#endif
#endif
};

#define __GPURTC_FP8_FROM_PAIRS(__t)                    \
    __GPURTC_FP8_FROM(__fp8x4, (__t __low, __t __high), \
                      __encode_pair<_Codec>(__low) | __encode_pair<_Codec>(__high) << 16)
template <class _Codec> struct __fp8x4 {
    __nv_fp8x4_storage_t __x;
    __fp8x4() = default;
    __GPURTC_INLINE float __value(int __i) const { return _Codec::__value(__x >> 8 * __i & 255); }
#ifndef __CUDA_NO_FP8_CONVERSIONS__
    __GPURTC_FP8_FROM_PAIRS(__half2)
    __GPURTC_FP8_FROM_PAIRS(__nv_bfloat162)
    __GPURTC_FP8_FROM(__fp8x4, (float4 __f), __encode_quad<_Codec>(__f))
    __GPURTC_FP8_FROM(__fp8x4, (double4 __f), __encode_quad<_Codec>(__f))
    __GPURTC_FP8_FROM(__fp8x4, (double4_16a __f), __encode_quad<_Codec>(__f))
    __GPURTC_FP8_FROM(__fp8x4, (double4_32a __f), __encode_quad<_Codec>(__f))
#ifndef __CUDA_NO_FP8_CONVERSION_OPERATORS__
    __GPURTC_FP8_TO(float4, {__value(0), __value(1), __value(2), __value(3)})
#endif
#endif
};

} // namespace __gpurtc

// Classes rather than typedefs, because sources declare them ahead.
#define __GPURTC_FP8_CLASS(__name, __shape, __codec)       \
    struct __name : __gpurtc::__shape<__gpurtc::__codec> { \
        using __shape::__shape;                            \
    };
#define __GPURTC_FP8_CLASSES(__format)                               \
    __GPURTC_FP8_CLASS(__nv_fp8_##__format, __fp8, __##__format)     \
    __GPURTC_FP8_CLASS(__nv_fp8x2_##__format, __fp8x2, __##__format) \
    __GPURTC_FP8_CLASS(__nv_fp8x4_##__format, __fp8x4, __##__format)
__GPURTC_FP8_CLASSES(e4m3)
__GPURTC_FP8_CLASSES(e5m2)
__GPURTC_FP8_CLASSES(e8m0)

// ---- Conversions of the storage types ----

// `__raw` is the parameter's type, and `__t` the type that gives its value.
#define __GPURTC_FP8_ENCODERS(__one, __two, __raw, __t, __raw2, __t2, __encode, __how)           \
    __GPURTC_INLINE __nv_fp8_storage_t __nv_cvt_##__one(__raw __f, __nv_saturation_t __limit,    \
                                                        __how __way)                             \
    {                                                                                            \
        return __gpurtc::__encode(__gpurtc::__exact(__t(__f)), __limit, __way);                  \
    }                                                                                            \
    __GPURTC_INLINE __nv_fp8x2_storage_t __nv_cvt_##__two(__raw2 __f, __nv_saturation_t __limit, \
                                                          __how __way)                           \
    {                                                                                            \
        return __nv_cvt_##__one(__t2(__f).x, __limit, __way) |                                   \
               __nv_cvt_##__one(__t2(__f).y, __limit, __way) << 8;                               \
    }
#define __GPURTC_TO_FP8(__name, ...)                                                  \
    __GPURTC_FP8_ENCODERS(__name##_to_fp8, __name##2_to_fp8x2, __VA_ARGS__, __to_fp8, \
                          __nv_fp8_interpretation_t)
#define __GPURTC_TO_E8M0(__one, __two, ...)                                                  \
    __GPURTC_FP8_ENCODERS(__one##_to_e8m0, __two##_to_e8m0x2, __VA_ARGS__, __e8m0::__encode, \
                          cudaRoundMode)
#define __GPURTC_BFLOAT16_TYPES __nv_bfloat16_raw, __nv_bfloat16, __nv_bfloat162_raw, __nv_bfloat162
__GPURTC_TO_FP8(double, double, double, double2, double2)
__GPURTC_TO_FP8(float, float, float, float2, float2)
__GPURTC_TO_FP8(halfraw, __half_raw, __half, __half2_raw, __half2)
__GPURTC_TO_FP8(bfloat16raw, __GPURTC_BFLOAT16_TYPES)
__GPURTC_TO_E8M0(double, double2, double, double, double2, double2)
__GPURTC_TO_E8M0(float, float2, float, float, float2, float2)
__GPURTC_TO_E8M0(bfloat16raw, bfloat162raw, __GPURTC_BFLOAT16_TYPES)

__GPURTC_INLINE __half_raw __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t __code,
                                                   __nv_fp8_interpretation_t __as)
{
    using namespace __gpurtc;
    return {__binary16::__exactly(__as == __NV_E4M3 ? __e4m3::__value(__code)
                                                    : __e5m2::__value(__code))};
}
__GPURTC_INLINE __half2_raw __nv_cvt_fp8x2_to_halfraw2(__nv_fp8x2_storage_t __codes,
                                                       __nv_fp8_interpretation_t __as)
{
    return {__nv_cvt_fp8_to_halfraw(__codes, __as).x,
            __nv_cvt_fp8_to_halfraw(__codes >> 8, __as).x};
}

__GPURTC_INLINE __nv_bfloat16_raw __nv_cvt_e8m0_to_bf16raw(__nv_fp8_storage_t __code)
{
    return {__gpurtc::__brain16::__exactly(__gpurtc::__e8m0::__value(__code))};
}
__GPURTC_INLINE __nv_bfloat162_raw __nv_cvt_e8m0x2_to_bf162raw(__nv_fp8x2_storage_t __codes)
{
    return {__nv_cvt_e8m0_to_bf16raw(__codes).x, __nv_cvt_e8m0_to_bf16raw(__codes >> 8).x};
}

#endif
