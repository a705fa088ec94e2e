/* A compile that failed, as the cures see it. */
#ifndef GRT_FAILURE_H
#define GRT_FAILURE_H

#include "source/edits.h"
#include "translate/places.h"

typedef struct grt_failure {
    const char *log;
    const grt_units *units; /* in which the complaints have their places */
    grt_complaints complaints;
    grt_edits *edits; /* what the cures would change, for each unit */
} grt_failure;

/* False if memory runs out. End it either way. */
bool grt_failure_begin(grt_failure *failure, const char *log, const grt_units *units,
                       bool was_preprocessed);
void grt_failure_end(grt_failure *failure);

grt_edits *grt_edits_at(grt_failure *failure, const grt_place *place);

/* Whether an error has those words. */
bool grt_any_error_says(const grt_failure *failure, const char *words);

/* Whether clang itself found errors, and not a linker or g++. */
bool grt_is_from_clang(const grt_failure *failure);

/* The stretches of one unit that some messages point at. */
typedef GRT_ARRAY(grt_span) grt_blame;

bool grt_is_blamed(const grt_blame *blame, grt_span text);

/* A rewrite that changes only what the compiler complained of. */
typedef void grt_repair(grt_span text, const grt_blame *blame, grt_edits *edits);

/* Repairs the user's text where errors or notes with those words point; "" stands for any error.
 * False if that changes nothing. */
bool grt_repair_blamed(grt_failure *failure, const char *words, grt_repair *repair);

#endif
