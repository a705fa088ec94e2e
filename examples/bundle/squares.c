/* 1 + 4 + 9 + ..., with a kernel that the build compiled and embedded. */
#include <gpurtc/gpurtc.h>

#include <stdio.h>
#include <stdlib.h>

/* From gpurtc_add_bundle, which also declares them in a header "kernels.h". */
extern const unsigned char kernels[];
extern const size_t kernels_size;

static void check(gpurtc_status status)
{
    if (status == GPURTC_OK) return;
    fprintf(stderr, "%s\n", gpurtc_last_error());
    exit(1);
}

int main(void)
{
    enum { N = 1000, THREADS = 256 };
    gpurtc_program *bundle = NULL;
    gpurtc_device *device = NULL;
    gpurtc_module *module = NULL;
    gpurtc_kernel *kernel = NULL;
    check(gpurtc_program_restore(kernels, kernels_size, &bundle));
    check(gpurtc_device_open(NULL, &device));
    check(gpurtc_module_load(device, bundle, &module));
    check(gpurtc_module_kernel(module, "sum_squares<int>", &kernel));
    gpurtc_program_release(bundle);

    int n = N, total = 0;
    void *device_total = NULL;
    check(gpurtc_alloc(device, sizeof total, &device_total));
    check(gpurtc_fill(device, device_total, 0, sizeof total, NULL));
    gpurtc_arg args[] = {GPURTC_ARG(device_total), GPURTC_ARG(n)};
    gpurtc_launch_desc launch = {.struct_size = sizeof launch, .args = args, .arg_count = 2};
    launch.grid[0] = (N + THREADS - 1) / THREADS;
    launch.block[0] = THREADS;
    check(gpurtc_launch(kernel, &launch));
    check(gpurtc_download(device, &total, device_total, sizeof total, NULL));

    gpurtc_module_info loaded = {.struct_size = sizeof loaded};
    gpurtc_program_info code = {.struct_size = sizeof code};
    check(gpurtc_module_query(module, &loaded));
    check(gpurtc_program_query(loaded.program, &code));
    printf("the code for %s gave %d\n", code.target, total);

    gpurtc_free(device, device_total);
    gpurtc_module_release(module);
    gpurtc_device_release(device);
    return total != N * (N + 1) * (2LL * N + 1) / 6;
}
