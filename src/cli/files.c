/* Reading and writing whole files. */
#include "cli/cli.h"
#include "cli/system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_PATH = 4096 };

static const char *read_stream(FILE *stream, size_t limit, bytes *content)
{
    for (size_t capacity = 1 << 16;; capacity = capacity < limit / 2 ? capacity * 2 : limit + 1) {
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
    uint64_t size = 0;
    bool is_stdin = strcmp(path, "-") == 0;
    file_kind kind = is_stdin ? FILE_OTHER : kind_of_file(path, true, &size);
    if (kind == FILE_DEVICE) return fail(EXIT_USAGE, "cannot read %s: it is a device", path);
    if (kind == FILE_PLAIN && size > limit)
        return fail(EXIT_USAGE, "cannot read %s: it is larger than %zu MiB", path, limit >> 20);
    FILE *stream = is_stdin ? stdin : open_file(path, false);
    const char *problem = stream ? read_stream(stream, limit, content) : strerror(errno);
    if (stream && !is_stdin) fclose(stream);
    return problem ? fail(EXIT_USAGE, "cannot read %s: %s", path, problem) : EXIT_DONE;
}

static bool write_in_place(const char *path, const void *data, size_t size)
{
    FILE *stream = open_file(path, true);
    if (!stream) return false;
    bool written = size == 0 || fwrite(data, 1, size, stream) == size;
    return fclose(stream) == 0 && written;
}

exit_code write_file(const char *path, const void *data, size_t size)
{
    char temporary[LONGEST_PATH];
    uint64_t old_size = 0;
    file_kind old = kind_of_file(path, false, &old_size);
    bool written = false;
    if (strcmp(path, "-") == 0) {
        written = size == 0 || fwrite(data, 1, size, stdout) == size;
    } else if ((old != FILE_ABSENT && old != FILE_PLAIN) ||
               snprintf(temporary, sizeof temporary, "%s.%lu~", path, process_number()) >=
                   (int)sizeof temporary) {
        written = write_in_place(path, data, size); /* a link or a device must stay what it is */
    } else {
        written = write_in_place(temporary, data, size) && replace_file(path, temporary);
        int error = errno;
        if (!written) remove_file(temporary);
        errno = error;
    }
    return written ? EXIT_DONE : fail(EXIT_FAILED, "cannot write %s: %s", path, strerror(errno));
}

exit_code make_folder(const char *path)
{
    char partial[LONGEST_PATH];
    for (size_t size = 1; size < sizeof partial && path[size - 1]; size++) {
        if (!strchr(SEPARATORS, path[size]) || !path[size]) continue;
        snprintf(partial, size + 1, "%s", path);
        make_one_folder(partial); /* if it was needed, the last one fails too */
    }
    if (make_one_folder(path)) return EXIT_DONE;
    return fail(EXIT_FAILED, "cannot make the folder %s: %s", path, strerror(errno));
}
