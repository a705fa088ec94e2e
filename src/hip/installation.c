#include "hip/installation.h"

#include "common/os.h"
#include "common/path.h"
#include "loader/conventions.h"

#define GRT_COMGR_STEM GRT_BY_SYSTEM("libamd_comgr.so", "amd_comgr")

static const char *const grt_rocm_homes[] = {"ROCM_PATH", "HIP_PATH", NULL};
#ifdef _WIN32
static const char *const grt_rocm_wheels[] = {"_rocm_sdk_core/bin", NULL};
static const char *const grt_rocm_folders[] = {"AMD/ROCm/*/bin", NULL};
#else
static const char *const grt_rocm_wheels[] = {"_rocm_sdk_core/lib", NULL};
static const char *const grt_rocm_folders[] = {"opt/rocm/lib", "opt/rocm/core/lib",
                                               "opt/rocm-*/lib", NULL};
#endif

/* Before HIP 6, the compiler may be a part of the runtime. */
const grt_library_spec grt_hiprtc_library = {
    .title = "hiprtc",
    .variable = "GPURTC_HIPRTC_LIBRARY",
#ifdef _WIN32
    .advice = "Install AMD's HIP SDK",
    .names = {{.stem = "hiprtc"}},
#else
    .advice = "Install ROCm or conda's hip-runtime-amd",
    .names = {{.stem = "libhiprtc.so"}, {.stem = "libamdhip64.so", .oldest = 5, .newest = 5}},
#endif
    .home_variables = grt_rocm_homes,
    .wheel_folders = grt_rocm_wheels,
    .standard_folders = grt_rocm_folders,
};

static const char *const grt_hipcc_names[] = {"hipcc", NULL};
static const char *const grt_hipcc_folders[] = {"opt/rocm/bin", "opt/rocm-*/bin", NULL};

const grt_library_spec grt_hipcc_program = {
    .title = "HIP compiler",
    .variable = "GPURTC_HIPCC",
    .advice = "Install ROCm or your distribution's hipcc",
    .home_variables = grt_rocm_homes,
    .standard_folders = grt_hipcc_folders,
    .programs = grt_hipcc_names,
};

const grt_library_spec grt_hip_runtime_library = {
    .title = "HIP runtime",
    .variable = "GPURTC_HIP_LIBRARY",
    .advice = GRT_BY_SYSTEM("Install ROCm", "Install AMD's driver"),
    .names = {{.stem = GRT_BY_SYSTEM("libamdhip64.so", "amdhip64")}},
    .home_variables = grt_rocm_homes,
    .wheel_folders = grt_rocm_wheels,
    .standard_folders = grt_rocm_folders,
};

void grt_hiprtc_find_comgr(const char *hiprtc, const char *real, grt_buf *comgr)
{
    /* comgr went from major 2 to 3 with ROCm 6.4. */
    grt_version version = grt_version_in_name(grt_path_name(real));
    bool needs_2 =
        version.major == 5 || (version.major == 6 && version.minor > 0 && version.minor < 4);
    const grt_library_name name = {GRT_COMGR_STEM, 0, needs_2 ? 2 : 0};
#ifdef _WIN32
    /* There it may have hiprtc's own version in its name, and is then the one that hiprtc opens. */
    const grt_library_name twin = {GRT_COMGR_STEM, version.major, version.major};
    grt_strings twins = {0};
    grt_find_beside(hiprtc, &twin, &twins);
    for (size_t i = 0; i < twins.count; i++)
        if (grt_library_version(twins.items[i]).minor == version.minor)
            grt_os_real_path(twins.items[i], comgr);
    grt_strings_free(&twins);
#endif

    grt_strings paths = {0}, elsewhere = {0};
    grt_find_beside(hiprtc, &name, &paths);
    if (!paths.count) {
        grt_os_loader_folders(&elsewhere);
        for (size_t i = 0; i < elsewhere.count; i++)
            if (grt_path_is_absolute(grt_span_of(elsewhere.items[i])))
                grt_find_libraries(elsewhere.items[i], &name, &paths);
        grt_os_indexed_libraries(GRT_COMGR_STEM, &paths);
    }
    for (size_t i = 0; i < paths.count && !comgr->size; i++)
        if (grt_library_name_matches(&name, paths.items[i]))
            grt_os_real_path(paths.items[i], comgr);
    grt_strings_free(&paths);
    grt_strings_free(&elsewhere);
}

void grt_find_rival_comgr(const char *comgr, grt_buf *other)
{
    unsigned major = grt_library_version(comgr).major;
    const grt_library_name name = {GRT_COMGR_STEM, major, major};
    grt_strings loaded = {0};
    grt_os_loaded_libraries(&loaded);
    for (size_t i = 0; i < loaded.count && !other->size; i++)
        if (grt_library_name_matches(&name, loaded.items[i]))
            grt_os_real_path(loaded.items[i], other);
    if (grt_span_is(grt_buf_span(other), comgr)) grt_buf_free(other);
    grt_strings_free(&loaded);
}
