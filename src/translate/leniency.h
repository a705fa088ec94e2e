/* NVRTC accepts some things that clang does not. Each can be cured, but at a price that a source
 * without the fault should not pay, so a cure is applied only after clang has complained. */
#ifndef GRT_LENIENCY_H
#define GRT_LENIENCY_H

#include "common/job.h"

/* Changes `job` to cure what `log` complains of. False if there is nothing new to try.
 * `tried` starts at zero. */
bool grt_apply_cures(const char *log, unsigned *tried, grt_job *job);

#endif
