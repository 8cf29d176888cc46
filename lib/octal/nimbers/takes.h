/* A rule as the engines want it: lists of how many stones can be taken. */
#ifndef OCTAL_NIMBERS_TAKES_H
#define OCTAL_NIMBERS_TAKES_H

#include "octal/rule.h"

/* Rising, and covering each written digit once. */
struct take_list {
    uint32_t *stones;
    size_t count;
    size_t fixed; /* those after the first `fixed` belong to the repeating digits */
};

struct takes {
    const struct octal_rule *rule;
    struct take_list remain, split;
};

/* False if malloc fails. */
bool takes_open(struct takes *takes, const struct octal_rule *rule);
void takes_close(struct takes *takes);

/* How many periods make a whole number of the rule's cycles. */
static inline uint64_t periods_per_cycle(const struct octal_rule *rule, uint64_t period)
{
    uint64_t times = 1;
    while (rule->cycle && times * period % rule->cycle)
        times++;
    return times;
}

/* A remainder splits into a smaller part from 1 to before this, and the rest. */
static inline size_t smaller_parts_end(const struct takes *takes, size_t remainder)
{
    return (remainder + 2 - takes->rule->unequal) / 2;
}

#endif
