#include "common/sha256.h"

#if defined(__x86_64__) && defined(__GNUC__)
#define GRT_SHA256_X86
#include <cpuid.h>
#include <immintrin.h>
#include <stdatomic.h>
#endif

enum { GRT_SHA256_BLOCK = 64 };

/* The fractions of the cube roots of the first 64 primes. */
static const uint32_t grt_round_constants[64] = {
    0x428A2F98, 0x71374491, 0xB5C0FBCF, 0xE9B5DBA5, 0x3956C25B, 0x59F111F1, 0x923F82A4, 0xAB1C5ED5,
    0xD807AA98, 0x12835B01, 0x243185BE, 0x550C7DC3, 0x72BE5D74, 0x80DEB1FE, 0x9BDC06A7, 0xC19BF174,
    0xE49B69C1, 0xEFBE4786, 0x0FC19DC6, 0x240CA1CC, 0x2DE92C6F, 0x4A7484AA, 0x5CB0A9DC, 0x76F988DA,
    0x983E5152, 0xA831C66D, 0xB00327C8, 0xBF597FC7, 0xC6E00BF3, 0xD5A79147, 0x06CA6351, 0x14292967,
    0x27B70A85, 0x2E1B2138, 0x4D2C6DFC, 0x53380D13, 0x650A7354, 0x766A0ABB, 0x81C2C92E, 0x92722C85,
    0xA2BFE8A1, 0xA81A664B, 0xC24B8B70, 0xC76C51A3, 0xD192E819, 0xD6990624, 0xF40E3585, 0x106AA070,
    0x19A4C116, 0x1E376C08, 0x2748774C, 0x34B0BCB5, 0x391C0CB3, 0x4ED8AA4A, 0x5B9CCA4F, 0x682E6FF3,
    0x748F82EE, 0x78A5636F, 0x84C87814, 0x8CC70208, 0x90BEFFFA, 0xA4506CEB, 0xBEF9A3F7, 0xC67178F2};

static uint32_t grt_rotate(uint32_t x, int bits)
{
    return x >> bits | x << (32 - bits);
}

static void grt_compress_portably(uint32_t state[8], const uint8_t *block)
{
    uint32_t w[64];
    for (int t = 0; t < 16; t++, block += 4)
        w[t] = (uint32_t)block[0] << 24 | (uint32_t)block[1] << 16 | (uint32_t)block[2] << 8 |
               block[3];
    for (int t = 16; t < 64; t++) {
        uint32_t far = w[t - 15], near = w[t - 2];
        w[t] = w[t - 16] + (grt_rotate(far, 7) ^ grt_rotate(far, 18) ^ far >> 3) + w[t - 7] +
               (grt_rotate(near, 17) ^ grt_rotate(near, 19) ^ near >> 10);
    }
    uint32_t a = state[0], b = state[1], c = state[2], d = state[3];
    uint32_t e = state[4], f = state[5], g = state[6], h = state[7];
    for (int t = 0; t < 64; t++) {
        uint32_t choice = (e & f) ^ (~e & g), majority = (a & b) ^ (a & c) ^ (b & c);
        uint32_t first = h + (grt_rotate(e, 6) ^ grt_rotate(e, 11) ^ grt_rotate(e, 25)) + choice +
                         grt_round_constants[t] + w[t];
        uint32_t second = (grt_rotate(a, 2) ^ grt_rotate(a, 13) ^ grt_rotate(a, 22)) + majority;
        h = g, g = f, f = e, e = d + first;
        d = c, c = b, b = a, a = first + second;
    }
    const uint32_t result[8] = {a, b, c, d, e, f, g, h};
    for (int i = 0; i < 8; i++) state[i] += result[i];
}

#ifdef GRT_SHA256_X86

static bool grt_has_sha_instructions(void)
{
    static atomic_int known; /* cpuid is slow in a virtual machine */
    if (!known) {
        unsigned a = 0, b = 0, c = 0, d = 0;
        known = __get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & bit_SHA) ? 1 : -1;
    }
    return known > 0;
}

