// NVIDIA's cooperative groups, libcu++, CUB and cuRAND include other headers, and sources rely on
// that. Here the large ones are read only if the source has one of their names.
#pragma once

#include <cuda/std/cstdint>
#include <nv/target>

#ifdef __GPURTC_NAMES_HALF__
#include <cuda_fp16.h>
#endif
#ifdef __GPURTC_NAMES_BFLOAT16__
#include <cuda_bf16.h>
#endif
#ifdef __GPURTC_NAMES_FP8__
#include <cuda_fp8.h>
#endif
