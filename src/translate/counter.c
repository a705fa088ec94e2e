#include "translate/counter.h"

#include "translate/rewrite.h"

#include <stdio.h>

#define GRT_END_OF_SOURCE "__gpurtc_end_of_source"

/* The condition takes a number itself, and is false if nothing else did. */
static const char grt_last_report[] =
    "\n#if __COUNTER__\n__GPURTC_ASM(" GRT_END_OF_SOURCE ")\n#endif\n";

static void grt_rename_counter(grt_span text, grt_edits *edits)
{
    if (!grt_span_find(text, "__COUNTER__")) return;
    grt_lexer lexer = grt_lexer_on(text);
    for (grt_token token = grt_lex(&lexer); token.kind != GRT_TOKEN_END; token = grt_lex(&lexer))
        if (grt_token_is(token, "__COUNTER__"))
            grt_edit_printf(edits, token.text, "__GPURTC_COUNTER");
}

void grt_shield_counter(grt_units *units)
{
    if (grt_rewrite_units(units, grt_rename_counter))
        grt_buf_add_text(&units->items[0].text, grt_last_report);
}

bool grt_is_counter_shielded(const grt_units *units)
{
    return grt_ends_with(grt_buf_text(&units->items[0].text), grt_last_report);
}

bool grt_is_end_of_source(const char *statement)
{
    return grt_span_is(grt_span_trim(grt_span_of(statement)), GRT_END_OF_SOURCE);
}

void grt_write_counter_table(const grt_map *taken, uint64_t end, grt_buf *out)
{
    enum { LONGEST = 1 << 20 };
    for (unsigned number = 0, own = 0; number + 1 < end && number < LONGEST; number++) {
        char decimal[16];
        snprintf(decimal, sizeof decimal, "%u", number);
        if (grt_map_get(taken, grt_span_of(decimal))) continue;
        if (own != number) grt_buf_printf(out, "#define __GPURTC_COUNT_%u , %u\n", number, own);
        own++;
    }
}
