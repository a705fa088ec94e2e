// grid=1 block=32 shared=0 words=768 compare=exact options=
// cuRAND's generators: seeds, subsequences, offsets, skipping, and uniform numbers.
#include <curand_kernel.h>

typedef unsigned long long u64;
static_assert(sizeof(curandState) == 48 && sizeof(curandStatePhilox4_32_10_t) == 64 &&
              sizeof(curandStateMRG32k3a) == 48 && sizeof(curandStateScrambledSobol64) == 536);

__device__ unsigned fold(double x) { return __double2hiint(x) * 31 + __double2loint(x); }

template <class State>
__device__ void draw(State &state, u64 seed, u64 subsequence, u64 offset, unsigned *o) {
  curand_init(seed, subsequence, offset, &state);
  o[0] = curand(&state);
  o[1] = __float_as_uint(curand_uniform(&state));
  o[2] = fold(curand_uniform_double(&state));
  skipahead(threadIdx.x, &state);
  skipahead_sequence(threadIdx.x % 3, &state);
  for (int i = 0; i < 6; i++) o[3] = o[3] * 3 + curand(&state);
}

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  const u64 *wide = (const u64 *)in + 3 * t;
  const u64 seed = t % 8 ? wide[0] : 0, subsequence = t ? wide[1] >> 2 * (t - 1) : 0;
  const u64 offset = t == 1 ? ~0ull : t % 4 ? wide[2] >> 2 * (31 - t) : 0;
  unsigned *o = out + 24 * t;

  curandState xorwow;
  curandStateMRG32k3a combined;
  curandStatePhilox4_32_10_t philox;
  draw(xorwow, seed, subsequence, offset, o);
  draw(combined, seed, subsequence >> 13, offset, o + 4);  // it has only 2^51
  draw(philox, seed, subsequence, offset, o + 8);
  *(uint4 *)(o + 12) = curand4(&philox);
  const float4 four = curand_uniform4(&philox);
  const double2 two = curand_uniform2_double(&philox);
  o[16] = __float_as_uint(four.x) + 3 * __float_as_uint(four.w);
  o[17] = fold(two.x) + 3 * fold(two.y);
  o[18] = curand_Philox4x32_10(make_uint4(t, 1, 2, 3), make_uint2(in[t], 5)).z;

  curandStateSobol32 sobol;
  curandStateScrambledSobol64 scrambled;
  curand_init((unsigned *)in, t * 1000 + 7, &sobol);
  curand_init((u64 *)in, seed, offset, &scrambled);
  o[19] = curand(&sobol);
  skipahead(t, &sobol);
  o[20] = __float_as_uint(curand_uniform(&sobol));
  o[21] = fold(curand_uniform_double(&sobol));
  o[22] = curand(&scrambled) >> 20;
  o[23] = fold(curand_uniform_double(&scrambled));
}
