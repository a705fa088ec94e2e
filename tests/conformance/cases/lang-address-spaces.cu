// grid=1 block=64 shared=0 words=256 compare=exact options=
// Telling address spaces apart, and converting shared addresses to 32 bits and back.

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  unsigned *o = out + 4 * t;
  __shared__ unsigned cells[64];
  unsigned own[4] = {t, 1, 2, 3};
  const void *pointers[3] = {cells + t, in + t, own + in[t] % 4}, *p = pointers[in[64 + t] % 3];
  *o++ = !!__isShared(p) | !!__isGlobal(p) << 1 | !!__isLocal(p) << 2;
  unsigned first = __cvta_generic_to_shared(cells), mine = __cvta_generic_to_shared(cells + t);
  *(unsigned *)__cvta_shared_to_generic(mine) = in[t];
  __syncthreads();
  *o++ = mine - first;
  *o++ = cells[63 - t];
  *o++ = *(unsigned *)__cvta_global_to_generic(__cvta_generic_to_global(in) + 4 * t);
}
