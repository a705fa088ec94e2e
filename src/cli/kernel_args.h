/* The ARG words of gpurtc run: numbers, and files that become device memory. */
#ifndef GPURTC_CLI_KERNEL_ARGS_H
#define GPURTC_CLI_KERNEL_ARGS_H

#include "cli/cli.h"

typedef struct kernel_arg {
    union {
        uint64_t integer; /* narrower ones are its first bytes: every GPU's host is little-endian */
        float single;
        double wide;
        void *pointer;
    } value;
    size_t size;
    const char *path; /* NULL for a number */
    bool is_output;
    bytes content; /* with NULL data, that many zeros */
} kernel_arg;

/* Reads an input's file too. */
exit_code parse_kernel_arg(const char *word, kernel_arg *arg);
exit_code upload_kernel_arg(gpurtc_device *device, kernel_arg *arg);
exit_code save_kernel_arg(gpurtc_device *device, kernel_arg *arg);
void free_kernel_arg(gpurtc_device *device, kernel_arg *arg);

#endif