__attribute__((target("sha,sse4.1"))) static void grt_compress_x86(uint32_t state[8],
                                                                   const uint8_t *block)
{
    /* The instructions want the state as the two vectors ABEF and CDGH. */
    uint32_t lanes[8] = {state[5], state[4], state[1], state[0],
                         state[7], state[6], state[3], state[2]};
    const __m128i old_abef = _mm_loadu_si128((const void *)lanes);
    const __m128i old_cdgh = _mm_loadu_si128((const void *)(lanes + 4));
    const __m128i big_endian = _mm_set_epi8(12, 13, 14, 15, 8, 9, 10, 11, 4, 5, 6, 7, 0, 1, 2, 3);
    __m128i abef = old_abef, cdgh = old_cdgh, w[16];
#pragma GCC unroll 16
    for (size_t i = 0; i < 16; i++) {
        if (i < 4) {
            w[i] = _mm_shuffle_epi8(_mm_loadu_si128((const void *)(block + 16 * i)), big_endian);
        } else {
            __m128i partial = _mm_add_epi32(_mm_sha256msg1_epu32(w[i - 4], w[i - 3]),
                                            _mm_alignr_epi8(w[i - 1], w[i - 2], 4));
            w[i] = _mm_sha256msg2_epu32(partial, w[i - 1]);
        }
        __m128i words =
            _mm_add_epi32(w[i], _mm_loadu_si128((const void *)(grt_round_constants + 4 * i)));
        cdgh = _mm_sha256rnds2_epu32(cdgh, abef, words);
        abef = _mm_sha256rnds2_epu32(abef, cdgh, _mm_srli_si128(words, 8));
    }
    _mm_storeu_si128((void *)lanes, _mm_add_epi32(abef, old_abef));
    _mm_storeu_si128((void *)(lanes + 4), _mm_add_epi32(cdgh, old_cdgh));
    const uint32_t result[8] = {lanes[3], lanes[2], lanes[7], lanes[6],
                                lanes[1], lanes[0], lanes[5], lanes[4]};
    memcpy(state, result, sizeof result);
}

#endif

static void grt_compress(grt_sha256 *hash, const uint8_t *block)
{
#ifdef GRT_SHA256_X86
    if (hash->accelerated) {
        grt_compress_x86(hash->state, block);
        return;
    }
#endif
    grt_compress_portably(hash->state, block);
}

void grt_sha256_begin(grt_sha256 *hash)
{
    /* The fractions of the square roots of the first 8 primes. */
    *hash = (grt_sha256){.state = {0x6A09E667, 0xBB67AE85, 0x3C6EF372, 0xA54FF53A, 0x510E527F,
                                   0x9B05688C, 0x1F83D9AB, 0x5BE0CD19}};
#ifdef GRT_SHA256_X86
    hash->accelerated = grt_has_sha_instructions();
#endif
}

void grt_sha256_add(grt_sha256 *hash, const void *data, size_t size)
{
    for (const uint8_t *next = data; size > 0;) {
        size_t held = hash->size % GRT_SHA256_BLOCK, room = GRT_SHA256_BLOCK - held;
        size_t taken = size < room ? size : room;
        if (taken == GRT_SHA256_BLOCK) {
            grt_compress(hash, next);
        } else {
            memcpy(hash->pending + held, next, taken);
            if (taken == room) grt_compress(hash, hash->pending);
        }
        hash->size += taken;
        next += taken;
        size -= taken;
    }
}

grt_digest grt_sha256_end(grt_sha256 *hash)
{
    uint8_t padding[GRT_SHA256_BLOCK + 8] = {0x80};
    size_t length_at = GRT_SHA256_BLOCK - (hash->size + 8) % GRT_SHA256_BLOCK;
    for (size_t i = 0; i < 8; i++)
        padding[length_at + i] = (uint8_t)(hash->size * 8 >> (56 - 8 * i));
    grt_sha256_add(hash, padding, length_at + 8);

    grt_digest digest;
    for (size_t i = 0; i < sizeof digest.bytes; i++)
        digest.bytes[i] = (uint8_t)(hash->state[i / 4] >> (24 - 8 * (i % 4)));
    return digest;
}

grt_digest grt_sha256_of(grt_span bytes)
{
    grt_sha256 hash;
    grt_sha256_begin(&hash);
    grt_sha256_add(&hash, bytes.data, bytes.size);
    return grt_sha256_end(&hash);
}

grt_hex_digest grt_digest_hex(const grt_digest *digest)
{
    static const char digits[] = "0123456789abcdef";
    grt_hex_digest hex = {{0}};
    for (size_t i = 0; i < sizeof digest->bytes; i++) {
        hex.text[2 * i] = digits[digest->bytes[i] >> 4];
        hex.text[2 * i + 1] = digits[digest->bytes[i] & 15];
    }
    return hex;
}
