/* Hashing and seeded random numbers, the same on every machine. */
#ifndef BASE_HASH_H
#define BASE_HASH_H

#include "base/slice.h"

#include <stdint.h>

/* A bijection that spreads every bit over the word; the constants are SplitMix64's. */
static inline uint64_t hash_mix(uint64_t word)
{
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9U;
    word = (word ^ word >> 27) * 0x94D049BB133111EBU;
    return word ^ word >> 31;
}

static inline uint64_t hash_slice(struct slice text, uint64_t seed)
{
    uint64_t hash = hash_mix(seed ^ text.length);
    uint64_t word = 0;
    for (size_t i = 0; i < text.length; i++) {
        word = word << 8 | (unsigned char)text.start[i];
        if (i % 8 == 7)
            hash = hash_mix(hash ^ word);
    }
    return hash_mix(hash + word);
}

/* `state` starts as the seed. */
static inline uint64_t random_next(uint64_t *state)
{
    return hash_mix(*state += 0x9E3779B97F4A7C15U);
}

#endif
