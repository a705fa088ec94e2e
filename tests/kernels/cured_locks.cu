// The cure that the warning about spin locks suggests, as people write it.
// Each of 7 blocks takes one form, in which each thread adds 1 to the block's total.
__device__ void work(int *mutex, volatile int *total)
{
    __threadfence();
    *total += 1;
    __threadfence();
    atomicExch(mutex, 0);
}

__device__ void with_continue(int *total, int *mutex)
{
    for (bool done = false; !done;) {
        if (atomicCAS(mutex, 0, 1) != 0) continue;
        work(mutex, total);
        done = true;
    }
}

__device__ void with_while(int *total, int *mutex)
{
    bool done = false;
    while (!done) {
        if (atomicExch(mutex, 1) == 0) {
            done = true;
            work(mutex, total);
        }
    }
}

__device__ void with_do(int *total, int *mutex)
{
    bool holds;
    do {
        holds = atomicCAS(mutex, 0, 1) == 0;
        if (holds) work(mutex, total);
    } while (!holds);
}

__device__ bool try_to_work(int *mutex, int *total)
{
    if (atomicCAS(mutex, 0, 1) != 0) return false;
    work(mutex, total);
    return true;
}
__device__ void with_a_function(int *total, int *mutex)
{
    while (!try_to_work(mutex, total)) {}
}

__device__ void with_break(int *total, int *mutex)
{
    for (int done = 0;;) {
        if (atomicCAS(mutex, 0, 1) == 0) {
            work(mutex, total);
            done = 1;
        }
        if (done) break;
    }
}

__device__ void with_a_count(int *total, int *mutex)
{
    for (int turns = 0; turns < blockDim.y;) {
        if (atomicCAS(mutex, 0, 1) != 0) continue;
        work(mutex, total);
        turns++;
    }
}

__device__ void with_tickets(volatile int *total, int *next)
{
    const int ticket = atomicAdd(next, 1);
    for (bool done = false; !done;) {
        if (*total != ticket) continue;
        *total = ticket + 1;
        done = true;
    }
}

extern "C" __global__ void k(int *totals, int *mutexes)
{
    int *total = totals + blockIdx.x, *mutex = mutexes + blockIdx.x;
    switch (blockIdx.x) {
    case 0: return with_continue(total, mutex);
    case 1: return with_while(total, mutex);
    case 2: return with_do(total, mutex);
    case 3: return with_a_function(total, mutex);
    case 4: return with_break(total, mutex);
    case 5: return with_a_count(total, mutex);
    case 6: return with_tickets(total, mutex);
    }
}
