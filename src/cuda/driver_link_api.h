/* The interface of the CUDA driver's linker. tests/declarations checks it against cuda.h. */
#ifndef GRT_CUDA_DRIVER_LINK_API_H
#define GRT_CUDA_DRIVER_LINK_API_H

#include "cuda/driver_api.h"

#ifndef GRT_VENDOR_TYPES
typedef int grt_cu_link_option, grt_cu_link_input;
typedef void *grt_cu_link;
#endif

/* X(our name, theirs, value) */
#define GRT_CUDA_LINK_CONSTANTS(X)                                         \
    X(GRT_CU_LINK_MAX_REGISTERS, CU_JIT_MAX_REGISTERS, 0)                  \
    X(GRT_CU_LINK_ERRORS, CU_JIT_ERROR_LOG_BUFFER, 5)                      \
    X(GRT_CU_LINK_ERRORS_SIZE, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, 6)      \
    X(GRT_CU_LINK_TARGET, CU_JIT_TARGET, 9)                                \
    X(GRT_CU_LINK_DEBUG, CU_JIT_GENERATE_DEBUG_INFO, 11)                   \
    X(GRT_CU_LINK_LINE_INFO, CU_JIT_GENERATE_LINE_INFO, 13)                \
    X(GRT_CU_LINK_CUBIN, CU_JIT_INPUT_CUBIN, 0)                            \
    X(GRT_CU_LINK_PTX, CU_JIT_INPUT_PTX, 1)                                \
    X(GRT_CU_LINK_FATBIN, CU_JIT_INPUT_FATBINARY, 2)                       \
    X(GRT_CU_LINK_OBJECT, CU_JIT_INPUT_OBJECT, 3)                          \
    X(GRT_CU_LINK_ARCHIVE, CU_JIT_INPUT_LIBRARY, 4)                        \
    X(GRT_CU_TARGET_SUFFIX_A, CU_COMPUTE_ACCELERATED_TARGET_BASE, 0x10000) \
    X(GRT_CU_TARGET_SUFFIX_F, CU_COMPUTE_FAMILY_TARGET_BASE, 0x20000)

enum { GRT_CUDA_LINK_CONSTANTS(GRT_ENUMERATOR) };

/* clang-format off */
#define GRT_CUDA_LINK_API(X) \
    X(create, cuLinkCreate_v2, 0, grt_cu_result, \
      (unsigned, grt_cu_link_option *, void **, grt_cu_link *)) \
    X(add, cuLinkAddData_v2, 0, grt_cu_result, \
      (grt_cu_link, grt_cu_link_input, void *, size_t, const char *, unsigned, \
       grt_cu_link_option *, void **)) \
    X(complete, cuLinkComplete, 0, grt_cu_result, (grt_cu_link, void **, size_t *)) \
    X(destroy, cuLinkDestroy, 0, grt_cu_result, (grt_cu_link))
/* clang-format on */

#endif
