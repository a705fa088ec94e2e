/* Changes to a text, collected in any order and made at once. Every line that is left keeps its
 * number, so diagnostics still point into the user's file. */
#ifndef GRT_EDITS_H
#define GRT_EDITS_H

#include "common/text.h"

typedef struct grt_edit {
    grt_span old;
    grt_buf text;
    size_t order; /* among insertions at one place */
} grt_edit;

typedef GRT_ARRAY(grt_edit) grt_edits;

/* Replaces `old`, a part of the text that may be empty and that overlaps no other edit. Only a
 * replacement that ends a directive may have newlines. */
GRT_PRINTF(3) void grt_edit_printf(grt_edits *edits, grt_span old, const char *format, ...);

/* Appends the edited text to `out`, and frees the edits. */
void grt_edits_apply(grt_edits *edits, grt_span text, grt_buf *out);
void grt_edits_free(grt_edits *edits);

#endif
