/* A hash table from byte strings, which it copies, to pointers, which it does not own. */
#ifndef GRT_MAP_H
#define GRT_MAP_H

#include "common/text.h"

typedef struct grt_map {
    struct grt_map_entry **buckets;
    size_t bucket_count, count;
} grt_map;

void *grt_map_get(const grt_map *map, grt_span key); /* NULL if absent */
bool grt_map_set(grt_map *map, grt_span key, void *value);
void grt_map_remove(grt_map *map, grt_span key);
void grt_map_free(grt_map *map);

#endif
