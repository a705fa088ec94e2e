#include "hip/options.h"

#include "source/preamble.h"

/* An option that maps by itself. With no `value`, any matches; with no `argument`, hiprtc needs
 * none to behave so, or the option is mapped below, together with others. */
typedef struct grt_mapping {
    grt_option_id id;
    const char *value, *argument;
} grt_mapping;

static const grt_mapping grt_hip_mappings[] = {
    {GRT_OPTION_FAST_MATH, NULL,
     "-D__GPURTC_FAST_MATH__=1"}, /* not -ffast-math, which drops isnan */
    {GRT_OPTION_LINE_INFO, NULL, NULL},
    {GRT_OPTION_DEBUG, NULL, NULL},
    {GRT_OPTION_OPTIMIZE, NULL, NULL},
    {GRT_OPTION_FAST_COMPILE, "0", NULL},
    {GRT_OPTION_FAST_COMPILE, "min", "-O2"},
    {GRT_OPTION_FAST_COMPILE, NULL, "-O1"},
    {GRT_OPTION_FLUSH_DENORMALS, NULL, NULL},
    {GRT_OPTION_PRECISE_DIVIDE, NULL, NULL},
    {GRT_OPTION_PRECISE_ROOT, NULL, NULL},
    {GRT_OPTION_FUSE, NULL, NULL},
    {GRT_OPTION_RELOCATABLE, NULL, NULL},
    {GRT_OPTION_LTO, NULL, NULL},
    {GRT_OPTION_OPTIMIZE_LTO, NULL, NULL},
    {GRT_OPTION_STANDARD, NULL, NULL},
    {GRT_OPTION_DEFAULT_DEVICE, NULL, NULL},
    {GRT_OPTION_MOVE_FORWARD, "true", NULL},
    {GRT_OPTION_MOVE_FORWARD, "false", "-D__GPURTC_NO_MOVE_FORWARD__=1"},
    {GRT_OPTION_INITIALIZER_LIST, "true", NULL},
    {GRT_OPTION_INITIALIZER_LIST, "false", "-D__GPURTC_NO_INITIALIZER_LIST__=1"},
    {GRT_OPTION_INT128, NULL, "-D__CUDACC_RTC_INT128__=1"},
    {GRT_OPTION_MINIMAL, NULL, "-D__CUDACC_RTC_MINIMAL__=1"},
    {GRT_OPTION_JUMP_TABLES, "101", NULL},
    {GRT_OPTION_STACK_PROTECTOR, "false", NULL},
    {GRT_OPTION_STACK_LIMIT, "false", NULL},
    {GRT_OPTION_RANDOM_SEED, NULL, NULL},
    {GRT_OPTION_NO_WARNINGS, NULL, "-w"},
    {GRT_OPTION_OPTIMIZATION_INFO, NULL, "-Rpass=inline"},
    {GRT_OPTION_ERROR_NUMBERS, NULL, "-fdiagnostics-show-option"},
    {GRT_OPTION_NO_ERROR_NUMBERS, NULL, "-fno-diagnostics-show-option"},
    {GRT_OPTION_BRIEF_DIAGNOSTICS, "true", "-fno-caret-diagnostics"},
    {GRT_OPTION_BRIEF_DIAGNOSTICS, "false", NULL},
};

static void grt_map_option(const grt_option *option, grt_strings *arguments, grt_buf *warnings)
{
    for (size_t i = 0; i < GRT_COUNT(grt_hip_mappings); i++) {
        const grt_mapping *mapping = &grt_hip_mappings[i];
        if (mapping->id != option->id ||
            (mapping->value && !grt_span_is(grt_buf_span(&option->value), mapping->value)))
            continue;
        if (mapping->argument) grt_strings_add(arguments, mapping->argument);
        return;
    }
    grt_buf_add_text(warnings, "warning: the option ");
    grt_option_spell(option, warnings);
    grt_buf_add_text(warnings, " has no equivalent in hiprtc, and is ignored\n");
}

static void grt_map_float_mode(grt_float_mode mode, grt_strings *arguments, grt_buf *warnings)
{
    if (mode.flush_denormals) grt_strings_add(arguments, "-fgpu-flush-denormals-to-zero");
    if (!mode.fuse) grt_strings_add(arguments, "-ffp-contract=off");
    if (!mode.precise_divide && !mode.precise_root)
        grt_strings_add(arguments, "-fno-hip-fp32-correctly-rounded-divide-sqrt");
    if (mode.precise_divide != mode.precise_root)
        grt_buf_add_text(
            warnings,
            "warning: hiprtc has one switch for --prec-div and --prec-sqrt, so both stay exact\n");
}

static void grt_map_standard(const char *standard, grt_strings *arguments, grt_buf *warnings)
{
    if (!standard) standard = "c++17";
    if (strcmp(standard, "c++03") == 0) {
        grt_buf_add_text(
            warnings,
            "warning: the option --std=c++03 has no equivalent in hiprtc, so c++11 is used\n");
        standard = "c++11";
    }
    grt_strings_printf(arguments, "-std=%s", strcmp(standard, "c++23") == 0 ? "c++2b" : standard);
}

/* An NVIDIA target among the options says which CUDA code paths to take. */
static void grt_define_cuda_macros(const grt_options *options, grt_strings *arguments)
{
    const char *target = grt_option_value(options, GRT_OPTION_ARCH);
    const char *underscore = target ? strchr(target, '_') : NULL;
    unsigned long number = underscore ? strtoul(underscore + 1, NULL, 10) : 0;
    if (!grt_macro_value(options, "__CUDA_ARCH__"))
        grt_strings_printf(arguments, "-D__CUDA_ARCH__=%lu", number ? number * 10 : 800);
    /* To clang, the end of a function that lacks its return is never reached; NVRTC just returns.
     */
    grt_strings_add(arguments, "-fno-strict-return");
}

void grt_hip_map_options(const grt_options *options, grt_job *job, grt_buf *warnings)
{
    grt_strings *arguments = &job->arguments;
    grt_strings_add(arguments, "-nostdinc");
    grt_strings_add(arguments, "-D__GPURTC_HIP__=1");
    if (grt_options_native(options))
        grt_strings_add(arguments,
                        "-D__GPURTC_HIP_HEADER__=1"); /* hiprtc's own, which has int64_t */
    if (!grt_options_native(options)) grt_define_cuda_macros(options, arguments);
    grt_map_standard(grt_option_value(options, GRT_OPTION_STANDARD), arguments, warnings);
    grt_map_float_mode(grt_options_float_mode(options), arguments, warnings);

    if (grt_option_on(options, GRT_OPTION_RELOCATABLE) || grt_option_on(options, GRT_OPTION_LTO))
        grt_strings_add(arguments, "-fgpu-rdc");

    for (size_t i = 0; i < options->given.count; i++)
        if (!(grt_option_specs[options->given.items[i].id].traits & GRT_NOT_FORWARDED))
            grt_map_option(&options->given.items[i], arguments, warnings);

    if (grt_option_on(options, GRT_OPTION_DEBUG)) {
        grt_strings_add(arguments, "-g");
        if (!grt_option_on(options, GRT_OPTION_OPTIMIZE)) grt_strings_add(arguments, "-O0");
    } else if (grt_option_on(options, GRT_OPTION_LINE_INFO)) {
        grt_strings_add(arguments, "-gline-tables-only");
    }
    grt_add_builtin_macros(options, arguments);
    for (size_t i = 0; i < options->given.count; i++)
        if (options->given.items[i].id == GRT_OPTION_FOR_HIP)
            grt_strings_add(arguments, grt_buf_text(&options->given.items[i].value));
}
