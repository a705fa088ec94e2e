/* Small things that NVRTC lets pass, and clang does not. */
#ifndef GRT_LENIENCY_H
#define GRT_LENIENCY_H

#include "translate/failure.h"

/* NVRTC folds `1.0f / 0.0f`, which is how a source without <math.h> writes infinity. */
grt_repair grt_fold_division_by_zero;

/* Source from Windows has `a.##b`, and `A::f` inside class A. */
grt_repair grt_drop_idle_pastes;
grt_repair grt_drop_own_class_name;

/* From clang 22, a deduction guide may not be for the device alone. */
grt_repair grt_share_deduction_guides;

/* A definition that leaves out the __device__ of its declaration is another function to clang. */
bool grt_may_lack_qualifiers(const grt_failure *failure);

/* Whether a function of the source's clashes with one of gpurtc's headers. */
bool grt_redefines_built_in(const grt_failure *failure);

#endif
