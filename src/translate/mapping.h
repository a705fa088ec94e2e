/* NVRTC's options, for the compilers that are given our CUDA headers. */
#ifndef GRT_MAPPING_H
#define GRT_MAPPING_H

#include "source/options.h"

/* For -Xclang. Otherwise clang deletes a branch that leaves a function's argument unset. */
#define GRT_ALLOW_UNSET_VALUES "-no-enable-noundef-analysis"
#define GRT_ALLOW_UNSET_VALUES_IN_CLANG_14 "-disable-noundef-analysis"

/* An option that maps by itself. With no `value`, any matches; with no `argument`, the compiler
 * needs none to behave so, or the backend maps the option together with others. */
typedef struct grt_mapping {
    grt_option_id id;
    const char *value, *argument;
} grt_mapping;

/* Adds the language standard, and the argument for each option that `own` lists or that means the
 * same to all these compilers. Any other gets a warning, which names `compiler`. */
void grt_map_options(const grt_options *options, const char *compiler, const grt_mapping *own,
                     size_t own_count, grt_strings *arguments, grt_buf *warnings);

/* An NVIDIA target among the options says which CUDA code paths to take. */
void grt_define_cuda_arch(const grt_options *options, grt_strings *arguments);

#endif
