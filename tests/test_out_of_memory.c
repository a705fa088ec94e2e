/* Each of the library's allocations fails in turn. The answer is the right one or a status, and
 * nothing wrong is left in the cache. */
#include "support/support.h"

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names for wrapped functions */
void *__real_calloc(size_t count, size_t size), *__wrap_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size), *__wrap_realloc(void *block, size_t size);

static long until_failure = -1;

void *__wrap_calloc(size_t count, size_t size)
{
    return until_failure-- == 0 ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *block, size_t size)
{
    return until_failure-- == 0 ? NULL : __real_realloc(block, size);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static gpurtc_status build_and_find(const gpurtc_compile_desc *desc)
{
    gpurtc_device *device = NULL;
    gpurtc_module *module = NULL;
    gpurtc_kernel *kernel = NULL;
    gpurtc_status status = gpurtc_device_open(NULL, &device);
    if (status == GPURTC_OK) status = gpurtc_module_build(device, desc, &module);
    if (status == GPURTC_OK) status = gpurtc_module_kernel(module, "k<2>", &kernel);
    gpurtc_module_release(module);
    gpurtc_device_release(device);
    return status;
}

static void fail_each_allocation(bool from_empty_cache)
{
    write_text("a.h", "template <int N> __global__ void k(int *out) { *out = N; }");
    gpurtc_compile_desc desc =
        describe("#include NAME", OPTIONS("-DNAME=\"a.h\"", "--name-expression=k<2>"));
    bool reached = true;
    for (long nth = 0; reached; nth++) {
        if (from_empty_cache) assert_ok(gpurtc_cache_clear(NULL));
        until_failure = nth;
        gpurtc_status status = build_and_find(&desc);
        reached = until_failure < 0;
        until_failure = -1;
        if (status != GPURTC_OK) assert_fails(status, GPURTC_E_MEMORY, "out of memory");
        if (!from_empty_cache || status != GPURTC_OK) assert_ok(build_and_find(&desc));
    }
}

TEST(on_the_way_from_source_to_kernel)
{
    gpurtc_set_log(NULL, NULL);
    setenv("GPURTC_BACKEND", this_compiler()->backend, 1);
    setenv("GPURTC_CUDA_LIBRARY", built_path("cuda-driver"), 1);
    fail_each_allocation(false);
    fail_each_allocation(true);
}

RUN_TESTS(CASE_ON(on_the_way_from_source_to_kernel, NVRTC_13))
