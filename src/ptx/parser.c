#include "ptx/parser.h"

#include "ptx/scanner.h"

enum { GRT_PTX_MOST_REGISTERS = 4096 };

/* One name of a .reg directive: t, or t<4> for t0 to t3. */
typedef struct grt_ptx_declaration {
    grt_span name;
    size_t block;
    uint64_t copies; /* 0 without <> */
    size_t length;   /* of a vector; otherwise 1 */
    size_t first;    /* register */
} grt_ptx_declaration;

typedef struct grt_ptx_parser {
    grt_span rest;
    grt_ptx_token next;
    grt_ptx_program *program;
    grt_ptx_scope *scope;
    const grt_ptx_step *instruction; /* being read */
    size_t operand_count;
    GRT_ARRAY(grt_ptx_declaration) declarations;
    GRT_ARRAY(size_t) parents; /* of block 1 and up; 0 is outside all braces */
    size_t block;
} grt_ptx_parser;

bool grt_ptx_is_among(grt_span word, grt_span choices)
{
    for (grt_span choice; grt_span_split(&choices, '|', &choice);)
        if (grt_span_equal(word, choice)) return true;
    return false;
}

void grt_ptx_spell_opcode(const grt_ptx_step *step, grt_buf *out)
{
    grt_buf_add_span(out, step->name);
    for (size_t i = 0; i < step->suffix_count; i++)
        grt_buf_printf(out, ".%.*s", GRT_SPAN_ARGS(step->suffixes[i]));
}

/* ---- Tokens ---- */

static bool grt_ptx_fail(grt_ptx_parser *parser, const char *what, grt_span text)
{
    grt_buf *problem = &parser->program->problem;
    if (parser->instruction) grt_ptx_spell_opcode(parser->instruction, problem);
    grt_buf_add_item(problem, " ", "with ");
    grt_buf_printf(problem, "%s '%.*s'", what, GRT_SPAN_ARGS(text));
    return false;
}

static bool grt_ptx_unexpected(grt_ptx_parser *parser)
{
    return parser->next.kind == GRT_PTX_END
               ? grt_ptx_fail(parser, "no operand or bracket before its", grt_span_of(";"))
               : grt_ptx_fail(parser, "an unexpected", parser->next.text);
}

static grt_span grt_ptx_advance(grt_ptx_parser *parser)
{
    grt_span text = parser->next.text;
    parser->next = grt_ptx_scan(&parser->rest);
    return text;
}

static bool grt_ptx_at(const grt_ptx_parser *parser, const char *choices)
{
    return parser->next.text.size && grt_ptx_is_among(parser->next.text, grt_span_of(choices));
}

static bool grt_ptx_accept(grt_ptx_parser *parser, const char *text)
{
    if (!grt_span_is(parser->next.text, text)) return false;
    grt_ptx_advance(parser);
    return true;
}

static bool grt_ptx_expect(grt_ptx_parser *parser, const char *text)
{
    return grt_ptx_accept(parser, text) || grt_ptx_unexpected(parser);
}

/* Takes a suffix, and gives it without its dot; empty if none is next. */
static grt_span grt_ptx_take_suffix(grt_ptx_parser *parser)
{
    if (parser->next.kind != GRT_PTX_SUFFIX) return (grt_span){"", 0};
    grt_span text = grt_ptx_advance(parser);
    return (grt_span){text.data + 1, text.size - 1};
}

/* ---- Names ---- */

/* Whether the current block is `block`, or inside it. */
static bool grt_ptx_sees(const grt_ptx_parser *parser, size_t block)
{
    size_t inner = parser->block;
    while (inner > block) inner = parser->parents.items[inner - 1];
    return inner == block;
}

/* Gives the number of registers that the name stands for, and the first; 0 if it is unknown. */
static size_t grt_ptx_find_registers(const grt_ptx_parser *parser, grt_span name, size_t *first)
{
    grt_span rest = name;
    uint64_t index = 0;
    if (grt_span_take(&rest, "%") && grt_span_take_number(&rest, &index)) {
        *first = (size_t)index;
        return !rest.size && index < parser->operand_count;
    }
    for (size_t i = parser->declarations.count; i-- > 0;) {
        const grt_ptx_declaration *declared = &parser->declarations.items[i];
        size_t stem = declared->name.size;
        if (name.size < stem || !grt_span_equal((grt_span){name.data, stem}, declared->name))
            continue;
        rest = (grt_span){name.data + stem, name.size - stem};
        index = 0;
        if (declared->copies && (!grt_span_take_number(&rest, &index) || index >= declared->copies))
            continue;
        if (rest.size || !grt_ptx_sees(parser, declared->block)) continue;
        *first = declared->first + (size_t)index * declared->length;
        return declared->length;
    }
    return 0;
}

