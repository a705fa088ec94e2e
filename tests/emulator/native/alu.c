/* Runs an arithmetic instruction on a wave: fetches each lane's operands, calls the translated
 * pseudocode, and stores the results. gpu/native.py mirrors the structs and constants. */
#include "pseudocode.h"

#include <fenv.h>
#include <math.h>

enum { MAX_LANES = 64, EXEC = 126, VECTOR_REGISTERS = 512, TARGET = 3 };
enum { NOWHERE, CONSTANT, SCALAR, VECTOR, SCC }; /* where an operand is */
enum { ZEROS, SIGN, PRESERVE };                  /* what fills the rest of a target */
enum { DPP = 1, DPP_READS_ZERO = 2, DPP_READS_INACTIVE = 4 };

typedef struct {
    uint32_t *s;
    uint32_t *v; /* v[register * width + lane]; the accumulator registers start at 256 */
    uint32_t width, scc, mode;
    uint32_t index[4]; /* what s_set_gpr_idx_on adds to the three sources and to the target */
} Wave;

typedef struct {
    uint32_t file, number, words;
    uint32_t first, count;   /* the bits that the instruction sees; a count of 0 means all */
    uint32_t fill;           /* ZEROS, SIGN or PRESERVE */
    uint32_t packed, second; /* whether `count` more bits follow, and from where */
    uint64_t constant;
    uint64_t clear, flip; /* sign bits, for the modifiers abs and neg */
} Operand;

typedef struct {
    Pseudocode *pseudocode;
    Operand sources[3], target;
    Operand mask_source, mask_target; /* one bit for each lane */
    uint32_t writes_exec;             /* the mask goes to EXEC too */
    uint32_t literal, opsel, opsel_hi, neg;
    uint32_t float_width; /* of each result in the target, or 0 for integers */
    uint32_t clamp, omod;
    uint32_t mode_cleared; /* bits of MODE that this instruction takes as 0 */
    uint32_t dpp;
    uint64_t dpp_enabled;       /* the lanes that may be written */
    int8_t dpp_from[MAX_LANES]; /* the lane that supplies the first source, or -1 */
} Operation;

typedef struct {
    uint64_t lanes, mask, values[MAX_LANES];
} Results;

/* ---- Operands ---- */

static uint32_t *word_of(const Wave *wave, const Operand *operand, int slot, int lane, int word)
{
    if (operand->file == SCALAR) return &wave->s[operand->number + word];
    const uint32_t number = (operand->number + wave->index[slot] + word) % VECTOR_REGISTERS;
    return &wave->v[number * wave->width + lane];
}

static uint64_t read_whole(const Wave *wave, const Operand *operand, int slot, int lane)
{
    if (operand->file == SCC) return wave->scc;
    if (operand->file < SCALAR) return operand->constant;
    const uint64_t high = operand->words > 1 ? *word_of(wave, operand, slot, lane, 1) : 0;
    return high << 32 | *word_of(wave, operand, slot, lane, 0);
}

static uint64_t select_bits(const Operand *operand, uint64_t whole)
{
    uint64_t x = whole;
    if (operand->count) {
        x = operand->fill == SIGN ? (uint32_t)signed_bits(whole, operand->first, operand->count)
                                  : bits(whole, operand->first, operand->count);
    }
    if (operand->packed) x |= bits(whole, operand->second, operand->count) << operand->count;
    return (x & ~operand->clear) ^ operand->flip;
}

static uint64_t fetch(const Wave *wave, const Operand *operand, int slot, int lane)
{
    return select_bits(operand, read_whole(wave, operand, slot, lane));
}

static void store(Wave *wave, const Operand *operand, int lane, uint64_t x)
{
    if (operand->file == NOWHERE) return;
    if (operand->count) {
        const uint64_t rest = operand->fill == PRESERVE ? read_whole(wave, operand, TARGET, lane)
                              : operand->fill == SIGN
                                  ? (uint64_t)signed_bits(x, 0, operand->count) << operand->first
                                  : 0;
        x = with_bits(rest, operand->first, operand->count, x);
    }
    *word_of(wave, operand, TARGET, lane, 0) = x;
    if (operand->words > 1) *word_of(wave, operand, TARGET, lane, 1) = x >> 32;
}

/* ---- Modes and output modifiers ---- */

