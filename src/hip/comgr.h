/* From IR to a code object, by comgr alone. hiprtc would first copy and hash its own header of half
 * a megabyte, at a tenth of a small kernel's time. */
#ifndef GRT_COMGR_H
#define GRT_COMGR_H

#include "hip/hiprtc_steps.h"

/* False if this comgr cannot, or has anything to say. hiprtc is then to be asked. */
bool grt_comgr_compile_ir(const grt_hiprtc *hiprtc, const char *target, grt_span ir,
                          const grt_strings *arguments, grt_buf *code);

#endif
