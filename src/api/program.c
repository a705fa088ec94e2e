#include "api/program.h"

gpurtc_program *grt_program_make(grt_result *result, gpurtc_origin origin)
{
    gpurtc_program *program = grt_memory_failed() ? NULL : grt_calloc(1, sizeof *program);
    if (!program) return NULL;
    atomic_init(&program->references, 1);
    grt_strings_free(&result->host_files);
    program->result = *result;
    program->origin = origin;
    *result = (grt_result){0};
    return program;
}

void gpurtc_program_release(gpurtc_program *program)
{
    if (!program || atomic_fetch_sub(&program->references, 1) > 1) return;
    grt_result_free(&program->result);
    grt_bundle_free(&program->bundle);
    grt_buf_free(&program->saved);
    free(program);
}
