/* Runs a job through the host's C++ compiler: preprocess, rewrite, compile, link. */
#include "common/env.h"
#include "common/error.h"
#include "common/names.h"
#include "common/os.h"
#include "common/path.h"
#include "cpu/cpu.h"
#include "cpu/declarations.h"
#include "cpu/denormals.h"
#include "cpu/options.h"
#include "translate/assembly.h"

/* Ends the part of the preprocessed text that precompiled headers stand for. */
#define GRT_END_OF_HEADERS "struct __gpurtc_end_of_headers;"

typedef struct grt_cxx {
    const grt_job *job;
    grt_buf folder; /* temporary */
    grt_buf *log;
    bool is_clang;
} grt_cxx;

static void grt_cxx_path(const grt_cxx *cxx, const char *name, grt_buf *path)
{
    grt_path_join(path, grt_buf_span(&cxx->folder), grt_span_of(name));
}

static gpurtc_status grt_cxx_write(const grt_cxx *cxx, const char *name, grt_span text)
{
    grt_buf path = {0};
    grt_cxx_path(cxx, name, &path);
    gpurtc_status status = grt_memory_status();
    if (status == GPURTC_OK && !grt_os_write_new(path.data, text, false))
        status = grt_fail(GPURTC_E_FILE, "cannot write %s: %s", path.data, grt_os_error());
    grt_buf_free(&path);
    return status;
}

static void grt_add_without(grt_buf *out, const char *text, const char *unwanted)
{
    for (const char *found; (found = strstr(text, unwanted)); text = found + strlen(unwanted) + 1)
        grt_buf_add_span(out, grt_span_between(text, found));
    grt_buf_add_text(out, text);
}

static void grt_add_words(grt_strings *arguments, const char *const *words)
{
    for (; *words; words++) grt_strings_add(arguments, *words);
}

/* CXX may have words after the program, as in "ccache g++". */
static void grt_add_program(const char *path, grt_strings *arguments)
{
    const char *command = grt_env("CXX");
    grt_strings words = {0};
    grt_strings_add(arguments, path);
    if (command && !grt_os_is_program(command) && grt_split_words(command, &words) && words.count &&
        strcmp(grt_path_name(words.items[0]), grt_path_name(path)) == 0)
        for (size_t i = 1; i < words.count; i++) grt_strings_add(arguments, words.items[i]);
    grt_strings_free(&words);
}

/* A sanitizer's functions come from the process, not from the link. */
static bool grt_is_sanitizer(const char *argument)
{
    return grt_starts_with(argument, "-fsanitize=");
}

/* Runs one step on the file `input`, with `ours` before the job's arguments, and reads its output.
 */
static gpurtc_status grt_cxx_step(const grt_cxx *cxx, const grt_strings *ours, const char *input,
                                  grt_buf *output)
{
    const grt_strings *given = &cxx->job->arguments;
    grt_strings arguments = {0};
    grt_buf printed = {0}, path = {0};
    grt_add_program(grt_buf_text(&cxx->job->library), &arguments);
    grt_strings_add_all(&arguments, ours);
    bool links = grt_strings_has(ours, "-shared");
    for (size_t at = 0; at < given->count; at++)
        if (!links || !grt_is_sanitizer(given->items[at]))
            grt_strings_add(&arguments, given->items[at]);
    grt_cxx_path(cxx, input, &path);
    grt_strings_add(&arguments, grt_buf_text(&path));
    grt_strings_add(&arguments, "-o");
    grt_buf_add_text(&path, ".out");
    grt_strings_add(&arguments, grt_buf_text(&path));
    if (links) grt_strings_add(&arguments, "-lm");

    bool made = !grt_memory_failed() && grt_os_run(&arguments, &printed) &&
                grt_os_read(path.data, SIZE_MAX, output, NULL);
    grt_add_without(cxx->log, grt_buf_text(&printed), cxx->folder.data);
    gpurtc_status status = made ? GPURTC_OK
                                : grt_fail(GPURTC_E_COMPILE, "%s failed: %s",
                                           grt_buf_text(&cxx->job->library), grt_os_error());
    grt_strings_free(&arguments);
    grt_buf_free(&printed);
    grt_buf_free(&path);
    return grt_memory_failed() ? grt_fail_memory() : status;
}

