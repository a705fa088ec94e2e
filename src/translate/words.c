#include "translate/words.h"

#include "source/lexer.h"

bool grt_source_has(const grt_units *units, const char *text)
{
    for (size_t i = 0; i < units->count; i++) {
        const grt_unit *unit = &units->items[i];
        if (unit->users && grt_span_find(grt_buf_span(&unit->text), text)) return true;
    }
    return false;
}

static void grt_count_words(grt_census *census, const grt_unit *unit)
{
    grt_lexer lexer = grt_lexer_on(grt_buf_span(&unit->text));
    for (grt_token token = grt_lex(&lexer); token.kind != GRT_TOKEN_END; token = grt_lex(&lexer)) {
        census->pastes = census->pastes || (unit->users && grt_token_is(token, "##"));
        if (token.kind != GRT_TOKEN_WORD) continue;
        uintptr_t count = (uintptr_t)grt_map_get(&census->counts, token.text) + 1;
        /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
        grt_map_set(&census->counts, token.text, (void *)count);
    }
}

size_t grt_occurrences(grt_census *census, grt_span word)
{
    for (size_t i = 0; i < census->units->count && !census->is_taken; i++)
        grt_count_words(census, &census->units->items[i]);
    census->is_taken = true;
    return census->pastes ? SIZE_MAX : (uintptr_t)grt_map_get(&census->counts, word);
}

size_t grt_count_word(grt_span text, grt_span word)
{
    size_t count = 0;
    grt_lexer lexer = grt_lexer_on(text);
    for (grt_token token = grt_lex(&lexer); token.kind != GRT_TOKEN_END; token = grt_lex(&lexer))
        count += grt_span_equal(token.text, word);
    return count;
}

bool grt_occurs_only_in(grt_census *census, grt_span word, grt_span text)
{
    size_t count = grt_count_word(text, word);
    return count && count == grt_occurrences(census, word);
}

void grt_census_free(grt_census *census)
{
    grt_map_free(&census->counts);
}
