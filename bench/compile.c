/* Compiles a file again and again, as a new kernel each time.
 *
 *     compile MODE ROUNDS TARGET LIBRARY FILE [OPTION...]
 *
 * raw         the vendor's library alone
 * both        gpurtc, then the library, in each round
 * translated  the same, but the library is given gpurtc's translation
 * memory      prints the kilobytes that one compile through gpurtc adds to the process */
#include "bench.h"

enum { MOST = 2048, ROOM = 64 };

typedef struct raw_job {
    char *source;
    int header_count, option_count;
    const char *names[MOST], *texts[MOST], *options[MOST];
} raw_job;

static void compile_raw(const char *path, bool nvidia, const raw_job *job)
{
    int (*create)(void **, const char *, const char *, int, const char *const *,
                  const char *const *);
    int (*compile)(void *, int, const char *const *);
    int (*get_size)(void *, size_t *), (*get)(void *, char *), (*destroy)(void **);
    void *library = dlopen(path, RTLD_NOW), *program = NULL;
    const char *prefix = nvidia ? "nvrtc" : "hiprtc";
    bind_function(library, prefix, "CreateProgram", &create);
    bind_function(library, prefix, "CompileProgram", &compile);
    bind_function(library, prefix, nvidia ? "GetCUBINSize" : "GetCodeSize", &get_size);
    bind_function(library, prefix, nvidia ? "GetCUBIN" : "GetCode", &get);
    bind_function(library, prefix, "DestroyProgram", &destroy);

    size_t size = 0;
    require(create(&program, job->source, "kernel.cu", job->header_count, job->texts, job->names) ==
                    0 &&
                compile(program, job->option_count, job->options) == 0 &&
                get_size(program, &size) == 0,
            "the vendor's compiler failed");
    char *code = malloc(size);
    require(code && get(program, code) == 0, "there is no code");
    free(code);
    destroy(&program);
}

/* Cuts what gpurtc_translate printed into options, the source and headers. */
static void take_translation(char *text, raw_job *job)
{
    static const char mark[] = "\n// ==== header: ";
    char *options = strstr(text, "// options: ") + strlen("// options: ");
    job->source = strchr(options, '\n');
    *job->source++ = '\0';
    for (char *word = strtok(options, " "); word; word = strtok(NULL, " "))
        job->options[job->option_count++] = word;
    for (char *at = strstr(job->source, mark); at && job->header_count < MOST;
         at = strstr(at, mark)) {
        *at = '\0';
        char *name = at + strlen(mark);
        at = strchr(name, '\n');
        *at++ = '\0';
        /* In place of hiprtc's own header, as gpurtc has it. */
        job->names[job->header_count] =
            strcmp(name, "gpurtc-prelude.h") == 0 ? "hiprtc_runtime.h" : name;
        job->texts[job->header_count++] = at;
    }
}

static long peak_kilobytes(void)
{
    char line[256];
    long size = 0;
    FILE *status = fopen("/proc/self/status", "r");
    while (status && fgets(line, sizeof line, status))
        if (strncmp(line, "VmHWM:", 6) == 0) size = strtol(line + 6, NULL, 10);
    if (status) fclose(status);
    return size;
}

int main(int argc, char **argv)
{
    enum { FIRST_OPTION = 6 };
    require(argc >= FIRST_OPTION && argc < MOST,
            "usage: compile MODE ROUNDS TARGET LIBRARY FILE [OPTION...]");
    const char *mode = argv[1], *target = argv[3], *library = argv[4];
    bool nvidia = target[0] == 's', ours = strcmp(mode, "raw") != 0;
    size_t size = 0;
    static raw_job job;
    static char *source, *translation, target_option[64];
    job.source = source = read_whole(argv[5], ROOM, &size);
    snprintf(target_option, sizeof target_option, "--gpu-architecture=%s", target);
    job.options[job.option_count++] = target_option;
    if (nvidia) job.options[job.option_count++] = "--no-cache"; /* gpurtc passes this too */

    gpurtc_compiler_desc settings = {
        .struct_size = sizeof settings, .target = target, .library = library};
    gpurtc_compile_desc desc = {.struct_size = sizeof desc,
                                .source = source,
                                .name = argv[5],
                                .options = (const char *const *)argv + FIRST_OPTION,
                                .option_count = (size_t)argc - FIRST_OPTION};
    gpurtc_compiler *compiler = NULL;
    gpurtc_program *program = NULL;
    long before = peak_kilobytes();
    if (ours) check(gpurtc_compiler_open(&settings, &compiler));
    if (strcmp(mode, "memory") == 0) {
        check(gpurtc_compile(compiler, &desc, &program));
        return printf("%ld\n", peak_kilobytes() - before) < 0;
    }
    if (strcmp(mode, "translated") == 0) {
        const void *text = NULL;
        size_t unused = 0;
        check(gpurtc_translate(compiler, &desc, &program));
        check(gpurtc_program_code(program, GPURTC_CODE_SOURCE, &text, &unused));
        translation = strdup(text);
        take_translation(translation, &job);
    } else {
        for (int i = FIRST_OPTION; i < argc; i++) job.options[job.option_count++] = argv[i];
    }

    for (long round = strtol(argv[2], NULL, 10); round > 0; round--) {
        snprintf(source + size, ROOM, "\n// %.0f\n", now_us());
        gpurtc_program_release(program);
        double start = now_us();
        if (ours) check(gpurtc_compile(compiler, &desc, &program));
        double middle = now_us();
        compile_raw(library, nvidia, &job);
        printf("%.1f %.1f\n", middle - start, now_us() - middle);
    }
    gpurtc_program_release(program);
    gpurtc_compiler_release(compiler);
    return 0;
}