static gpurtc_status grt_cxx_preprocess(grt_cxx *cxx, grt_buf *text)
{
    const grt_units *units = &cxx->job->units;
    grt_buf source = {0};
    grt_buf_add_text(&source, "#line 1 \"<gpurtc>\"\n#include \"" GRT_PRELUDE_UNIT "\"\n");
    if (cxx->job->precompiled.size)
        grt_buf_printf(&source, "%s" GRT_END_OF_HEADERS "\n", grt_buf_text(&cxx->job->leading));
    grt_buf_add_span(&source, grt_buf_span(&units->items[0].text));
    grt_declare_names(&cxx->job->name_expressions, "used", &source);
    gpurtc_status status = grt_cxx_write(cxx, "source.cpp", grt_buf_span(&source));
    for (size_t i = 1; i < units->count && status == GPURTC_OK; i++)
        status = grt_cxx_write(cxx, grt_buf_text(&units->items[i].name),
                               grt_buf_span(&units->items[i].text));
    grt_strings ours = {0};
    grt_add_words(&ours, (const char *const[]){"-E", "-nostdinc", NULL});
    if (strstr(grt_path_name(grt_buf_text(&cxx->job->library)), "clang"))
        grt_strings_add(&ours, GRT_ROOM_FOR_REPORTS);
    grt_buf raw = {0};
    if (status == GPURTC_OK) status = grt_cxx_step(cxx, &ours, "source.cpp", &raw);
    grt_add_without(text, grt_buf_text(&raw), cxx->folder.data);
    cxx->is_clang = strstr(grt_buf_text(text), "__nodebug__");
    grt_strings_free(&ours);
    grt_buf_free(&source);
    grt_buf_free(&raw);
    return status;
}

/* Takes the headers off `text`, and has the compiler read them precompiled. */
static gpurtc_status grt_cxx_use_precompiled(const grt_cxx *cxx, grt_span *text, grt_strings *ours,
                                             grt_buf *start)
{
    const char *end = grt_span_find(*text, GRT_END_OF_HEADERS);
    if (!end) return grt_fail(GPURTC_E_COMPILE, "the preprocessor lost the end of the headers");
    *text = grt_span_between(end, grt_span_end(*text));
    grt_buf path = {0};
    grt_cxx_path(cxx, "headers.pch", &path);
    grt_buf_add_text(start, "# 1 \"source.cpp\"\n"); /* the object holds this name */
    if (cxx->is_clang) {
        grt_add_words(ours, (const char *const[]){"-Xclang", "-include-pch", "-Xclang",
                                                  grt_buf_text(&path), "-Xclang",
                                                  "-fno-validate-pch", NULL});
    } else {
        grt_buf_add_text(start, "#pragma GCC pch_preprocess ");
        grt_add_quoted(start, grt_buf_span(&path));
        grt_buf_add_char(start, '\n');
    }
    grt_buf_free(&path);
    return grt_cxx_write(cxx, "headers.pch", grt_buf_span(&cxx->job->precompiled));
}

/* Gives assembly, or the precompiled headers if that is the job. */
static gpurtc_status grt_cxx_generate(const grt_cxx *cxx, grt_span text, grt_buf *output)
{
    /* With the checks, a division by zero is an error of the launch, and to g++ the end of a
     * function that lacks its return is not a place that is never reached. */
    static const char *const for_both[] = {"-fsanitize=integer-divide-by-zero,unreachable",
                                           "-fno-sanitize-recover=integer-divide-by-zero", NULL};
    static const char *const for_gcc[] = {"-fsanitize=float-cast-overflow",
                                          "-fno-sanitize-recover=float-cast-overflow",
                                          "-fpermissive", "-Wno-narrowing", NULL};
    static const char *const for_clang[] = {"-fno-strict-return", "-fno-strict-float-cast-overflow",
                                            "-Wno-c++11-narrowing", "-Qunused-arguments", NULL};
    static const char *const gcc_header[] = {"-x", "c++-header", "-fpreprocessed", NULL};
    static const char *const clang_header[] = {
        "-S", "-Xclang", "-emit-pch", "-Xclang", "-fmodules-embed-all-files", NULL};
    grt_strings ours = {0};
    grt_buf rewritten = {0};
    grt_add_words(&ours, for_both);
    grt_add_words(&ours, cxx->is_clang ? for_clang : for_gcc);
    if (cxx->job->precompiles)
        grt_add_words(&ours, cxx->is_clang ? clang_header : gcc_header);
    else
        grt_strings_add(&ours, "-S");
    gpurtc_status status = cxx->job->precompiled.size
                               ? grt_cxx_use_precompiled(cxx, &text, &ours, &rewritten)
                               : GPURTC_OK;

    grt_edits edits = {0};
    grt_rewrite_kernels(text, grt_strings_has(&cxx->job->arguments, GRT_CXX_DEBUG), &edits);
    grt_rewrite_shared(text, &edits);
    grt_edits_apply(&edits, text, &rewritten);
    if (status == GPURTC_OK) status = grt_cxx_write(cxx, "kernels.ii", grt_buf_span(&rewritten));
    if (status == GPURTC_OK) status = grt_cxx_step(cxx, &ours, "kernels.ii", output);
    grt_strings_free(&ours);
    grt_buf_free(&rewritten);
    return status;
}

