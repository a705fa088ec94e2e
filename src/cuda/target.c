#include "cuda/target.h"

#include "common/error.h"

grt_cuda_target grt_cuda_parse_target(const char *text)
{
    grt_span rest = grt_span_of(text);
    uint64_t number = 0;
    bool is_ptx = grt_span_take(&rest, "compute_");
    if ((!is_ptx && !grt_span_take(&rest, "sm_")) || grt_span_starts(rest, "0") ||
        !grt_span_take_number(&rest, &number) || number > 9999)
        return (grt_cuda_target){0};
    bool has_suffix =
        (grt_span_is(rest, "a") && number >= 90) || (grt_span_is(rest, "f") && number >= 100);
    return rest.size == 0 || has_suffix ? (grt_cuda_target){(int)number, *rest.data, is_ptx}
                                        : (grt_cuda_target){0};
}

bool grt_cuda_owns_target(const char *target)
{
    return grt_starts_with(target, "sm_") || grt_starts_with(target, "compute_");
}

gpurtc_status grt_cuda_check_target(const char *target)
{
    if (grt_cuda_parse_target(target).number) return GPURTC_OK;
    return grt_fail(GPURTC_E_TARGET,
                    "\"%s\" is not an NVIDIA target; those look like sm_90, sm_90a or compute_80",
                    target);
}

void grt_cuda_list_targets(const grt_cuda_abilities *compiler, const char *separator, grt_buf *out)
{
    for (size_t i = 0; i < compiler->target_count; i++)
        grt_buf_printf(out, "%ssm_%d", i ? separator : "", compiler->targets[i]);
}

/* Machine code does not carry over between these and other GPUs of the same major. */
static bool grt_is_tegra(int number)
{
    return number == 53 || number == 62 || number == 72 || number == 87 || number == 101 ||
           number == 110;
}

static bool grt_machine_code_runs(int made_for, int gpu)
{
    return made_for == gpu || (made_for < gpu && made_for / 10 == gpu / 10 &&
                               !grt_is_tegra(made_for) && !grt_is_tegra(gpu));
}

unsigned grt_cuda_rank_target(const char *target, const char *device_target)
{
    enum { MACHINE_CODE = 1 << 16 };
    grt_cuda_target code = grt_cuda_parse_target(target);
    int gpu = grt_cuda_parse_target(device_target).number;
    bool runs = code.suffix == 'a'            ? code.number == gpu
                : code.is_ptx && !code.suffix ? code.number <= gpu
                                              : grt_machine_code_runs(code.number, gpu);
    if (!code.number || !runs) return 0;
    /* The narrower the suffix, the more of the GPU the code can use. */
    unsigned narrowness = code.suffix == 'a' ? 2 : code.suffix == 'f';
    return (code.is_ptx ? 0 : MACHINE_CODE) + (unsigned)code.number * 3 + narrowness;
}

void grt_cuda_all_targets(const char *listed, grt_strings *targets)
{
    int newest = 0;
    for (grt_span rest = grt_span_of(listed), target; grt_span_split(&rest, ',', &target);) {
        if (!target.size) continue;
        grt_strings_add_span(targets, target);
        if (grt_memory_failed()) return;
        int number = grt_cuda_parse_target(targets->items[targets->count - 1]).number;
        if (number > newest) newest = number;
    }
    if (newest) grt_strings_printf(targets, "compute_%d", newest);
}

static gpurtc_status grt_fail_unsupported(const grt_cuda_abilities *compiler, const char *target,
                                          bool needs_older)
{
    grt_buf list = {0};
    grt_cuda_list_targets(compiler, ", ", &list);
    grt_set_error("%s %d.%d does not support %s; it has %s%s%s", compiler->name,
                  GRT_CUDA_VERSION_ARGS(compiler->version), target, grt_buf_text(&list),
                  needs_older ? ". This GPU needs an older " : "",
                  needs_older ? compiler->name : "");
    grt_buf_free(&list);
    return GPURTC_E_TARGET;
}

gpurtc_status grt_cuda_choose_target(const grt_cuda_abilities *compiler, const char *target,
                                     int driver_version, grt_buf *chosen)
{
    int wanted = grt_cuda_parse_target(target).number, older = 0, cubin = 0;
    if (compiler->target_count == 0) older = cubin = wanted;
    for (size_t i = 0; i < compiler->target_count && compiler->targets[i] <= wanted; i++) {
        older = compiler->targets[i];
        if (grt_machine_code_runs(older, wanted)) cubin = older;
    }
    if (!driver_version) {
        if (older != wanted) return grt_fail_unsupported(compiler, target, false);
        grt_buf_set(chosen, target);
        return GPURTC_OK;
    }
    if (!older) return grt_fail_unsupported(compiler, target, true);
    if (driver_version / 1000 < compiler->version / 1000)
        return grt_fail(GPURTC_E_TARGET,
                        "the driver supports CUDA %d.%d, so it cannot run code from %s %d.%d. "
                        "Update the driver, or use %s %d",
                        GRT_CUDA_VERSION_ARGS(driver_version), compiler->name,
                        GRT_CUDA_VERSION_ARGS(compiler->version), compiler->name,
                        driver_version / 1000);
    if (cubin && compiler->makes_cubin) {
        grt_buf_printf(chosen, "sm_%d", cubin);
        return GPURTC_OK;
    }
    if (driver_version < compiler->version)
        return grt_fail(GPURTC_E_TARGET,
                        "%s %d.%d has no machine code for %s, and its PTX is too new for a driver "
                        "that supports CUDA %d.%d. Update the driver or %s",
                        compiler->name, GRT_CUDA_VERSION_ARGS(compiler->version), target,
                        GRT_CUDA_VERSION_ARGS(driver_version), compiler->name);
    grt_buf_printf(chosen, "compute_%d", older);
    return GPURTC_OK;
}
