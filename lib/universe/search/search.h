/* The solver of Ackermann's Universe. formats/solving.md says what it does and why that is exact.
 *
 *   search.c   the solver, and the threads that work on a query
 *   answer.c   from a position on the board to its parts, and from their values to an answer
 *   normal.c, misere.c, lengths.c   the three searches
 *   order.c    which move to try first
 *   part.c     connected parts of a position: their moves, reductions and keys
 *   shape.c, label.c   the graphs that parts stand on, numbered by their form alone
 *   worker.c, pile.c   one thread's memory and budget
 *   table.c    what has been proved, shared by all threads
 */
#ifndef UNIVERSE_SEARCH_SEARCH_H
#define UNIVERSE_SEARCH_SEARCH_H

#include "game/solver.h"

extern const struct solving universe_solving;

#endif