/* The position that x, y, z or w stands for, or r, g, b or a; 4 for anything else. */
static size_t grt_ptx_component(grt_span suffix)
{
    static const char letters[] = "xyzwrgba";
    const char *letter = suffix.size == 1 ? strchr(letters, suffix.data[0]) : NULL;
    return letter ? (size_t)(letter - letters) % 4 : 4;
}

static bool grt_ptx_has_axes(grt_span name)
{
    return grt_ptx_is_among(
        name,
        grt_span_of(
            "%tid|%ntid|%ctaid|%nctaid|%clusterid|%nclusterid|%cluster_ctaid|%cluster_nctaid"));
}

static bool grt_ptx_is_special(grt_span name)
{
    static const char scalars[] =
        "%laneid|%warpid|%nwarpid|%smid|%nsmid|%clock|%clock_hi|%clock64|"
        "%globaltimer|%globaltimer_lo|%globaltimer_hi|%lanemask_eq|"
        "%lanemask_lt|%lanemask_le|%lanemask_gt|%lanemask_ge|%cluster_ctarank|%cluster_nctarank";
    return grt_ptx_has_axes(name) || grt_ptx_is_among(name, grt_span_of(scalars));
}

static bool grt_ptx_spell_special(grt_ptx_parser *parser, grt_span name, grt_buf *out)
{
    size_t axis = grt_ptx_has_axes(name) ? grt_ptx_component(grt_ptx_take_suffix(parser)) : 0;
    if (axis > 2) return grt_ptx_fail(parser, "no .x, .y or .z after", name);
    parser->program->reads_special_register = true;
    grt_buf_printf(out, "__special<__%.*s_, %zu>()", (int)name.size - 1, name.data + 1, axis);
    return true;
}

static bool grt_ptx_spell_name(grt_ptx_parser *parser, grt_ptx_value *value)
{
    grt_span name = grt_ptx_advance(parser);
    size_t first = 0, length = grt_ptx_find_registers(parser, name, &first);
    if (!length && grt_ptx_is_special(name))
        return grt_ptx_spell_special(parser, name, &value->code);
    size_t kept = length ? 0 : grt_ptx_scope_find(parser->scope, name);
    if (!length && !kept) return grt_ptx_fail(parser, "the name", name);
    grt_span suffix = grt_ptx_take_suffix(parser);
    if (length < 2)
        value->selector = suffix;
    else if (grt_ptx_component(suffix) < length)
        first += grt_ptx_component(suffix);
    else
        return grt_ptx_fail(parser, "no component of the vector", name);
    value->kind = GRT_PTX_VARIABLE;
    grt_buf_printf(&value->code, kept ? GRT_PTX_KEPT : GRT_PTX_REGISTER, kept ? kept : first);
    return true;
}

/* ---- Operands ---- */

static bool grt_ptx_at_operator(const grt_ptx_parser *parser)
{
    return grt_ptx_at(parser, "+|-|*|/|%|&|^|<|>|<<|>>|<=|>=|==|!=|&&|?|:") ||
           grt_span_starts(parser->next.text, "|");
}

static bool grt_ptx_spell_term(grt_ptx_parser *parser, grt_buf *out)
{
    if (grt_ptx_accept(parser, "WARP_SZ")) {
        grt_buf_add_text(out, "32LL");
        return true;
    }
    if (parser->next.kind == GRT_PTX_NUMBER && grt_ptx_spell_number(parser->next.text, out)) {
        grt_ptx_advance(parser);
        return true;
    }
    if (parser->next.kind != GRT_PTX_NAME) return grt_ptx_unexpected(parser);
    grt_ptx_value name = {0};
    bool read = grt_ptx_spell_name(parser, &name);
    grt_buf_printf(out, "(long long)%s", grt_buf_text(&name.code));
    grt_buf_free(&name.code);
    return read && (!name.selector.size || grt_ptx_fail(parser, "the selector", name.selector));
}

