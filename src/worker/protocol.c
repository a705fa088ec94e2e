#include "worker/protocol.h"

#include "common/error.h"

void grt_reply_put(grt_buf *out, gpurtc_status status, const grt_result *result,
                   const grt_compiler_facts *facts)
{
    /* A failed compile can leave names without their symbols. */
    grt_result whole = *result;
    if (status != GPURTC_OK) whole.name_expressions.count = whole.lowered_names.count = 0;
    grt_put_number(out, status);
    grt_put_bytes(out, grt_span_of(status == GPURTC_OK ? "" : grt_error()));
    grt_result_put(out, &whole);
    grt_facts_put(out, facts);
}

gpurtc_status grt_reply_get(grt_span reply, grt_result *result, grt_compiler_facts *facts)
{
    grt_reader reader = {.rest = reply};
    gpurtc_status status = (gpurtc_status)grt_get_number(&reader);
    grt_span message = grt_get_bytes(&reader);
    grt_result_get(&reader, result);
    grt_facts_get(&reader, facts);
    if (grt_memory_failed()) return grt_fail_memory();
    if (reader.damaged)
        return grt_fail(GPURTC_E_CRASHED, "the compiler's worker sent a damaged reply");
    return status == GPURTC_OK ? status : grt_fail(status, "%.*s", GRT_SPAN_ARGS(message));
}
