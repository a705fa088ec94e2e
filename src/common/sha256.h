/* SHA-256 (FIPS 180-4), for cache keys and checksums. */
#ifndef GRT_SHA256_H
#define GRT_SHA256_H

#include "common/text.h"

typedef struct grt_digest {
    uint8_t bytes[32];
} grt_digest;

typedef struct grt_hex_digest {
    char text[65];
} grt_hex_digest;

typedef struct grt_sha256 {
    uint32_t state[8];
    uint64_t size;
    uint8_t pending[64];
    bool accelerated; /* by the processor's SHA instructions */
} grt_sha256;

void grt_sha256_begin(grt_sha256 *hash);
void grt_sha256_add(grt_sha256 *hash, const void *data, size_t size);
grt_digest grt_sha256_end(grt_sha256 *hash);

grt_digest grt_sha256_of(grt_span bytes);
grt_hex_digest grt_digest_hex(const grt_digest *digest);

static inline grt_span grt_digest_span(const grt_digest *digest)
{
    return (grt_span){(const char *)digest->bytes, sizeof digest->bytes};
}

#endif
