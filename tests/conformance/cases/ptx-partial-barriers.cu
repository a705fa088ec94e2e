// grid=2 block=256 shared=0 words=1024 compare=exact options=
// Groups of warps meet at barriers of their own, and at an mbarrier, while others do not.

__device__ void meet(unsigned barrier, unsigned threads) {
  asm volatile("bar.sync %0, %1;" ::"r"(barrier), "r"(threads) : "memory");
}

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  __shared__ unsigned cells[256];
  __shared__ unsigned long long filled;
  const unsigned t = threadIdx.x, address = __cvta_generic_to_shared(&filled);
  unsigned *o = out + 2 * (256 * blockIdx.x + t), v = in[256 * blockIdx.x + t];
  if (t == 0) asm volatile("mbarrier.init.shared.b64 [%0], 64;" ::"r"(address) : "memory");

  const unsigned size = t < 128 ? 128 : 64, first = t / size * size;
  for (unsigned round = 0; round <= first / 64; round++) {
    cells[t] = v;
    meet(1 + first / 64, size);
    v = 3 * v + cells[first + size - 1 - t % size];
    meet(1 + first / 64, size);
  }
  o[0] = v;
  __syncthreads();

  if (t >= 192) {
    asm volatile("cp.async.ca.shared.global [%0], [%1], 4;"
                 "cp.async.mbarrier.arrive.noinc.shared.b64 [%2];" ::"r"(
                     (unsigned)__cvta_generic_to_shared(cells + t)),
                 "l"(in + 1000 + t), "r"(address)
                 : "memory");
    asm volatile("cp.async.wait_all;");
  } else if (t < 128) {
    asm volatile("{ .reg .pred over; wait: mbarrier.test_wait.parity.shared.b64 over, [%0], 0;"
                 "@!over bra wait; }" ::"r"(address)
                 : "memory");
    o[1] = cells[255 - t % 64];
  }
}
