/* saxpy on 16M elements: the kernel on the CPU backend, then a plain loop on all cores, in each
 * round.
 *
 *     loop FILE */
#include "bench.h"

#include <pthread.h>

enum { COUNT = 1 << 24, BLOCK = 256, ROUNDS = 41, MOST_CORES = 1024 };

static float *x, *y;
static size_t cores;

static void *run_share(void *first)
{
    size_t start = (size_t)((float *)first - y), end = start + COUNT / cores;
    const float *restrict from = x;
    float *restrict to = y;
    for (size_t i = start; i < end; i++) to[i] = 2 * from[i] + to[i];
    return NULL;
}

static void run_loop(void)
{
    pthread_t threads[MOST_CORES] = {0};
    for (size_t i = 1; i < cores; i++)
        require(pthread_create(&threads[i], NULL, run_share, y + COUNT / cores * i) == 0,
                "no thread");
    run_share(y);
    for (size_t i = 1; i < cores; i++) pthread_join(threads[i], NULL);
}

int main(int argc, char **argv)
{
    require(argc == 2, "usage: loop FILE");
    gpurtc_device_desc desc = {.struct_size = sizeof desc, .backend = "cpu"};
    gpurtc_device_info info = {.struct_size = sizeof info};
    gpurtc_compile_desc code = {.struct_size = sizeof code, .name = argv[1]};
    gpurtc_device *device = NULL;
    gpurtc_module *module = NULL;
    gpurtc_kernel *kernel = NULL;
    check(gpurtc_device_open(&desc, &device));
    check(gpurtc_device_query(device, &info));
    check(gpurtc_module_build(device, &code, &module));
    check(gpurtc_module_kernel(module, "saxpy", &kernel));
    cores = info.multiprocessors < MOST_CORES ? info.multiprocessors : MOST_CORES;

    void *memory[2];
    for (size_t i = 0; i < 2; i++) {
        check(gpurtc_alloc(device, COUNT * sizeof *x, &memory[i]));
        check(gpurtc_fill(device, memory[i], 0x3c, COUNT * sizeof *x, NULL));
    }
    x = memory[0];
    y = memory[1];
    float a = 2;
    int n = COUNT;
    gpurtc_arg args[] = {GPURTC_ARG(a), GPURTC_ARG(x), GPURTC_ARG(y), GPURTC_ARG(n)};
    gpurtc_launch_desc launch = {.struct_size = sizeof launch,
                                 .grid = {COUNT / BLOCK},
                                 .block = {BLOCK},
                                 .args = args,
                                 .arg_count = 4};
    for (int round = 0; round < ROUNDS; round++) {
        double start = now_us();
        check(gpurtc_launch(kernel, &launch));
        double middle = now_us();
        run_loop();
        printf("%.1f %.1f\n", middle - start, now_us() - middle);
    }
    return 0;
}
