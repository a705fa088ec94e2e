/* Running commands on emulated AMD GPUs, under the runtime of this_compiler()'s release. */
#ifndef TEST_EMULATOR_H
#define TEST_EMULATOR_H

#include "support/support.h"

#include <unistd.h>

/* What to put before a shell command. */
static inline const char *on_emulated(const char *target, compiler_id runtime)
{
    const char *home = installed_path("emulator");
    if (access(text_of("%s/stamp", home), F_OK) != 0) skip_without("the emulator");
    return text_of("env AMD_EMULATOR_HOME='%s' GPURTC_BACKEND=hip GPURTC_HIP_LIBRARY='%s' '%s' %s",
                   home, library_of(&real_compilers[runtime]), source_path("emulator/with-rocm"),
                   target);
}

static inline const char *emulated(const char *target)
{
    return on_emulated(target, (compiler_id)(this_compiler() - real_compilers));
}

/* TEST_EVERY_CASE names those, such as "gfx942/7. gfx1100/7.", that get more than a sample. */
static inline bool checks_every_case(const char *target)
{
    const char *wanted = getenv("TEST_EVERY_CASE");
    return wanted && strstr(wanted, text_of("%s/%s", target, this_compiler()->version));
}

#endif
