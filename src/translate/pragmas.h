/* NVRTC ignores an unroll pragma that has no loop or no positive count. clang stops at one. */
#ifndef GRT_PRAGMAS_H
#define GRT_PRAGMAS_H

#include "translate/rewrite.h"

grt_rewrite grt_drop_idle_pragmas;

#endif
