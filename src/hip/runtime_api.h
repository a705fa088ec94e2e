/* The HIP runtime's interface. tests/declarations checks it against hip_runtime_api.h. */
#ifndef GRT_HIP_RUNTIME_API_H
#define GRT_HIP_RUNTIME_API_H

#include "common/base.h"

#ifndef GRT_VENDOR_TYPES
typedef int grt_hip_result, grt_hip_device_attribute, grt_hip_function_attribute, grt_hip_direction;
typedef int grt_hip_limit;
typedef void *grt_hip_module, *grt_hip_function, *grt_hip_stream, *grt_hip_event;
typedef void grt_hip_properties_5, grt_hip_properties_6;
#endif

/* X(our name, theirs, value) */
#define GRT_HIP_CONSTANTS(X)                                                 \
    X(GRT_HIP_OUT_OF_MEMORY, hipErrorOutOfMemory, 2)                         \
    X(GRT_HIP_BAD_CONFIGURATION, hipErrorInvalidConfiguration, 9)            \
    X(GRT_HIP_NO_DEVICE, hipErrorNoDevice, 100)                              \
    X(GRT_HIP_INVALID_IMAGE, hipErrorInvalidImage, 200)                      \
    X(GRT_HIP_NO_BINARY_FOR_GPU, hipErrorNoBinaryForGpu, 209)                \
    X(GRT_HIP_OUT_OF_RESOURCES, hipErrorLaunchOutOfResources, 701)           \
    X(GRT_HIP_COOPERATIVE_TOO_LARGE, hipErrorCooperativeLaunchTooLarge, 720) \
    X(GRT_HIP_UPLOAD, hipMemcpyHostToDevice, 1)                              \
    X(GRT_HIP_DOWNLOAD, hipMemcpyDeviceToHost, 2)                            \
    X(GRT_HIP_WITHIN_DEVICE, hipMemcpyDeviceToDevice, 3)                     \
    X(GRT_HIP_COOPERATIVE, hipDeviceAttributeCooperativeLaunch, 10)          \
    X(GRT_HIP_MAX_BLOCK_X, hipDeviceAttributeMaxBlockDimX, 26)               \
    X(GRT_HIP_MAX_GRID_X, hipDeviceAttributeMaxGridDimX, 29)                 \
    X(GRT_HIP_MAX_THREADS, hipDeviceAttributeMaxThreadsPerBlock, 56)         \
    X(GRT_HIP_MULTIPROCESSORS, hipDeviceAttributeMultiprocessorCount, 63)    \
    X(GRT_HIP_MAX_SHARED, hipDeviceAttributeMaxSharedMemoryPerBlock, 74)     \
    X(GRT_HIP_WAVE_SIZE, hipDeviceAttributeWarpSize, 87)                     \
    X(GRT_HIP_KERNEL_THREADS, HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, 0)   \
    X(GRT_HIP_KERNEL_SHARED, HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, 1)        \
    X(GRT_HIP_KERNEL_LOCAL, HIP_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES, 3)          \
    X(GRT_HIP_KERNEL_REGISTERS, HIP_FUNC_ATTRIBUTE_NUM_REGS, 4)

enum { GRT_HIP_CONSTANTS(GRT_ENUMERATOR) };

/* No attribute gives a device's target, and the struct that does changed in HIP 6. */
enum {
    GRT_HIP_PROPERTIES_5_SIZE = 792,
    GRT_HIP_PROPERTIES_5_TARGET = 396,
    GRT_HIP_PROPERTIES_6_SIZE = 1472,
    GRT_HIP_PROPERTIES_6_TARGET = 1160,
    GRT_HIP_TARGET_SIZE = 256
};

enum { GRT_HIP_STACK_SIZE = 0 }; /* hipLimitStackSize, which HIP 5.2 lacks */

/* Features with no public name. */
#define GRT_HAS_DEVICE_LIMITS (UINT64_C(1) << 33)
#define GRT_HAS_LAST_ERROR (UINT64_C(1) << 34)
#define GRT_HAS_PROPERTIES_6 (UINT64_C(1) << 32)