/* PTX has the operators of C, so they are passed on. A term may be an "n" operand. */
static bool grt_ptx_spell_expression(grt_ptx_parser *parser, grt_buf *out)
{
    grt_buf_add_text(out, "__literal(");
    for (size_t depth = 0;;) {
        while (grt_ptx_at(parser, "+|-|!|~|(")) {
            depth += grt_ptx_at(parser, "(");
            grt_buf_add_span(out, grt_ptx_advance(parser));
            grt_buf_add_char(out, ' ');
        }
        if (!grt_ptx_spell_term(parser, out)) return false;
        for (; depth > 0 && grt_ptx_accept(parser, ")"); depth--) grt_buf_add_char(out, ')');
        if (!grt_ptx_at_operator(parser)) {
            grt_buf_add_char(out, ')');
            return depth == 0 || grt_ptx_unexpected(parser);
        }
        grt_buf_add_char(out, ' ');
        grt_buf_add_span(out, grt_ptx_advance(parser));
        grt_buf_add_char(out, ' ');
    }
}

static grt_ptx_value *grt_ptx_add_value(grt_ptx_parser *parser, grt_ptx_operand *operand)
{
    if (!operand->count) operand->first = parser->program->values.count;
    grt_ptx_value *value = GRT_APPEND(parser->program->values);
    operand->count += value != NULL;
    return value;
}

/* Reads a lone name, and anything else as an expression. With `may_pair`, a | after
 * a name is left for the caller. */
static bool grt_ptx_read_value(grt_ptx_parser *parser, grt_ptx_operand *operand, bool may_pair)
{
    grt_ptx_value *value = grt_ptx_add_value(parser, operand);
    if (!value) return false;
    if (grt_ptx_accept(parser, "_")) {
        value->kind = GRT_PTX_SINK;
        return true;
    }
    const grt_ptx_parser start = *parser;
    bool has_minus = grt_ptx_accept(parser, "-");
    if (parser->next.kind == GRT_PTX_NAME && !grt_ptx_at(parser, "WARP_SZ")) {
        if (!grt_ptx_spell_name(parser, value)) return false;
        value->has_minus = has_minus;
        if (!grt_ptx_at_operator(parser) || (may_pair && grt_span_is(parser->next.text, "|")))
            return true;
    }
    *parser = start;
    grt_buf_free(&value->code);
    *value = (grt_ptx_value){0};
    return grt_ptx_spell_expression(parser, &value->code);
}

/* The base stays apart, so that the compiler can see which pointer it came from. */
static bool grt_ptx_read_address(grt_ptx_parser *parser, grt_ptx_operand *operand)
{
    operand->shape = GRT_PTX_ADDRESS;
    grt_ptx_value *base = grt_ptx_add_value(parser, operand);
    if (!base) return false;
    if (parser->next.kind != GRT_PTX_NAME)
        grt_buf_set(&base->code, "__number(0)");
    else if (!grt_ptx_spell_name(parser, base))
        return false;
    grt_ptx_value *offset = grt_ptx_add_value(parser, operand);
    if (!offset) return false;
    if (grt_ptx_at(parser, "]"))
        grt_buf_set(&offset->code, "__number(0)");
    else if (!grt_ptx_spell_expression(parser, &offset->code))
        return false;
    return grt_ptx_expect(parser, "]");
}

/* Reads the name of a vector register as the list of its components, if that is what is next. */
static bool grt_ptx_read_whole_vector(grt_ptx_parser *parser, grt_ptx_operand *operand)
{
    grt_span ahead = parser->rest;
    size_t first = 0, length = grt_ptx_find_registers(parser, parser->next.text, &first);
    if (length < 2 || grt_ptx_scan(&ahead).kind == GRT_PTX_SUFFIX) return false;
    grt_ptx_advance(parser);
    operand->shape = GRT_PTX_VECTOR;
    for (size_t i = 0; i < length; i++) {
        grt_ptx_value *value = grt_ptx_add_value(parser, operand);
        if (!value) break;
        value->kind = GRT_PTX_VARIABLE;
        grt_buf_printf(&value->code, GRT_PTX_REGISTER, first + i);
    }
    return true;
}

static bool grt_ptx_read_operand(grt_ptx_parser *parser, grt_ptx_operand *operand, bool is_first)
{
    if (grt_ptx_accept(parser, "[")) return grt_ptx_read_address(parser, operand);
    if (grt_ptx_read_whole_vector(parser, operand)) return true;
    if (grt_ptx_accept(parser, "{")) {
        operand->shape = GRT_PTX_VECTOR;
        do {
            if (!grt_ptx_read_value(parser, operand, false)) return false;
        } while (grt_ptx_accept(parser, ","));
        return grt_ptx_expect(parser, "}");
    }
    if (!grt_ptx_read_value(parser, operand, is_first)) return false;
    if (!grt_ptx_accept(parser, "|")) return true;
    operand->shape = GRT_PTX_PAIR;
    return grt_ptx_read_value(parser, operand, false);
}

