/* Finding the vendors' real compilers, and compiling with them. */
#include "support/sandbox.h"

#include <unistd.h>

#define NVRTC(folder, version)                                   \
    {                                                            \
        folder, "cuda", version, "sm_80", "GPURTC_NVRTC_LIBRARY" \
    }
#define HIPRTC(folder, version, target)                         \
    {                                                           \
        folder, "hip", version, target, "GPURTC_HIPRTC_LIBRARY" \
    }

const real_compiler real_compilers[] = {
    [NVRTC_11] = NVRTC("nvrtc-11", "11."),
    [NVRTC_12] = NVRTC("nvrtc-12", "12."),
    [NVRTC_13] = NVRTC("nvrtc-13", "13."),
    [HIPRTC_5] = HIPRTC("hiprtc-5", "5.2", "gfx90a"),
    [HIPRTC_5_7] = HIPRTC("hiprtc-5.7", "5.7", "gfx90a"),
    [HIPRTC_6] = HIPRTC("hiprtc-6.3", "6.", "gfx942"),
    [HIPRTC_7] = HIPRTC("hiprtc-7", "7.", "gfx942"),
    [HIPRTC_BROKEN_A] = HIPRTC("hiprtc-6.0-broken", "none", "gfx90a"),
    [HIPRTC_BROKEN_B] = HIPRTC("hiprtc-6.1-broken", "none", "gfx90a"),
};

const char saxpy_source[] = "__global__ void saxpy(float a, const float *x, float *y, int n) {\n"
                            "    int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
                            "    if (i < n) y[i] = a * x[i] + y[i];\n"
                            "}\n";

static const real_compiler *current;
static gpurtc_program *program;

void begin_with_compiler(const real_compiler *compiler)
{
    current = compiler;
    program = NULL;
}

/* Asks the command, so that this process loads nothing. It may answer with nvcc or hipcc. */
static const char *machines_own(const real_compiler *compiler)
{
    static char found[COUNT(real_compilers)][4096];
    char *path = found[compiler - real_compilers];
    if (*path) return path;
    shell("env -u %s \"$gpurtc\" info | sed -n '/^%s/,/driver:/s/^  compiler: \\(.*\\.so.*\\), "
          "version "
          "%s.*/\\1/p'",
          compiler->variable, compiler->backend, compiler->version);
    snprintf(path, sizeof *found, "%.*s", (int)strcspn(shell_output(), "\n"), shell_output());
    return *path ? path : NULL;
}

const char *installed_path(const char *name)
{
    return text_of("%s/%s", TEST_COMPILERS, name);
}

const char *library_of(const real_compiler *compiler)
{
    const char *library = installed_path(text_of("%s/lib", compiler->folder));
    if (access(library, F_OK) != 0) library = machines_own(compiler);
    if (!library) skip_without(compiler->folder);
    return library;
}

const real_compiler *this_compiler(void)
{
    setenv(current->variable, library_of(current), 1);
    return current;
}

void use_compiler(compiler_id id)
{
    current = &real_compilers[id];
    this_compiler();
}

static void release_compiler(void *compiler)
{
    gpurtc_compiler_release(compiler);
}

static void release_program(void *made)
{
    gpurtc_program_release(made);
}

gpurtc_compiler *open_compiler(const char *target)
{
    const real_compiler *real = this_compiler();
    gpurtc_compiler_desc desc = {.struct_size = sizeof desc,
                                 .target = target ? target : real->target};
    gpurtc_compiler *compiler = NULL;
    assert_ok(gpurtc_compiler_open(&desc, &compiler));
    at_end_of_test(release_compiler, compiler);
    return compiler;
}

gpurtc_compile_desc describe(const char *source, const char *const *options)
{
    gpurtc_compile_desc desc = {.struct_size = sizeof desc, .source = source, .options = options};
    while (options && options[desc.option_count]) desc.option_count++;
    return desc;
}

gpurtc_status compile_desc(gpurtc_compiler *compiler, const gpurtc_compile_desc *desc)
{
    gpurtc_status status = gpurtc_compile(compiler, desc, &program);
    at_end_of_test(release_program, program);
    return status;
}

gpurtc_status compile(const char *source, const char *const *options)
{
    gpurtc_compile_desc desc = describe(source, options);
    return compile_desc(open_compiler(NULL), &desc);
}

gpurtc_program *last_program(void)
{
    return program;
}

const char *last_log(void)
{
    return gpurtc_program_log(program);
}

gpurtc_origin last_origin(void)
{
    gpurtc_program_info info = {.struct_size = sizeof info};
    assert_ok(gpurtc_program_query(program, &info));
    return (gpurtc_origin)info.origin;
}

const void *last_code(gpurtc_code_kind kind, size_t *size)
{
    const void *code = NULL;
    size_t unused = 0;
    assert_ok(gpurtc_program_code(program, kind, &code, size ? size : &unused));
    return code;
}
