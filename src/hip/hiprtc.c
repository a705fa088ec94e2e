/* Runs a job through hiprtc. */
#include "common/error.h"
#include "common/names.h"
#include "hip/hip.h"
#include "hip/hiprtc_api.h"
#include "hip/installation.h"
#include "hip/prelude.h"
#include "hip/refusals.h"
#include "hip/target.h"
#include "loader/bind.h"
#include "loader/once.h"

#define GRT_RELOCATABLE "-fgpu-rdc"

typedef struct grt_hiprtc {
    struct {
        GRT_HIPRTC_API(GRT_SLOT)
    } api;
    struct {
        GRT_COMGR_API(GRT_SLOT)
    } comgr;
    uint64_t features;
} grt_hiprtc;

static gpurtc_status grt_hiprtc_load(const char *path, const void *comgr, void *state)
{
    static const grt_binding bindings[] = {GRT_HIPRTC_API(GRT_BINDING)};
    static const grt_binding comgr_bindings[] = {GRT_COMGR_API(GRT_BINDING)};
    grt_hiprtc *hiprtc = state;
    if (!comgr)
        return grt_fail(GPURTC_E_UNAVAILABLE,
                        "its libamd_comgr is missing, and belongs in the same folder");

    /* hiprtc opens comgr by its bare name, and crashes on another version's. */
    grt_buf rival = {0};
    grt_find_rival_comgr(comgr, &rival);
    gpurtc_status status = GPURTC_OK;
    if (rival.size)
        status =
            grt_fail(GPURTC_E_UNSUPPORTED,
                     "%s cannot run in a process that holds %s; turn workers on", path, rival.data);
    else if (grt_bind(comgr, comgr_bindings, GRT_COUNT(comgr_bindings), &hiprtc->comgr, NULL) !=
             GPURTC_OK)
        status = grt_fail(GPURTC_E_UNAVAILABLE, "its %s %s", (const char *)comgr, grt_error());
    else
        status = grt_bind(path, bindings, GRT_COUNT(bindings), &hiprtc->api, &hiprtc->features);
    grt_buf_free(&rival);
    return status;
}

static void grt_list_processors(const grt_hiprtc *hiprtc, const char *separator, grt_buf *out)
{
    size_t count = 0;
    hiprtc->comgr.target_count(&count);
    for (size_t i = 0; i < count; i++) {
        const char *name = NULL;
        if (hiprtc->comgr.target_name(i, &name) == 0 && grt_starts_with(name, GRT_AMD_TRIPLE))
            grt_buf_add_item(out, separator, name + strlen(GRT_AMD_TRIPLE));
    }
}

static bool grt_comgr_knows(const grt_hiprtc *hiprtc, grt_span target)
{
    grt_buf name = {0};
    grt_comgr_node facts = {0};
    grt_buf_printf(&name, GRT_AMD_TRIPLE "%.*s", GRT_SPAN_ARGS(target));
    bool known = hiprtc->comgr.target_facts(grt_buf_text(&name), &facts) == 0;
    if (known) hiprtc->comgr.destroy(facts);
    grt_buf_free(&name);
    return known;
}

/* A processor or a feature that comgr lacks crashes hiprtc. */
static gpurtc_status grt_hiprtc_check_target(const grt_hiprtc *hiprtc, const char *target)
{
    grt_span processor = grt_hip_processor(target);
    if (grt_comgr_knows(hiprtc, grt_span_of(target))) return GPURTC_OK;
    if (grt_comgr_knows(hiprtc, processor))
        return grt_fail(GPURTC_E_TARGET, "the target %s names a feature that %.*s does not have",
                        target, GRT_SPAN_ARGS(processor));
    grt_buf list = {0};
    grt_list_processors(hiprtc, ", ", &list);
    grt_set_error("this hiprtc does not support %s; it has %s", target, grt_buf_text(&list));
    grt_buf_free(&list);
    return GPURTC_E_TARGET;
}

static void grt_hiprtc_fetch(grt_hiprtc_program program,
                             grt_hiprtc_result (*get_size)(grt_hiprtc_program, size_t *),
                             grt_hiprtc_result (*get)(grt_hiprtc_program, char *), grt_buf *out)
{
    size_t size = 0;
    char *to = get_size(program, &size) == 0 && size ? grt_buf_extend(out, size) : NULL;
    if (to && get(program, to) != 0) grt_buf_free(out);
}

/* Appends the log without the paths of comgr's temporary folder, which differ at each compile. */
static void grt_add_clean_log(grt_buf *out, const char *log)
{
    static const char folder[] = GRT_BY_SYSTEM("/", "\\") "comgr-";
    for (const char *mark = strstr(log, folder); mark; mark = strstr(log, folder)) {
        const char *start = mark, *end = mark + strcspn(mark, " :\n");
        while (start > log && !strchr(" \n'\"(", start[-1])) start--;
        while (end[-1] != '/' && end[-1] != folder[0]) end--;
        grt_buf_add_span(out, grt_span_between(log, start));
        log = end;
    }
    grt_buf_add_text(out, log);
    if (out->size && out->data[out->size - 1] != '\n') grt_buf_add_char(out, '\n');
}

