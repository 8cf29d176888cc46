/* The kernels for any processor. */
#include "octal/nimbers/loops.h"

static void collect_marks(uint32_t *marks, uint64_t *set, size_t words)
{
    for (size_t word = 0; word < words; word++, marks += WORD_BITS) {
        uint64_t bits = 0;
#pragma GCC unroll 16
        for (size_t bit = WORD_BITS; bit-- > 0;)
            bits = 2 * bits + marks[bit];
        set[word] |= bits;
        memset(marks, 0, WORD_BITS * sizeof *marks);
    }
}

static void scan(const struct view *view, struct splits splits, uint64_t *set, uint32_t *marks)
{
    mark_splits_of(view, splits, marks);
    collect_marks(marks, set, set_words(view->range));
}

static bool find(const struct view *view, struct splits splits, uint32_t value)
{
    return view->width == 1 ? find_split(view->values, 1, splits, value)
                            : find_split(view->values, 2, splits, value);
}

static void scan_rare(const struct view *view, const struct rare_splits *splits, uint64_t *sets,
                      uint32_t *marks)
{
    mark_rare_splits(view, splits, sets, marks, collect_marks);
}

static void probe(const struct probes *probes, size_t words, uint64_t *sets)
{
    probe_values(probes, words, sets);
}

const struct kernels portable_kernels = {
    .scan = scan, .sift = scan, .find = find, .scan_rare = scan_rare, .probe = probe};
