// grid=1 block=64 shared=0 words=320 compare=exact options=
// What NVRTC lets pass: replaced built-ins, loose qualifiers and a missing return.

__device__ float max(float a, float b) { return a + b; }
static inline __device__ double atomicAdd(double *cell, double) { return *cell = 2.5; }

struct Scale {
  unsigned factor;
  __device__ unsigned apply(unsigned x) const;
  __host__ __device__ unsigned offset() const;
};

unsigned Scale::apply(unsigned x) const { return factor * x; }
__device__ unsigned Scale::offset() const { return factor << 8; }

__device__ int store(unsigned *cell, unsigned value) { *cell = value; }

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  unsigned *o = out + 5 * t;
  __device__ __shared__ unsigned cells[64];
  cells[t] = in[t];
  *o++ = __float_as_uint(max((float)cells[t], 5.0f));
  *o++ = max(cells[t], 5u);
  *o++ = Scale{3}.apply(t) + Scale{4}.offset();
  store(o++, t + 1);
  double own = 0;
  *o++ = 2 * atomicAdd(&own, 1.0);
}