/* ---- Instructions, labels and directives ---- */

static bool grt_ptx_end_line(grt_ptx_parser *parser)
{
    return parser->next.kind == GRT_PTX_END || grt_ptx_expect(parser, ";");
}

static bool grt_ptx_read_guard(grt_ptx_parser *parser, grt_ptx_operand *guard)
{
    grt_ptx_value *value = grt_ptx_add_value(parser, guard);
    if (value && grt_ptx_accept(parser, "!")) grt_buf_add_char(&value->code, '!');
    return value && grt_ptx_spell_term(parser, &value->code);
}

static bool grt_ptx_read_step(grt_ptx_parser *parser)
{
    grt_ptx_step *step = GRT_APPEND(parser->program->steps);
    if (!step) return false;
    step->block = parser->block;
    if (grt_ptx_accept(parser, "@") && !grt_ptx_read_guard(parser, &step->guard)) return false;
    if (parser->next.kind != GRT_PTX_NAME) return grt_ptx_unexpected(parser);
    step->name = grt_ptx_advance(parser);
    step->is_label = !step->guard.count && grt_ptx_accept(parser, ":");
    if (step->is_label) return true;

    parser->instruction = step;
    while (parser->next.kind == GRT_PTX_SUFFIX && step->suffix_count < GRT_PTX_MOST_SUFFIXES)
        step->suffixes[step->suffix_count++] = grt_ptx_take_suffix(parser);
    if (grt_span_is(step->name, "bra")) {
        if (parser->next.kind != GRT_PTX_NAME) return grt_ptx_unexpected(parser);
        step->jumps_to = grt_ptx_advance(parser);
    } else if (parser->next.kind != GRT_PTX_END && !grt_ptx_at(parser, ";")) {
        do {
            size_t index = step->operand_count++;
            if (!grt_ptx_read_operand(parser, &step->operands[index], index == 0)) return false;
        } while (step->operand_count < GRT_PTX_MOST_OPERANDS && grt_ptx_accept(parser, ","));
    }
    return grt_ptx_end_line(parser);
}

/* 0 for a type that no register has. */
static unsigned grt_ptx_bits_of(grt_span type)
{
    static const char *const types[] = {"pred|b8|u8|s8", "b16|u16|s16|f16|bf16",
                                        "b32|u32|s32|f32|f16x2|bf16x2", "b64|u64|s64|f64", "b128"};
    for (size_t i = 0; i < GRT_COUNT(types); i++)
        if (grt_ptx_is_among(type, grt_span_of(types[i]))) return 8U << i;
    return 0;
}

static bool grt_ptx_declare(grt_ptx_parser *parser, unsigned bits, size_t length)
{
    grt_ptx_program *program = parser->program;
    if (parser->next.kind != GRT_PTX_NAME) return grt_ptx_unexpected(parser);
    grt_ptx_declaration *declared = GRT_APPEND(parser->declarations);
    if (!declared) return false;
    *declared = (grt_ptx_declaration){grt_ptx_advance(parser), parser->block, 0, length,
                                      parser->operand_count + program->registers.count};
    if (grt_ptx_accept(parser, "<")) {
        grt_span number = parser->next.text;
        if (!grt_span_take_number(&number, &declared->copies)) return grt_ptx_unexpected(parser);
        grt_ptx_advance(parser);
        if (!grt_ptx_expect(parser, ">")) return false;
    }
    if (declared->copies > GRT_PTX_MOST_REGISTERS ||
        program->registers.count > GRT_PTX_MOST_REGISTERS)
        return grt_ptx_fail(parser, "too many registers at", declared->name);
    for (size_t i = 0; i < length * (declared->copies ? declared->copies : 1); i++) {
        grt_ptx_register *added = GRT_APPEND(program->registers);
        if (!added) return false;
        added->bits = bits;
    }
    return true;
}

static bool grt_ptx_read_directive(grt_ptx_parser *parser)
{
    if (grt_ptx_accept(parser, ".pragma")) { /* these only tune NVIDIA's assembler */
        while (parser->next.kind != GRT_PTX_END && !grt_ptx_at(parser, ";"))
            grt_ptx_advance(parser);
        return true;
    }
    if (!grt_ptx_accept(parser, ".reg"))
        return grt_ptx_fail(parser, "the directive", parser->next.text);
    size_t length = grt_ptx_accept(parser, ".v2") ? 2 : grt_ptx_accept(parser, ".v4") ? 4 : 1;
    grt_span type = grt_ptx_take_suffix(parser);
    unsigned bits = grt_ptx_bits_of(type);
    if (!bits) return grt_ptx_fail(parser, "a register of the type", type);
    do {
        if (!grt_ptx_declare(parser, bits, length)) return false;
    } while (grt_ptx_accept(parser, ","));
    return grt_ptx_end_line(parser);
}

