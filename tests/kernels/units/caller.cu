// With callee.cu: out[i] = 2 * i + 123.
#include "callee.h"

static __device__ int own = 3;

template <int N> __global__ void add(int *out)
{
    out[threadIdx.x] = twice_neighbour(threadIdx.x ^ 1) + base + own + N;
}

template __global__ void add<0>(int *);
