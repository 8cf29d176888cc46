/* Finds where a sequence has begun to repeat. That is an observation, not yet a proof. */
#ifndef OCTAL_NIMBERS_REPEAT_H
#define OCTAL_NIMBERS_REPEAT_H

#include "octal/nimbers/nimbers.h"

/* True if the second half of the `count` items, `width` bytes each, also occurs earlier. Gives the
 * least period and preperiod of that repetition, in linear time and no memory. */
bool repeat_find(const void *items, size_t width, size_t count, struct period *found);

#endif
