#include "translate/leniency.h"

#include "translate/assembly.h"
#include "translate/shared_variables.h"

static bool grt_cure_shared_constructors(grt_units *units)
{
    return grt_rewrite_units(units, grt_unconstruct_shared);
}

static bool grt_cure_device_shared(grt_units *units)
{
    return grt_rewrite_units(units, grt_drop_device_beside_shared);
}

static bool grt_cure_late_alignas(grt_units *units)
{
    return grt_rewrite_units(units, grt_respell_late_alignas);
}

/* A definition that leaves out the __device__ of its declaration is another function to clang. */
static bool grt_cure_missing_qualifiers(grt_units *units)
{
    grt_wrap_unit(&units->items[0], "#pragma clang force_cuda_host_device begin\n",
                  "#pragma clang force_cuda_host_device end\n");
    return true;
}

static bool grt_cure_replaced_built_ins(grt_units *units)
{
    grt_unit *prelude = grt_find_unit(units, GRT_PRELUDE_UNIT);
    grt_wrap_unit(prelude, "#define __GPURTC_REPLACEABLE_BUILT_INS__\n", "");
    return true;
}

static const struct grt_cure {
    const char *complaint;
    bool (*apply)(grt_units *units);
} grt_cure_table[] = {
    {"initialization is not supported for __shared__", grt_cure_shared_constructors},
    {"are not allowed on non-static local variables", grt_cure_device_shared},
    {"an attribute list cannot appear here", grt_cure_late_alignas},
    {"does not match any declaration in", grt_cure_missing_qualifiers},
    {"error: redefinition of '", grt_cure_replaced_built_ins},
    {"differ only in their return type", grt_cure_replaced_built_ins},
};

bool grt_apply_cures(const char *log, unsigned *tried, grt_units *units)
{
    if (!grt_find_unit(units, GRT_PRELUDE_UNIT)) return false; /* the source is not CUDA */
    bool changed = grt_lower_reported_assembly(log, units);
    for (size_t i = 0; i < GRT_COUNT(grt_cure_table); i++) {
        if ((*tried >> i & 1) || !strstr(log, grt_cure_table[i].complaint)) continue;
        *tried |= 1U << i;
        changed = grt_cure_table[i].apply(units) || changed;
    }
    return changed;
}
