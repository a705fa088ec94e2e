#include "translate/leniency.h"

#include "translate/assembly.h"
#include "translate/extern_variables.h"
#include "translate/mapping.h"
#include "translate/patterns.h"
#include "translate/shared_variables.h"

static bool grt_source_has(const grt_job *job, const char *text)
{
    for (size_t i = 0; i < job->units.count; i++) {
        const grt_unit *unit = &job->units.items[i];
        if (unit->users && grt_span_find(grt_buf_span(&unit->text), text)) return true;
    }
    return false;
}

static bool grt_cure_shared_constructors(grt_job *job)
{
    return grt_rewrite_units(&job->units, grt_unconstruct_shared);
}

static bool grt_cure_device_shared(grt_job *job)
{
    return grt_rewrite_units(&job->units, grt_drop_device_beside_shared);
}

static bool grt_cure_late_alignas(grt_job *job)
{
    return grt_rewrite_units(&job->units, grt_respell_late_alignas);
}

/* A definition that leaves out the __device__ of its declaration is another function to clang. */
static bool grt_cure_missing_qualifiers(grt_job *job)
{
    grt_wrap_unit(&job->units.items[0], "#pragma clang force_cuda_host_device begin\n",
                  "#pragma clang force_cuda_host_device end\n");
    return true;
}

static bool grt_cure_replaced_built_ins(grt_job *job)
{
    grt_unit *prelude = grt_find_unit(&job->units, GRT_PRELUDE_UNIT);
    grt_wrap_unit(prelude, "#define __GPURTC_REPLACEABLE_BUILT_INS__\n", "");
    return true;
}

/* NVRTC folds `1.0f / 0.0f`, which is how a source without <math.h> writes infinity. */
static void grt_multiply_by_infinity(grt_span text, grt_edits *edits)
{
    grt_lexer lexer = grt_lexer_on(text);
    grt_token before = {0};
    for (grt_token token = grt_lex(&lexer); token.kind != GRT_TOKEN_END; token = grt_lex(&lexer)) {
        if (grt_token_is(before, "/") && grt_matches_any(token.text, "0.f? 0.0f? .0f?")) {
            grt_edit_printf(edits, before.text, "*");
            grt_edit_printf(edits, token.text, "__builtin_huge_val%s()",
                            grt_span_find(token.text, "f") ? "f" : "");
        }
        before = token;
    }
}

static bool grt_cure_division_by_zero(grt_job *job)
{
    return grt_rewrite_units(&job->units, grt_multiply_by_infinity);
}

/* Source from Windows has `a.##b`, and `A::f` inside class A. */
static bool grt_cure_microsoft_habits(grt_job *job)
{
    grt_strings_add(&job->arguments, "-fms-extensions");
    grt_strings_add(&job->arguments, "-Wno-invalid-token-paste");
    return true;
}

/* NVRTC reads the body of a function template only when it is used, so an unused one may name
 * things that do not exist. */
static bool grt_cure_unused_templates(grt_job *job)
{
    if (!grt_source_has(job, "template")) return false;
    grt_strings_add(&job->arguments, "-fdelayed-template-parsing");
    return true;
}

/* A HIP branch may need hipCUB, say, where the CUDA branch needs only what gpurtc has. */
static bool grt_cure_hip_branches(grt_job *job)
{
    if (!grt_source_has(job, "__HIP")) return false;
    grt_wrap_unit(grt_find_unit(&job->units, GRT_PRELUDE_UNIT),
                  "#define __GPURTC_CUDA_BRANCHES__\n", "");
    return true;
}

static bool grt_cure_spelling_for_clang_14(grt_job *job)
{
    for (size_t i = 0; i < job->arguments.count; i++) {
        char **argument = &job->arguments.items[i];
        char *older = strcmp(*argument, GRT_ALLOW_UNSET_VALUES) == 0
                          ? grt_strdup(GRT_ALLOW_UNSET_VALUES_IN_CLANG_14)
                          : NULL;
        if (!older) continue;
        free(*argument);
        *argument = older;
        return true;
    }
    return false;
}

static const struct grt_cure {
    const char *complaint;
    bool (*apply)(grt_job *job);
} grt_cure_table[] = {
    {"'" GRT_ALLOW_UNSET_VALUES "'", grt_cure_spelling_for_clang_14},
    {"initialization is not supported for __shared__", grt_cure_shared_constructors},
    {"are not allowed on non-static local variables", grt_cure_device_shared},
    {"an attribute list cannot appear here", grt_cure_late_alignas},
    {"does not match any declaration in", grt_cure_missing_qualifiers},
    {"note: division by zero", grt_cure_division_by_zero},
    {"error: pasting formed", grt_cure_microsoft_habits},
    {"error: extra qualification on member", grt_cure_microsoft_habits},
    {"cannot open source file \"hip", grt_cure_hip_branches},
    {"cannot open source file \"roc", grt_cure_hip_branches},
    {" 'hip", grt_cure_hip_branches},
    {" '__hip", grt_cure_hip_branches},
    {"error: redefinition of '", grt_cure_replaced_built_ins},
    {"differ only in their return type", grt_cure_replaced_built_ins},
};

static bool grt_is_from_clangs_parser(const char *log)
{
    return strstr(log, " error generated") || strstr(log, " errors generated");
}

bool grt_apply_cures(const char *log, unsigned *tried, grt_job *job)
{
    if (!grt_find_unit(&job->units, GRT_PRELUDE_UNIT)) return false; /* the source is not CUDA */
    bool changed = grt_lower_reported_assembly(log, &job->units);
    changed = grt_define_extern_variables(log, &job->units) || changed;
    for (size_t i = 0; i < GRT_COUNT(grt_cure_table); i++) {
        if ((*tried >> i & 1) || !strstr(log, grt_cure_table[i].complaint)) continue;
        *tried |= 1U << i;
        changed = grt_cure_table[i].apply(job) || changed;
    }
    if (changed || (*tried >> GRT_COUNT(grt_cure_table) & 1) || !grt_is_from_clangs_parser(log))
        return changed;
    /* Any complaint could be about an unused template, so this comes last. */
    *tried |= 1U << GRT_COUNT(grt_cure_table);
    return grt_cure_unused_templates(job);
}
