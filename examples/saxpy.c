/* y = a * x + y, on whichever GPU the machine has. */
#include <gpurtc/gpurtc.h>

#include <stdio.h>
#include <stdlib.h>

static const char source[] = "__global__ void saxpy(float a, const float *x, float *y, int n) {\n"
                             "    int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
                             "    if (i < n) y[i] = a * x[i] + y[i];\n"
                             "}\n";

static void check(gpurtc_status status)
{
    if (status == GPURTC_OK) return;
    fprintf(stderr, "%s\n", gpurtc_last_error());
    exit(status == GPURTC_E_UNAVAILABLE ? 3 : 1);
}

int main(void)
{
    enum { N = 1000, THREADS = 256 };
    float a = 2, x[N], y[N];
    int n = N, wrong = 0;
    for (int i = 0; i < N; i++) x[i] = y[i] = (float)i;

    gpurtc_device *device = NULL;
    gpurtc_module *module = NULL;
    gpurtc_kernel *kernel = NULL;
    gpurtc_compile_desc code = {.struct_size = sizeof code, .source = source};
    check(gpurtc_device_open(NULL, &device));
    check(gpurtc_module_build(device, &code, &module));
    check(gpurtc_module_kernel(module, "saxpy", &kernel));

    void *device_x = NULL, *device_y = NULL;
    check(gpurtc_alloc(device, sizeof x, &device_x));
    check(gpurtc_alloc(device, sizeof y, &device_y));
    check(gpurtc_upload(device, device_x, x, sizeof x, NULL));
    check(gpurtc_upload(device, device_y, y, sizeof y, NULL));

    gpurtc_arg args[] = {GPURTC_ARG(a), GPURTC_ARG(device_x), GPURTC_ARG(device_y), GPURTC_ARG(n)};
    gpurtc_launch_desc launch = {.struct_size = sizeof launch, .args = args, .arg_count = 4};
    launch.grid[0] = (N + THREADS - 1) / THREADS;
    launch.block[0] = THREADS;
    check(gpurtc_launch(kernel, &launch));
    check(gpurtc_download(device, y, device_y, sizeof y, NULL));

    gpurtc_device_info info = {.struct_size = sizeof info};
    check(gpurtc_device_query(device, &info));
    for (int i = 0; i < N; i++) wrong += y[i] != 3 * x[i];
    printf("saxpy on %s (%s): %d of %d right\n", info.name, info.target, N - wrong, N);

    gpurtc_free(device, device_x);
    gpurtc_free(device, device_y);
    gpurtc_module_release(module);
    gpurtc_device_release(device);
    return wrong != 0;
}
