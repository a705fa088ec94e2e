// clock and clock_t are built in.
#pragma once

#include <stddef.h>

#ifdef __GPURTC_HIP_HEADER__
typedef long clock_t;
#endif
typedef long long time_t; // as libcu++ has it
