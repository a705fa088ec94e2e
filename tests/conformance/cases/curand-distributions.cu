// grid=1 block=16 shared=0 words=768 compare=f32:16 options=
// cuRAND's normal, log-normal and Poisson numbers, drawn in turn so that each shows what the last
// took from the generator. Normal ones are moved away from zero, to bound the absolute error.
#include <curand_kernel.h>

template <class State> __device__ void draw(State &state, float *o) {
  curand_init(1234 + threadIdx.x, 0, 0, &state);
  o[0] = 16 + curand_normal(&state);
  o[1] = 16 + curand_normal2(&state).y;
  o[2] = 16 + curand_normal(&state);
  o[3] = 16 + curand_normal_double(&state);
  o[4] = curand_log_normal(&state, 1, 0.25f);
  o[5] = curand_log_normal(&state, 2, 0.5f);  // the second of a pair keeps the first's parameters
  o[6] = curand_log_normal_double(&state, 1, 0.25);
  o[7] = 16 + curand_normal2_double(&state).y;
  const double means[] = {0.5 + threadIdx.x * 4, 64.0 + threadIdx.x * 250, 5000};
#pragma unroll 1
  for (int i = 0; i < 3; i++) o[8 + i] = curand_poisson(&state, means[i]);
  o[11] = curand_log_normal2(&state, 1, 0.25f).y;
}

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  float *o = (float *)out + 48 * threadIdx.x;
  curandStateXORWOW_t xorwow;
  curandStateMRG32k3a_t combined;
  curandStatePhilox4_32_10_t philox;
  draw(xorwow, o);
  draw(combined, o + 12);
  draw(philox, o + 24);
  const float4 four = curand_normal4(&philox);
  o[36] = 16 + four.x, o[37] = 16 + four.w;
  o[38] = curand_log_normal4(&philox, 1, 0.25f).z;
  o[39] = 16 + curand_normal4_double(&philox).w;
  o[40] = curand_poisson4(&philox, threadIdx.x * 400 + 3).w;
  o[41] = curand_uniform(&philox);

  curandStateScrambledSobol32 sobol;
  curandStateSobol64 wide;
  curand_init((unsigned *)in, 99, threadIdx.x * 7, &sobol);
  curand_init((unsigned long long *)in, threadIdx.x * 7 + 1, &wide);
  o[42] = 16 + curand_normal(&sobol);
  o[43] = curand_log_normal_double(&sobol, 1, 0.25);
  o[44] = curand_poisson(&sobol, threadIdx.x * 100 + 3);
  o[45] = 16 + curand_normal(&wide);
  o[46] = 16 + curand_normal_double(&wide);
  o[47] = curand_poisson(&wide, threadIdx.x * 100 + 3);
}
