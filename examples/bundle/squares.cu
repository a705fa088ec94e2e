#include "warp_sum.h"

template <typename T> __global__ void sum_squares(T *total, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x + 1;
    T sum = warp_sum(i <= n ? T(i) * T(i) : T(0));
    if (threadIdx.x % warpSize == 0) atomicAdd(total, sum);
}
