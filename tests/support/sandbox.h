/* Between the parts of the tests' support. */
#ifndef TEST_SANDBOX_H
#define TEST_SANDBOX_H

#include "support/support.h"

void at_end_of_test(void (*release)(void *), void *what);
void begin_with_compiler(const real_compiler *compiler);

#endif
