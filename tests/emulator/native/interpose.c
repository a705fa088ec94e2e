/* The functions of the C library and of libdrm through which ROCr reaches the driver. Every other
 * use of them goes on unchanged, since child processes inherit this library. */
#include "kfd.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/kfd_ioctl.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define TOPOLOGY "/sys/devices/virtual/kfd/kfd/topology"

/* The function that this library hides. It is looked up once, since dlsym() clears dlerror(). */
#define NEXT(function) ((__typeof__(function) *)find_next(#function, &next_##function))
static void *_Atomic next_ioctl, *_Atomic next_open, *_Atomic next_fopen, *_Atomic next_opendir;

static void *find_next(const char *name, void *_Atomic *found)
{
    if (!*found) *found = dlsym(RTLD_NEXT, name);
    return *found;
}

static bool starts_with(const char *text, const char *start)
{
    return !strncmp(text, start, strlen(start));
}

/* ---- The C library ---- */

int ioctl(int fd, unsigned long request, ...)
{
    va_list rest;
    va_start(rest, request);
    void *argument = va_arg(rest, void *);
    va_end(rest);
    if (_IOC_TYPE(request) != AMDKFD_IOCTL_BASE || !is_driver(fd))
        return NEXT(ioctl)(fd, request, argument);
    const int error = answer_request(request, argument);
    if (error) errno = error;
    return error ? -1 : 0;
}

int open(const char *file, int oflag, ...)
{
    va_list rest;
    va_start(rest, oflag);
    const bool creates = oflag & O_CREAT || (oflag & O_TMPFILE) == O_TMPFILE;
    const int mode = creates ? va_arg(rest, int) : 0;
    va_end(rest);
    if (gpu_count() && !strcmp(file, "/dev/kfd")) return open_driver();
    if (memory_file() >= 0 && starts_with(file, "/dev/dri/renderD"))
        return fcntl(memory_file(), F_DUPFD_CLOEXEC, 0);
    return NEXT(open)(file, oflag, mode);
}

FILE *fopen(const char *filename, const char *modes)
{
    if (!starts_with(filename, TOPOLOGY)) return NEXT(fopen)(filename, modes);
    FILE *file = fmemopen(NULL, 4096, "w+");
    if (!file) return NULL;
    if (describe_topology(filename + strlen(TOPOLOGY), file)) {
        rewind(file);
        return file;
    }
    fclose(file);
    errno = ENOENT;
    return NULL;
}

/* ROCr counts the entries of a folder. install.sh has made one for each number of GPUs. */
DIR *opendir(const char *name)
{
    if (strcmp(name, TOPOLOGY "/nodes") != 0) return NEXT(opendir)(name);
    char other[PATH_MAX];
    snprintf(other, sizeof other, "%s/nodes/%d", getenv("AMD_EMULATOR_HOME"), gpu_count());
    return NEXT(opendir)(other);
}

/* ---- libdrm ---- */

int drmOpenRender(int minor)
{
    (void)minor;
    return fcntl(memory_file(), F_DUPFD_CLOEXEC, 0);
}

int drmClose(int fd)
{
    return close(fd);
}

int amdgpu_device_initialize(int fd, uint32_t *major, uint32_t *minor, void **gpu)
{
    static char handle;
    (void)fd;
    *major = 3;
    *minor = 57;
    *gpu = &handle;
    return 0;
}

int amdgpu_device_deinitialize(void *gpu)
{
    (void)gpu;
    return 0;
}

int amdgpu_device_get_fd(void *gpu)
{
    (void)gpu;
    return memory_file();
}

const char *amdgpu_get_marketing_name(void *gpu)
{
    (void)gpu;
    return "Emulated AMD GPU";
}

int amdgpu_query_gpu_info(void *gpu, uint32_t *words)
{
    enum { CLOCK_KHZ = 18 }; /* the last word that ROCr reads */
    (void)gpu;
    memset(words, 0, CLOCK_KHZ * sizeof *words);
    words[CLOCK_KHZ] = 100000;
    return 0;
}
