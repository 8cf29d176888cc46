/* Shorthand for tests of octal games. Everything lives in test_arena. */
#ifndef SUPPORT_HEAPS_H
#define SUPPORT_HEAPS_H

#include "game/game.h"

/* `rule` is a rule or the name of a game. */
const struct rules *heap_rules(const char *rule, bool misere);
struct position *heap_position(const char *text);

/* A short code, sometimes with a leading 4 or a cycle; now and then a named game. */
const char *random_heap_rule(uint64_t *seed);
struct position *random_heap_position(uint64_t *seed, uint64_t most_heaps, uint64_t largest);

/* Joined by spaces. */
const char *heap_moves_text(const struct move *moves, size_t count);

#endif
