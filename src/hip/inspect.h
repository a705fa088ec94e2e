/* Reading the target, kernels and globals out of an AMD code object. */
#ifndef GRT_HIP_INSPECT_H
#define GRT_HIP_INSPECT_H

#include "common/contents.h"

gpurtc_status grt_code_object_inspect(grt_span code, grt_contents *contents);

#endif
