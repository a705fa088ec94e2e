/* Runs a compile job: preprocess, rewrite, compile, link. */
#include "common/error.h"
#include "common/names.h"
#include "cpu/cpu.h"
#include "cpu/cxx.h"
#include "cpu/declarations.h"
#include "cpu/denormals.h"
#include "cpu/link.h"
#include "cpu/options.h"
#include "translate/mapping.h"

#define GRT_CXX_SOURCE "source.cpp"
#define GRT_CLANG_VERSION "__gpurtc_clang =" /* see qualifiers.h */

/* Ends the part of the preprocessed text that precompiled headers stand for. */
#define GRT_END_OF_HEADERS "struct __gpurtc_end_of_headers;"

static gpurtc_status grt_cxx_preprocess(grt_cxx *cxx, grt_buf *text)
{
    const grt_job *job = cxx->job;
    grt_buf source = {0}, raw = {0};
    grt_buf_add_text(&source, "#line 1 \"<gpurtc>\"\n#include \"" GRT_PRELUDE_UNIT "\"\n");
    if (job->precompiled.size)
        grt_buf_printf(&source, "%s" GRT_END_OF_HEADERS "\n", grt_buf_text(&job->leading));
    grt_buf_add_span(&source, grt_buf_span(&job->units.items[0].text));
    grt_declare_names(&job->name_expressions, "used, weak", &source);

    GRT_CXX_ADD(cxx, "-E", "-nostdinc");
    gpurtc_status status = grt_cxx_add_input(cxx, GRT_CXX_SOURCE, grt_buf_span(&source));
    if (status == GPURTC_OK) status = grt_workspace_write_headers(&cxx->workspace, &job->units);
    if (status == GPURTC_OK) status = grt_cxx_step(cxx, &raw);
    grt_workspace_hide(&cxx->workspace, grt_buf_text(&raw), text);
    const char *version = strstr(grt_buf_text(text), GRT_CLANG_VERSION);
    if (version) cxx->clang = strtoul(version + strlen(GRT_CLANG_VERSION), NULL, 10);
    grt_buf_free(&source);
    grt_buf_free(&raw);
    return status;
}

/* Takes the headers off `text`, and has the compiler read them precompiled. */
static gpurtc_status grt_cxx_use_precompiled(grt_cxx *cxx, grt_span *text, grt_buf *start)
{
    static const char name[] = "headers.pch";
    const char *path = grt_workspace_path(&cxx->workspace, name);
    const char *end = grt_span_find(*text, GRT_END_OF_HEADERS);
    if (!end) return grt_fail(GPURTC_E_COMPILE, "the preprocessor lost the end of the headers");
    *text = grt_span_between(end, grt_span_end(*text));
    grt_buf_add_text(start, "# 1 \"" GRT_CXX_SOURCE "\"\n"); /* the object holds this name */
    if (cxx->clang) {
        GRT_CXX_ADD(cxx, "-Xclang", "-include-pch", "-Xclang", path, "-Xclang",
                    "-fno-validate-pch");
    } else {
        grt_buf_add_text(start, "#pragma GCC pch_preprocess ");
        grt_add_quoted(start, grt_span_of(path));
        grt_buf_add_char(start, '\n');
    }
    return grt_workspace_write(&cxx->workspace, name, grt_buf_span(&cxx->job->precompiled));
}

/* With the checks, a division by zero is an error of the launch, and to g++ the end of a function
 * that lacks its return is not a place that is never reached. */
static void grt_cxx_imitate_nvrtc(grt_cxx *cxx)
{
    GRT_CXX_ADD(cxx, "-fsanitize=integer-divide-by-zero,unreachable",
                "-fno-sanitize-recover=integer-divide-by-zero");
    if (cxx->clang)
        GRT_CXX_ADD(cxx, "-fno-strict-return", "-fno-strict-float-cast-overflow",
                    "-Wno-c++11-narrowing", "-Qunused-arguments");
    else
        GRT_CXX_ADD(cxx, "-fsanitize=float-cast-overflow",
                    "-fno-sanitize-recover=float-cast-overflow", "-fpermissive", "-Wno-narrowing");
    if (cxx->clang >= 14)
        GRT_CXX_ADD(cxx, "-Xclang",
                    cxx->clang == 14 ? GRT_ALLOW_UNSET_VALUES_IN_CLANG_14 : GRT_ALLOW_UNSET_VALUES);
}

/* Gives assembly, or the precompiled headers if that is the job. */
static gpurtc_status grt_cxx_generate(grt_cxx *cxx, grt_span text, grt_buf *output)
{
    const grt_job *job = cxx->job;
    grt_cxx_imitate_nvrtc(cxx);
    if (!job->precompiles)
        GRT_CXX_ADD(cxx, "-S");
    else if (cxx->clang)
        GRT_CXX_ADD(cxx, "-S", "-Xclang", "-emit-pch", "-Xclang", "-fmodules-embed-all-files");
    else
        GRT_CXX_ADD(cxx, "-x", "c++-header", "-fpreprocessed");
    grt_buf rewritten = {0};
    gpurtc_status status =
        job->precompiled.size ? grt_cxx_use_precompiled(cxx, &text, &rewritten) : GPURTC_OK;

    grt_edits edits = {0};
    grt_rewrite_kernels(text, grt_strings_has(&job->arguments, GRT_CXX_DEBUG), &edits);
    grt_rewrite_shared(text, &edits);
    grt_rewrite_volatile(text, &edits);
    grt_edits_apply(&edits, text, &rewritten);
    if (status == GPURTC_OK)
        status = grt_cxx_add_input(cxx, "kernels.ii", grt_buf_span(&rewritten));
    if (status == GPURTC_OK) status = grt_cxx_step(cxx, output);
    grt_buf_free(&rewritten);
    return status;
}

