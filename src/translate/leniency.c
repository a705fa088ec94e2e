#include "translate/leniency.h"

#include "source/lexer.h"
#include "translate/patterns.h"

void grt_fold_division_by_zero(grt_span text, const grt_blame *blame, grt_edits *edits)
{
    grt_lexer lexer = grt_lexer_on(text);
    grt_token before = {0};
    for (grt_token token = grt_lex(&lexer); token.kind != GRT_TOKEN_END; token = grt_lex(&lexer)) {
        if (grt_token_is(before, "/") && grt_matches_any(token.text, "0.f? 0.0f? .0f?") &&
            grt_is_blamed(blame, before.text))
            grt_edit_printf(edits, token.text, " ::__gpurtc::__divisor_zero<%s>{}",
                            grt_span_find(token.text, "f") ? "float" : "double");
        before = token;
    }
}

/* Beside these, two tokens that should have been joined could not compile apart. */
void grt_drop_idle_pastes(grt_span text, const grt_blame *blame, grt_edits *edits)
{
    grt_lexer lexer = grt_lexer_on(text);
    grt_token before = {0};
    for (grt_token token = grt_lex(&lexer); token.kind != GRT_TOKEN_END;
         before = token, token = grt_lex(&lexer)) {
        if (!grt_token_is(token, "##") || !grt_is_blamed(blame, token.text)) continue;
        grt_lexer ahead = lexer;
        bool after_arrow = grt_token_is(before, ">") && before.text.data > text.data &&
                           before.text.data[-1] == '-';
        if (after_arrow || grt_matches_any(before.text, ". :: ( ) [ ] ; operator") ||
            grt_matches_any(grt_lex(&ahead).text, ". :: ( ) [ ] ; ,"))
            grt_edit_printf(edits, token.text, "  ");
    }
}

/* Reads what follows the first word of `A::` or `A<T>::`, and any further scopes. */
static bool grt_read_scopes(grt_lexer *lexer)
{
    bool any = false;
    for (grt_lexer ahead = *lexer;;) {
        grt_token token = grt_lex(&ahead);
        for (long angles = grt_token_is(token, "<"); angles;) {
            token = grt_lex(&ahead);
            if (token.kind == GRT_TOKEN_END || grt_matches_any(token.text, "; { } (")) return any;
            angles += grt_token_is(token, "<") - grt_token_is(token, ">");
            if (!angles) token = grt_lex(&ahead);
        }
        if (!grt_token_is(token, "::")) return any;
        *lexer = ahead;
        any = true;
        if (grt_lex(&ahead).kind != GRT_TOKEN_WORD) return true;
    }
}

/* Where a whole line is blamed, it must have just one qualified function. */
void grt_drop_own_class_name(grt_span text, const grt_blame *blame, grt_edits *edits)
{
    for (size_t i = 0; i < blame->count; i++) {
        const char *line = blame->items[i].data, *end = grt_span_end(blame->items[i]);
        while (line > text.data && line[-1] != '\n') line--;
        grt_lexer lexer = grt_lexer_on(grt_span_between(line, grt_span_end(text)));
        grt_span scopes = {0};
        size_t found = 0;
        for (grt_token word;
             (word = grt_lex(&lexer)).kind != GRT_TOKEN_END && word.text.data < end;) {
            if (word.kind != GRT_TOKEN_WORD || !grt_read_scopes(&lexer)) continue;
            grt_lexer ahead = lexer;
            grt_token name = grt_lex(&ahead);
            if (!grt_spans_overlap(name.text, blame->items[i]) ||
                !(grt_matches_any(name.text, "~ operator") || grt_token_is(grt_lex(&ahead), "(")))
                continue;
            scopes = grt_span_between(word.text.data, lexer.at);
            found++;
        }
        if (found == 1) grt_edit_printf(edits, scopes, " ");
    }
}

void grt_share_deduction_guides(grt_span text, const grt_blame *blame, grt_edits *edits)
{
    grt_lexer lexer = grt_lexer_on(text);
    grt_token name = {0}, last = {0};
    size_t depth = 0;
    for (grt_token token; (token = grt_lex(&lexer)).kind != GRT_TOKEN_END; last = token) {
        if (grt_token_is(token, "(") && depth++ == 0) name = last;
        if (grt_token_is(token, ")") && depth) depth--;
        if (!depth && grt_token_is(last, ")") && grt_token_is(token, "-") &&
            name.kind == GRT_TOKEN_WORD && grt_is_blamed(blame, name.text))
            grt_edit_printf(edits, name.text, "__attribute__((host)) %.*s",
                            GRT_SPAN_ARGS(name.text));
    }
}

/* clang has a note for each declaration that comes close, and says how, unless only qualifiers
 * differ. */
bool grt_may_lack_qualifiers(const grt_failure *failure)
{
    for (size_t i = 0; i < failure->complaints.count; i++) {
        const grt_complaint *complaint = &failure->complaints.items[i];
        if (!grt_says(&complaint->remarks.items[0], "does not match any declaration in")) continue;
        if (grt_span_find(complaint->whole, "nearly matches") ||
            !grt_span_find(complaint->whole, "declaration does not match"))
            return true;
    }
    return false;
}

static bool grt_involves_our_headers(const grt_complaint *complaint)
{
    for (size_t i = 0; i < complaint->remarks.count; i++) {
        const grt_unit *unit = complaint->remarks.items[i].places.items[0].unit;
        if (!unit || !unit->users) return true;
    }
    return false;
}

bool grt_redefines_built_in(const grt_failure *failure)
{
    for (size_t i = 0; i < failure->complaints.count; i++) {
        const grt_complaint *complaint = &failure->complaints.items[i];
        const grt_remark *error = &complaint->remarks.items[0];
        if ((grt_span_starts(error->message, "redefinition of ") ||
             grt_says(error, "differ only in their return type")) &&
            grt_involves_our_headers(complaint))
            return true;
    }
    return false;
}
