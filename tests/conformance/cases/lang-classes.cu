// grid=1 block=64 shared=0 words=320 compare=exact options=
// Virtual functions, placement new, initializer lists, moves, and the C memory functions.

struct Shape {
  __device__ virtual unsigned area(unsigned side) const = 0;
};

struct Square : Shape {
  __device__ unsigned area(unsigned side) const override { return side * side; }
};

struct Scaled : Shape {
  unsigned factor;
  __device__ Scaled(unsigned factor) : factor(factor) {}
  __device__ unsigned area(unsigned side) const override { return side * factor; }
};

__device__ unsigned sum(std::initializer_list<unsigned> terms) {
  unsigned total = 0;
  for (unsigned term : terms) total += term;
  return total;
}

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  unsigned *o = out + 5 * t;
  alignas(8) char room[sizeof(Scaled)];
  Shape *shape = in[t] & 1 ? (Shape *)new (room) Scaled(t) : new (room) Square;
  *o++ = shape->area(in[t] & 255);
  *o++ = sum({t, in[t], 7});
  unsigned words[4], moved = std::move(in[t]);
  memset(words, t, sizeof words);
  memcpy((char *)words + 1, &moved, 4);
  *o++ = words[0];
  *o++ = words[1];
  assert(t < 64);
  unsigned kept = t;
  asm volatile("" : "+r"(kept)::"memory");
  *o++ = kept;
}