/* Returns whether the host's rounding mode was changed. */
static bool enter_mode(const Wave *wave, const Operation *op)
{
    static const int roundings[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    mode = wave->mode & ~op->mode_cleared;
    const int rounding = op->float_width ? bits(mode, op->float_width == 32 ? 0 : 2, 2) : 0;
    return rounding && !fesetround(roundings[rounding]);
}

static Value modify_float(const Operation *op, Value result)
{
    static const double factors[] = {1, 2, 4, 0.5};
    const int width = op->float_width;
    double x = widen(result, width);
    /* The hardware ignores omod in IEEE mode, and where denormal results are kept. */
    const uint32_t keeps = width == 32 ? MODE_KEEP_OUTPUT_F32 : MODE_KEEP_OUTPUT;
    if (op->omod && !(mode & (MODE_IEEE | keeps))) x = x * factors[op->omod] + 0.0;
    if (op->clamp && (!isnan(x) || mode & MODE_DX10_CLAMP)) x = x > 1 ? 1 : x > 0 ? x : 0;
    return narrow(x, width);
}

static Value modify(const Operation *op, Value result)
{
    const int width = op->float_width;
    if (!width || !(op->clamp || op->omod)) return result;
    for (int first = 0; first < 32 * (int)op->target.words; first += width)
        result = with_bits(result, first, width, modify_float(op, bits(result, first, width)));
    return result;
}

/* ---- Running ---- */

static Lane common_operands(const Wave *wave, const Operation *op)
{
    return (Lane){.SCC = wave->scc,
                  .EXEC = (uint64_t)wave->s[EXEC + 1] << 32 | wave->s[EXEC],
                  .SIMM16 = op->literal,
                  .SIMM32 = op->literal,
                  .OPSEL = op->opsel,
                  .OPSEL_HI = op->opsel_hi,
                  .NEG = op->neg,
                  .saturates = op->clamp};
}

static uint64_t run_lane(const Wave *wave, const Operation *op, Lane *lane, int number)
{
    lane->laneId = number;
    lane->S1 = fetch(wave, &op->sources[1], 1, number);
    lane->S2 = fetch(wave, &op->sources[2], 2, number);
    lane->D0 = fetch(wave, &op->target, TARGET, number);
    op->pseudocode(lane);
    return modify(op, lane->D0);
}

static void compute(const Wave *wave, const Operation *op, Results *results)
{
    const bool rounding_changed = enter_mode(wave, op);
    Lane lane = common_operands(wave, op);
    const uint64_t active = bits(lane.EXEC, 0, wave->width);
    const uint64_t mask = read_whole(wave, &op->mask_source, 0, 0);
    results->lanes = results->mask = 0;
    for (uint64_t left = op->dpp ? active & op->dpp_enabled : active; left; left &= left - 1) {
        const int number = __builtin_ctzll(left), from = op->dpp ? op->dpp_from[number] : number;
        const bool readable = from >= 0 && (active >> from & 1 || op->dpp & DPP_READS_INACTIVE);
        if (!readable && !(op->dpp & DPP_READS_ZERO)) continue;
        const Operand *first = &op->sources[0];
        lane.S0 = select_bits(first, readable ? read_whole(wave, first, 0, from) : 0);
        lane.LANE_BIT = mask >> number & 1;
        results->values[number] = run_lane(wave, op, &lane, number);
        results->lanes |= 1ULL << number;
        results->mask |= (uint64_t)(lane.LANE_BIT & 1) << number;
    }
    if (rounding_changed) fesetround(FE_TONEAREST);
}

static void commit(Wave *wave, const Operation *op, const Results *results)
{
    for (uint32_t lane = 0; lane < wave->width; lane++)
        if (results->lanes >> lane & 1) store(wave, &op->target, lane, results->values[lane]);
    store(wave, &op->mask_target, 0, results->mask);
    if (op->writes_exec)
        store(wave, &(Operand){.file = SCALAR, .number = EXEC, .words = wave->width / 32}, 0,
              results->mask);
}

void run_vector(Wave *wave, const Operation *op)
{
    Results results;
    compute(wave, op, &results);
    commit(wave, op, &results);
}

/* Both halves of a dual instruction read before either writes. */
void run_dual(Wave *wave, const Operation *x, const Operation *y)
{
    Results results[2];
    compute(wave, x, &results[0]);
    compute(wave, y, &results[1]);
    commit(wave, x, &results[0]);
    commit(wave, y, &results[1]);
}

void run_scalar(Wave *wave, const Operation *op)
{
    const bool rounding_changed = enter_mode(wave, op);
    Lane lane = common_operands(wave, op);
    lane.S0 = fetch(wave, &op->sources[0], 0, 0);
    const uint64_t result = run_lane(wave, op, &lane, 0);
    if (rounding_changed) fesetround(FE_TONEAREST);
    wave->scc = lane.SCC & 1;
    wave->s[EXEC] = lane.EXEC;
    wave->s[EXEC + 1] = lane.EXEC >> 32;
    store(wave, &op->target, 0, result);
}
