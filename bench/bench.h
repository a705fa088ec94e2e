/* What the benchmark's programs share. Each prints its times in microseconds, a round to a line. */
#ifndef BENCH_H
#define BENCH_H

#include <gpurtc/gpurtc.h>

#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static inline double now_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static inline void require(bool holds, const char *otherwise)
{
    if (holds) return;
    fprintf(stderr, "%s\n", otherwise);
    exit(1);
}

static inline void check(gpurtc_status status)
{
    if (status != GPURTC_OK) require(false, gpurtc_last_error());
}

/* With `room` more bytes after its NUL. It is never freed. */
static inline char *read_whole(const char *path, size_t room, size_t *size)
{
    FILE *file = fopen(path, "rb");
    require(file && fseek(file, 0, SEEK_END) == 0, path);
    *size = (size_t)ftell(file);
    char *bytes = calloc(1, *size + 1 + room);
    require(bytes && fseek(file, 0, SEEK_SET) == 0 && fread(bytes, 1, *size, file) == *size, path);
    fclose(file);
    return bytes;
}

/* Sets the function pointer at `slot`. */
static inline void bind_function(void *library, const char *prefix, const char *name, void *slot)
{
    char symbol[64];
    snprintf(symbol, sizeof symbol, "%s%s", prefix, name);
    void *address = library ? dlsym(library, symbol) : NULL;
    require(address, symbol);
    memcpy(slot, &address, sizeof address);
}

#endif
