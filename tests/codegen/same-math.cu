extern "C" __global__ void math(float *x, double *y) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float u = x[i];
  double v = y[i];
  x[i] = expf(u) * sqrtf(fabsf(u)) + logf(u) / fmaxf(sinf(u), tanhf(u)) + powf(u, rsqrtf(u)) +
         roundf(u) * floorf(u) + exp2f(u) * log2f(u) + log10f(u);
  y[i] = sqrt(v) + exp(v) * cos(v) + log(v) + round(v);
}
