/* Finds the text that a compiler's messages point at. */
#ifndef GRT_PLACES_H
#define GRT_PLACES_H

#include "translate/diagnostics.h"

/* Fills in the places of the complaints. A compiler that was given preprocessed text knows neither
 * columns nor macros: then a place is a whole line, and the macros on it are added as places. */
void grt_find_places(grt_complaints *complaints, const grt_units *units, bool was_preprocessed);

static inline bool grt_spans_overlap(grt_span a, grt_span b)
{
    return a.data < grt_span_end(b) && b.data < grt_span_end(a);
}

#endif
