/* The conformance cases give NVIDIA's recorded answers on the CPU backend, at both wave sizes. Each
 * size has one of the two compilers. */
#include "support/support.h"

static void check_cases(const char *compiler, int wave, const char *selection)
{
    if (shell("command -v %s && command -v python3", compiler) != 0) skip_without(compiler);
    if (shell("CXX=%s GPURTC_CPU_WAVE=%d GPURTC_BACKEND=cpu python3 -B '%s' '%s' %s -- "
              "\"$gpurtc\" run",
              compiler, wave, source_path("conformance/check.py"), source_path("conformance/cases"),
              selection) != 0)
        fail_msg("%s", shell_output());
}

TEST(waves_of_32)
{
    /* With g++, a cast that a GPU would clamp is an error. */
    check_cases("g++", 32, "--skip float-casts");
    check_cases("clang++", 32, "--only float-casts");
}

TEST(waves_of_64)
{
    check_cases("clang++", 64, "");
}

RUN_TESTS(CASE(waves_of_32), CASE(waves_of_64))
