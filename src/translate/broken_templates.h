/* NVRTC reads the body of a function template only when it is used, so an unused one may hold
 * anything. clang and g++ read it where it stands.
 *
 * Each body with errors is replaced by one that fails if it is instantiated. So a program that
 * then compiles never used it, and all its other code means what it did. */
#ifndef GRT_BROKEN_TEMPLATES_H
#define GRT_BROKEN_TEMPLATES_H

#include "translate/failure.h"

/* What failed bodies instantiate, in <gpurtc/cures.h>: one that is wrong wherever it is read, and
 * one that later declarations might put right. */
#define GRT_HOPELESS_BODY "__hopeless_body"
#define GRT_DOUBTFUL_BODY "__doubtful_body"

typedef enum grt_template_verdict {
    GRT_ERROR_IS_REAL,   /* nothing done to templates could remove some error */
    GRT_BODIES_REPLACED, /* the failure has the edits */
    GRT_ONLY_DELAY_HELPS /* the errors may all be in templates, but replacing bodies will not do */
} grt_template_verdict;

grt_template_verdict grt_replace_broken_templates(grt_failure *failure,
                                                  const grt_strings *name_expressions);

#endif
