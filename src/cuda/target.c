#include "cuda/target.h"

#include "common/error.h"

/* The 90 of sm_90a or compute_90; 0 if the target is malformed. */
static int grt_target_number(const char *target)
{
    grt_span rest = grt_span_of(target);
    uint64_t number = 0;
    if (!grt_span_take(&rest, "sm_") && !grt_span_take(&rest, "compute_")) return 0;
    if (grt_span_starts(rest, "0") || !grt_span_take_number(&rest, &number) || number > 9999)
        return 0;
    bool has_suffix =
        (grt_span_is(rest, "a") && number >= 90) || (grt_span_is(rest, "f") && number >= 100);
    return rest.size == 0 || has_suffix ? (int)number : 0;
}

bool grt_cuda_owns_target(const char *target)
{
    return grt_starts_with(target, "sm_") || grt_starts_with(target, "compute_");
}

gpurtc_status grt_cuda_check_target(const char *target)
{
    if (grt_target_number(target)) return GPURTC_OK;
    return grt_fail(GPURTC_E_TARGET,
                    "\"%s\" is not an NVIDIA target; those look like sm_90, sm_90a or compute_80",
                    target);
}

void grt_nvrtc_list_targets(const grt_nvrtc_abilities *nvrtc, const char *separator, grt_buf *out)
{
    for (size_t i = 0; i < nvrtc->target_count; i++)
        grt_buf_printf(out, "%ssm_%d", i ? separator : "", nvrtc->targets[i]);
}

/* Machine code does not carry over between these and other GPUs of the same major. */
static bool grt_is_tegra(int number)
{
    return number == 53 || number == 62 || number == 72 || number == 87 || number == 101 ||
           number == 110;
}

static gpurtc_status grt_fail_unsupported(const grt_nvrtc_abilities *nvrtc, const char *target,
                                          const char *advice)
{
    grt_buf list = {0};
    grt_nvrtc_list_targets(nvrtc, ", ", &list);
    grt_set_error("NVRTC %d.%d does not support %s; it has %s%s",
                  GRT_CUDA_VERSION_ARGS(nvrtc->version), target, grt_buf_text(&list), advice);
    grt_buf_free(&list);
    return GPURTC_E_TARGET;
}

gpurtc_status grt_cuda_choose_target(const grt_nvrtc_abilities *nvrtc, const char *target,
                                     int driver_version, grt_buf *chosen)
{
    int wanted = grt_target_number(target), older = 0, cubin = 0;
    if (nvrtc->target_count == 0) older = cubin = wanted;
    for (size_t i = 0; i < nvrtc->target_count && nvrtc->targets[i] <= wanted; i++) {
        older = nvrtc->targets[i];
        if (older == wanted ||
            (older / 10 == wanted / 10 && !grt_is_tegra(older) && !grt_is_tegra(wanted)))
            cubin = older;
    }
    if (!driver_version) {
        if (older != wanted) return grt_fail_unsupported(nvrtc, target, "");
        grt_buf_set(chosen, target);
        return GPURTC_OK;
    }
    if (!older) return grt_fail_unsupported(nvrtc, target, ". This GPU needs an older NVRTC");
    if (driver_version / 1000 < nvrtc->version / 1000)
        return grt_fail(GPURTC_E_TARGET,
                        "the driver supports CUDA %d.%d, so it cannot run code from NVRTC %d.%d. "
                        "Update the driver, or use NVRTC %d",
                        GRT_CUDA_VERSION_ARGS(driver_version),
                        GRT_CUDA_VERSION_ARGS(nvrtc->version), driver_version / 1000);
    if (cubin && nvrtc->makes_cubin) {
        grt_buf_printf(chosen, "sm_%d", cubin);
        return GPURTC_OK;
    }
    if (driver_version < nvrtc->version)
        return grt_fail(
            GPURTC_E_TARGET,
            "NVRTC %d.%d has no machine code for %s, and its PTX is too new for a driver "
            "that supports CUDA %d.%d. Update the driver or NVRTC",
            GRT_CUDA_VERSION_ARGS(nvrtc->version), target, GRT_CUDA_VERSION_ARGS(driver_version));
    grt_buf_printf(chosen, "compute_%d", older);
    return GPURTC_OK;
}
