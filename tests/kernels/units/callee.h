#pragma once

extern __device__ int base;
__device__ int twice_neighbour(int x);
