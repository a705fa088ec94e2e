// The short names that Unix sources expect.
#pragma once

#include <stddef.h>

typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;
typedef long ssize_t, off_t;
