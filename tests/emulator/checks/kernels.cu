// Kernels of kernels.py. Each takes 4096 input words and writes one 64-bit result for each thread.
typedef unsigned long long u64;
#define KERNEL(name) extern "C" __global__ void name(const unsigned *in, u64 *out)
#define T threadIdx.x
#define I (blockIdx.x * blockDim.x + threadIdx.x)

KERNEL(reduce)
{
    __shared__ unsigned s[256];
    s[T] = in[I];
    for (int n = 128; n; n /= 2) {
        __syncthreads();
        if (T < n) s[T] += s[T + n];
    }
    __syncthreads();
    out[I] = s[0];
}

KERNEL(dynamic_shared)
{
    __shared__ unsigned char fixed[256];
    extern __shared__ u64 dynamic[];
    fixed[T] = in[I], dynamic[T] = (u64)in[I] << 8;
    __syncthreads();
    out[I] = fixed[255 - T] + dynamic[(T + 65) % 256];
}

KERNEL(barrier_count)
{
    out[I] = __syncthreads_count(in[I] & 1);
}

KERNEL(shuffle)
{
    out[I] = __shfl(in[I], in[I] % warpSize);
}

KERNEL(shuffle_xor)
{
    u64 sum = in[I];
    for (int n = warpSize / 2; n; n /= 2) sum += __shfl_xor(sum, n);
    out[I] = sum;
}

KERNEL(shuffle_up_down)
{
    out[I] = (u64)__shfl_up(in[I], 3) << 32 | __shfl_down(in[I], 5, 16);
}

KERNEL(dpp_swizzle)
{
    out[I] = (u64)__builtin_amdgcn_update_dpp(9, in[I], 0x111, 15, 15, false) << 32 |
             (unsigned)__builtin_amdgcn_ds_swizzle(in[I], 5 << 10 | 31);
}

KERNEL(ballot)
{
    out[I] = in[I] & 2 ? __ballot(in[I] & 1)
                       : __lane_id() + 100 * __any(in[I] & 2) + 200 * __all(!(in[I] & 2));
}

KERNEL(divergence)
{
    unsigned steps = 0;
    for (unsigned x = in[I] % 50 + 1; x != 1; steps++) {
        if (x & 1)
            x = 3 * x + 1;
        else
            x /= 2;
        if (x == 40) {
            out[I] = 1000 + steps;
            return;
        }
    }
    out[I] = steps;
}

template <class P> __device__ void update(P *p, unsigned x)
{
    atomicAdd((unsigned *)p, x), atomicMax((int *)(p + 1), (int)x),
        atomicMin((int *)(p + 2), (int)x);
    atomicOr((unsigned *)(p + 3), x & 0xF0F0), atomicXor((unsigned *)(p + 4), x),
        atomicAdd(p + 5, (u64)x << 8);
    atomicAdd((float *)(p + 6), (float)(x & 255)), atomicAdd((double *)(p + 7), (double)x);
    atomicInc((unsigned *)(p + 8), 99), atomicMax(p + 9, (u64)x << 8),
        unsafeAtomicAdd((float *)(p + 10), 0.5f);
    for (unsigned old = 0, seen; (seen = atomicCAS((unsigned *)(p + 11), old, old + 3)) != old;)
        old = seen;
}

KERNEL(global_atomics)
{
    update(out, in[I]);
}

KERNEL(shared_atomics)
{
    __shared__ u64 s[256];
    s[T] = 0;
    __syncthreads();
    update(s, in[I]);
    __syncthreads();
    out[I] = s[T];
}

__device__ unsigned counter;

KERNEL(tickets)
{
    out[atomicAdd(&counter, 1)] += 1;
}

KERNEL(local_array)
{
    unsigned a[100];
    short b[50];
    for (int i = 0; i < 100; i++) a[i] = in[I + i], b[i / 2] = in[I + i];
    __syncthreads();
    a[in[I] % 100] = 7;
    out[I] = (u64)a[in[I + 1] % 100] + b[in[I + 2] % 50] + 40000;
}

KERNEL(register_array)
{
    unsigned a[16];
    for (int i = 0; i < 16; i++) a[i] = in[I + i];
    a[in[0] % 16] = 7;
    __threadfence();
    out[I] = (u64)a[in[1] % 16] << 32 | a[in[0] % 8] + a[in[0] % 8 + 8];
}

