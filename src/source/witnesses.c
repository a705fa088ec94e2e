#include "source/witnesses.h"

#include "source/files.h"

/* Defined beside each definition of a macro that a condition asks about, to that one's number. */
#define GRT_WITNESS "__gpurtc_definition_of_"

static void grt_add_witnesses(const grt_macros *macros, grt_span name)
{
    for (grt_macro *macro = grt_macros_find(macros, name); macro; macro = macro->earlier) {
        if (macro->marked) continue;
        macro->marked = true;
        grt_file *file = macro->owner;
        grt_edit_printf(&file->edits, (grt_span){macro->line_end, 0},
                        "\n#undef " GRT_WITNESS "%.*s\n#define " GRT_WITNESS "%.*s %zu",
                        GRT_SPAN_ARGS(name), GRT_SPAN_ARGS(name), macro->number);
    }
}

void grt_add_condition(const grt_macros *macros, const grt_expansions *ways, grt_buf *out)
{
    for (size_t i = 0; i < ways->count; i++) {
        grt_span name = ways->choices[i].name;
        const grt_macro *definition = ways->choices[i].definition;
        grt_buf_printf(out, "%s%sdefined %.*s", i ? " && " : "", definition ? "" : "!",
                       GRT_SPAN_ARGS(name));
        if (!definition) continue;
        grt_buf_printf(out, " && " GRT_WITNESS "%.*s == %zu", GRT_SPAN_ARGS(name),
                       definition->number);
        grt_add_witnesses(macros, name);
    }
}
