/* Reading and writing whole files. */
#include "cli/cli.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *read_stream(FILE *stream, size_t limit, bytes *content)
{
    for (size_t capacity = 1 << 16;; capacity *= 2) {
        char *data = realloc(content->data, capacity + 1);
        if (!data) return "out of memory";
        content->data = data;
        content->size += fread(data + content->size, 1, capacity - content->size, stream);
        data[content->size] = '\0';
        if (ferror(stream)) return strerror(errno);
        if (content->size > limit) return "it is too large";
        if (content->size < capacity) return NULL;
    }
}

exit_code read_file(const char *path, size_t limit, bytes *content)
{
    struct stat info;
    bool is_stdin = strcmp(path, "-") == 0;
    if (!is_stdin && strcmp(path, "/dev/null") != 0 && stat(path, &info) == 0 &&
        S_ISCHR(info.st_mode))
        return fail(EXIT_USAGE, "cannot read %s: it is a device", path);
    FILE *stream = is_stdin ? stdin : fopen(path, "rb");
    const char *problem = stream ? read_stream(stream, limit, content) : strerror(errno);
    if (stream && !is_stdin) fclose(stream);
    return problem ? fail(EXIT_USAGE, "cannot read %s: %s", path, problem) : EXIT_DONE;
}

static bool write_in_place(const char *path, const void *data, size_t size)
{
    FILE *stream = fopen(path, "wb");
    if (!stream) return false;
    bool written = size == 0 || fwrite(data, 1, size, stream) == size;
    return fclose(stream) == 0 && written;
}

exit_code write_file(const char *path, const void *data, size_t size)
{
    struct stat old;
    char temporary[PATH_MAX];
    bool written = false, exists = lstat(path, &old) == 0;
    if (strcmp(path, "-") == 0) {
        written = size == 0 || fwrite(data, 1, size, stdout) == size;
    } else if ((exists && !S_ISREG(old.st_mode)) ||
               snprintf(temporary, sizeof temporary, "%s.%ld~", path, (long)getpid()) >=
                   (int)sizeof temporary) {
        written = write_in_place(path, data, size); /* a link or a device must stay what it is */
    } else {
        written = write_in_place(temporary, data, size) &&
                  (!exists || chmod(temporary, old.st_mode) == 0) && rename(temporary, path) == 0;
        int error = errno;
        if (!written) remove(temporary);
        errno = error;
    }
    return written ? EXIT_DONE : fail(EXIT_FAILED, "cannot write %s: %s", path, strerror(errno));
}

exit_code make_folder(const char *path)
{
    char partial[PATH_MAX];
    snprintf(partial, sizeof partial, "%s/", path);
    for (char *slash = strchr(partial + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (access(partial, F_OK) != 0 && mkdir(partial, 0777) != 0 && errno != EEXIST)
            return fail(EXIT_FAILED, "cannot make the folder %s: %s", partial, strerror(errno));
        *slash = '/';
    }
    return EXIT_DONE;
}

bool same_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && S_ISREG(first.st_mode) &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

bool errors_go_to_terminal(void)
{
    return isatty(STDERR_FILENO);
}
