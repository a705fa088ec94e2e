// clock and clock_t are built in.
#pragma once

#include <stddef.h>

typedef long time_t;
