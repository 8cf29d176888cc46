/* The engine for any rule: one heap at a time, with sets of values as bits.
 *
 * It never does the same work twice. The splits of a remainder are scanned once, whichever digits
 * lead to it; and what the repeating digits offer a heap, they also offer one a cycle larger. */
#ifndef OCTAL_NIMBERS_GENERAL_H
#define OCTAL_NIMBERS_GENERAL_H

#include "octal/nimbers/table.h"
#include "octal/nimbers/takes.h"

struct general {
    const struct takes *takes;
    struct block sets;  /* the options, a set for each place in the cycle, the recent splits */
    struct block marks; /* a byte for each value, which is quicker to set than a bit */
    size_t words;       /* in each set */
    size_t scanned;     /* the remainders below this have had their splits scanned */
};

struct general general_start(const struct takes *takes, struct allowance *memory);
void general_release(struct general *general);

/* Computes the heaps below `end`. */
enum stop general_extend(struct general *general, struct table *table, size_t end,
                         const struct budget *budget);

#endif
