/* Misère Nim and Kayles. In both, the winner is that of normal play except in a few kinds of
 * positions, all made of small heaps. */
#ifndef OCTAL_SOLVE_THEORY_H
#define OCTAL_SOLVE_THEORY_H

#include "octal/solve/values.h"
#include "octal/solve/winning.h"

struct theory;

/* NULL for any other rule. */
const struct theory *theory_of(const struct octal_rule *rule);

void solve_by_theory(struct task *task, const struct theory *theory, struct shared_values *shared);

#endif
