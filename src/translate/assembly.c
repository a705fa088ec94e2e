#include "translate/assembly.h"

#include "source/edits.h"
#include "source/macros.h"
#include "translate/patterns.h"

static const char grt_amd_mnemonics[] =
    "s_* v_* ds_* global_* flat_* scratch_* buffer_* tbuffer_* image_*";

/* In rising order of certainty: a statement is the highest kind that any of its parts suggests. */
typedef enum grt_assembly_kind {
    GRT_ASSEMBLY_EMPTY,
    GRT_ASSEMBLY_PTX,
    GRT_ASSEMBLY_AMD
} grt_assembly_kind;

typedef struct grt_assembly {
    grt_span keywords; /* such as "asm volatile" */
    grt_span text;     /* the template, as written */
    grt_span operands; /* from the first colon, if there is one */
    grt_assembly_kind kind;
    grt_buf instruction; /* the first */
} grt_assembly;

/* The macros of the whole job, which are collected when a statement first needs them. */
typedef struct grt_lazy_macros {
    const grt_job *job;
    grt_macros table;
    bool collected;
} grt_lazy_macros;

static const grt_macros *grt_macros_of(grt_lazy_macros *macros)
{
    for (size_t i = 0; !macros->collected && i < macros->job->units.count; i++) {
        grt_lexer lexer = grt_lexer_on(grt_buf_span(&macros->job->units.items[i].text));
        for (grt_directive directive; grt_lex_directive(&lexer, &directive);)
            if (grt_span_is(directive.name, "define"))
                grt_macros_add(&macros->table, &directive, NULL);
    }
    macros->collected = true;
    return &macros->table;
}

static void grt_suggest(grt_assembly *statement, grt_assembly_kind kind)
{
    if (kind > statement->kind) statement->kind = kind;
}

/* ---- What a template says ---- */

static void grt_add_literal(grt_buf *code, grt_span literal)
{
    const char *at = memchr(literal.data, '"', literal.size), *end = grt_span_end(literal) - 1;
    bool is_raw = at > literal.data && at[-1] == 'R';
    if (is_raw) {
        const char *open = memchr(at, '(', (size_t)(end - at));
        if (!open) return;
        end -= open - at;
        at = open;
    }
    for (at++; at < end; at++) {
        bool escaped = !is_raw && *at == '\\';
        at += escaped;
        grt_buf_add_char(code, !escaped ? *at : *at == 'n' ? (char)'\n' : (char)' ');
    }
}

/* The first word of a line of assembly that is not a label, a predicate or a comment. */
static grt_span grt_mnemonic_of(grt_span line)
{
    grt_lexer lexer = grt_lexer_on(line);
    for (grt_token token = grt_lex(&lexer); token.kind != GRT_TOKEN_END; token = grt_lex(&lexer)) {
        if (token.starts_line && (grt_token_is(token, ";") || grt_token_is(token, "#"))) break;
        if (token.kind != GRT_TOKEN_WORD && !grt_token_is(token, ".")) continue;
        const char *end = lexer.at;
        while (end < lexer.end && (grt_is_word(*end) || *end == '.')) end++;
        bool is_label =
            end + 1 == lexer.end ? *end == ':' : end < lexer.end && *end == ':' && end[1] != ':';
        bool is_predicate = token.text.data > line.data && strchr("@!", token.text.data[-1]);
        if (!is_label && !is_predicate) return grt_span_between(token.text.data, end);
    }
    return (grt_span){line.data, 0};
}

/* Reads the literals of a template; false if it has other parts, which only macros can explain. */
static bool grt_read_template(grt_assembly *statement, grt_span text)
{
    grt_buf code = {0};
    bool only_literals = true;
    grt_lexer lexer = grt_lexer_on(text);
    for (grt_token token = grt_lex(&lexer); token.kind != GRT_TOKEN_END; token = grt_lex(&lexer)) {
        if (token.kind == GRT_TOKEN_STRING) grt_add_literal(&code, token.text);
        only_literals = only_literals && token.kind == GRT_TOKEN_STRING;
    }
    grt_span rest = grt_buf_span(&code), line = {0};
    while (grt_span_split(&rest, '\n', &line)) {
        grt_span mnemonic = grt_mnemonic_of(line);
        if (mnemonic.size == 0) continue;
        bool is_amd = grt_matches_any(mnemonic, grt_amd_mnemonics);
        grt_suggest(statement, is_amd ? GRT_ASSEMBLY_AMD : GRT_ASSEMBLY_PTX);
        if (!statement->instruction.size && mnemonic.data[0] != '.')
            grt_buf_add_span(&statement->instruction, mnemonic);
    }
    grt_buf_free(&code);
    return only_literals;
}

static void grt_classify(grt_assembly *statement, grt_lazy_macros *macros)
{
    grt_lexer lexer = grt_lexer_on(statement->operands);
    for (grt_token token = grt_lex(&lexer); token.kind != GRT_TOKEN_END; token = grt_lex(&lexer))
        if (grt_matches_any(token.text, "\"*v\" \"*s\" \"*a\""))
            grt_suggest(statement, GRT_ASSEMBLY_AMD);
    if (grt_read_template(statement, statement->text)) return;

    /* What no expansion explains, such as a macro's parameter, is taken for PTX to be safe. */
    bool explained = false;
    grt_expansions ways = {0};
    grt_buf expansion = {0};
    while (grt_next_expansion(grt_macros_of(macros), statement->text, &ways, &expansion))
        explained = grt_read_template(statement, grt_buf_span(&expansion)) || explained;
    if (!explained) grt_suggest(statement, GRT_ASSEMBLY_PTX);
    grt_buf_free(&expansion);
}

/* ---- Finding statements ---- */

