// The ways to spell a kernel or a __shared__ variable. Each kernel writes its own number.
#define KERNEL(name) extern "C" __global__ void name(unsigned *out)
#define DYNAMIC extern __shared__

DYNAMIC unsigned everywhere[];
DYNAMIC unsigned everywhere[];

template <class A, class B> struct Pair {
    A a;
    B b;
};

template <class T> __device__ T *dynamic()
{
    __shared__ extern __align__(16) unsigned char bytes[];
    return (T *)bytes;
}

KERNEL(plain);
KERNEL(plain)
{
    static __shared__ volatile unsigned first, second[2];
    __shared__ alignas(64) char aligned[3];
    __shared__ union {
        unsigned whole;
        unsigned char part;
    };
    extern volatile __shared__ unsigned one[], other[][2] __attribute__((aligned(8)));
    extern __shared__ Pair<unsigned, unsigned> pairs[];
    one[threadIdx.x] = 10 * threadIdx.x;
    first = second[1] = whole = 20;
    __syncthreads();
    auto sum = [] { return first + second[1] + pairs[0].b; };
    if (size_t(aligned) % 64 == 0 && __func__[0] == 'p') *out = sum() + other[1][1] + part;
}

namespace {
__launch_bounds__(4) static void __global__ hidden(unsigned *__restrict__ hidden)
{
    if (threadIdx.x == 2) everywhere[0] = 101;
    __syncthreads();
    if (threadIdx.x != 0) return;
    *hidden = *dynamic<unsigned>();
}
} // namespace

namespace space {
__device__ unsigned add(unsigned a, unsigned b) { return a + b; }

template <class T, int N>
__global__ void __launch_bounds__(N > 2 ? 4 * N : 8, 1)
    add(decltype(add(1u, 2u)) *out)
{
    __shared__ T values[N];
    values[N - 1] = N;
    *out = add(99u, unsigned(values[N - 1]));
}

template <> __global__ void add<int, 1>(unsigned *out) { *out = 103; }
} // namespace space

template <class... Rest> __global__ auto variadic(unsigned *out, Rest...) -> void
{
    *out = 104 + sizeof...(Rest);
}
