/* Every conformance case and every input compiles with real hiprtc. test_precompiled compiles the
 * cases for gfx942. */
#include "support/amd.h"

#include <glob.h>

/* Runs `check` on each path under tests/ that matches. */
static void for_each(const char *pattern, const char *target,
                     void (*check)(const char *path, const char *target))
{
    glob_t found;
    assert_int_equal(glob(source_path(pattern), 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) check(found.gl_pathv[i], target);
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

static void check_input(const char *folder, const char *target)
{
    if (shell("out=$PWD/out && cd '%s' && xargs -d '\\n' -a options "
              "\"$gpurtc\" compile --arch %s kernel.cu -o \"$out\"",
              folder, target) != 0)
        fail_msg("%s: %s", folder, shell_output());
}

TEST(cases_compile)
{
    for_each("conformance/*/*.cu", this_compiler()->target, check_case);
}

TEST(cases_compile_for_32_lanes)
{
    use_compiler(HIPRTC_6);
    for_each("conformance/*/*.cu", "gfx1100", check_case);
}

TEST(inputs_compile)
{
    for_each("inputs/*/", this_compiler()->target, check_input);
}

RUN_TESTS(CASE_ON(cases_compile, HIPRTC_5), CASE(cases_compile_for_32_lanes),
          CASE_ON(inputs_compile, HIPRTC_5), CASE_ON(inputs_compile, HIPRTC_6))
