/* What the fuzz targets share. */
#ifndef TEST_FUZZ_H
#define TEST_FUZZ_H

#include "common/text.h"

#include <stdio.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define require(condition) require_at(condition, #condition, __LINE__)

static inline void require_at(bool holds, const char *condition, int line)
{
    if (holds) return;
    fprintf(stderr, "line %d requires %s\n", line, condition);
    abort();
}

#endif