static gpurtc_status grt_hiprtc_fail(const grt_hiprtc *hiprtc, grt_hiprtc_result code,
                                     const grt_buf *log)
{
    const char *text = hiprtc->api.error_text(code);
    return grt_fail(GPURTC_E_COMPILE, "hiprtc answered %s%s", text ? text : "an unknown error",
                    log->size ? ""
                              : ", with no log. It does that when TMPDIR cannot be written, or "
                                "when its libamd_comgr is of another version");
}

static void grt_hiprtc_arguments(const grt_hiprtc *hiprtc, const grt_job *job,
                                 grt_strings *arguments, grt_buf *log)
{
    grt_strings_printf(arguments, "--offload-arch=%s", grt_buf_text(&job->target));
    if (strstr(grt_buf_text(&job->target), "-generic"))
        grt_strings_add(arguments, "-mcode-object-version=6");
    for (size_t i = 0; i < job->arguments.count; i++) {
        const char *argument = job->arguments.items[i];
        if (strcmp(argument, GRT_RELOCATABLE) != 0 || (hiprtc->features & GPURTC_CAN_RELOCATABLE))
            grt_strings_add(arguments, argument);
        else
            grt_buf_add_text(log, "warning: this hiprtc cannot make relocatable code, so the "
                                  "program is complete in itself\n");
    }
    /* Otherwise clang names things after its temporary folder, and no two results are equal. */
    if (grt_strings_has(arguments, GRT_RELOCATABLE)) {
        grt_strings_printf(arguments, "-cuid=%s", grt_job_unit_id(job).text);
    } else {
        grt_strings_add(arguments, "-fuse-cuid=none");
    }
}

/* Compiles `source` in place of the first unit. */
static gpurtc_status grt_hiprtc_call(const grt_hiprtc *hiprtc, const grt_units *units,
                                     const grt_buf *source, const grt_strings *arguments,
                                     grt_buf *code, grt_buf *log)
{
    size_t count = units->count;
    const char **names = grt_unit_table(units);
    if (!names || grt_memory_failed()) {
        free(names);
        return grt_fail_memory();
    }
    grt_hiprtc_program program = NULL;
    grt_hiprtc_result answer = hiprtc->api.create(&program, source->data, names[0], (int)count - 1,
                                                  names + count + 1, names + 1);
    if (answer == 0)
        answer =
            hiprtc->api.compile(program, (int)arguments->count, (const char **)arguments->items);
    if (program) grt_hiprtc_fetch(program, hiprtc->api.log_size, hiprtc->api.log, log);
    if (answer == 0 && grt_strings_has(arguments, GRT_RELOCATABLE))
        grt_hiprtc_fetch(program, hiprtc->api.bitcode_size, hiprtc->api.bitcode, code);
    else if (answer == 0)
        grt_hiprtc_fetch(program, hiprtc->api.code_size, hiprtc->api.code, code);
    if (program) hiprtc->api.destroy(&program);
    free(names);
    if (answer != 0) return grt_hiprtc_fail(hiprtc, answer, log);
    return code->size ? GPURTC_OK
                      : grt_fail(GPURTC_E_COMPILE, "hiprtc reported success, but made no code");
}

/* With relocatable code, hiprtc hands back whatever clang wrote. The headers go inside, since their
 * temporary folder will be gone. */
static void grt_ask_for_precompiled(grt_strings *arguments, grt_buf *source)
{
    static const char *const words[] = {GRT_RELOCATABLE, "-Xclang", "-emit-pch", "-Xclang",
                                        "-fmodules-embed-all-files"};
    if (!grt_strings_has(arguments, GRT_RELOCATABLE))
        grt_buf_add_text(source, "#undef __CLANG_RDC__\n");
    for (size_t i = 0; i < GRT_COUNT(words); i++) grt_strings_add(arguments, words[i]);
}

