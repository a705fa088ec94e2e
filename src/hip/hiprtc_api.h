/* The interfaces of hiprtc and of comgr, the compiler behind it. tests/declarations checks them
 * against AMD's headers. */
#ifndef GRT_HIPRTC_API_H
#define GRT_HIPRTC_API_H

#include "common/base.h"

#ifndef GRT_VENDOR_TYPES
typedef int grt_hiprtc_result, grt_comgr_result;
typedef const char **grt_hiprtc_texts;
typedef struct grt_hiprtc_opaque *grt_hiprtc_program;
typedef struct grt_comgr_node {
    uint64_t handle;
} grt_comgr_node;
#endif

/* clang-format off */
#define GRT_HIPRTC_API(X) \
    X(error_text, hiprtcGetErrorString, 0, const char *, (grt_hiprtc_result)) \
    X(create, hiprtcCreateProgram, 0, grt_hiprtc_result, \
      (grt_hiprtc_program *, const char *, const char *, int, grt_hiprtc_texts, grt_hiprtc_texts)) \
    X(destroy, hiprtcDestroyProgram, 0, grt_hiprtc_result, (grt_hiprtc_program *)) \
    X(compile, hiprtcCompileProgram, 0, grt_hiprtc_result, \
      (grt_hiprtc_program, int, grt_hiprtc_texts)) \
    X(log_size, hiprtcGetProgramLogSize, 0, grt_hiprtc_result, (grt_hiprtc_program, size_t *)) \
    X(log, hiprtcGetProgramLog, 0, grt_hiprtc_result, (grt_hiprtc_program, char *)) \
    X(code_size, hiprtcGetCodeSize, 0, grt_hiprtc_result, (grt_hiprtc_program, size_t *)) \
    X(code, hiprtcGetCode, 0, grt_hiprtc_result, (grt_hiprtc_program, char *)) \
    X(bitcode_size, hiprtcGetBitcodeSize, GPURTC_CAN_RELOCATABLE, grt_hiprtc_result, \
      (grt_hiprtc_program, size_t *)) \
    X(bitcode, hiprtcGetBitcode, GPURTC_CAN_RELOCATABLE, grt_hiprtc_result, \
      (grt_hiprtc_program, char *))

#define GRT_COMGR_API(X) \
    X(version, amd_comgr_get_version, 0, void, (size_t *, size_t *)) \
    X(target_count, amd_comgr_get_isa_count, 0, grt_comgr_result, (size_t *)) \
    X(target_name, amd_comgr_get_isa_name, 0, grt_comgr_result, (size_t, const char **)) \
    X(target_facts, amd_comgr_get_isa_metadata, 0, grt_comgr_result, \
      (const char *, grt_comgr_node *)) \
    X(destroy, amd_comgr_destroy_metadata, 0, grt_comgr_result, (grt_comgr_node))
/* clang-format on */

#endif