/* clang-format off */
#define GRT_HIP_API(X) \
    X(version, hipRuntimeGetVersion, 0, grt_hip_result, (int *)) \
    X(init, hipInit, 0, grt_hip_result, (unsigned)) \
    X(error_name, hipGetErrorName, 0, const char *, (grt_hip_result)) \
    X(error_text, hipGetErrorString, 0, const char *, (grt_hip_result)) \
    X(device_count, hipGetDeviceCount, 0, grt_hip_result, (int *)) \
    X(device_name, hipDeviceGetName, 0, grt_hip_result, (char *, int, int)) \
    X(device_memory, hipDeviceTotalMem, 0, grt_hip_result, (size_t *, int)) \
    X(device_attribute, hipDeviceGetAttribute, 0, grt_hip_result, \
      (int *, grt_hip_device_attribute, int)) \
    X(properties_5, hipGetDeviceProperties, 0, grt_hip_result, (grt_hip_properties_5 *, int)) \
    X(current_device, hipGetDevice, 0, grt_hip_result, (int *)) \
    X(set_device, hipSetDevice, 0, grt_hip_result, (int)) \
    X(wait, hipDeviceSynchronize, 0, grt_hip_result, (void)) \
    X(alloc, hipMalloc, 0, grt_hip_result, (void **, size_t)) \
    X(free, hipFree, 0, grt_hip_result, (void *)) \
    X(copy, hipMemcpyAsync, 0, grt_hip_result, \
      (void *, const void *, size_t, grt_hip_direction, grt_hip_stream)) \
    X(fill, hipMemsetAsync, 0, grt_hip_result, (void *, int, size_t, grt_hip_stream)) \
    X(stream_create, hipStreamCreate, 0, grt_hip_result, (grt_hip_stream *)) \
    X(stream_wait, hipStreamSynchronize, 0, grt_hip_result, (grt_hip_stream)) \
    X(stream_after, hipStreamWaitEvent, 0, grt_hip_result, \
      (grt_hip_stream, grt_hip_event, unsigned)) \
    X(stream_destroy, hipStreamDestroy, 0, grt_hip_result, (grt_hip_stream)) \
    X(event_create, hipEventCreate, 0, grt_hip_result, (grt_hip_event *)) \
    X(event_record, hipEventRecord, 0, grt_hip_result, (grt_hip_event, grt_hip_stream)) \
    X(event_wait, hipEventSynchronize, 0, grt_hip_result, (grt_hip_event)) \
    X(event_elapsed, hipEventElapsedTime, 0, grt_hip_result, \
      (float *, grt_hip_event, grt_hip_event)) \
    X(event_destroy, hipEventDestroy, 0, grt_hip_result, (grt_hip_event)) \
    X(load, hipModuleLoadData, 0, grt_hip_result, (grt_hip_module *, const void *)) \
    X(unload, hipModuleUnload, 0, grt_hip_result, (grt_hip_module)) \
    X(function, hipModuleGetFunction, 0, grt_hip_result, \
      (grt_hip_function *, grt_hip_module, const char *)) \
    X(global, hipModuleGetGlobal, 0, grt_hip_result, \
      (void **, size_t *, grt_hip_module, const char *)) \
    X(function_attribute, hipFuncGetAttribute, 0, grt_hip_result, \
      (int *, grt_hip_function_attribute, grt_hip_function)) \
    X(launch, hipModuleLaunchKernel, 0, grt_hip_result, \
      (grt_hip_function, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, \
       grt_hip_stream, void **, void **)) \
    X(take_last_error, hipGetLastError, GRT_HAS_LAST_ERROR, grt_hip_result, (void)) \
    X(limit, hipDeviceGetLimit, GRT_HAS_DEVICE_LIMITS, grt_hip_result, (size_t *, grt_hip_limit)) \
    X(set_limit, hipDeviceSetLimit, GRT_HAS_DEVICE_LIMITS, grt_hip_result, \
      (grt_hip_limit, size_t)) \
    X(occupancy, hipModuleOccupancyMaxActiveBlocksPerMultiprocessor, GPURTC_CAN_OCCUPANCY, \
      grt_hip_result, (int *, grt_hip_function, int, size_t)) \
    X(properties_6, hipGetDevicePropertiesR0600, GRT_HAS_PROPERTIES_6, grt_hip_result, \
      (grt_hip_properties_6 *, int)) \
    X(launch_cooperative, hipModuleLaunchCooperativeKernel, GPURTC_CAN_COOPERATIVE, \
      grt_hip_result, \
      (grt_hip_function, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, \
       grt_hip_stream, void **))
/* clang-format on */

#endif
