/* A source's HIP branches get HIP's names, and the warp size that they were written for. */
#include "support/amd.h"

TEST(a_branch_that_follows_warp_size_gets_32_lanes)
{
    const char *source = "#ifdef __HIP_PLATFORM_AMD__\n"
                         "__device__ int f(int v) { return __shfl(v, 1); }\n"
                         "#endif\n"
                         "__shared__ int unrelated[64];\n"
                         "static_assert(warpSize == 32);\n";
    assert_ok(compile_for("gfx942", source, NULL));
}

TEST(a_branch_with_its_own_width_gets_the_hardware_s)
{
    const char *source = "#ifdef __HIP_PLATFORM_AMD__\n"
                         "__device__ int f(int v) { return __shfl(v, 63); }\n"
                         "#endif\n"
                         "static_assert(warpSize == 64);\n";
    assert_ok(compile_for("gfx942", source, NULL));
    source = "static_assert(warpSize == __AMDGCN_WAVEFRONT_SIZE);";
    assert_ok(compile_for("gfx942", source, NULL));
    assert_ok(compile_for("gfx1100", source, NULL));
    source = "#ifdef __HIPCC__\n#define VOTE __ballot\n#endif\n";
    assert_has(translation_of(source), "#define __GPURTC_HARDWARE_WAVES__");
}

TEST(needing_both_widths_is_refused)
{
    const char *source =
        "#ifdef __HIP_PLATFORM_AMD__\n"
        "#define LANES 64\n"
        "#define VOTE __ballot\n"
        "#endif\n"
        "__global__ void k(int *p) { *p = VOTE(*p) + __ballot_sync(1u, *p % warpSize); }\n";
    assert_refused("gfx942", source, "both HIP's 64-lane functions and CUDA's 32-lane ones");
    assert_ok(compile_for("gfx1100", source, NULL));
}

TEST(hip_s_names_are_there)
{
    const char *source =
        "#include <hip/hip_runtime.h>\n#include <hip/hip_bf16.h>\n#include <hip/hip_complex.h>\n"
        "#include <stdint.h>\n"
        "__global__ void k(float4 *v, float *f, uint64_t *n, __hip_bfloat16 *b, hipStream_t) {\n"
        "  HIP_DYNAMIC_SHARED(uint, cells)\n"
        "  v[hipBlockIdx_x] += -(v[1] * 2 + 1 / v[2]);\n"
        "  atomicMax(f, hipCabsf(make_hipComplex(*b, v[0] == v[1])));\n"
        "  unsafeAtomicAdd(f, __shfl_xor_sync(~0ull, *f, 1));\n"
        "  atomicAdd(n, __ballot_sync(~0ull, cells[__lane_id()]));\n"
        "}";
    assert_ok(compile_for("gfx942", source, NULL));
    assert_ok(compile_for("gfx90a", source, NULL));
}

TEST(a_source_s_own_definitions_win)
{
    const char *source = "#include <hip/hip_runtime.h>\n"
                         "typedef unsigned long long uint64_t;\n"
                         "__device__ int operator*(float2, float) { return 1; }\n"
                         "__device__ int atomicMax(float *, float);\n"
                         "static_assert(__is_same(decltype(float2() * 2), int));\n"
                         "static_assert(__is_same(decltype(atomicMax((float *)0, 2)), int));\n";
    assert_ok(compile_for("gfx942", source, NULL));
}

TEST(macros_over_cuda_s_names_do_not_break_later_headers)
{
    const char *source = "#ifdef __HIP_PLATFORM_AMD__\n"
                         "#define __shfl_sync(mask, v, lane) __shfl(v, lane)\n"
                         "#define __syncwarp()\n"
                         "#endif\n"
                         "#include <cooperative_groups.h>\n"
                         "#include <cuda_bf16.h>\n";
    assert_ok(compile_for("gfx942", source, NULL));
}

TEST(other_sources_do_not_see_them)
{
    assert_refused("gfx942", "__device__ uint x;", "unknown type name 'uint'");
    assert_refused("gfx942", "__device__ float2 f(float2 a) { return a + a; }", "invalid operands");
}

TEST(branches_that_need_more_give_way_to_those_for_cuda)
{
    const char *source = "#if defined __HIPCC__ || defined __HIP_PLATFORM_AMD__\n"
                         "#include <hipcub/hipcub.hpp>\nnamespace cub = hipcub;\n"
                         "#else\n#include <cub/cub.cuh>\n#endif\n"
                         "__global__ void k(int *p) { *p = cub::BlockReduce<int, 64>().Sum(*p); }";
    assert_ok(compile_for("gfx942", source, NULL));
    assert_refused("gfx942", "#include <hipcub/hipcub.hpp>\n", "cannot open source file");
}

RUN_TESTS(CASE(branches_that_need_more_give_way_to_those_for_cuda),
          CASE(a_branch_that_follows_warp_size_gets_32_lanes),
          CASE(a_branch_with_its_own_width_gets_the_hardware_s),
          CASE(needing_both_widths_is_refused), CASE(hip_s_names_are_there),
          CASE(a_source_s_own_definitions_win),
          CASE(macros_over_cuda_s_names_do_not_break_later_headers),
          CASE(other_sources_do_not_see_them))
