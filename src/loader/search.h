/* The search for a vendor's library, in the order of docs/environment.md. It looks at files and
 * loads nothing, so a cache hit can name its compiler without running it; and it goes only as far
 * as its callers ask. */
#ifndef GRT_SEARCH_H
#define GRT_SEARCH_H

#include "loader/folder.h"

/* The lists end with NULL. Folders are patterns for grt_find_folders. */
typedef struct grt_library_spec {
    const char *title;
    const char *variable;                /* names the one to use */
    const char *advice;                  /* how to get one */
    grt_library_name names[2];           /* in order of preference */
    const char *const *home_variables;   /* each names an installation */
    const char *const *wheel_folders;    /* under site-packages */
    const char *const *standard_folders; /* under / or Program Files */

    /* If set, the search is for one of these programs, in the bin folder of each installation,
     * along PATH, and in the standard folders. */
    const char *const *programs;
} grt_library_spec;

/* A file that looks like the library. It lives as long as the process. */
typedef struct grt_candidate {
    char *path;
    grt_buf real_path;
    char *rejection; /* why it proved unusable; read it with grt_candidate_usable */
} grt_candidate;

typedef struct grt_search grt_search;

/* The process's one search for this library with this override: `library`, or else the spec's
 * variable, or none. NULL when memory runs out. */
grt_search *grt_search_for(const grt_library_spec *spec, const char *library);

/* The candidates in order; NULL past the last. */
grt_candidate *grt_search_candidate(grt_search *search, size_t index);

bool grt_candidate_usable(const grt_candidate *candidate);
void grt_candidate_reject(grt_candidate *candidate, const char *reason);

/* Each place tried so far and what was there, one a line. */
void grt_search_report(grt_search *search, grt_buf *report);

/* Sets the error for a search with no usable candidate: GPURTC_E_UNAVAILABLE. */
gpurtc_status grt_search_fail(grt_search *search);

#endif
