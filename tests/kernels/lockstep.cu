// Data that passes between lanes through volatile memory alone. For one block of 64 threads.
__device__ void fold(volatile unsigned *part, unsigned t);

__device__ void fold(volatile unsigned *part, unsigned t)
{
    unsigned sum = part[t];
    part[t] = sum = sum + part[t + 32];
    if (t < 16) part[t] += part[t + 16];
    if (t < 8) {
        sum = part[t] + part[t + 8];
        part[t] = sum;
    }
    for (unsigned half = 4; half > 0; half /= 2)
        if (t < half) part[t] += part[t + half];
}

constexpr unsigned twice(unsigned x)
{
    unsigned part[1] = {};
    part[0] = x + x;
    return part[0];
}

extern "C" __global__ void k(unsigned *out)
{
    __shared__ unsigned terms[twice(32)];
    __shared__ volatile unsigned counts[2][32];
    __shared__ volatile unsigned signal;
    const unsigned t = threadIdx.x, warp = t / 32, lane = t % 32;
    terms[t] = t;
    signal = 0;
    __syncthreads();
    if (t < 32) fold(terms, t);
    __syncthreads();

    counts[warp][lane] = 1;
    for (unsigned distance = 1; distance < 32; distance *= 2)
        if (lane >= distance) counts[warp][lane] += counts[warp][lane - distance];

    if (t == 32) signal = 7;
    while (!signal) continue;
    out[t] = terms[0] + counts[warp][lane] + signal;
}
