// Kernels that look like those of hazards.cu, and that are right in lockstep.
#include <cooperative_groups.h>
#include <cub/cub.cuh>

const unsigned ALL = 0xffffffffu;

__global__ void retries(float *x, unsigned long long *y, int *table, const int *keys)
{
    int *bits = (int *)x, old = *bits, assumed;
    do {
        assumed = old;
        old = atomicCAS(bits, assumed, __float_as_int(fmaxf(1, __int_as_float(assumed))));
    } while (assumed != old);

    unsigned long long seen;
    do seen = *y;
    while (atomicCAS(y, seen, seen * 3) != seen);

    const int key = keys[threadIdx.x];
    for (int slot = key % 64; atomicCAS(&table[slot], 0, key) != 0;) slot = (slot + 1) % 64;
}

__global__ void work_queue(int *next, int *items, int count)
{
    for (int i; (i = atomicAdd(next, 1)) < count;) items[i]++;
}

__global__ void search_until_found(volatile int *found, const int *keys)
{
    for (int i = threadIdx.x; !*found; i += blockDim.x)
        if (keys[i] == 7) *found = 1;
}

__device__ void lock(int *mutex)
{
    while (atomicCAS(mutex, 0, 1) != 0) {}
}
__global__ void lock_for_each_block(int *mutex, int *total)
{
    if (!threadIdx.x) {
        lock(mutex);
        ++*total;
        atomicExch(mutex, 0);
    }
}

__global__ void lock_freed_inside_the_loop(int *mutex, int *total)
{
    for (bool done = false; !done;) {
        if (atomicCAS(mutex, 0, 1) != 0) continue;
        ++*total;
        done = true;
        atomicExch(mutex, 0);
    }
}

__global__ void lock_freed_before_the_test(int *mutex, int *total)
{
    bool holds;
    do {
        holds = atomicCAS(mutex, 0, 1) == 0;
        if (!holds) continue;
        ++*total;
        atomicExch(mutex, 0);
    } while (!holds);
}

__global__ void blocks_wait_for_each_other(volatile int *flags, int *arrived)
{
    if (threadIdx.x < 32)
        while (blockIdx.x > threadIdx.x && flags[blockIdx.x - threadIdx.x - 1] == 0) {}
    if (threadIdx.x == 0) {
        flags[blockIdx.x] = 1;
        atomicAdd(arrived, 1);
        while (atomicAdd(arrived, 0) < gridDim.x) {}
    }
    __syncthreads();
}

__global__ void write_before_the_wait(int *out)
{
    __shared__ volatile int ready;
    if (threadIdx.x == 0) ready = 1;
    while (!ready) {}
    *out = 1;
}

__global__ void threads_leave_early(int *out, int count)
{
    for (int round = 0; round < count; round++) {
        const int value = out[threadIdx.x];
        if (value < 0) return;
        __syncthreads();
        assert(value < 100);
    }
    __syncthreads();
}

__global__ void branches_that_a_wave_agrees_on(int *out, int count)
{
    int i = threadIdx.x;
    out[i] = 0;
    for (i = 0; i < count; i++) __syncthreads();
    if (blockIdx.x % 2 || __syncthreads_or(out[threadIdx.x])) __syncthreads();
    if (threadIdx.x < 128)
        __syncthreads();
    else
        __syncthreads();
}

__global__ void each_warp_goes_its_own_way(int *out, int rows)
{
    const int thread = blockIdx.x * blockDim.x + threadIdx.x, row = thread / 32;
    int sum = out[thread];
    if (row < rows)
        for (int step = 16; step; step /= 2) sum += __shfl_down_sync(ALL, sum, step);
    else if (__any_sync(ALL, sum))
        sum = __shfl_sync(ALL, sum, 0);
    if (32 > threadIdx.x) __syncwarp();
    __syncwarp();
    out[thread] = sum;
}

__global__ void each_branch_has_its_own_mask(int *out)
{
    const unsigned lane = threadIdx.x % 32, tile = 0xffu << (lane & 24);
    *out = lane < 16 ? __shfl_sync(0x0000ffff, 1, 0) : __shfl_sync(0xffff0000, 2, 16);
    *out = lane & 8 ? __shfl_sync(tile, 1, 0, 8) : __ballot_sync(tile, 2);
    *out = lane & 1 ? __ballot_sync(__activemask(), 1) : __any_sync(__activemask(), 0);
}

__global__ void libraries(int *out)
{
    namespace cg = cooperative_groups;
    __shared__ cub::BlockReduce<int, 128>::TempStorage room;
    const auto tile = cg::tiled_partition<8>(cg::this_thread_block());
    int value = tile.meta_group_rank() % 2 ? tile.shfl(1, 0) : tile.any(1);
    value = cub::BlockReduce<int, 128>(room).Sum(value);
    cg::this_grid().sync();
    *out = value;
}
