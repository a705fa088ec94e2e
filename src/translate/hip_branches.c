#include "translate/hip_branches.h"

#include "source/lexer.h"
#include "translate/patterns.h"

static const char grt_hip_words[] =
    "__HIP* HIP_VERSION* HIP_DYNAMIC_SHARED __AMDGCN* __AMDGPU__ __gfx*__ __GFX*__ __GPURTC_HIP__ "
    "USE_HIP USE_ROCM hip*Idx_* hip*Dim_* __builtin_amdgcn_* __hip_*";
static const char grt_wave_functions[] =
    "__shfl __shfl_up __shfl_down __shfl_xor __ballot __any __all __lane_id __lanemask_*";
/* Using one of these shows that the source knows the width of the hardware. */
static const char grt_hardware_words[] =
    "__AMDGCN_WAVEFRONT_SIZE* __builtin_amdgcn_wavefrontsize __builtin_amdgcn_mbcnt_* "
    "__builtin_amdgcn_ballot_* __builtin_amdgcn_read* __builtin_amdgcn_ds_*permute";
static const char grt_half_words[] = "__half* __*2half* half2 cuda_fp16* hip_fp16*";

typedef struct grt_hip_needs {
    bool mentions_hip, wave_functions, wide_masks, knows_width;
    bool warp_size, half, long_long_typedefs;
} grt_hip_needs;

/* Where a scan is among the conditionals of one file. */
typedef struct grt_nesting {
    size_t depth;
    size_t hip_depth; /* of the outermost open conditional that mentions HIP, or 0 */
    bool in_condition;
} grt_nesting;

static void grt_follow_directive(grt_nesting *nesting, grt_lexer after_hash)
{
    grt_token name = grt_lex(&after_hash);
    nesting->in_condition = grt_matches_any(name.text, "if* elif*");
    if (grt_span_starts(name.text, "if")) nesting->depth++;
    if (!grt_token_is(name, "endif") || nesting->depth == 0) return;
    if (nesting->hip_depth == nesting->depth--) nesting->hip_depth = 0;
}

static void grt_note_word(grt_hip_needs *needs, grt_nesting *nesting, grt_span word)
{
    needs->warp_size = needs->warp_size || grt_span_is(word, "warpSize");
    if (!strchr("_HUch", word.data[0])) return; /* how all of the patterns start */
    if (grt_matches_any(word, grt_hip_words)) {
        needs->mentions_hip = true;
        if (nesting->in_condition && !nesting->hip_depth) nesting->hip_depth = nesting->depth;
    }
    if (grt_matches_any(word, grt_hardware_words))
        needs->wave_functions = needs->knows_width = true;
    needs->wave_functions = needs->wave_functions || grt_matches_any(word, grt_wave_functions);
    needs->half = needs->half || grt_matches_any(word, grt_half_words);
}

static void grt_note_number_in_branch(grt_hip_needs *needs, grt_span number)
{
    if (grt_matches_any(number, "64 64u 64U 63 63u 63U")) needs->knows_width = true;
    if (grt_matches_any(number, "0x*ffffffffffffffff* 0x*FFFFFFFFFFFFFFFF*"))
        needs->wide_masks = true;
}

/* Whether the text after a "long" is the rest of "typedef long long int64_t". */
static bool grt_declares_long_long_typedef(grt_lexer lexer)
{
    if (!grt_token_is(grt_lex(&lexer), "long")) return false;
    grt_token name = grt_lex(&lexer);
    while (grt_matches_any(name.text, "int unsigned")) name = grt_lex(&lexer);
    return grt_matches_any(name.text, "int64_t uint64_t ulong");
}

static void grt_scan_for_hip(grt_hip_needs *needs, grt_span text)
{
    grt_nesting nesting = {0};
    grt_lexer lexer = grt_lexer_on(text);
    for (grt_token token = grt_lex(&lexer); token.kind != GRT_TOKEN_END; token = grt_lex(&lexer)) {
        if (token.starts_line) nesting.in_condition = false;
        if (token.starts_line && grt_token_is(token, "#")) grt_follow_directive(&nesting, lexer);
        if (token.kind == GRT_TOKEN_WORD) grt_note_word(needs, &nesting, token.text);
        if (token.kind == GRT_TOKEN_NUMBER && nesting.hip_depth)
            grt_note_number_in_branch(needs, token.text);
        if (grt_token_is(token, "long") && grt_declares_long_long_typedef(lexer))
            needs->long_long_typedefs = true;
    }
}

static void grt_define_if(grt_buf *out, bool wanted, const char *name)
{
    if (wanted) grt_buf_printf(out, "#define __GPURTC_%s__ 1\n", name);
}

void grt_define_hip_needs(const grt_job *job, grt_buf *out)
{
    grt_hip_needs needs = {0};
    for (size_t i = 0; i < job->units.count; i++) {
        const grt_unit *unit = &job->units.items[i];
        if (unit->users) {
            grt_scan_for_hip(&needs, grt_buf_span(&unit->text));
        } else {
            grt_span name = grt_buf_span(&unit->name);
            needs.mentions_hip = needs.mentions_hip || grt_matches_any(name, "gpurtc-cuda-hip-*");
            needs.half = needs.half || grt_matches_any(name, "gpurtc-cuda-cuda_fp16.h");
        }
    }
    if (!needs.mentions_hip) return;

    bool hardware_waves = needs.knows_width ? needs.wave_functions || needs.wide_masks
                                            : needs.wave_functions && !needs.warp_size;
    grt_define_if(out, true, "USES_HIP");
    grt_define_if(out, hardware_waves, "HARDWARE_WAVES");
    grt_define_if(out, needs.warp_size, "USES_WARP_SIZE");
    grt_define_if(out, needs.half, "USES_HALF");
    grt_define_if(out, needs.long_long_typedefs, "USES_LONG_LONG_TYPEDEFS");
}
