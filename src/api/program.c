#include "api/program.h"

#include "api/abi.h"
#include "api/backends.h"
#include "api/symbols.h"
#include "common/os.h"
#include "source/limits.h"

#define GRT_PROGRAM_MAGIC "gpurtc-p"
enum { GRT_PROGRAM_VERSION = 1 };

gpurtc_program *grt_program_make(grt_result *result, gpurtc_origin origin)
{
    gpurtc_program *program = grt_memory_failed() ? NULL : grt_calloc(1, sizeof *program);
    if (!program) return NULL;
    atomic_init(&program->references, 1);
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

gpurtc_status gpurtc_program_query(const gpurtc_program *program, gpurtc_program_info *info)
{
    if (!program) return grt_fail_null("program");
    const grt_bundle *bundle = &program->bundle;
    gpurtc_program_info ours = {
        .backend = grt_buf_text(&program->result.backend),
        .target = grt_buf_text(&program->result.target),
        .code_kind = grt_result_main_kind(&program->result),
        .origin = program->origin,
        .flags = (program->is_bundle ? GPURTC_PROGRAM_BUNDLE : 0) |
                 (bundle->sources.count ? GPURTC_PROGRAM_SOURCE : 0),
        .entries = (const gpurtc_program *const *)bundle->entries.items,
        .entry_count = bundle->entries.count,
        .files = (const char *const *)bundle->files_read.items,
        .file_count = bundle->files_read.count,
    };
    gpurtc_status status = GRT_CLEAR_INFO(info);
    if (status == GPURTC_OK) GRT_WRITE_INFO(info, &ours);
    return status;
}

const char *gpurtc_program_log(const gpurtc_program *program)
{
    return program ? grt_buf_text(&program->result.log) : "";
}

static gpurtc_status grt_fail_for_bundle(const char *what)
{
    return grt_fail(GPURTC_E_NOT_FOUND,
                    "a bundle has no %s of its own; ask one of gpurtc_program_info.entries", what);
}

gpurtc_status gpurtc_program_code(const gpurtc_program *program, gpurtc_code_kind kind,
                                  const void **code, size_t *size)
{
    static const char *const names[GRT_CODE_KINDS] = {"code",    "CUBIN",    "AMD code object",
                                                      "LTO IR",  "OptiX IR", "PTX",
                                                      "bitcode", "source",   "shared object"};
    if (!code || !size) return grt_fail_null(code ? "size" : "code");
    *code = NULL;
    *size = 0;
    if (!program) return grt_fail_null("program");
    if ((unsigned)kind >= GRT_CODE_KINDS)
        return grt_fail(GPURTC_E_ARGUMENT, "%d is not a gpurtc_code_kind", (int)kind);
    if (program->is_bundle) return grt_fail_for_bundle("code");
    const grt_result *result = &program->result;
    const grt_buf *bytes =
        &result->code[kind == GPURTC_CODE_DEFAULT ? grt_result_main_kind(result) : kind];
    if (!bytes->size)
        return grt_fail(GPURTC_E_NOT_FOUND, "the program for %s has no %s",
                        grt_buf_text(&result->target), names[kind]);
    *code = bytes->data;
    *size = bytes->size;
    return GPURTC_OK;
}

gpurtc_status grt_program_inspect(const gpurtc_program *program, grt_contents *contents)
{
    const grt_result *result = &program->result;
    const grt_backend *backend = grt_backend_named(grt_buf_text(&result->backend));
    gpurtc_code_kind kind = grt_result_main_kind(result);
    grt_span code = grt_buf_span(&result->code[kind]);
    if (program->is_bundle)
        return grt_fail(GPURTC_E_ARGUMENT, "it is a bundle, whose code is linked already");
    if (kind == GPURTC_CODE_DEFAULT || kind == GPURTC_CODE_SOURCE)
        return grt_fail(GPURTC_E_ARGUMENT, "it has no compiled code");
    if (!backend || backend->compile->recognize(code) != kind)
        return grt_fail(GPURTC_E_UNSUPPORTED, "its code is of a kind that gpurtc cannot run");
    return backend->compile->inspect(kind, code, contents);
}

const char *grt_program_symbol(const gpurtc_program *program, const char *expression)
{
    const grt_result *result = &program->result;
    for (size_t i = 0; i < result->name_expressions.count; i++)
        if (grt_same_expression(result->name_expressions.items[i], expression))
            return result->lowered_names.items[i];
    return NULL;
}

gpurtc_status gpurtc_program_lowered_name(const gpurtc_program *program, const char *expression,
                                          const char **symbol)
{
    if (!symbol) return grt_fail_null("symbol");
    *symbol = NULL;
    if (!program || !expression) return grt_fail_null(program ? "expression" : "program");
    if (program->is_bundle) return grt_fail_for_bundle("lowered names");
    *symbol = grt_program_symbol(program, expression);
    if (*symbol) return GPURTC_OK;
    grt_buf list = {0};
    grt_strings_join(&program->result.name_expressions, "; ", &list);
    grt_set_error("\"%s\" is not one of the program's name expressions, which are: %s", expression,
                  list.size ? list.data : "none");
    grt_buf_free(&list);
    return GPURTC_E_NOT_FOUND;
}

static void grt_save_result(const grt_result *result, grt_buf *saved)
{
    grt_buf payload = {0};
    grt_result_put(&payload, result);
    grt_seal(saved, GRT_PROGRAM_MAGIC, GRT_PROGRAM_VERSION, grt_buf_span(&payload));
    grt_buf_free(&payload);
}

gpurtc_status gpurtc_program_save(const gpurtc_program *program, const void **data, size_t *size)
{
    if (!data || !size) return grt_fail_null(data ? "size" : "data");
    *data = NULL;
    *size = 0;
    if (!program) return grt_fail_null("program");
    grt_memory_reset();
    grt_buf *saved = (grt_buf *)&program->saved;
    grt_lock(GRT_LOCK_HANDLES);
    if (!saved->size) {
        if (program->is_bundle)
            grt_bundle_save(&program->bundle, saved);
        else
            grt_save_result(&program->result, saved);
        if (grt_memory_failed()) grt_buf_free(saved);
    }
    *data = saved->data;
    *size = saved->size;
    grt_unlock(GRT_LOCK_HANDLES);
    return grt_memory_status();
}

static gpurtc_status grt_restore_saved(grt_span bytes, grt_result *result)
{
    uint64_t version = 0;
    grt_reader reader = {0};
    bool whole = grt_unseal(bytes, GRT_PROGRAM_MAGIC, &version, &reader.rest);
    if (whole && version > GRT_PROGRAM_VERSION)
        return grt_fail(GPURTC_E_FORMAT,
                        "the saved program has format version %llu, which needs a later gpurtc",
                        (unsigned long long)version);
    if (whole) grt_result_get(&reader, result);
    if (grt_memory_failed()) return grt_fail_memory();
    return whole && version > 0 && !reader.damaged
               ? GPURTC_OK
               : grt_fail(GPURTC_E_FORMAT, "the saved program is damaged or cut short");
}

static gpurtc_status grt_restore_code(grt_span bytes, grt_result *result)
{
    for (size_t i = 0; i < GRT_BACKEND_COUNT; i++) {
        const grt_backend *backend = &grt_backends[i];
        gpurtc_code_kind kind = backend->compile->recognize(bytes);
        if (kind == GPURTC_CODE_DEFAULT) continue;
        grt_contents contents = {0};
        gpurtc_status status = backend->compile->inspect(kind, bytes, &contents);
        grt_buf_set(&result->backend, backend->name);
        grt_buf_move(&result->target, &contents.target);
        grt_buf_add_span(&result->code[kind], bytes);
        grt_contents_free(&contents);
        return status;
    }
    return grt_fail(GPURTC_E_NOT_FOUND,
                    "the bytes are not a saved program, a bundle or any vendor's compiled code");
}

gpurtc_status gpurtc_program_restore(const void *data, size_t size, gpurtc_program **program)
{
    if (!program) return grt_fail_null("program");
    *program = NULL;
    if (!data) return grt_fail_null("data");
    grt_memory_reset();
    if (size > GRT_MAX_PROGRAM_MIB << 20)
        return grt_fail(GPURTC_E_FORMAT, "a program or a bundle of %zu bytes is larger than %d MiB",
                        size, GRT_MAX_PROGRAM_MIB);
    grt_span bytes = {data, size};
    if (grt_span_starts(bytes, GRT_BUNDLE_MAGIC)) return grt_bundle_restore(bytes, program);
    grt_result result = {0};
    gpurtc_status status = grt_span_starts(bytes, GRT_PROGRAM_MAGIC)
                               ? grt_restore_saved(bytes, &result)
                               : grt_restore_code(bytes, &result);
    if (status == GPURTC_OK) {
        *program = grt_program_make(&result, GPURTC_ORIGIN_RESTORED);
        status = grt_memory_status();
    }
    grt_result_free(&result);
    return status;
}
