/* A set of values is an array of words, with a bit for each value in the table's range. */
#ifndef OCTAL_NIMBERS_SET_H
#define OCTAL_NIMBERS_SET_H

#include <stddef.h>
#include <stdint.h>

enum { WORD_BITS = 64 };

static inline size_t set_words(size_t range)
{
    return (range + WORD_BITS - 1) / WORD_BITS;
}

static inline void set_add(uint64_t *set, size_t value)
{
    set[value / WORD_BITS] |= UINT64_C(1) << value % WORD_BITS;
}

/* The word has one. */
static inline size_t lowest_clear_bit(uint64_t word)
{
    return (size_t)__builtin_ctzll(~word);
}

#endif
