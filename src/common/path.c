#include "common/path.h"

#define GRT_LIST_SEPARATOR GRT_BY_SYSTEM(':', ';')

static bool grt_is_separator(char c)
{
    return c == '/' || GRT_BY_SYSTEM(false, c == '\\');
}

/* The size of "/", and on Windows of "C:/" or "//" too; 0 if the path is relative. */
static size_t grt_root_size(grt_span path)
{
#ifdef _WIN32
    if (path.size > 2 && path.data[1] == ':' && grt_is_separator(path.data[2])) return 3;
    if (path.size > 1 && grt_is_separator(path.data[0]) && grt_is_separator(path.data[1])) return 2;
#endif
    return path.size > 0 && grt_is_separator(path.data[0]);
}

bool grt_path_is_absolute(grt_span path)
{
    return grt_root_size(path) > 0;
}

const char *grt_path_name(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && !grt_is_separator(name[-1])) name--;
    return name;
}

grt_span grt_path_folder(const char *path)
{
    grt_span folder = grt_span_between(path, grt_path_name(path));
    if (folder.size > grt_root_size(folder)) folder.size--;
    return folder;
}

void grt_path_join(grt_buf *out, grt_span folder, grt_span name)
{
    grt_buf_truncate(out, 0);
    if (folder.size && !grt_path_is_absolute(name)) {
        grt_buf_add_span(out, folder);
        if (name.size && !grt_is_separator(folder.data[folder.size - 1]))
            grt_buf_add_char(out, '/');
    }
    grt_buf_add_span(out, name);
}

void grt_path_normalize(grt_buf *path)
{
    grt_buf clean = {0};
    for (size_t i = 0; i < path->size; i++)
        if (grt_is_separator(path->data[i])) path->data[i] = '/';
    grt_span rest = grt_buf_span(path), part = {0};
    grt_buf_add(&clean, rest.data, grt_root_size(rest));
    rest = grt_span_between(rest.data + clean.size, grt_span_end(rest));
    while (grt_span_split(&rest, '/', &part)) {
        if (!part.size || grt_span_is(part, ".")) continue;
        const char *last = grt_path_name(grt_buf_text(&clean));
        if (grt_span_is(part, "..") && *last && strcmp(last, "..") != 0) {
            grt_buf_truncate(&clean, grt_path_folder(clean.data).size);
        } else {
            if (*last) grt_buf_add_char(&clean, '/');
            grt_buf_add_span(&clean, part);
        }
    }
    grt_buf_move(path, &clean);
}

void grt_path_split_list(const char *list, grt_strings *paths)
{
    grt_span rest = list ? grt_span_of(list) : (grt_span){0}, path = {0};
    while (grt_span_split(&rest, GRT_LIST_SEPARATOR, &path)) {
        if (GRT_BY_SYSTEM(false, path.size > 1 && grt_span_take(&path, "\""))) path.size--;
        if (path.size) grt_strings_add_span(paths, path);
    }
}