static bool grt_ptx_read_line(grt_ptx_parser *parser)
{
    parser->instruction = NULL;
    if (grt_ptx_accept(parser, "{")) {
        size_t *parent = GRT_APPEND(parser->parents);
        if (!parent) return false;
        *parent = parser->block;
        parser->block = parser->parents.count;
    } else if (grt_ptx_accept(parser, "}")) {
        if (parser->block)
            parser->block = parser->parents.items[parser->block - 1];
        else
            grt_ptx_scope_close(parser->scope);
    } else if (parser->next.kind == GRT_PTX_SUFFIX) {
        return grt_ptx_read_directive(parser);
    } else if (!grt_ptx_accept(parser, ";")) {
        return grt_ptx_read_step(parser);
    }
    return true;
}

/* Of the labels that the jump can see, the innermost is in the block that opened last. */
static bool grt_ptx_resolve_jump(grt_ptx_parser *parser, grt_ptx_step *jump)
{
    const grt_ptx_step *steps = parser->program->steps.items, *found = NULL;
    parser->instruction = jump;
    parser->block = jump->block;
    for (const grt_ptx_step *step = steps; step < steps + parser->program->steps.count; step++)
        if (step->is_label && grt_span_equal(step->name, jump->jumps_to) &&
            grt_ptx_sees(parser, step->block) && (!found || step->block > found->block))
            found = step;
    if (!found) return grt_ptx_fail(parser, "the label of another statement,", jump->jumps_to);
    jump->target = (size_t)(found - steps);
    return true;
}

static void grt_ptx_keep(grt_ptx_parser *parser, const grt_ptx_declaration *declared)
{
    grt_ptx_register *first =
        parser->program->registers.items + (declared->first - parser->operand_count);
    if (!declared->copies) first->kept = grt_ptx_scope_add(parser->scope, declared->name);
    grt_buf name = {0};
    for (size_t i = 0; i < declared->copies; i++) {
        grt_buf_truncate(&name, 0);
        grt_buf_printf(&name, "%.*s%zu", GRT_SPAN_ARGS(declared->name), i);
        first[i].kept = grt_ptx_scope_add(parser->scope, grt_buf_span(&name));
    }
    grt_buf_free(&name);
}

/* Later statements see the registers of the blocks that are left open. Outside all blocks, they see
 * those of a statement that is too short to need any for itself. */
static void grt_ptx_keep_open_blocks(grt_ptx_parser *parser)
{
    for (size_t block = 0; block <= parser->block; block++) {
        if (block ? !grt_ptx_sees(parser, block) : parser->program->steps.count > 1) continue;
        if (block) grt_ptx_scope_open(parser->scope);
        for (size_t i = 0; i < parser->declarations.count; i++) {
            const grt_ptx_declaration *declared = &parser->declarations.items[i];
            if (declared->block == block && declared->length == 1) grt_ptx_keep(parser, declared);
        }
    }
}

bool grt_ptx_parse(grt_span text, size_t operand_count, grt_ptx_scope *scope,
                   grt_ptx_program *program)
{
    grt_ptx_parser parser = {
        .rest = text, .program = program, .scope = scope, .operand_count = operand_count};
    grt_ptx_advance(&parser);
    bool parsed = true;
    while (parsed && parser.next.kind != GRT_PTX_END) parsed = grt_ptx_read_line(&parser);
    if (parsed) grt_ptx_keep_open_blocks(&parser);
    for (size_t i = 0; parsed && i < program->steps.count; i++)
        if (program->steps.items[i].jumps_to.size)
            parsed = grt_ptx_resolve_jump(&parser, &program->steps.items[i]);
    free(parser.declarations.items);
    free(parser.parents.items);
    return parsed && !grt_memory_failed();
}

void grt_ptx_program_free(grt_ptx_program *program)
{
    for (size_t i = 0; i < program->values.count; i++) grt_buf_free(&program->values.items[i].code);
    free(program->steps.items);
    free(program->values.items);
    free(program->registers.items);
    grt_buf_free(&program->problem);
    *program = (grt_ptx_program){0};
}
