/* Finds out what a source that has branches for HIP expects of them.
 *
 * HIP's shuffles and votes span the hardware's wave, which may have 64 lanes, and CUDA's span 32.
 * Code that takes the width from warpSize is right with either, so it gets 32 like all other CUDA.
 * Code that has its own idea of the width gets the hardware's, as it would from hiprtc. */
#ifndef GRT_HIP_BRANCHES_H
#define GRT_HIP_BRANCHES_H

#include "common/job.h"

/* Appends the macros that tell <gpurtc/prelude.h>; none for a source that never mentions HIP. */
void grt_define_hip_needs(const grt_job *job, grt_buf *out);

#endif