static gpurtc_status grt_hiprtc_compile(const grt_hiprtc *hiprtc, const grt_job *job,
                                        grt_result *result)
{
    static const char *const as_text[] = {"-Xclang", "-emit-llvm", "-Xclang",
                                          "-disable-llvm-passes"};
    const grt_strings *expressions = &job->name_expressions;
    grt_strings arguments = {0}, *symbols = &result->lowered_names;
    grt_buf source = {0}, log = {0}, listing = {0};
    if (job->precompiles && !(hiprtc->features & GPURTC_CAN_RELOCATABLE))
        return grt_fail(GPURTC_E_UNSUPPORTED, "this hiprtc cannot hand a precompiled header back");
    grt_hiprtc_arguments(hiprtc, job, &arguments, &result->log);
    grt_hip_prelude prelude = {0};
    gpurtc_status status = grt_hip_prelude_begin(&prelude, job, &arguments, &source);
    grt_buf_add_span(&source, grt_buf_span(&job->units.items[0].text));
    grt_declare_names(expressions, "device, used, weak", &source);
    if (job->precompiles) grt_ask_for_precompiled(&arguments, &source);

    bool relocatable = grt_strings_has(&arguments, GRT_RELOCATABLE);
    grt_buf *code = &result->code[relocatable ? GPURTC_CODE_BITCODE : GPURTC_CODE_AMD_OBJECT];
    if (status == GPURTC_OK)
        status = grt_hiprtc_call(hiprtc, &prelude.units, &source, &arguments, code, &log);
    grt_add_clean_log(&result->log, grt_buf_text(&log));
    grt_hip_tidy_refusals(&result->log);
    if (status == GPURTC_OK && expressions->count && relocatable) {
        for (size_t i = 0; i < GRT_COUNT(as_text); i++) grt_strings_add(&arguments, as_text[i]);
        status = grt_hiprtc_call(hiprtc, &prelude.units, &source, &arguments, &listing, &log);
        grt_read_listed_names(grt_buf_text(&listing), expressions->count, symbols);
    } else if (status == GPURTC_OK) {
        grt_read_names(grt_buf_span(code), expressions->count, symbols);
    }
    if (status == GPURTC_OK) status = grt_check_names(expressions, symbols);
    grt_strings_add_all(&result->name_expressions, expressions);
    grt_hip_prelude_end(&prelude);
    grt_buf_free(&source);
    grt_buf_free(&log);
    grt_buf_free(&listing);
    grt_strings_free(&arguments);
    return status;
}

/* hiprtcVersion is a constant, so the version comes from a compile, which also tests it. */
static gpurtc_status grt_hiprtc_probe(const grt_hiprtc *hiprtc, grt_compiler_facts *facts)
{
    static const char *const units[][2] = {
        {"probe.cu", "#define TEXT(a, b, c) #a \".\" #b \".\" #c\n"
                     "#define VERSION(a, b, c) TEXT(a, b, c)\n"
                     "#pragma message(\"=\" VERSION(HIP_VERSION_MAJOR, HIP_VERSION_MINOR, "
                     "HIP_VERSION_PATCH))\n"},
        {GRT_PRELUDE_UNIT, "\n"}, /* in place of its own, which is slow to parse */
    };
    static const char label[] = "warning: =";
    grt_job job = {0};
    grt_result result = {0};
    grt_buf_set(&job.target, "gfx90a"); /* every ROCm since 4.2 has it */
    for (size_t i = 0; i < GRT_COUNT(units); i++) {
        grt_unit *unit = GRT_APPEND(job.units);
        if (!unit) continue;
        grt_buf_set(&unit->name, units[i][0]);
        grt_buf_set(&unit->text, units[i][1]);
    }
    gpurtc_status status = grt_memory_status();
    if (status == GPURTC_OK && grt_hiprtc_compile(hiprtc, &job, &result) != GPURTC_OK)
        status = grt_fail(GPURTC_E_UNAVAILABLE, "cannot compile an empty source: %s %s",
                          grt_error(), grt_buf_text(&result.log));
    const char *version = strstr(grt_buf_text(&result.log), label);
    version = version ? version + strlen(label) : "unknown";
    grt_buf_add(&facts->version, version, strcspn(version, " \n"));
    grt_list_processors(hiprtc, ",", &facts->targets);
    facts->capabilities = hiprtc->features | GPURTC_CAN_MACHINE_CODE | GPURTC_CAN_LIST_TARGETS;
    if (hiprtc->features & GPURTC_CAN_RELOCATABLE) facts->capabilities |= GPURTC_CAN_LTO;
    grt_result_free(&result);
    grt_job_free(&job);
    return status;
}

gpurtc_status grt_hiprtc_run(const grt_job *job, grt_result *result, grt_compiler_facts *facts)
{
    static grt_loaded_set loaded = {
        .lock = GRT_LOCK_LIBRARIES, .state_size = sizeof(grt_hiprtc), .load = grt_hiprtc_load};
    const void *state = NULL;
    gpurtc_status status = grt_load_once(&loaded, grt_buf_text(&job->library),
                                         job->companion.size ? job->companion.data : NULL, &state);
    if (status == GPURTC_OK && job->target.size)
        status = grt_hiprtc_check_target(state, job->target.data);
    if (status != GPURTC_OK) return status;
    grt_buf_set(&result->target, grt_buf_text(&job->target));
    return job->units.count ? grt_hiprtc_compile(state, job, result)
                            : grt_hiprtc_probe(state, facts);
}
