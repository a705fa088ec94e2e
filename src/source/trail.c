#include "source/trail.h"

#include "common/sha256.h"
#include "common/wire.h"
#include "source/limits.h"

typedef enum grt_step_kind { GRT_STEP_LOOK, GRT_STEP_READ, GRT_STEP_FOLDERS } grt_step_kind;

/* Each step starts with its kind and a path, from which it can be taken again. */
static void grt_begin_step(grt_buf *trail, grt_step_kind kind, const char *path)
{
    grt_put_number(trail, kind);
    grt_put_bytes(trail, (grt_span){path, strlen(path) + 1});
}

void grt_trail_look(grt_buf *trail, const char *path, const grt_file_info *info)
{
    grt_begin_step(trail, GRT_STEP_LOOK, path);
    bool is_file = info && info->kind != GRT_FILE_FOLDER;
    grt_put_number(trail, is_file);
    grt_put_number(trail, info ? info->number : 0);
    if (!is_file) return;
    grt_put_number(trail, info->size);
    grt_put_number(trail, (uint64_t)info->modified_ns);
    grt_put_number(trail, (uint64_t)info->changed_ns);
}

void grt_trail_read(grt_buf *trail, const char *path, grt_span bytes)
{
    grt_digest digest = grt_sha256_of(bytes);
    grt_begin_step(trail, GRT_STEP_READ, path);
    grt_buf_add_span(trail, grt_digest_span(&digest));
}

void grt_trail_folders(grt_buf *trail, const grt_strings *folders)
{
    grt_begin_step(trail, GRT_STEP_FOLDERS, "");
    grt_put_strings(trail, folders);
}

bool grt_trail_holds(grt_span trail,
                     void (*find_folders)(const char *library, grt_strings *folders),
                     const char *library)
{
    grt_buf step = {0}, bytes = {0};
    bool holds = true;
    while (holds && trail.size) {
        grt_reader reader = {.rest = trail};
        uint64_t kind = grt_get_number(&reader);
        grt_span path = grt_get_bytes(&reader);
        if (!path.size || path.data[path.size - 1] != '\0') break;
        grt_file_info info;
        grt_strings folders = {0};
        grt_buf_truncate(&step, 0);
        grt_buf_truncate(&bytes, 0);
        if (kind == GRT_STEP_LOOK) {
            grt_trail_look(&step, path.data, grt_os_stat(path.data, &info) ? &info : NULL);
        } else if (kind == GRT_STEP_READ &&
                   grt_os_read(path.data, (GRT_MAX_FILE_MIB << 20) + 1, &bytes, NULL)) {
            grt_trail_read(&step, path.data, grt_buf_span(&bytes));
        } else if (kind == GRT_STEP_FOLDERS && find_folders) {
            find_folders(library, &folders);
            grt_trail_folders(&step, &folders);
            grt_strings_free(&folders);
        }
        holds =
            step.size && step.size <= trail.size && memcmp(step.data, trail.data, step.size) == 0;
        if (holds) trail = grt_span_between(trail.data + step.size, grt_span_end(trail));
    }
    grt_buf_free(&step);
    grt_buf_free(&bytes);
    return trail.size == 0 && !grt_memory_failed();
}