__device__ __noinline__ unsigned fibonacci(unsigned n)
{
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

KERNEL(recursion)
{
    out[I] = fibonacci(in[I] % 7);
}

__device__ __noinline__ unsigned twice(unsigned x)
{
    return 2 * x;
}

__device__ __noinline__ unsigned add_id(unsigned x)
{
    return x + I;
}

__device__ unsigned (*functions[])(unsigned) = {twice, add_id};

KERNEL(indirect_call)
{
    out[I] = functions[in[I] & 1](in[I]);
}

__device__ __noinline__ void add_to(unsigned *p, unsigned x)
{
    *p += x;
}

KERNEL(flat_pointers)
{
    __shared__ unsigned s[256];
    unsigned local = 1;
    s[T] = 2;
    add_to(&local, in[I]), add_to(s + T, local), add_to((unsigned *)(out + I), s[T]);
}

__constant__ int table[4] = {3, 5, 7, 11};
__device__ int bias = 1000, *bias_pointer = &bias;

KERNEL(globals)
{
    out[I] = table[in[I] & 3] + *bias_pointer;
}

KERNEL(unaligned)
{
    __builtin_memcpy(out + I, (const char *)in + I, 7);
}

KERNEL(half2_math)
{
    __half2 x = __floats2half2_rn(in[I] & 31, in[I] >> 27), y = __hfma2(x, __lowhigh2highlow(x), x);
    out[I] = (int)__low2float(y) * 10000 + __half2int_rn(__hsub(__high2half(y), __float2half(-1)));
}

KERNEL(grid)
{
    unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    unsigned thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + T;
    out[block * blockDim.x * blockDim.y * blockDim.z + thread] =
        (u64)gridDim.z << 48 | (u64)blockIdx.z << 40 | (u64)blockIdx.y << 32 | blockIdx.x << 24 |
        threadIdx.z << 16 | threadIdx.y << 8 | T;
}

KERNEL(dispatch_packet)
{
    out[I] = ((const unsigned *)__builtin_amdgcn_dispatch_ptr())[3];
}

// The first wave of each block waits for its last.
KERNEL(spin)
{
    __shared__ volatile unsigned flag;
    flag = 0;
    __syncthreads();
    if (T == 255) flag = 5;
    while (!flag) {
    }
    out[I] = flag;
}

KERNEL(clocks)
{
    u64 start = __builtin_readcyclecounter(), real = wall_clock64(), highest = 0;
    for (u64 now = real; T == 0 && now < real + 300000; now = wall_clock64())
        highest |= __builtin_readcyclecounter();
#ifdef __GFX11__
    out[I] = T || highest >> 20 == 0 && highest;
#else
    out[I] = T || __builtin_readcyclecounter() > start + 1000000;
#endif
}

KERNEL(dot_products)
{
    out[I] = (u64)__builtin_amdgcn_udot8(in[I], in[I + 1], in[I + 2], false) << 32 |
             __builtin_amdgcn_udot4(in[I], in[I + 1], ~0u - 70000, true);
}

KERNEL(byte_carry)
{
    unsigned low = in[I] | 0xFFFFFF80, high = 7;
#ifdef __GFX9__
    asm("v_add_co_u32_sdwa %0, vcc, %0, %2 src1_sel:BYTE_2\n s_nop 1\n"
        "v_addc_co_u32_sdwa %1, vcc, %1, %2, vcc src1_sel:WORD_0"
        : "+&v"(low), "+&v"(high)
        : "v"(in[I + 1])
        : "vcc");
    out[I] = (u64)high << 32 | low;
#else
    out[I] = ((u64)(high + (in[I + 1] & 0xFFFF)) << 32 | low) + (in[I + 1] >> 16 & 255);
#endif
}

// Adds a tiny number to 1, upward. The two bits at the bottom of MODE choose how singles round.
KERNEL(rounding_mode)
{
    float sum;
    asm("s_setreg_imm32_b32 hwreg(1, 0, 2), 1\n v_add_f32 %0, 1.0, %1\n"
        "s_setreg_imm32_b32 hwreg(1, 0, 2), 0"
        : "=v"(sum)
        : "v"(0x1p-40f * (in[I] & 1)));
    out[I] = __float_as_uint(sum);
}

KERNEL(fails_stack)
{
    volatile unsigned local[4] = {};
    out[I] = local[in[I] % 2 + 8];
}

KERNEL(fails_bounds)
{
    out[I + 1] = 1;
}

KERNEL(fails_trap)
{
    __builtin_trap();
}

KERNEL(fails_printf)
{
    printf("%u", in[I]);
}

KERNEL(fails_halt)
{
    asm volatile("s_sethalt 0");
}

extern "C" __global__ void saxpy(float a, const float *x, float *y, int n)
{
    if (I < n) y[I] = a * x[I] + y[I];
}
