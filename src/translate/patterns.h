/* Lists of names, written compactly for the tables of this folder. */
#ifndef GRT_PATTERNS_H
#define GRT_PATTERNS_H

#include "common/text.h"

/* Whether `name` matches one of `patterns`, which blanks separate. In a pattern, * stands for any
 * text, # for a digit, and a last ? makes the character before it optional. */
bool grt_matches_any(grt_span name, const char *patterns);

#endif
