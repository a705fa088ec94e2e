// What the standard headers share.
#pragma once

#define __GPURTC_CONSTEXPR __host__ __device__ constexpr
#if __cplusplus >= 201402L
#define __GPURTC_CONSTEXPR14 __host__ __device__ constexpr
#else
#define __GPURTC_CONSTEXPR14 __host__ __device__ inline
#endif

// NVRTC has none of the builtins, but folds these quotients.
#ifdef __GPURTC_CUDA__
#define __GPURTC_INFINITY (1.0f / 0.0f)
#define __GPURTC_NAN (0.0f / 0.0f)
#else
#define __GPURTC_INFINITY __builtin_huge_valf()
#define __GPURTC_NAN __builtin_nanf("")
#endif
