// grid=1 block=72 shared=0 words=144 compare=exact options=
// Undefined in C++ for counts outside 1 to 31. NVRTC recognises a rotation, which then takes its count
// modulo 32. With -G it does not, and counts outside 0 to 32 give 0.
extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x, w = in[t];
  const int n = t - 4 + (in[0] == 0);
  out[2 * t] = w << n | w >> (32 - n);
  out[2 * t + 1] = w >> n | w << (32 - n);
}
