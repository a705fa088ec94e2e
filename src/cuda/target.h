/* NVIDIA's targets, and which one serves a GPU. */
#ifndef GRT_CUDA_TARGET_H
#define GRT_CUDA_TARGET_H

#include "common/text.h"

/* Versions are written as the driver gives them: 12040 for 12.4. */
#define GRT_CUDA_VERSION(major, minor) ((major)*1000 + (minor)*10)
#define GRT_CUDA_VERSION_ARGS(version) (int)((version) / 1000), (int)((version) % 1000 / 10)

typedef struct grt_cuda_abilities {
    const char *name; /* "NVRTC" or "nvcc" */
    int version;
    bool makes_cubin;
    int targets[64]; /* such as 90, rising; with none listed, any is worth a try */
    size_t target_count;
} grt_cuda_abilities;

typedef struct grt_cuda_target {
    int number;  /* the 90 of sm_90a or compute_90; 0 if the target is malformed */
    char suffix; /* 'a': that GPU alone; 'f': its family; or 0 */
    bool is_ptx;
} grt_cuda_target;

grt_cuda_target grt_cuda_parse_target(const char *text);

bool grt_cuda_owns_target(const char *target);
gpurtc_status grt_cuda_check_target(const char *target);
unsigned grt_cuda_rank_target(const char *target, const char *device_target);
void grt_cuda_all_targets(const char *listed, grt_strings *targets);
void grt_cuda_list_targets(const grt_cuda_abilities *compiler, const char *separator, grt_buf *out);

/* Sets `chosen` to `target` if the compiler has it. When `driver_version` is not 0 the target is a
 * GPU's, and `chosen` is the best that this GPU and driver can run. GPURTC_E_TARGET explains a
 * failure. */
gpurtc_status grt_cuda_choose_target(const grt_cuda_abilities *compiler, const char *target,
                                     int driver_version, grt_buf *chosen);

#endif
