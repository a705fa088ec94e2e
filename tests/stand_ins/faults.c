/* For LD_PRELOAD: a system that lacks something. FAULT names which: "locks", "space" or "memfd". */
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static bool fails(const char *fault, int error)
{
    const char *wanted = getenv("FAULT");
    if (!wanted || strcmp(wanted, fault) != 0) return false;
    errno = error;
    return true;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's are reserved */

int fcntl(int fd, int command, ...)
{
    va_list arguments;
    va_start(arguments, command);
    long argument = va_arg(arguments, long);
    va_end(arguments);
    return command == F_SETLK && fails("locks", ENOLCK)
               ? -1
               : (int)syscall(SYS_fcntl, fd, command, argument);
}

/* The disk fills up in the middle of each private file. */
ssize_t write(int fd, const void *data, size_t size)
{
    struct stat file;
    bool private_file =
        fstat(fd, &file) == 0 && S_ISREG(file.st_mode) && (file.st_mode & 0777) == 0600;
    if (!private_file || !fails("space", ENOSPC)) return syscall(SYS_write, fd, data, size);
    return file.st_size ? -1 : syscall(SYS_write, fd, data, size / 2);
}

int memfd_create(const char *name, unsigned flags)
{
    return fails("memfd", ENOSYS) ? -1 : (int)syscall(SYS_memfd_create, name, flags);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
