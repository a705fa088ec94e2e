// The types of the CUDA runtime that appear in headers shared between host and device code.
#ifndef __GPURTC_RUNTIME_H
#define __GPURTC_RUNTIME_H

#include <gpurtc/language.h>

typedef enum cudaError {
    cudaSuccess = 0,
    cudaErrorInvalidValue = 1,
    cudaErrorMemoryAllocation = 2,
    cudaErrorInitializationError = 3,
    cudaErrorInvalidConfiguration = 9,
    cudaErrorInvalidDevicePointer = 17,
    cudaErrorInvalidDeviceFunction = 98,
    cudaErrorNoDevice = 100,
    cudaErrorInvalidDevice = 101,
    cudaErrorNotReady = 600,
    cudaErrorIllegalAddress = 700,
    cudaErrorLaunchOutOfResources = 701,
    cudaErrorAssert = 710,
    cudaErrorLaunchFailure = 719,
    cudaErrorNotSupported = 801,
    cudaErrorUnknown = 999
} cudaError_t;

typedef struct CUstream_st *cudaStream_t;
typedef struct CUevent_st *cudaEvent_t;
typedef struct cudaArray *cudaArray_t;
typedef const struct cudaArray *cudaArray_const_t;
typedef struct cudaMipmappedArray *cudaMipmappedArray_t;
typedef struct cudaGraphicsResource *cudaGraphicsResource_t;
struct cudaDeviceProp;
#define cudaStreamDefault 0
#define cudaStreamNonBlocking 1

typedef unsigned long long cudaTextureObject_t, cudaSurfaceObject_t;

struct cudaExtent {
    size_t width, height, depth;
};

struct cudaPos {
    size_t x, y, z;
};

struct cudaPitchedPtr {
    void *ptr;
    size_t pitch, xsize, ysize;
};

enum cudaMemcpyKind {
    cudaMemcpyHostToHost,
    cudaMemcpyHostToDevice,
    cudaMemcpyDeviceToHost,
    cudaMemcpyDeviceToDevice,
    cudaMemcpyDefault
};

enum cudaChannelFormatKind {
    cudaChannelFormatKindSigned,
    cudaChannelFormatKindUnsigned,
    cudaChannelFormatKindFloat,
    cudaChannelFormatKindNone
};

struct cudaChannelFormatDesc {
    int x, y, z, w;
    cudaChannelFormatKind f;
};

enum cudaTextureAddressMode {
    cudaAddressModeWrap,
    cudaAddressModeClamp,
    cudaAddressModeMirror,
    cudaAddressModeBorder
};
enum cudaTextureFilterMode { cudaFilterModePoint, cudaFilterModeLinear };
enum cudaTextureReadMode { cudaReadModeElementType, cudaReadModeNormalizedFloat };
enum cudaSurfaceBoundaryMode { cudaBoundaryModeZero, cudaBoundaryModeClamp, cudaBoundaryModeTrap };

typedef enum cudaDataType_t {
    CUDA_R_32F,
    CUDA_R_64F,
    CUDA_R_16F,
    CUDA_R_8I,
    CUDA_C_32F,
    CUDA_C_64F,
    CUDA_C_16F,
    CUDA_C_8I,
    CUDA_R_8U,
    CUDA_C_8U,
    CUDA_R_32I,
    CUDA_C_32I,
    CUDA_R_32U,
    CUDA_C_32U,
    CUDA_R_16BF,
    CUDA_C_16BF
} cudaDataType;

// Launches never overlap here, so the kernel before this one has always finished.
__GPURTC_INLINE void cudaGridDependencySynchronize() {}
__GPURTC_INLINE void cudaTriggerProgrammaticLaunchCompletion() {}

#define __GPURTC_DEVICE_RUNTIME(__result, __name)                                           \
    template <class... _Arguments>                                                          \
    __GPURTC_REFUSED(#__name ": the device runtime (dynamic parallelism) is not supported " \
                             "on this backend")                                             \
    __result                                                                                \
    __name(_Arguments...);
__GPURTC_DEVICE_RUNTIME(const char *, cudaGetErrorName)
__GPURTC_DEVICE_RUNTIME(const char *, cudaGetErrorString)
__GPURTC_DEVICE_RUNTIME(cudaError_t, cudaGetLastError)
__GPURTC_DEVICE_RUNTIME(cudaError_t, cudaPeekAtLastError)
__GPURTC_DEVICE_RUNTIME(cudaError_t, cudaGetDevice)
__GPURTC_DEVICE_RUNTIME(cudaError_t, cudaGetDeviceCount)
__GPURTC_DEVICE_RUNTIME(cudaError_t, cudaDeviceSynchronize)
__GPURTC_DEVICE_RUNTIME(cudaError_t, cudaMalloc)
__GPURTC_DEVICE_RUNTIME(cudaError_t, cudaFree)
__GPURTC_DEVICE_RUNTIME(cudaError_t, cudaMemcpyAsync)
__GPURTC_DEVICE_RUNTIME(cudaError_t, cudaMemsetAsync)
__GPURTC_DEVICE_RUNTIME(cudaError_t, cudaStreamCreateWithFlags)
__GPURTC_DEVICE_RUNTIME(cudaError_t, cudaStreamWaitEvent)
__GPURTC_DEVICE_RUNTIME(cudaError_t, cudaStreamDestroy)
__GPURTC_DEVICE_RUNTIME(cudaError_t, cudaEventCreateWithFlags)
__GPURTC_DEVICE_RUNTIME(cudaError_t, cudaEventRecord)
__GPURTC_DEVICE_RUNTIME(cudaError_t, cudaEventDestroy)

#endif
