#include "hip/link.h"

#include "common/error.h"
#include "common/os.h"
#include "common/sha256.h"
#include "hip/hip.h"
#include "hip/installation.h"
#include "hip/target.h"
#include "source/options.h"

/* It ends up in the code, so it leaves out the #line directives, which name folders. */
void grt_add_unit_id(const grt_job *job, grt_strings *arguments)
{
    const grt_unit *source = &job->units.items[0];
    grt_sha256 hash;
    grt_sha256_begin(&hash);
    grt_sha256_add(&hash, source->name.data, source->name.size);
    for (grt_span rest = grt_buf_span(&source->text), line; grt_span_split(&rest, '\n', &line);)
        if (!grt_span_starts(line, "#line ")) grt_sha256_add(&hash, line.data, line.size);
    grt_digest id = grt_sha256_end(&hash);
    grt_strings_printf(arguments, "-cuid=%s", grt_digest_hex(&id).text);
}

/* ---- Running ---- */

static void grt_add_text_unit(grt_job *job, const char *name, const char *text)
{
    grt_unit *unit = GRT_APPEND(job->units);
    if (!unit) return;
    grt_buf_set(&unit->name, name);
    grt_buf_set(&unit->text, text);
}

static gpurtc_status grt_compile_merged(const grt_job *link, const grt_strings *files,
                                        grt_result *result, grt_compiler_facts *facts)
{
    grt_job job = {0};
    grt_buf_set(&job.library, grt_buf_text(&link->library));
    grt_buf_set(&job.companion, grt_buf_text(&link->companion));
    grt_buf_set(&job.target, grt_buf_text(&link->target));
    grt_strings_add_all(&job.arguments, &link->arguments);
    for (size_t i = 0; i < files->count; i++) {
        const char *const words[] = {"-Xclang", "-mlink-bitcode-file", "-Xclang", files->items[i]};
        for (size_t j = 0; j < GRT_COUNT(words); j++) grt_strings_add(&job.arguments, words[j]);
    }
    grt_add_text_unit(&job, "link.cu", "\n");
    grt_add_text_unit(&job, GRT_PRELUDE_UNIT, "\n");
    gpurtc_status status =
        grt_memory_failed() ? grt_fail_memory() : grt_hiprtc_run(&job, result, facts);
    grt_job_free(&job);
    if (status != GPURTC_E_COMPILE) return status;
    /* What it says of bitcode from a later LLVM. */
    const char *log = grt_buf_text(&result->log);
    return strstr(log, "Producer: '")
               ? grt_fail(GPURTC_E_TARGET, "is older than the compiler of an input: %.*s",
                          (int)strcspn(log, "\n"), log)
               : grt_fail(GPURTC_E_LINK, "hiprtc found errors");
}

gpurtc_status grt_hiprtc_link_run(const grt_job *job, grt_result *result, grt_compiler_facts *facts)
{
    grt_buf folder = {0};
    grt_strings files = {0};
    /* The name is like those of comgr's own folders, so the log is cleaned of it too. */
    bool written = grt_os_make_temporary_folder("comgr-gpurtc-", &folder);
    for (size_t i = 0; written && i < job->units.count; i++) {
        grt_strings_printf(&files, "%s/input-%zu.bc", grt_buf_text(&folder), i);
        written = !grt_memory_failed() &&
                  grt_os_write_new(files.items[i], grt_buf_span(&job->units.items[i].text), false);
    }
    gpurtc_status status =
        written ? grt_compile_merged(job, &files, result, facts)
                : grt_fail(GPURTC_E_LINK, "hiprtc needs files in TMPDIR: %s", grt_os_error());
    for (size_t i = 0; i < files.count; i++) grt_os_remove(files.items[i]);
    if (folder.size) grt_os_remove_folder(folder.data);
    grt_strings_free(&files);
    grt_buf_free(&folder);
    return status;
}

/* ---- The table ---- */

static const char *grt_hip_unit_option(const char *target)
{
    (void)target;
    return "--relocatable-device-code=true";
}

static gpurtc_status grt_hip_choose_code(const grt_link_input *input, grt_job *job, grt_span *code)
{
    const grt_result *program = input->program;
    if (!program) return grt_fail(GPURTC_E_FORMAT, "it is not a saved program or LLVM bitcode");
    if (!input->relocatable)
        return grt_fail(GPURTC_E_ARGUMENT, "it is not relocatable; compile it with -rdc=true, and "
                                           "with hipcc or a hiprtc later than 5.2");
    const char *made_for = grt_buf_text(&program->target), *target = grt_buf_text(&job->target);
    if (*made_for && !grt_hip_target_serves(made_for, target))
        return grt_fail(GPURTC_E_TARGET, "it was compiled for %s", made_for);
    *code = grt_buf_span(&program->code[GPURTC_CODE_BITCODE]);
    return GPURTC_OK;
}

/* Each function keeps the floating-point mode and the debug information that it was compiled with.
 */
static void grt_hip_map_link_options(const grt_options *options, grt_job *job)
{
    grt_strings_add(&job->arguments, "-nostdinc");
    if (grt_option_on(options, GRT_OPTION_DEBUG) && !grt_option_on(options, GRT_OPTION_OPTIMIZE))
        grt_strings_add(&job->arguments, "-O0");
    if (!grt_options_float_mode(options).fuse)
        grt_strings_add(&job->arguments, "-ffp-contract=off");
}

static void grt_hip_find_link_companion(const char *library, const char *compiler, grt_buf *comgr)
{
    (void)compiler;
    grt_hiprtc_find_comgr(library, comgr);
}

static const grt_linker grt_hip_linkers[] = {
    {.name = GRT_HIPRTC_LINK_JOB,
     .library = &grt_hiprtc_library,
     .find_companion = grt_hip_find_link_companion,
     .run = grt_hiprtc_link_run},
};

const grt_link_ops grt_hip_link_ops = {
    .linkers = grt_hip_linkers,
    .linker_count = GRT_COUNT(grt_hip_linkers),
    .unit_option = grt_hip_unit_option,
    .choose_code = grt_hip_choose_code,
    .map_options = grt_hip_map_link_options,
};
