/* Puts gpurtc's prelude in place of hiprtc's built-in header.
 *
 * hiprtc starts every compile with `-include hiprtc_runtime.h`, and the search for that tries the
 * -iquote folders before the one that holds its own copy. Passing a header of that name in memory
 * would be simpler, but recent versions of comgr refuse two headers with one name. */
#ifndef GRT_HIP_PRELUDE_H
#define GRT_HIP_PRELUDE_H

#include "common/job.h"

typedef struct grt_hip_prelude {
    grt_buf folder, header; /* temporary; empty if the job has no prelude */
} grt_hip_prelude;

/* If the job has a prelude, adds the arguments that bring it in, and appends to `source` a check
 * that they did. */
gpurtc_status grt_hip_prelude_begin(grt_hip_prelude *prelude, const grt_job *job,
                                    grt_strings *arguments, grt_buf *source);
void grt_hip_prelude_end(grt_hip_prelude *prelude);

#endif