static bool grt_is_asm_keyword(grt_span word)
{
    return grt_span_is(word, "asm") || grt_span_is(word, "__asm__") || grt_span_is(word, "__asm");
}

/* Collects the macros that stand for the keyword, as in "#define PTX asm volatile". */
static void grt_find_aliases(grt_span text, grt_map *aliases)
{
    grt_lexer lexer = grt_lexer_on(text);
    for (grt_directive directive; grt_lex_directive(&lexer, &directive);) {
        if (!grt_span_is(directive.name, "define") || grt_span_find(directive.operand, "("))
            continue;
        grt_lexer definition = grt_lexer_on(directive.operand);
        grt_token name = grt_lex(&definition);
        if (grt_is_asm_keyword(grt_lex(&definition).text)) grt_map_set(aliases, name.text, aliases);
    }
}

/* Reads the statement that starts with `keyword`; false if it is not one. */
static bool grt_read_assembly(grt_lexer lexer, grt_token keyword, grt_assembly *statement)
{
    const char *keywords_end = lexer.at;
    grt_token token = grt_lex(&lexer);
    for (; token.kind == GRT_TOKEN_WORD && !token.starts_line; token = grt_lex(&lexer))
        keywords_end = lexer.at;
    if (grt_matches_any(token.text, "volatile __volatile__")) {
        keywords_end = lexer.at;
        token = grt_lex(&lexer);
    }
    if (!grt_token_is(token, "(")) return false;

    const char *start = lexer.at, *colon = NULL;
    for (size_t depth = 1; depth > 0;) {
        token = grt_lex(&lexer);
        if (token.kind == GRT_TOKEN_END) return false;
        if (!colon && depth == 1 && token.text.data[0] == ':') colon = token.text.data;
        if (grt_token_is(token, "(")) depth++;
        if (grt_token_is(token, ")")) depth--;
    }
    statement->keywords = grt_span_between(keyword.text.data, keywords_end);
    statement->text = grt_span_between(start, colon ? colon : token.text.data);
    statement->operands = grt_span_between(grt_span_end(statement->text), token.text.data);
    return true;
}

/* In `int f() asm("name");` the literal is a symbol. An instruction would end in a semicolon. */
static bool grt_names_symbol(const grt_assembly *statement)
{
    return statement->operands.size == 0 &&
           grt_matches_any(grt_span_trim(statement->text), "\"*\"") &&
           !grt_span_find(statement->text, ";");
}

/* ---- Rewriting ---- */

/* An empty statement only stops the optimizer. On AMD, "r" would move a value to a register that
 * all lanes share. */
static void grt_use_vector_registers(grt_edits *edits, grt_span operands)
{
    grt_lexer lexer = grt_lexer_on(operands);
    for (grt_token token = grt_lex(&lexer); token.kind != GRT_TOKEN_END; token = grt_lex(&lexer))
        if (grt_matches_any(token.text, "\"*h\" \"*r\" \"*l\" \"*f\" \"*d\""))
            grt_edit_printf(edits, (grt_span){grt_span_end(token.text) - 2, 1}, "v");
}

static void grt_rewrite_assembly(grt_edits *edits, const grt_assembly *statement)
{
    if (statement->kind == GRT_ASSEMBLY_EMPTY) grt_use_vector_registers(edits, statement->operands);
    if (statement->kind != GRT_ASSEMBLY_PTX || grt_names_symbol(statement)) return;
    const char *instruction = grt_buf_text(&statement->instruction);
    grt_edit_printf(edits, statement->keywords, "__GPURTC_INLINE_PTX(\"%s%s\")",
                    *instruction ? " " : "", instruction);
}

static void grt_translate_unit(grt_span text, const grt_map *aliases, grt_lazy_macros *macros,
                               grt_buf *out)
{
    grt_edits edits = {0};
    grt_lexer lexer = grt_lexer_on(text);
    grt_token before = {0};
    for (grt_token token = grt_lex(&lexer); token.kind != GRT_TOKEN_END;
         before = token, token = grt_lex(&lexer)) {
        if (token.kind != GRT_TOKEN_WORD || grt_token_is(before, "define")) continue;
        if (!grt_is_asm_keyword(token.text) && !grt_map_get(aliases, token.text)) continue;
        grt_assembly statement = {0};
        if (!grt_read_assembly(lexer, token, &statement)) continue;
        grt_classify(&statement, macros);
        grt_rewrite_assembly(&edits, &statement);
        grt_buf_free(&statement.instruction);
        lexer.at = grt_span_end(statement.operands);
    }
    if (edits.count) grt_edits_apply(&edits, text, out);
}

void grt_translate_assembly(grt_job *job)
{
    grt_map aliases = {0};
    bool has_assembly = false;
    for (size_t i = 0; i < job->units.count; i++) {
        grt_span text = grt_buf_span(&job->units.items[i].text);
        if (!job->units.items[i].users || !grt_span_find(text, "asm")) continue;
        has_assembly = true;
        grt_find_aliases(text, &aliases);
    }

    /* The macros point into the units, so those are replaced only at the end. */
    grt_lazy_macros macros = {.job = job};
    grt_buf *edited = has_assembly ? grt_calloc(job->units.count, sizeof *edited) : NULL;
    for (size_t i = 0; edited && i < job->units.count; i++)
        if (job->units.items[i].users)
            grt_translate_unit(grt_buf_span(&job->units.items[i].text), &aliases, &macros,
                               &edited[i]);
    grt_macros_free(&macros.table);
    for (size_t i = 0; edited && i < job->units.count; i++)
        if (edited[i].size) grt_buf_move(&job->units.items[i].text, &edited[i]);
    free(edited);
    grt_map_free(&aliases);
}