static gpurtc_status grt_cxx_link(const grt_cxx *cxx, grt_buf *assembly, grt_buf *object)
{
    if (grt_strings_has(&cxx->job->arguments, GRT_CXX_FLUSH)) {
        grt_buf switched = {0};
        grt_keep_double_denormals(grt_buf_span(assembly), &switched);
        grt_buf_move(assembly, &switched);
    }
    grt_strings ours = {0};
    grt_add_words(&ours, (const char *const[]){"-shared", "-Wl,-Bsymbolic,--as-needed", NULL});
    if (cxx->is_clang)
        grt_add_words(&ours, (const char *const[]){"-nostdlib++", "-Qunused-arguments",
                                                   "-Wa,--no-warn", NULL});

    bool sanitized = false;
    for (size_t i = 0; i < cxx->job->arguments.count; i++)
        sanitized = sanitized || grt_is_sanitizer(cxx->job->arguments.items[i]);
    if (!sanitized) grt_strings_add(&ours, "-Wl,--no-undefined");
    gpurtc_status status = grt_cxx_write(cxx, "kernels.s", grt_buf_span(assembly));
    if (status == GPURTC_OK) status = grt_cxx_step(cxx, &ours, "kernels.s", object);
    grt_strings_free(&ours);
    return status;
}

static gpurtc_status grt_cxx_compile(grt_cxx *cxx, grt_result *result)
{
    grt_buf text = {0}, assembly = {0}, *object = &result->code[GPURTC_CODE_CPU_OBJECT];
    const grt_strings *expressions = &cxx->job->name_expressions;
    gpurtc_status status = grt_cxx_preprocess(cxx, &text);
    if (status == GPURTC_OK) status = grt_cxx_generate(cxx, grt_buf_span(&text), &assembly);
    if (cxx->job->precompiles)
        grt_buf_move(object, &assembly);
    else if (status == GPURTC_OK)
        status = grt_cxx_link(cxx, &assembly, object);
    if (status == GPURTC_OK && expressions->count)
        grt_read_names(grt_buf_span(object), expressions->count, &result->lowered_names);
    if (status == GPURTC_OK) status = grt_check_names(expressions, &result->lowered_names);
    grt_strings_add_all(&result->name_expressions, expressions);
    grt_buf_free(&text);
    grt_buf_free(&assembly);
    return status;
}

static gpurtc_status grt_cxx_probe(grt_cxx *cxx, grt_compiler_facts *facts)
{
    grt_strings ours = {0};
    grt_buf text = {0};
    grt_add_words(&ours, (const char *const[]){"-E", "-P", NULL});
    gpurtc_status status = grt_cxx_write(cxx, "probe.cpp", grt_span_of("__VERSION__\n"));
    if (status == GPURTC_OK && grt_cxx_step(cxx, &ours, "probe.cpp", &text) != GPURTC_OK)
        status = grt_fail(GPURTC_E_UNAVAILABLE, "cannot read C++: %s %s", grt_error(),
                          grt_buf_text(cxx->log));
    const char *version = grt_buf_text(&text) + strcspn(grt_buf_text(&text), "0123456789");
    grt_buf_add(&facts->version, version, strspn(version, "0123456789."));
    grt_buf_set(&facts->targets, GRT_CPU_TARGET);
    facts->capabilities = GPURTC_CAN_MACHINE_CODE | GPURTC_CAN_LIST_TARGETS;
    grt_strings_free(&ours);
    grt_buf_free(&text);
    return status;
}

static void grt_cxx_clean_up(grt_cxx *cxx)
{
    grt_strings names = {0};
    grt_buf path = {0};
    grt_os_list(cxx->folder.data, "", &names);
    for (size_t i = 0; i < names.count; i++) {
        grt_cxx_path(cxx, names.items[i], &path);
        grt_os_remove(grt_buf_text(&path));
    }
    grt_os_remove_folder(cxx->folder.data);
    grt_strings_free(&names);
    grt_buf_free(&path);
    grt_buf_free(&cxx->folder);
}

gpurtc_status grt_cxx_run(const grt_job *job, grt_result *result, grt_compiler_facts *facts)
{
    grt_cxx cxx = {.job = job, .log = &result->log};
    grt_buf_set(&result->target, grt_buf_text(&job->target));
    if (!grt_os_make_temporary_folder("gpurtc-", &cxx.folder))
        return grt_fail(GPURTC_E_FILE, "the C++ compiler needs a folder in TMPDIR: %s",
                        grt_os_error());
    gpurtc_status status =
        job->units.count ? grt_cxx_compile(&cxx, result) : grt_cxx_probe(&cxx, facts);
    grt_cxx_clean_up(&cxx);
    return status;
}
