#include "common/map.h"

typedef struct grt_map_entry {
    struct grt_map_entry *next;
    void *value;
    size_t key_size;
    char key[];
} grt_map_entry;

static uint64_t grt_mix(uint64_t hash, uint64_t word)
{
    return ((hash << 23 | hash >> 41) ^ word) * 0x9E3779B97F4A7C15U;
}

/* Four words at a time, since a key can be a whole source. */
static uint64_t grt_map_hash(grt_span key)
{
    uint64_t words[4], a = key.size, b = 0, c = 0, d = 0;
    size_t at = 0;
    for (; at + sizeof words <= key.size; at += sizeof words) {
        memcpy(words, key.data + at, sizeof words);
        a = grt_mix(a, words[0]);
        b = grt_mix(b, words[1]);
        c = grt_mix(c, words[2]);
        d = grt_mix(d, words[3]);
    }
    if (at) a = grt_mix(grt_mix(grt_mix(a, b), c), d);
    for (; at < key.size; at++) a = (a ^ (uint8_t)key.data[at]) * 0x100000001B3U;
    return grt_mix(a, a >> 32) >> 24;
}

/* The link that points to the key's entry, or the NULL at the end of its bucket. */
static grt_map_entry **grt_map_link(const grt_map *map, grt_span key)
{
    grt_map_entry **link = &map->buckets[grt_map_hash(key) & (map->bucket_count - 1)];
    while (*link && !grt_span_equal((grt_span){(*link)->key, (*link)->key_size}, key))
        link = &(*link)->next;
    return link;
}

static bool grt_map_grow(grt_map *map)
{
    grt_map larger = {.bucket_count = map->count ? map->bucket_count * 4 : 16, .count = map->count};
    larger.buckets = grt_calloc(larger.bucket_count, sizeof(grt_map_entry *));
    if (!larger.buckets) return false;
    for (size_t i = 0; i < map->bucket_count; i++) {
        for (grt_map_entry *entry = map->buckets[i], *next = NULL; entry; entry = next) {
            next = entry->next;
            entry->next = NULL;
            *grt_map_link(&larger, (grt_span){entry->key, entry->key_size}) = entry;
        }
    }
    free(map->buckets);
    *map = larger;
    return true;
}

void *grt_map_get(const grt_map *map, grt_span key)
{
    const grt_map_entry *entry = map->count ? *grt_map_link(map, key) : NULL;
    return entry ? entry->value : NULL;
}

bool grt_map_set(grt_map *map, grt_span key, void *value)
{
    if (map->count == map->bucket_count && !grt_map_grow(map)) return false;
    grt_map_entry **link = grt_map_link(map, key);
    if (!*link) {
        *link = grt_calloc(1, sizeof(grt_map_entry) + key.size);
        if (!*link) return false;
        memcpy((*link)->key, key.data, key.size);
        (*link)->key_size = key.size;
        map->count++;
    }
    (*link)->value = value;
    return true;
}

void grt_map_remove(grt_map *map, grt_span key)
{
    if (!map->count) return;
    grt_map_entry **link = grt_map_link(map, key), *entry = *link;
    if (!entry) return;
    *link = entry->next;
    free(entry);
    map->count--;
}

void grt_map_free(grt_map *map)
{
    for (size_t i = 0; i < map->bucket_count; i++) {
        for (grt_map_entry *entry = map->buckets[i], *next = NULL; entry; entry = next) {
            next = entry->next;
            free(entry);
        }
    }
    free(map->buckets);
    *map = (grt_map){0};
}
