/* Any text survives the IR stage, as a whole program and as one unit of several, and so does the
 * search for hazards and for their places. */
#include "fuzz.h"
#include "translate/ir/hazards.h"
#include "translate/ir/stage.h"

static void check_rewriting(grt_span text, const char *unit, bool *has_hazards)
{
    grt_buf out = {0};
    gpurtc_status status = grt_rewrite_ir(text, unit, &out, has_hazards);
    require(status == GPURTC_OK ? out.size > 0 : status == GPURTC_E_COMPILE && out.size == 0);
    grt_buf_free(&out);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    grt_span text = {(const char *)data, size};
    bool has_hazards = false;
    check_rewriting(text, NULL, &has_hazards);
    check_rewriting(text, "0123456789abcdef0123456789abcdef", NULL);
    if (!has_hazards) return 0;

    grt_ir_module module;
    grt_buf warnings = {0};
    grt_ir_read(text, &module);
    require(grt_find_hazards(&module, &warnings));
    grt_buf_free(&warnings);
    grt_ir_free(&module);
    return 0;
}
