/* The compile table of the AMD backend. */
#include "common/elf.h"
#include "hip/hip.h"
#include "hip/inspect.h"
#include "hip/installation.h"
#include "hip/options.h"
#include "hip/target.h"
#include "source/sources.h"

static const char *const *grt_hip_builtin_folders(const grt_options *options)
{
    static const char *const folders[] = {"std", "hip-native", NULL};
    (void)options;
    return folders;
}

static gpurtc_status grt_hip_translate(const grt_options *options, grt_sources *sources,
                                       grt_job *job)
{
    (void)sources;
    if (grt_option_on(options, GRT_OPTION_DEFAULT_DEVICE)) {
        grt_buf *source = &job->units.items[0].text, wrapped = {0};
        grt_buf_add_text(&wrapped, "#pragma clang force_cuda_host_device begin\n");
        grt_buf_add_span(&wrapped, grt_buf_span(source));
        grt_buf_add_text(&wrapped, "#pragma clang force_cuda_host_device end\n");
        grt_buf_move(source, &wrapped);
    }
    return grt_memory_status();
}

static gpurtc_code_kind grt_hip_recognize(grt_span code)
{
    return grt_elf_machine(code) == GRT_ELF_AMDGPU ? GPURTC_CODE_AMD_OBJECT : GPURTC_CODE_DEFAULT;
}

static gpurtc_status grt_hip_inspect(gpurtc_code_kind kind, grt_span code, grt_contents *contents)
{
    (void)kind;
    return grt_code_object_inspect(code, contents);
}

static const char *const grt_hiprtc_variables[] = {"HIPRTC_COMPILE_OPTIONS_APPEND",
                                                   "HIPRTC_LINK_OPTIONS_APPEND",
                                                   "GPU_ENABLE_WGP_MODE",
                                                   "AMD_COMGR_DRIVER_OPTIONS_APPEND",
                                                   "HIP_DEVICE_LIB_PATH",
                                                   "ROCM_PATH",
                                                   "HIP_PATH",
                                                   "LLVM_PATH",
                                                   "CPATH",
                                                   NULL};

const grt_compile_ops grt_hip_compile_ops = {
    .library = &grt_hiprtc_library,
    .prefers_workers =
        true, /* it compiles one program at a time, and some inputs end the process */
    .variables = grt_hiprtc_variables,
    .owns_target = grt_hip_owns_target,
    .check_target = grt_hip_check_target,
    .find_companion = grt_hiprtc_find_comgr,
    .builtin_folders = grt_hip_builtin_folders,
    .map_options = grt_hip_map_options,
    .translate = grt_hip_translate,
    .run = grt_hiprtc_run,
    .recognize = grt_hip_recognize,
    .inspect = grt_hip_inspect,
};
