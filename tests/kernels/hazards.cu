// Kernels that are right on NVIDIA, and that can hang or go wrong in lockstep.
#include <cuda/atomic>

const unsigned ALL = 0xffffffffu;

struct Mutex {
    int state;
    __device__ void lock()
    {
        while (atomicCAS(&state, 0, 1) != 0) {} // hazard
    }
    __device__ void unlock() { atomicExch(&state, 0); }
};
__global__ void lock_in_a_class(Mutex *buckets, int *counts, const int *keys)
{
    const int bucket = keys[threadIdx.x] % 16;
    buckets[bucket].lock();
    counts[bucket]++;
    buckets[bucket].unlock();
}

__global__ void lock_left_by_break(int *lock, int *total)
{
    for (int pause = 8;; pause *= 2) {
        const int held = atomicExch(lock, 1); // hazard
        if (!held) {
            ++*total;
            atomicExch(lock, 0);
            break;
        }
        __nanosleep(pause);
    }
}

__global__ void lock_of_libcu(cuda::atomic<int> *lock, int *total)
{
    while (lock->exchange(1) == 1) {} // hazard
    ++*total;
    lock->store(0);
}

__global__ void lock_for_each_warp(int *lock, int *total)
{
    const bool leads = (threadIdx.x & 31) == 0;
    if (!leads) return;
    int old;
    do old = atomicCAS(lock, 0, 1); // hazard between warps
    while (old);
    ++*total;
    atomicExch(lock, 0);
}

__global__ void ticket_lock(unsigned *next, volatile unsigned *serving)
{
    const unsigned ticket = atomicAdd(next, 1);
    while (*serving != ticket) {} // hazard
    *serving = ticket + 1;
}

__global__ void chain_of_threads(int *done)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    while (i > 0 && atomicAdd(&done[i - 1], 0) == 0) {} // hazard
    atomicAdd(&done[i], 1);
}

__device__ void wait_for(volatile int *flag, int value)
{
    while (*flag < value) {} // hazard between warps
}
__global__ void producer_and_consumer(int *out, int rounds)
{
    __shared__ volatile int ready, item;
    ready = 0;
    __syncthreads();
    for (int round = 1; round <= rounds; round++) {
        if (threadIdx.x / warpSize == 1) {
            item = round;
            ready = round;
        } else {
            wait_for(&ready, round);
            out[round] = item;
        }
    }
}

__device__ void produce(int *tile)
{
    tile[threadIdx.x] = 1;
    __syncthreads();
}
__device__ int warp_of(unsigned thread) { return thread >> 5; }
__global__ void roles_in_functions(int *out)
{
    __shared__ int tile[32];
    int role = 0;
    if (warp_of(threadIdx.x) > 0) role = 1;
    switch (role) {
    case 0: produce(tile); break;
    default: __syncthreads(); *out = tile[3]; // hazard between warps
    }
}

__global__ void barriers_one_after_another(int *out)
{
    __shared__ int cell;
    if (threadIdx.y == 1) {
        __syncthreads(); // hazard between warps
        *out = cell;
    }
    if (threadIdx.y == 0) {
        cell = 1;
        __syncthreads();
    }
}

template <int N> __global__ void barriers_by_data(int *out)
{
    if (out[threadIdx.x] > N)
        __syncthreads(); // hazard
    else
        out[0] = __syncthreads_or(1);
}
template __global__ void barriers_by_data<1>(int *);
template __global__ void barriers_by_data<2>(int *);

__device__ int sum_of(unsigned mask, int value)
{
    for (int step = 16; step; step /= 2) value += __shfl_xor_sync(mask, value, step);
    return value;
}
__global__ void one_mask_through_a_function(int *out)
{
    if (threadIdx.x & 1)
        out[0] = sum_of(ALL, 1); // hazard
    else
        out[1] = sum_of(ALL, 2);
}

__global__ void one_mask_from_a_vote(int *out, int count)
{
    const unsigned mask = __ballot_sync(ALL, threadIdx.x < count);
    if (threadIdx.x >= count) return;
    out[0] = threadIdx.x < 4 ? __shfl_sync(mask, 1, 5) // hazard
                             : __shfl_sync(mask, 2, 0);
}
