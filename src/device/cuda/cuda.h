// The little of the driver's header that device code uses.
#ifndef __cuda_cuda_h__
#define __cuda_cuda_h__

#include <stdint.h>
#include <stdlib.h>

#define CUDA_VERSION CUDART_VERSION

typedef unsigned long long CUdeviceptr, CUtexObject, CUsurfObject;
typedef struct CUstream_st *CUstream;

#endif
