extern "C" __global__ void histogram(const int *keys, unsigned *counts, float *sums, int bins) {
  int key = keys[blockIdx.x * blockDim.x + threadIdx.x], bin = min(max(key, 0), bins - 1);
  atomicAdd(counts + bin, 1);
  atomicAdd(sums + bin, (float)key);
}
