// Dynamic parallelism: out[i] = 2 * i + 123.
__global__ void child(int *out, int start)
{
    out[threadIdx.x] = 2 * threadIdx.x + start;
}

__global__ void parent(int *out)
{
    if (threadIdx.x == 0) child<<<1, blockDim.x>>>(out, 123);
}
