/* The inputs and the conformance cases compile with real hiprtc. test_precompiled compiles every
 * case for gfx942; the other targets get a sample, unless TEST_EVERY_CASE is set. */
#include "support/amd.h"

#include <glob.h>

/* Runs `check` on one in `stride` of the paths under tests/ that match. */
static void for_each(const char *pattern, size_t stride, const char *target,
                     void (*check)(const char *path, const char *target))
{
    glob_t found;
    assert_int_equal(glob(source_path(pattern), 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i += stride) check(found.gl_pathv[i], target);
    globfree(&found);
}

static void check_case(const char *path, const char *target)
{
    size_t size = 0;
    const char *options = strstr(read_bytes(path, &size), "options=");
    assert_non_null(options);
    options += strlen("options=");
    int status = shell("\"$gpurtc\" compile --arch %s %.*s '%s' -o out", target,
                       (int)strcspn(options, "\n"), options, path);
    if (status != 0) fail_msg("%s: %s", path, shell_output());
}

static void check_cases(const char *target)
{
    for_each("conformance/*/*.cu", getenv("TEST_EVERY_CASE") ? 1 : 5, target, check_case);
}

static void check_input(const char *folder, const char *target)
{
    if (shell("out=$PWD/out && cd '%s' && xargs -d '\\n' -a options "
              "\"$gpurtc\" compile --arch %s kernel.cu -o \"$out\"",
              folder, target) != 0)
        fail_msg("%s: %s", folder, shell_output());
}

TEST(cases_compile)
{
    check_cases(this_compiler()->target);
}

TEST(cases_compile_for_32_lanes)
{
    use_compiler(HIPRTC_7);
    check_cases("gfx1100");
}

TEST(inputs_compile)
{
    for_each("inputs/*/", 1, this_compiler()->target, check_input);
}

RUN_TESTS(CASE_ON(cases_compile, HIPRTC_5), CASE(cases_compile_for_32_lanes),
          CASE_ON(inputs_compile, HIPRTC_5), CASE_ON(inputs_compile, HIPRTC_7))
