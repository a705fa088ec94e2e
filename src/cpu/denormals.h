/* Under -ftz=true CUDA flushes only floats, but an x86 processor's switch covers doubles too. So
 * the kernel runs with the switch on, and its assembly turns it off around each use of a double. */
#ifndef GRT_CPU_DENORMALS_H
#define GRT_CPU_DENORMALS_H

#include "common/text.h"

void grt_keep_double_denormals(grt_span assembly, grt_buf *out);

#endif
