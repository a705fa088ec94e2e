// hipcc reads the host's headers and code too, so for it the host must be a place of its own.
#ifndef __GPURTC_HIPCC_QUALIFIERS_H
#define __GPURTC_HIPCC_QUALIFIERS_H

#pragma push_macro("__x86_64__")
#include_next <gpurtc/qualifiers.h>
#pragma pop_macro("__x86_64__") // the C library takes the sizes of its types from it

#undef __host__
#define __host__ __attribute__((__host__))
#undef __CUDACC_RTC__

#endif
