/* The CUDA driver's interface. tests/declarations checks it against cuda.h. */
#ifndef GRT_CUDA_DRIVER_API_H
#define GRT_CUDA_DRIVER_API_H

#include "common/base.h"

#ifndef GRT_VENDOR_TYPES
typedef int grt_cu_result, grt_cu_device_attribute, grt_cu_function_attribute, grt_cu_limit;
typedef void *grt_cu_context, *grt_cu_module, *grt_cu_function, *grt_cu_stream, *grt_cu_event;
#endif
typedef unsigned long long grt_cu_pointer;

/* X(our name, theirs, value) */
#define GRT_CUDA_CONSTANTS(X)                                                              \
    X(GRT_CU_OUT_OF_MEMORY, CUDA_ERROR_OUT_OF_MEMORY, 2)                                   \
    X(GRT_CU_NOT_INITIALIZED, CUDA_ERROR_NOT_INITIALIZED, 3)                               \
    X(GRT_CU_STUB_LIBRARY, CUDA_ERROR_STUB_LIBRARY, 34)                                    \
    X(GRT_CU_NO_DEVICE, CUDA_ERROR_NO_DEVICE, 100)                                         \
    X(GRT_CU_INVALID_IMAGE, CUDA_ERROR_INVALID_IMAGE, 200)                                 \
    X(GRT_CU_NO_BINARY_FOR_GPU, CUDA_ERROR_NO_BINARY_FOR_GPU, 209)                         \
    X(GRT_CU_INVALID_PTX, CUDA_ERROR_INVALID_PTX, 218)                                     \
    X(GRT_CU_PTX_TOO_NEW, CUDA_ERROR_UNSUPPORTED_PTX_VERSION, 222)                         \
    X(GRT_CU_OUT_OF_RESOURCES, CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES, 701)                    \
    X(GRT_CU_COOPERATIVE_TOO_LARGE, CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE, 720)          \
    X(GRT_CU_MAX_THREADS, CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK, 1)                    \
    X(GRT_CU_MAX_BLOCK_X, CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X, 2)                          \
    X(GRT_CU_MAX_GRID_X, CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X, 5)                            \
    X(GRT_CU_MAX_SHARED, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK, 8)               \
    X(GRT_CU_WARP_SIZE, CU_DEVICE_ATTRIBUTE_WARP_SIZE, 10)                                 \
    X(GRT_CU_MULTIPROCESSORS, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, 16)                \
    X(GRT_CU_MAJOR, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, 75)                      \
    X(GRT_CU_MINOR, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, 76)                      \
    X(GRT_CU_COOPERATIVE, CU_DEVICE_ATTRIBUTE_COOPERATIVE_LAUNCH, 95)                      \
    X(GRT_CU_MAX_SHARED_OPT_IN, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN, 97) \
    X(GRT_CU_STACK_SIZE, CU_LIMIT_STACK_SIZE, 0)                                           \
    X(GRT_CU_KERNEL_THREADS, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, 0)                   \
    X(GRT_CU_KERNEL_SHARED, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, 1)                        \
    X(GRT_CU_KERNEL_LOCAL, CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES, 3)                          \
    X(GRT_CU_KERNEL_REGISTERS, CU_FUNC_ATTRIBUTE_NUM_REGS, 4)                              \
    X(GRT_CU_KERNEL_DYNAMIC_SHARED, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 8)

enum { GRT_CUDA_CONSTANTS(GRT_ENUMERATOR) };

/* A feature with no public name. */
#define GRT_HAS_CONTEXT_LIMITS (UINT64_C(1) << 32)

