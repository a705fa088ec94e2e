/* What every source file needs. */
#ifndef GRT_BASE_H
#define GRT_BASE_H

#include <gpurtc/gpurtc.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define GRT_COUNT(array) (sizeof(array) / sizeof *(array))

#ifdef __GNUC__
#define GRT_PRINTF(position) __attribute__((format(printf, position, (position) + 1)))
#else
#define GRT_PRINTF(position)
#endif

#endif
