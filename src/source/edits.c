#include "source/edits.h"

#include "source/lexer.h"

void grt_edit_printf(grt_edits *edits, grt_span old, const char *format, ...)
{
    grt_edit *edit = GRT_APPEND(*edits);
    if (!edit) return;
    edit->old = old;
    edit->order = edits->count;
    va_list arguments;
    va_start(arguments, format);
    grt_buf_vprintf(&edit->text, format, arguments);
    va_end(arguments);
}

static int grt_compare_edits(const void *left, const void *right)
{
    const grt_edit *a = left, *b = right;
    if (a->old.data != b->old.data) return a->old.data < b->old.data ? -1 : 1;
    return a->order < b->order ? -1 : 1;
}

static void grt_sort_edits(grt_edits *edits)
{
    if (edits->count) qsort(edits->items, edits->count, sizeof(grt_edit), grt_compare_edits);
}

static bool grt_adds_lines(const grt_edit *edit)
{
    return strchr(grt_buf_text(&edit->text), '\n') != NULL;
}

static bool grt_ends_branch(grt_span directive_name)
{
    return grt_span_is(directive_name, "endif") || grt_span_starts(directive_name, "el");
}

/* Puts a #line after each directive that gained lines. That #line is skipped along with its branch,
 * so every later branch gets one too. */
static void grt_restore_line_numbers(grt_edits *edits, grt_span text)
{
    grt_lexer lexer = grt_lexer_on(text);
    grt_directive directive;
    const char *counted = text.data;
    uint64_t line = 1;
    bool shifted = false;
    for (size_t next = 0, count = edits->count; grt_lex_directive(&lexer, &directive);) {
        line += grt_count_lines(grt_span_between(counted, directive.line_end));
        counted = directive.line_end;
        uint64_t stated = 0;
        if (grt_span_is(directive.name, "line") &&
            grt_span_take_number(&directive.operand, &stated))
            line = stated - 1;

        bool gained = false;
        for (; next < count && edits->items[next].old.data <= directive.line_end; next++)
            gained = gained || grt_adds_lines(&edits->items[next]);
        shifted = shifted || gained;
        if (gained || (shifted && grt_ends_branch(directive.name)))
            grt_edit_printf(edits, (grt_span){directive.line_end, 0}, "\n#line %llu",
                            (unsigned long long)line + 1);
    }
}

void grt_edits_apply(grt_edits *edits, grt_span text, grt_buf *out)
{
    bool adds_lines = false;
    for (size_t i = 0; i < edits->count; i++)
        adds_lines = adds_lines || grt_adds_lines(&edits->items[i]);
    grt_sort_edits(edits);
    if (adds_lines) {
        grt_restore_line_numbers(edits, text);
        grt_sort_edits(edits);
    }
    const char *done = text.data;
    for (size_t i = 0; i < edits->count; i++) {
        const grt_edit *edit = &edits->items[i];
        if (edit->old.data < done) continue;
        grt_buf_add_span(out, grt_span_between(done, edit->old.data));
        grt_buf_add_span(out, grt_buf_span(&edit->text));
        for (size_t lost = grt_count_lines(edit->old); lost > 0; lost--)
            grt_buf_add_text(out, " \\\n");
        done = grt_span_end(edit->old);
    }
    grt_buf_add_span(out, grt_span_between(done, grt_span_end(text)));
    grt_edits_free(edits);
}

void grt_edits_free(grt_edits *edits)
{
    for (size_t i = 0; i < edits->count; i++) grt_buf_free(&edits->items[i].text);
    free(edits->items);
    *edits = (grt_edits){0};
}
