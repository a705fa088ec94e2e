#include "hip/target.h"

#include "common/error.h"

static const char *const grt_hip_features[] = {":sramecc", ":xnack"};

bool grt_hip_owns_target(const char *target)
{
    return grt_starts_with(target, "gfx");
}

grt_span grt_hip_processor(const char *target)
{
    return (grt_span){target, strcspn(target, ":")};
}

/* '+', '-', or 0 if the target leaves the feature open. */
static char grt_feature_state(const char *target, const char *feature)
{
    const char *at = strstr(target, feature);
    char state = at ? at[strlen(feature)] : (char)0;
    return state == '+' || state == '-' ? state : (char)0;
}

gpurtc_status grt_hip_check_target(const char *target)
{
    size_t explained = strspn(target, "abcdefghijklmnopqrstuvwxyz0123456789-");
    bool valid = explained == grt_hip_processor(target).size && grt_is_digit(target[strlen("gfx")]);
    for (size_t i = 0; i < GRT_COUNT(grt_hip_features); i++)
        if (grt_feature_state(target, grt_hip_features[i]))
            explained += strlen(grt_hip_features[i]) + 1;
    if (valid && explained == strlen(target)) return GPURTC_OK;
    return grt_fail(
        GPURTC_E_TARGET,
        "\"%s\" is not an AMD target; those look like gfx1100 or gfx942:sramecc+:xnack-", target);
}

bool grt_hip_target_fits(const char *target, const char *device_target)
{
    for (size_t i = 0; i < GRT_COUNT(grt_hip_features); i++) {
        char state = grt_feature_state(target, grt_hip_features[i]);
        char device_state = grt_feature_state(device_target, grt_hip_features[i]);
        if (state && device_state && state != device_state) return false;
    }
    return strstr(target, "-generic") ||
           grt_span_equal(grt_hip_processor(target), grt_hip_processor(device_target));
}
