// grid=1 block=64 shared=0 words=768 compare=exact options=
// The __nv_atomic functions, and the value that each atomic returns.

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  unsigned *o = out + 12 * t;
#define ORDER __NV_ATOMIC_ACQ_REL
#define SCOPE __NV_THREAD_SCOPE_DEVICE
  unsigned *cell = o++, expected = t % 2 ? 5 : in[t] + 2;
  __nv_atomic_store_n(cell, in[t], __NV_ATOMIC_RELEASE, SCOPE);
  *o++ = __nv_atomic_fetch_add(cell, 2, ORDER, SCOPE);
  *o++ = __nv_atomic_compare_exchange_n(cell, &expected, 99, 0, ORDER, __NV_ATOMIC_RELAXED, SCOPE);
  *o++ = expected;
  *o++ = __nv_atomic_fetch_max(cell, in[64 + t], ORDER, __NV_THREAD_SCOPE_BLOCK);
  __nv_atomic_xor(cell, 0xff, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_SYSTEM);
  *o++ = __nv_atomic_exchange_n(cell, t, ORDER, SCOPE);
  __nv_atomic_thread_fence(__NV_ATOMIC_SEQ_CST, SCOPE);
  *o++ = __nv_atomic_load_n(cell, __NV_ATOMIC_ACQUIRE, SCOPE);
  *o++ = atomicSub(cell, 70);
  *o++ = atomicAnd(cell, in[t]);
  *o++ = atomicMin((int *)cell, -5);
  *o++ = __float_as_uint(atomicExch((float *)cell, 2.5f));
  *o++ = __float_as_uint(atomicAdd((float *)cell, 1.0f));
}
