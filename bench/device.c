/* Times what follows a compile, on an NVIDIA GPU.
 *
 *     device MODE FILE KERNEL
 *
 * first   from source to kernel, once; with a warm cache, that is a warm start
 * steps   the same in its three steps: finding the compiler, the hit, and loading
 * bare    the driver alone loads FILE, which is a CUBIN, and finds the symbol KERNEL
 * again   asks again for a kernel that is loaded
 * launch  gpurtc_launch, then cuLaunchKernel, in each round */
#include "bench.h"

enum { ROUNDS = 41, CALLS = 500 };

static gpurtc_device *device;

static gpurtc_kernel *get_kernel(const char *source, const char *name, gpurtc_module **module)
{
    gpurtc_compile_desc desc = {.struct_size = sizeof desc,
                                .source = source,
                                .name_expressions = &name,
                                .name_expression_count = strchr(name, '<') != NULL};
    gpurtc_kernel *kernel = NULL;
    check(gpurtc_module_build(device, &desc, module));
    check(gpurtc_module_kernel(*module, name, &kernel));
    return kernel;
}

static void time_steps(const char *source, const char *name)
{
    gpurtc_compiler_desc settings = {.struct_size = sizeof settings, .device = device};
    gpurtc_compile_desc desc = {.struct_size = sizeof desc, .source = source};
    gpurtc_compiler *compiler = NULL;
    gpurtc_program *program = NULL;
    gpurtc_module *module = NULL;
    gpurtc_kernel *kernel = NULL;
    double start = now_us();
    check(gpurtc_compiler_open(&settings, &compiler));
    double found = now_us();
    check(gpurtc_compile(compiler, &desc, &program));
    double hit = now_us();
    check(gpurtc_module_load(device, program, &module));
    check(gpurtc_module_kernel(module, name, &kernel));
    printf("%.1f %.1f %.1f\n", found - start, hit - found, now_us() - hit);
}

static void time_bare_load(void *driver, const char *code, const char *symbol)
{
    int (*load)(void **, const void *), (*find)(void **, void *, const char *);
    bind_function(driver, "cu", "ModuleLoadData", &load);
    bind_function(driver, "cu", "ModuleGetFunction", &find);
    void *module = NULL, *function = NULL;
    double start = now_us();
    require(load(&module, code) == 0 && find(&function, module, symbol) == 0, "cannot load it");
    printf("%.1f\n", now_us() - start);
}

static void time_asking_again(const char *source, const char *name)
{
    for (int round = 0; round < ROUNDS; round++) {
        double start = now_us();
        for (int call = 0; call < CALLS; call++) {
            gpurtc_module *module = NULL;
            get_kernel(source, name, &module);
            gpurtc_module_release(module);
        }
        printf("%.3f\n", (now_us() - start) / CALLS);
    }
}

/* Of saxpy on no elements. */
static void time_launches(void *driver, gpurtc_kernel *kernel)
{
    int (*launch_raw)(void *, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,
                      void *, void **, void **);
    bind_function(driver, "cu", "LaunchKernel", &launch_raw);
    gpurtc_kernel_info info = {.struct_size = sizeof info};
    check(gpurtc_kernel_query(kernel, &info));
    float a = 0;
    void *x = NULL, *y = NULL;
    int n = 0;
    void *values[] = {&a, &x, &y, &n};
    gpurtc_arg args[] = {GPURTC_ARG(a), GPURTC_ARG(x), GPURTC_ARG(y), GPURTC_ARG(n)};
    gpurtc_launch_desc launch = {
        .struct_size = sizeof launch, .grid = {1}, .block = {32}, .args = args, .arg_count = 4};
    for (int round = 0; round < 2 * ROUNDS; round++) {
        check(gpurtc_device_wait(device));
        double start = now_us();
        for (int call = 0; call < CALLS; call++)
            require(round % 2
                        ? launch_raw(info.native, 1, 1, 1, 32, 1, 1, 0, NULL, values, NULL) == 0
                        : gpurtc_launch(kernel, &launch) == GPURTC_OK,
                    "a launch failed");
        printf("%.3f%c", (now_us() - start) / CALLS, round % 2 ? '\n' : ' ');
    }
}

int main(int argc, char **argv)
{
    require(argc == 4, "usage: device MODE FILE KERNEL");
    size_t size = 0;
    static const char *bytes;
    bytes = read_whole(argv[2], 0, &size);
    gpurtc_device_desc desc = {.struct_size = sizeof desc, .backend = "cuda"};
    gpurtc_device_info info = {.struct_size = sizeof info};
    check(gpurtc_device_open(&desc, &device));
    check(gpurtc_device_query(device, &info));
    void *driver = dlopen("libcuda.so.1", RTLD_NOW);
    int (*make_current)(void *);
    bind_function(driver, "cu", "CtxSetCurrent", &make_current);
    require(make_current(info.context) == 0, "there is no context");

    if (strcmp(argv[1], "bare") == 0) {
        time_bare_load(driver, bytes, argv[3]);
        return 0;
    }
    if (strcmp(argv[1], "steps") == 0) {
        time_steps(bytes, argv[3]);
        return 0;
    }
    gpurtc_module *module = NULL;
    double start = now_us();
    gpurtc_kernel *kernel = get_kernel(bytes, argv[3], &module);
    if (strcmp(argv[1], "first") == 0) printf("%.1f\n", now_us() - start);
    if (strcmp(argv[1], "again") == 0) time_asking_again(bytes, argv[3]);
    if (strcmp(argv[1], "launch") == 0) time_launches(driver, kernel);
    return 0;
}
