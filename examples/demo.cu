// A tiled matrix product, and a sum by warp shuffles.
constexpr int TILE = 16;

// c = a * b, for square matrices whose side is a multiple of TILE.
__global__ void multiply(const float *a, const float *b, float *c, int side)
{
    __shared__ float tile_a[TILE][TILE], tile_b[TILE][TILE];
    const int x = threadIdx.x, y = threadIdx.y;
    const int column = blockIdx.x * TILE + x, row = blockIdx.y * TILE + y;
    float sum = 0;
    for (int start = 0; start < side; start += TILE) {
        tile_a[y][x] = a[row * side + start + x];
        tile_b[y][x] = b[(start + y) * side + column];
        __syncthreads();
        for (int k = 0; k < TILE; k++) sum += tile_a[y][k] * tile_b[k][x];
        __syncthreads();
    }
    c[row * side + column] = sum;
}

// Adds one value for each thread to *total.
__global__ void add_up(const float *values, int *total)
{
    int sum = values[blockIdx.x * blockDim.x + threadIdx.x];
    for (int distance = 16; distance > 0; distance /= 2)
        sum += __shfl_down_sync(0xffffffff, sum, distance);
    if (threadIdx.x % 32 == 0) atomicAdd(total, sum);
}
