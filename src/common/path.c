#include "common/path.h"

bool grt_path_is_absolute(grt_span path)
{
    return grt_span_starts(path, "/");
}

const char *grt_path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

grt_span grt_path_folder(const char *path)
{
    size_t size = (size_t)(grt_path_name(path) - path);
    return (grt_span){path, size > 1 ? size - 1 : size};
}

void grt_path_join(grt_buf *out, grt_span folder, grt_span name)
{
    grt_buf_truncate(out, 0);
    if (folder.size && !grt_path_is_absolute(name)) {
        grt_buf_add_span(out, folder);
        if (name.size && folder.data[folder.size - 1] != '/') grt_buf_add_char(out, '/');
    }
    grt_buf_add_span(out, name);
}

void grt_path_normalize(grt_buf *path)
{
    grt_buf clean = {0};
    grt_span rest = grt_buf_span(path), part = {0};
    if (grt_path_is_absolute(rest)) grt_buf_add_char(&clean, '/');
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
