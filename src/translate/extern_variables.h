/* In code that is not relocatable, NVRTC takes a variable that is only declared `extern` as
 * defined. */
#ifndef GRT_EXTERN_VARIABLES_H
#define GRT_EXTERN_VARIABLES_H

#include "translate/failure.h"

/* Turns into a definition each such declaration that the log complains of: a variable that the
 * linker missed, or one in shared memory whose size is given. False if there is none. */
bool grt_define_extern_variables(grt_failure *failure);

#endif
