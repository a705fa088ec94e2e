/* Compiling CUDA for AMD: with hiprtc 5 for gfx90a, and with hiprtc 7 for other targets. */
#ifndef TEST_AMD_H
#define TEST_AMD_H

#include "support/support.h"

static inline gpurtc_compiler *amd_compiler(const char *target)
{
    use_compiler(strcmp(target, "gfx90a") == 0 ? HIPRTC_5 : HIPRTC_7);
    return open_compiler(target);
}

static inline gpurtc_status compile_for(const char *target, const char *source,
                                        const char *const *options)
{
    gpurtc_compile_desc desc = describe(source, options);
    desc.name = "kernel.cu";
    return compile_desc(amd_compiler(target), &desc);
}

/* The compile must fail, not crash, with `message` and no temporary file in its log. */
#define assert_refused(target, source, message)                                \
    do {                                                                       \
        assert_fails(compile_for(target, source, NULL), GPURTC_E_COMPILE, ""); \
        assert_has(last_log(), message);                                       \
        assert_lacks(last_log(), "comgr-");                                    \
        assert_lacks(last_log(), "Bitcode");                                   \
    } while (0)

static inline const char *translation_of(const char *source)
{
    use_compiler(HIPRTC_7);
    write_text("kernel.cu", source);
    assert_int_equal(shell("\"$gpurtc\" translate --arch gfx942 kernel.cu"), 0);
    return shell_output();
}

#endif
