// Needs the host's headers, and has host code. mixed<int> gives out[i] = 2 * i + 123.
#include <algorithm>
#include <array>
#include <cassert>
#include <chrono>
#include <cmath>
#include <complex>
#include <cstdint>
#include <cstdio>
#include <iostream>
#include <limits>
#include <memory>
#include <ratio>
#include <string>
#include <sys/time.h>
#include <vector>

#include <cuda/std/array>
#include <cuda_fp16.h>

static_assert(sizeof(timeval) == 16 && sizeof(std::int64_t) == 8 && sizeof(std::uintptr_t) == 8);

__device__ int hundred = 100;

__host__ __device__ inline int twice(int x)
{
    return 2 * x;
}

template <typename T> __global__ void mixed(T *out)
{
    int i = threadIdx.x;
    assert(i < 1024);
    std::array<int, 1> twenty = {std::milli::den / 50};
    cuda::std::array<int, 2> parts = {twenty[0], std::min(3, i + 3)};
    // The hardware's own sine is far off for such an angle.
    float large = 1e6f + i - i % blockDim.x;
    bool precise = std::fabs(std::sin(large) + 0.3499935f) < 1e-6f && std::pow(2.0f, i / 64 + 3) == 8 &&
                   std::sqrt(16 + i / 64) == 4 && !std::isnan(large);
    int *placed = new (&out[i]) int(twice(__shfl_xor_sync(0xFFFFFFFF, i ^ 1, 1)));
    *placed += precise * hundred + parts[0] + int(__half2float(__int2half_rn(parts[1])));
}

int host_code()
{
    std::vector<std::string> words(twice(1), std::to_string(std::sin(1.0)));
    std::cout << *std::make_shared<int>(1) << std::chrono::seconds(1).count();
    return int(words.size());
}
