/* Which of a packed part's moves to try first. Nothing here can change an answer. */
#ifndef UNIVERSE_SEARCH_ESTIMATE_H
#define UNIVERSE_SEARCH_ESTIMATE_H

#include "universe/search/vector.h"

/* For each cell, how many of its neighbours are in a set. */
VECTOR_INLINE __m128i neighbours_in(const struct mould *mould, unsigned set)
{
    __m256i bits = _mm256_loadu_si256((const void *)mould->near) & _mm256_set1_epi16((short)set);
    __m256i nibble = _mm256_set1_epi8(15);
    __m256i counts =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    __m256i bytes =
        _mm256_add_epi8(_mm256_shuffle_epi8(counts, bits & nibble),
                        _mm256_shuffle_epi8(counts, _mm256_srli_epi16(bits, 4) & nibble));
    __m256i words = _mm256_maddubs_epi16(bytes, _mm256_set1_epi8(1));
    return _mm_packus_epi16(_mm256_castsi256_si128(words), _mm256_extracti128_si256(words, 1));
}

VECTOR_INLINE int estimate(const struct packed *part, unsigned value)
{
    (void)value;
    __m128i cells = part->cells;
    __m128i nebulas = _mm_srli_epi16(cells, 6) & every(3);
    __m128i metas = cells & every(METAS);
    __m128i room = neighbours_in(part->mould, ~filled(cells));
    __m128i moves = _mm_blendv_epi8(room, load(part->mould->degrees), is_zero(nebulas));
    moves = _mm_andnot_si128(is_zero(metas), moves);
    __m128i kind = _mm_slli_epi16(nebulas, 2) | _mm_min_epu8(metas, every(3));
    __m128i base = _mm_shuffle_epi8(
        _mm_setr_epi8(0, 4, 4, 4, 11, 11, 12, 12, 19, 20, 23, 28, 38, 37, 40, 45), kind);
    __m128i sum = _mm_add_epi64(_mm_sad_epu8(base, every(0)),
                                _mm_slli_epi64(_mm_sad_epu8(moves, every(0)), 16));
    long total = sum[0] + sum[1];
    return (int)((total & 0xFFFF) + 6 * (total >> 16)) + 5 * part->mould->size +
           3 * part->mould->link_count;
}

#endif
