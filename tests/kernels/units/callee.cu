#include "callee.h"

__device__ int base = 100;
static __device__ int own = 20;

template <typename T> __device__ T unused_variable = 7;

__device__ int twice_neighbour(int x)
{
    return 2 * __shfl_xor_sync(0xFFFFFFFF, x, 1) + own;
}
