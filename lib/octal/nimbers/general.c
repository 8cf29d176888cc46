#include "octal/nimbers/general.h"

#include <endian.h>
#include <string.h>

enum { WORD_BITS = 64, STEPS_PER_TICK = 1 << 21 };

struct general general_start(const struct takes *takes, struct allowance *memory)
{
    return (struct general){.takes = takes, .sets.memory = memory, .marks.memory = memory};
}

void general_release(struct general *general)
{
    block_release(&general->sets);
    block_release(&general->marks);
}

static size_t set_count(const struct takes *takes)
{
    return 1 + takes->rule->cycle + (takes->split.count ? takes->rule->length : 0);
}

static uint64_t *set_at(const struct general *general, size_t index)
{
    return (uint64_t *)general->sets.bytes + index * general->words;
}

/* What the repeating digits offer this heap, and every later one at its place in the cycle. */
static uint64_t *repeated_options(const struct general *general, size_t heap)
{
    return set_at(general, 1 + heap % general->takes->rule->cycle);
}

static uint64_t *splits_of(const struct general *general, size_t remainder)
{
    const struct octal_rule *rule = general->takes->rule;
    return set_at(general, 1 + rule->cycle + remainder % rule->length);
}

static void set_add(uint64_t *set, uint32_t value)
{
    set[value / WORD_BITS] |= UINT64_C(1) << value % WORD_BITS;
}

static enum stop fit_range(struct general *general, size_t range)
{
    size_t words = (range + WORD_BITS - 1) / WORD_BITS, old = general->words;
    if (words <= old)
        return STOP_NONE;
    size_t count = set_count(general->takes);
    enum stop stop = block_reserve(&general->sets, count * words * sizeof(uint64_t));
    if (!stop && general->takes->split.count)
        stop = block_reserve_zeros(&general->marks, words * WORD_BITS);
    if (stop)
        return stop;
    uint64_t *sets = general->sets.bytes;
    for (size_t set = count; set-- > 0;) {
        memmove(sets + set * words, sets + set * old, old * sizeof *sets);
        memset(sets + set * words + old, 0, (words - old) * sizeof *sets);
    }
    general->words = words;
    return STOP_NONE;
}

static inline void mark_splits(uint8_t *restrict marks, const void *values, size_t width,
                               size_t remainder, size_t last_part)
{
#pragma GCC unroll 4
    for (size_t part = 1; part <= last_part; part++)
        marks[value_at(values, width, part) ^ value_at(values, width, remainder - part)] = 1;
}

/* Turns 64 marks into bits, and clears them. */
static uint64_t collect_marks(uint8_t *marks)
{
    uint64_t word = 0;
    for (size_t first = 0; first < WORD_BITS; first += 8) {
        uint64_t eight;
        memcpy(&eight, marks + first, sizeof eight);
        /* The product has the low bit of each byte in its top byte. */
        word |= (le64toh(eight) * UINT64_C(0x0102040810204080) >> 56) << first;
    }
    memset(marks, 0, WORD_BITS);
    return word;
}

static void scan_splits(struct general *general, const struct table *table, size_t remainder)
{
    uint8_t *marks = general->marks.bytes;
    size_t last_part = last_smaller_part(general->takes, remainder);
    if (table->width == 1)
        mark_splits(marks, table->block.bytes, 1, remainder, last_part);
    else if (table->width == 2)
        mark_splits(marks, table->block.bytes, 2, remainder, last_part);
    else
        mark_splits(marks, table->block.bytes, 4, remainder, last_part);
    uint64_t *set = splits_of(general, remainder);
    for (size_t word = 0; word < general->words; word++)
        set[word] = collect_marks(marks + word * WORD_BITS);
}

static void add_remains(uint64_t *set, const struct table *table, const uint32_t *stones,
                        size_t count)
{
    size_t heap = table->count;
    for (size_t i = 0; i < count && stones[i] < heap; i++)
        set_add(set, table_value(table, heap - stones[i]));
}

/* Leaves a word as soon as it is full: in a long rule, the first few digits fill most words. */
static uint64_t with_splits(const struct general *general, size_t heap, const uint32_t *stones,
                            size_t count, size_t word, uint64_t bits)
{
    for (size_t i = 0; i < count && stones[i] < heap && bits != UINT64_MAX; i++)
        bits |= splits_of(general, heap - stones[i])[word];
    return bits;
}

static void add_repeating_digits(const struct general *general, const struct table *table)
{
    const struct take_list *remain = &general->takes->remain, *split = &general->takes->split;
    uint64_t *set = repeated_options(general, table->count);
    add_remains(set, table, remain->stones + remain->fixed, remain->count - remain->fixed);
    for (size_t word = 0; split->count > split->fixed && word < general->words; word++)
        set[word] = with_splits(general, table->count, split->stones + split->fixed,
                                split->count - split->fixed, word, set[word]);
}

static size_t next_value(const struct general *general, const struct table *table)
{
    const struct takes *takes = general->takes;
    size_t heap = table->count;
    uint64_t *options = set_at(general, 0);
    if (takes->rule->cycle) {
        add_repeating_digits(general, table);
        memcpy(options, repeated_options(general, heap), general->words * sizeof *options);
    } else {
        memset(options, 0, general->words * sizeof *options);
    }
    if (rule_digit(takes->rule, heap) & VANISH)
        set_add(options, 0);
    add_remains(options, table, takes->remain.stones, takes->remain.fixed);
    for (size_t word = 0; word < general->words; word++) {
        uint64_t bits = with_splits(general, heap, takes->split.stones, takes->split.fixed, word,
                                    options[word]);
        if (bits != UINT64_MAX)
            return word * WORD_BITS + (size_t)__builtin_ctzll(~bits);
    }
    return general->words * WORD_BITS;
}

enum stop general_extend(struct general *general, struct table *table, size_t end,
                         const struct budget *budget)
{
    const struct takes *takes = general->takes;
    size_t steps = 0;
    while (table->count < end) {
        enum stop stop = fit_range(general, table->range);
        if (stop)
            return stop;
        /* Another engine may have added heaps meanwhile. */
        if (general->scanned + takes->rule->length <= table->count)
            general->scanned = table->count + 1 - takes->rule->length;
        for (; takes->split.count && general->scanned <= table->count; general->scanned++) {
            scan_splits(general, table, general->scanned);
            steps += general->scanned / 2;
        }
        stop = table_append(table, next_value(general, table));
        if (stop)
            return stop;
        steps += takes->remain.count + takes->split.count + general->words;
        if (steps >= STEPS_PER_TICK && table->count < end) {
            if (!budget_tick(budget, "heaps", table->count))
                return STOP_TIME;
            steps = 0;
        }
    }
    return STOP_NONE;
}
