#ifndef OCTAL_SOLVE_SOLVER_H
#define OCTAL_SOLVE_SOLVER_H

#include "game/solver.h"

extern const struct solving octal_solving;

#endif
