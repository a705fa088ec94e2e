#include "loader/once.h"

gpurtc_status grt_load_once(grt_loaded_set *set, const char *path, const void *context,
                            const void **state)
{
    gpurtc_status status = GPURTC_OK;
    grt_lock(set->lock);
    void *loaded = grt_map_get(&set->states, grt_span_of(path));
    if (!loaded) {
        loaded = grt_calloc(1, set->state_size);
        status = loaded ? set->load(path, context, loaded) : grt_fail_memory();
        if (grt_memory_failed() ||
            (status == GPURTC_OK && !grt_map_set(&set->states, grt_span_of(path), loaded)))
            status = grt_fail_memory();
        if (status != GPURTC_OK) {
            free(loaded);
            loaded = NULL;
        }
    }
    grt_unlock(set->lock);
    *state = loaded;
    return status;
}
