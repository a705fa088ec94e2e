/* Keeps inline PTX away from hiprtc, which would take it for AMD assembly and may abort. */
#ifndef GRT_ASSEMBLY_H
#define GRT_ASSEMBLY_H

#include "common/job.h"

/* In the user's units, turns each PTX statement into an error that fires if a kernel uses it, and
 * gives AMD's register class to the operands of an empty one. AMD assembly is left alone. */
void grt_translate_assembly(grt_job *job);

#endif