/* Where a function has several versions, this is the oldest with 64-bit sizes. */
/* clang-format off */
#define GRT_CUDA_API(X) \
    X(version, cuDriverGetVersion, 0, grt_cu_result, (int *)) \
    X(init, cuInit, 0, grt_cu_result, (unsigned)) \
    X(error_name, cuGetErrorName, 0, grt_cu_result, (grt_cu_result, const char **)) \
    X(error_text, cuGetErrorString, 0, grt_cu_result, (grt_cu_result, const char **)) \
    X(device_count, cuDeviceGetCount, 0, grt_cu_result, (int *)) \
    X(device, cuDeviceGet, 0, grt_cu_result, (int *, int)) \
    X(device_name, cuDeviceGetName, 0, grt_cu_result, (char *, int, int)) \
    X(device_memory, cuDeviceTotalMem_v2, 0, grt_cu_result, (size_t *, int)) \
    X(device_attribute, cuDeviceGetAttribute, 0, grt_cu_result, \
      (int *, grt_cu_device_attribute, int)) \
    X(retain_context, cuDevicePrimaryCtxRetain, 0, grt_cu_result, (grt_cu_context *, int)) \
    X(release_context, cuDevicePrimaryCtxRelease_v2, 0, grt_cu_result, (int)) \
    X(current_context, cuCtxGetCurrent, 0, grt_cu_result, (grt_cu_context *)) \
    X(push_context, cuCtxPushCurrent_v2, 0, grt_cu_result, (grt_cu_context)) \
    X(pop_context, cuCtxPopCurrent_v2, 0, grt_cu_result, (grt_cu_context *)) \
    X(context_device, cuCtxGetDevice, 0, grt_cu_result, (int *)) \
    X(wait, cuCtxSynchronize, 0, grt_cu_result, (void)) \
    X(alloc, cuMemAlloc_v2, 0, grt_cu_result, (grt_cu_pointer *, size_t)) \
    X(free, cuMemFree_v2, 0, grt_cu_result, (grt_cu_pointer)) \
    X(upload, cuMemcpyHtoDAsync_v2, 0, grt_cu_result, \
      (grt_cu_pointer, const void *, size_t, grt_cu_stream)) \
    X(download, cuMemcpyDtoHAsync_v2, 0, grt_cu_result, \
      (void *, grt_cu_pointer, size_t, grt_cu_stream)) \
    X(copy, cuMemcpyDtoDAsync_v2, 0, grt_cu_result, \
      (grt_cu_pointer, grt_cu_pointer, size_t, grt_cu_stream)) \
    X(fill, cuMemsetD8Async, 0, grt_cu_result, \
      (grt_cu_pointer, unsigned char, size_t, grt_cu_stream)) \
    X(stream_create, cuStreamCreate, 0, grt_cu_result, (grt_cu_stream *, unsigned)) \
    X(stream_wait, cuStreamSynchronize, 0, grt_cu_result, (grt_cu_stream)) \
    X(stream_after, cuStreamWaitEvent, 0, grt_cu_result, (grt_cu_stream, grt_cu_event, unsigned)) \
    X(stream_destroy, cuStreamDestroy_v2, 0, grt_cu_result, (grt_cu_stream)) \
    X(event_create, cuEventCreate, 0, grt_cu_result, (grt_cu_event *, unsigned)) \
    X(event_record, cuEventRecord, 0, grt_cu_result, (grt_cu_event, grt_cu_stream)) \
    X(event_wait, cuEventSynchronize, 0, grt_cu_result, (grt_cu_event)) \
    X(event_elapsed, cuEventElapsedTime, 0, grt_cu_result, (float *, grt_cu_event, grt_cu_event)) \
    X(event_destroy, cuEventDestroy_v2, 0, grt_cu_result, (grt_cu_event)) \
    X(load, cuModuleLoadData, 0, grt_cu_result, (grt_cu_module *, const void *)) \
    X(unload, cuModuleUnload, 0, grt_cu_result, (grt_cu_module)) \
    X(function, cuModuleGetFunction, 0, grt_cu_result, \
      (grt_cu_function *, grt_cu_module, const char *)) \
    X(global, cuModuleGetGlobal_v2, 0, grt_cu_result, \
      (grt_cu_pointer *, size_t *, grt_cu_module, const char *)) \
    X(function_attribute, cuFuncGetAttribute, 0, grt_cu_result, \
      (int *, grt_cu_function_attribute, grt_cu_function)) \
    X(launch, cuLaunchKernel, 0, grt_cu_result, \
      (grt_cu_function, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, \
       grt_cu_stream, void **, void **)) \
    X(limit, cuCtxGetLimit, GRT_HAS_CONTEXT_LIMITS, grt_cu_result, (size_t *, grt_cu_limit)) \
    X(set_limit, cuCtxSetLimit, GRT_HAS_CONTEXT_LIMITS, grt_cu_result, (grt_cu_limit, size_t)) \
    X(set_function_attribute, cuFuncSetAttribute, GPURTC_CAN_LARGE_SHARED, grt_cu_result, \
      (grt_cu_function, grt_cu_function_attribute, int)) \
    X(launch_cooperative, cuLaunchCooperativeKernel, GPURTC_CAN_COOPERATIVE, grt_cu_result, \
      (grt_cu_function, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, \
       grt_cu_stream, void **)) \
    X(occupancy, cuOccupancyMaxActiveBlocksPerMultiprocessor, GPURTC_CAN_OCCUPANCY, \
      grt_cu_result, (int *, grt_cu_function, int, size_t))
/* clang-format on */

#endif
