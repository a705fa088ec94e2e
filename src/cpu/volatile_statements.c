#include "cpu/declarations.h"

/* A variable that was declared volatile, and the depth of braces that it can be named in. */
typedef struct grt_volatile {
    grt_span name;
    long depth;
    bool is_parameter; /* of a function whose body has not yet begun */
} grt_volatile;

typedef GRT_ARRAY(grt_volatile) grt_volatiles;

static bool grt_is_volatile(const grt_volatiles *known, grt_token token)
{
    for (size_t i = 0; i < known->count && token.kind == GRT_TOKEN_WORD; i++)
        if (grt_span_equal(known->items[i].name, token.text)) return true;
    return false;
}

/* Reads on from `volatile`. In a cast, or in our own headers, it finds no name. */
static void grt_note_volatile(grt_lexer lexer, long braces, bool in_parentheses,
                              grt_volatiles *known)
{
    grt_token name = {0}, token;
    while (!grt_is_one_of(token = grt_lex_code(&lexer), "[=,;(){")) name = token;
    if (name.kind != GRT_TOKEN_WORD || grt_span_starts(name.text, "__") ||
        grt_is_one_of(token, "({"))
        return;
    grt_volatile *variable = GRT_APPEND(*known);
    if (variable) *variable = (grt_volatile){name.text, braces + in_parentheses, in_parentheses};
}

static void grt_leave_scopes(grt_volatiles *known, grt_token token, long braces)
{
    for (size_t i = known->count; i > 0 && grt_token_is(token, "{"); i--)
        known->items[i - 1].is_parameter = false;
    while (known->count && known->items[known->count - 1].depth > braces &&
           (!known->items[known->count - 1].is_parameter || grt_token_is(token, ";")))
        known->count--;
}

/* `name[i] += value;` waits for the other lanes before it, between its loads and its store, and
 * after it. The place in the text orders the waits. */
static void grt_step_assignment(grt_token name, grt_lexer lexer, size_t place, grt_edits *edits)
{
    grt_token token = grt_lex_code(&lexer);
    if (!grt_token_is(token, "[")) return;
    for (; grt_token_is(token, "["); token = grt_lex_code(&lexer)) grt_skip_group(&lexer);
    if (grt_is_one_of(token, "+-*/|&^") && *lexer.at == '=') token = grt_lex_code(&lexer);
    if (!grt_token_is(token, "=") || *lexer.at == '=') return;

    const char *value = lexer.at;
    size_t length = 0;
    for (; !grt_is_one_of(token = grt_lex_code(&lexer), ";,){}"); length++)
        if (grt_is_one_of(token, "([")) grt_skip_group(&lexer);
    if (!grt_token_is(token, ";")) return;
    grt_edit_printf(edits, (grt_span){name.text.data, 0}, "__gpurtc::__step(%zu), (void)(", place);
    if (length > 1) { /* a lone 0 may be a pointer */
        grt_edit_printf(edits, (grt_span){value, 0}, " __gpurtc::__step_with(%zu,", place + 1);
        grt_edit_printf(edits, (grt_span){token.text.data, 0}, ")");
    }
    grt_edit_printf(edits, (grt_span){token.text.data, 0}, "), __gpurtc::__step(%zu)", place + 2);
}

/* After `while`. */
static void grt_poll_in_condition(grt_lexer lexer, const grt_volatiles *known, grt_edits *edits)
{
    if (!grt_token_is(grt_lex_code(&lexer), "(")) return;
    const char *start = lexer.at;
    grt_lexer inside = grt_lexer_on(grt_span_between(start, grt_skip_group(&lexer).text.data));
    bool reads = false;
    for (grt_token token, before = {0}; (token = grt_lex_code(&inside)).kind != GRT_TOKEN_END;
         before = token) {
        if (before.text.data == start && before.kind == GRT_TOKEN_WORD &&
            token.kind == GRT_TOKEN_WORD)
            return; /* a declaration */
        reads = reads || grt_is_volatile(known, token) || grt_token_is(token, "volatile");
    }
    if (reads) grt_edit_printf(edits, (grt_span){start, 0}, "__gpurtc::__poll(), ");
}

void grt_rewrite_volatile(grt_span text, grt_edits *edits)
{
    grt_lexer lexer = grt_lexer_on(text);
    grt_volatiles known = {0};
    long braces = 0, parentheses = 0;
    size_t place = 0;
    for (grt_token token, before = {0}; (token = grt_lex_code(&lexer)).kind != GRT_TOKEN_END;
         before = token) {
        braces += grt_token_is(token, "{") - grt_token_is(token, "}");
        parentheses += grt_token_is(token, "(") - grt_token_is(token, ")");
        if (grt_is_one_of(token, "{};")) grt_leave_scopes(&known, token, braces);
        if (grt_token_is(token, "volatile"))
            grt_note_volatile(lexer, braces, parentheses > 0, &known);
        if (grt_token_is(token, "while")) grt_poll_in_condition(lexer, &known, edits);
        if (parentheses == 0 && grt_is_volatile(&known, token) &&
            (grt_is_one_of(before, ";{})") || grt_token_is(before, "else")))
            grt_step_assignment(token, lexer, place += 3, edits);
    }
    free(known.items);
}
