/* Just enough of MessagePack to read a code object's metadata. */
#ifndef GRT_MSGPACK_H
#define GRT_MSGPACK_H

#include "common/wire.h"

typedef struct grt_pack_item {
    uint64_t number; /* an integer's value */
    grt_span text;   /* a string's bytes */
    uint64_t length; /* the items that follow inside it: two for each pair of a map */
} grt_pack_item;

grt_pack_item grt_pack_read(grt_reader *reader);

/* Passes one item and all that is inside it. */
void grt_pack_skip(grt_reader *reader);

/* Given a reader at a map, gives one at the value for `key`; a damaged one if there is none. */
grt_reader grt_pack_find(grt_reader map, const char *key);

#endif
