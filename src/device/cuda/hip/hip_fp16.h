// HIP's name for CUDA's header.
#include <cuda_fp16.h>
