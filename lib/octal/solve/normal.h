/* Normal play: a position's nim-value is the exclusive or of its heaps' (Sprague and Grundy). */
#ifndef OCTAL_SOLVE_NORMAL_H
#define OCTAL_SOLVE_NORMAL_H

#include "octal/solve/values.h"
#include "octal/solve/winning.h"

/* False if the meter stopped. */
bool nim_sum(struct task *task, struct shared_values *shared, uint64_t *value);

void solve_normal(struct task *task, struct shared_values *shared);

#endif
