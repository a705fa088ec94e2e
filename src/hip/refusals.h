/* clang reports clumsily the calls that gpurtc's headers refuse, and a launch from a kernel. */
#ifndef GRT_HIP_REFUSALS_H
#define GRT_HIP_REFUSALS_H

#include "common/text.h"

/* Rewords each of those in `log` as its place and its reason. */
void grt_hip_tidy_refusals(grt_buf *log);

#endif
