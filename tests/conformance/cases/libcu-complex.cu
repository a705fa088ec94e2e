// grid=1 block=16 shared=0 words=640 compare=f32:64 options=
// cuda::std::complex. Each result is moved away from zero, so that the bound is on absolute error.
#include <cuda/std/complex>

typedef cuda::std::complex<float> Complex;
static_assert(alignof(Complex) == 8 && alignof(cuda::std::complex<double>) == 16);

extern "C" __global__ void test(const unsigned *in, unsigned *out) {
  const unsigned t = threadIdx.x;
  const auto part = [=](int i) { return (int)in[4 * t + i] * 0x1p-30f; };
  const Complex z(part(0), part(1)), w(part(2), part(3)), huge(__int_as_float(0x7f800000), part(0));
  const Complex results[] = {
      z * w - 2.0f, z / w,    1.0f / z + conj(w), {abs(z), arg(z)}, sqrt(z),
      exp(z),       log(z),   pow(z, w / 4.0f),   sin(z) + cos(w),  tanh(z) + tan(w),
      sinh(z) - cosh(w), asin(z), acos(z), atan(z), asinh(z) + acosh(w),
      atanh(z), cuda::std::polar(norm(z), part(2)), z / Complex(), z / huge, huge * huge * huge};
  Complex *o = (Complex *)out + 20 * t;
  for (const Complex &result : results) *o++ = result + Complex(32, 32);
}
