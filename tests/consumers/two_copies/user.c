/* A library with its own copy of gpurtc. It is built twice, with two names as USER. */
#include "gpurtc.h"

#include <stddef.h>

const char *USER(const char *source);

/* Runs the source's kernel `k`, and gives NULL or this copy's message. */
const char *USER(const char *source)
{
    gpurtc_compile_desc code = {.struct_size = sizeof code, .source = source};
    gpurtc_launch_desc launch = {.struct_size = sizeof launch, .grid = {1}, .block = {1}};
    gpurtc_device *device = NULL;
    gpurtc_module *module = NULL;
    gpurtc_kernel *kernel = NULL;
    int failed = gpurtc_device_open(NULL, &device) || gpurtc_module_build(device, &code, &module) ||
                 gpurtc_module_kernel(module, "k", &kernel) || gpurtc_launch(kernel, &launch) ||
                 gpurtc_device_wait(device);
    gpurtc_module_release(module);
    gpurtc_device_release(device);
    return failed ? gpurtc_last_error() : NULL;
}
