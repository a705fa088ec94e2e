/* Runs the kernels of demo.cu on a GPU, or else on the CPU, and checks their results. */
#include <gpurtc/gpurtc.h>

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { SIDE = 256, COUNT = SIDE * SIDE, TILE = 16 };

static float a[COUNT], b[COUNT], c[COUNT];

static void check(gpurtc_status status)
{
    if (status == GPURTC_OK) return;
    fprintf(stderr, "%s\n", gpurtc_last_error());
    exit(1);
}

static double now_ms(void)
{
#ifdef TIME_UTC
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
#else /* MinGW, where this is the time that has passed */
    return (double)clock() * 1000 / CLOCKS_PER_SEC;
#endif
}

static gpurtc_module *build(gpurtc_device *device, const char *path)
{
    /* With the cache in memory only, the first compile is a real one at every run. */
    gpurtc_cache_desc cache = {.struct_size = sizeof cache, .mode = GPURTC_CACHE_MEMORY};
    gpurtc_compiler_desc desc = {.struct_size = sizeof desc, .device = device, .cache = &cache};
    gpurtc_compile_desc code = {.struct_size = sizeof code, .name = path};
    gpurtc_compiler *compiler = NULL;
    gpurtc_program *program = NULL;
    gpurtc_module *module = NULL;
    check(gpurtc_compiler_open(&desc, &compiler));
    for (int round = 0; round < 2; round++) {
        gpurtc_program_release(program);
        double start = now_ms();
        check(gpurtc_compile(compiler, &code, &program));
        printf("%s %.3f ms\n", round == 0 ? "compile:" : "cached: ", now_ms() - start);
    }
    check(gpurtc_module_load(device, program, &module));
    gpurtc_program_release(program);
    gpurtc_compiler_release(compiler);
    return module;
}

static void launch(gpurtc_module *module, const char *name, gpurtc_launch_desc desc)
{
    gpurtc_kernel *kernel = NULL;
    desc.struct_size = sizeof desc;
    check(gpurtc_module_kernel(module, name, &kernel));
    check(gpurtc_launch(kernel, &desc));
}

/* Fills c, and gives the sum of its elements. */
static int compute(gpurtc_device *device, gpurtc_module *module)
{
    int side = SIDE, total = 0;
    void *left = NULL, *right = NULL, *product = NULL, *sum = NULL;
    void **buffers[] = {&left, &right, &product, &sum};
    for (size_t i = 0; i < 4; i++) check(gpurtc_alloc(device, sizeof c, buffers[i]));
    check(gpurtc_upload(device, left, a, sizeof a, NULL));
    check(gpurtc_upload(device, right, b, sizeof b, NULL));
    check(gpurtc_fill(device, sum, 0, sizeof total, NULL));

    gpurtc_arg factors[] = {GPURTC_ARG(left), GPURTC_ARG(right), GPURTC_ARG(product),
                            GPURTC_ARG(side)};
    gpurtc_arg terms[] = {GPURTC_ARG(product), GPURTC_ARG(sum)};
    launch(module, "multiply",
           (gpurtc_launch_desc){.grid = {SIDE / TILE, SIDE / TILE},
                                .block = {TILE, TILE},
                                .args = factors,
                                .arg_count = 4});
    launch(module, "add_up",
           (gpurtc_launch_desc){.grid = {SIDE}, .block = {SIDE}, .args = terms, .arg_count = 2});

    check(gpurtc_download(device, c, product, sizeof c, NULL));
    check(gpurtc_download(device, &total, sum, sizeof total, NULL));
    for (size_t i = 0; i < 4; i++) check(gpurtc_free(device, *buffers[i]));
    return total;
}

int main(int argc, char **argv)
{
    const char *chosen = getenv("GPURTC_BACKEND");
    gpurtc_device_desc desc = {.struct_size = sizeof desc,
                               .backend = chosen && *chosen ? chosen : "auto,cpu"};
    gpurtc_device_info info = {.struct_size = sizeof info};
    gpurtc_device *device = NULL;
    check(gpurtc_device_open(&desc, &device));
    check(gpurtc_device_query(device, &info));
    printf("backend: %s (%s)\n", info.backend, info.name);
    gpurtc_module *module = build(device, argc > 1 ? argv[1] : "examples/demo.cu");

    /* Small whole numbers, so that every sum is exact. */
    for (int i = 0; i < COUNT; i++) {
        a[i] = (float)(i % 7);
        b[i] = (float)(i % 5 - 1);
    }
    int total = compute(device, module), expected_total = 0, right = 0;
    for (int i = 0; i < COUNT; i++) {
        float expected = 0;
        for (int k = 0; k < SIDE; k++) expected += a[i - i % SIDE + k] * b[k * SIDE + i % SIDE];
        right += c[i] == expected;
        expected_total += (int)expected;
    }
    printf("matrix product: %d of %d elements right\n", right, COUNT);
    printf("warp reduction: %d, %s\n", total, total == expected_total ? "right" : "WRONG");
    gpurtc_module_release(module);
    gpurtc_device_release(device);
    return right != COUNT || total != expected_total;
}
