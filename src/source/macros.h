/* Macros as seen without evaluating any #if: a name may have several definitions, and only the
 * vendor's preprocessor knows which is in force. So text is expanded in every possible way. */
#ifndef GRT_MACROS_H
#define GRT_MACROS_H

#include "common/map.h"
#include "source/lexer.h"

typedef struct grt_macro {
    grt_span name;
    grt_span rest;             /* the parameters, if any, and the body */
    size_t number;             /* unique, from 1 */
    struct grt_macro *earlier; /* the definition of this name that was added before */

    /* For whoever added it. */
    void *owner;
    const char *line_end;
    bool marked;
} grt_macro;

typedef struct grt_macros {
    grt_map latest;
    GRT_ARRAY(grt_macro *) all;
} grt_macros;

/* Adds a #define, whose text must outlive the table. */
void grt_macros_add(grt_macros *macros, const grt_directive *define, void *owner);
grt_macro *grt_macros_find(const grt_macros *macros, grt_span name);
void grt_macros_free(grt_macros *macros);

static inline bool grt_is_has_include(grt_span word)
{
    return grt_span_is(word, "__has_include") || grt_span_is(word, "__has_include_next");
}

enum { GRT_MAX_CHOICES = 32 };

/* An assumption that an expansion rests on. */
typedef struct grt_choice {
    grt_span name;
    grt_macro *definition; /* NULL: the name is not defined */
} grt_choice;

/* Zero this to start. */
typedef struct grt_expansions {
    grt_choice choices[GRT_MAX_CHOICES];
    size_t count, made;
} grt_expansions;

/* Sets `out` to the next way to expand `text`, and `ways` to what that assumes; false when there
 * are no more, or there have been too many. */
bool grt_next_expansion(const grt_macros *macros, grt_span text, grt_expansions *ways,
                        grt_buf *out);

#endif
