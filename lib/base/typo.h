#ifndef BASE_TYPO_H
#define BASE_TYPO_H

#include "base/slice.h"

/* Whether at most `typos` slips turn one word into the other. A slip is a letter added, left out,
 * changed, or swapped with its neighbour. */
bool within_typos(struct slice a, struct slice b, unsigned typos);

#endif
