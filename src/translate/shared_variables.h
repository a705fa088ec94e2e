/* Declarations of __shared__ variables that clang would refuse, or lay out differently. */
#ifndef GRT_SHARED_VARIABLES_H
#define GRT_SHARED_VARIABLES_H

#include "translate/failure.h"
#include "translate/rewrite.h"

/* NVRTC lets one have a constructor, and never runs it. This turns a plain
 * `__shared__ TYPE NAME[...];` whose type could be a class into bare storage and a reference. */
grt_repair grt_unconstruct_shared;

/* `__device__ __shared__` means `__shared__`. */
grt_repair grt_drop_device_beside_shared;

/* NVRTC takes `alignas` after a qualifier too, where clang takes only C's spelling of it. */
grt_repair grt_respell_late_alignas;

/* On NVIDIA, dynamic shared memory starts at a multiple of 16 bytes, and kernels cast it to any
 * type. clang aligns it only for the declared one, which matters if static variables come first. */
grt_rewrite grt_align_dynamic_shared;
bool grt_has_static_shared(const grt_units *units);

#endif
