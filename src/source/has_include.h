/* Answers __has_include, since the vendor's compiler sees none of the folders.
 *
 * A name that is written out is answered in place. Where macros supply the name or the operator,
 * the test is expanded in every possible way, and the vendor's preprocessor picks the answer that
 * goes with the definitions in force. */
#ifndef GRT_HAS_INCLUDE_H
#define GRT_HAS_INCLUDE_H

#include "source/sources.h"

/* Whether a #define, #if or #elif belongs among sources->tests. */
bool grt_may_test_for_header(const grt_file *file, const grt_directive *directive);

/* Finds every header that those could test for. With `rewrite`, also puts in the answers. */
void grt_visit_header_tests(grt_sources *sources, bool rewrite);

#endif