/* Gives a shared object, or an object file for a relocatable job. */
static gpurtc_status grt_cxx_assemble(grt_cxx *cxx, grt_buf *assembly, grt_buf *object)
{
    if (grt_strings_has(&cxx->job->arguments, GRT_CXX_FLUSH)) {
        grt_buf switched = {0};
        grt_keep_double_denormals(grt_buf_span(assembly), &switched);
        grt_buf_move(assembly, &switched);
    }
    if (cxx->clang) GRT_CXX_ADD(cxx, "-Qunused-arguments", "-Wa,--no-warn");
    gpurtc_status status = grt_cxx_add_input(cxx, "kernels.s", grt_buf_span(assembly));
    if (status != GPURTC_OK) return status;
    if (!grt_strings_has(&cxx->job->arguments, GRT_CXX_RELOCATABLE))
        return grt_cxx_link(cxx, !grt_calls_sanitizer(grt_buf_span(assembly)), object);
    GRT_CXX_ADD(cxx, "-c");
    return grt_cxx_step(cxx, object);
}

/* Pointers get their values in a link, so an object file has a trial one. */
static gpurtc_status grt_cxx_lower_names(grt_cxx *cxx, const grt_buf *object, grt_result *result)
{
    const grt_strings *expressions = &cxx->job->name_expressions;
    grt_buf linked = {0};
    gpurtc_status status = GPURTC_OK;
    if (grt_strings_has(&cxx->job->arguments, GRT_CXX_RELOCATABLE)) {
        status = grt_cxx_add_input(cxx, "kernels.o", grt_buf_span(object));
        if (status == GPURTC_OK) status = grt_cxx_link(cxx, false, &linked);
        object = &linked;
    }
    grt_read_names(grt_buf_span(object), expressions->count, &result->lowered_names);
    grt_strings_add_all(&result->name_expressions, expressions);
    grt_buf_free(&linked);
    return status != GPURTC_OK ? status : grt_check_names(expressions, &result->lowered_names);
}

static gpurtc_status grt_cxx_compile(grt_cxx *cxx, grt_result *result)
{
    const grt_job *job = cxx->job;
    grt_buf text = {0}, assembly = {0}, *object = &result->code[GPURTC_CODE_CPU_OBJECT];
    gpurtc_status status = grt_cxx_preprocess(cxx, &text);
    if (status == GPURTC_OK)
        status = grt_cxx_generate(cxx, grt_buf_span(&text), job->precompiles ? object : &assembly);
    if (status == GPURTC_OK && !job->precompiles) status = grt_cxx_assemble(cxx, &assembly, object);
    if (status == GPURTC_OK && job->name_expressions.count)
        status = grt_cxx_lower_names(cxx, object, result);
    if (grt_strings_has(&job->arguments, GRT_CXX_RELOCATABLE))
        grt_cpu_link_options(job, &result->link_options);
    grt_buf_free(&text);
    grt_buf_free(&assembly);
    return status;
}

static gpurtc_status grt_cxx_probe(grt_cxx *cxx, grt_compiler_facts *facts)
{
    grt_buf text = {0};
    GRT_CXX_ADD(cxx, "-E", "-P");
    gpurtc_status status = grt_cxx_add_input(cxx, GRT_CXX_SOURCE, grt_span_of("__VERSION__\n"));
    if (status == GPURTC_OK && grt_cxx_step(cxx, &text) != GPURTC_OK)
        status = grt_fail(GPURTC_E_UNAVAILABLE, "cannot read C++: %s %s", grt_error(),
                          grt_buf_text(cxx->log));
    const char *version = grt_buf_text(&text) + strcspn(grt_buf_text(&text), "0123456789");
    grt_buf_add(&facts->version, version, strspn(version, "0123456789."));
    grt_buf_set(&facts->targets, GRT_CPU_TARGET);
    facts->capabilities =
        GPURTC_CAN_MACHINE_CODE | GPURTC_CAN_RELOCATABLE | GPURTC_CAN_LIST_TARGETS;
    grt_buf_free(&text);
    return status;
}

gpurtc_status grt_cxx_run(const grt_job *job, grt_result *result, grt_compiler_facts *facts)
{
    grt_cxx cxx;
    gpurtc_status status = grt_cxx_begin(&cxx, job, result);
    if (status == GPURTC_OK)
        status = job->units.count ? grt_cxx_compile(&cxx, result) : grt_cxx_probe(&cxx, facts);
    grt_cxx_end(&cxx);
    return status;
}
