// Kernels of runtime.py, which need AMD's runtime. Each runs as 2 blocks of 64 threads.
#define KERNEL(name) extern "C" __global__ void name(int *out)
#define I (blockIdx.x * blockDim.x + threadIdx.x)

KERNEL(prints)
{
    if (I % 100 == 1) printf("thread %d says %s %.1f\n", (int)I, "hello", 2.5);
    out[I] = I;
}

struct Shape {
    __device__ void *operator new(size_t size)
    {
        return malloc(size);
    }

    __device__ void operator delete(void *object)
    {
        free(object);
    }

    __device__ virtual int area(int side) const
    {
        return side;
    }

    __device__ virtual ~Shape()
    {
    }
};

struct Square : Shape {
    __device__ int area(int side) const override
    {
        return side * side;
    }
};

KERNEL(allocates)
{
    int *cell = (int *)malloc(sizeof(int));
    Shape *shape = I & 1 ? new Square : new Shape;
    *(volatile int *)cell = shape->area(I);
    out[I] = I & 1 ? *cell / I : *cell;
    delete shape;
    free(cell);
}

__attribute__((managed)) __device__ int managed = 7;

KERNEL(manages)
{
    out[I] = I + managed - 7;
}

// Each thread reads what the other block has written.
extern "C" __device__ void __ockl_grid_sync();
__device__ int posted[128];

KERNEL(cooperates)
{
    posted[127 - I] = 127 - I;
    __ockl_grid_sync();
    out[I] = posted[I];
}

__device__ __noinline__ int descend(int depth)
{
    volatile int frame[4] = {1};
    return depth ? descend(depth - 1) + frame[0] : 0;
}

KERNEL(recurses)
{
    out[I] = I - I % 4 + descend(I % 4);
}

KERNEL(overflows)
{
    out[I] = descend(100000 + I);
}

KERNEL(asserts)
{
    if (I == 3) __assert_fail("it holds", "runtime.cu", 1, "asserts");
}

KERNEL(strays)
{
    out[I + (1 << 30)] = 1;
}

KERNEL(traps)
{
    __builtin_trap();
}

KERNEL(halts)
{
    asm volatile("s_sethalt 0");
}
