/* Ackermann's Universe straight from its rules: every move of every whole position, memoised. */
#ifndef REFERENCE_PLAIN_UNIVERSE_H
#define REFERENCE_PLAIN_UNIVERSE_H

#include "game/game.h"

struct plain_universe;

struct plain_verdict {
    bool mover_wins;  /* in normal or misère play, as the rules say */
    unsigned value;   /* in normal play */
    uint64_t lengths; /* bit n is set if the game can last n moves, for n below 64 */
};

/* These abort without memory, above 64 cells, and above 254 Nebulas or 255 Metas. */
struct plain_universe *plain_universe_create(const struct rules *rules);
struct plain_verdict plain_universe_solve(struct plain_universe *plain,
                                          const struct position *position);

/* How many positions it has stored. */
size_t plain_universe_size(const struct plain_universe *plain);
void plain_universe_destroy(struct plain_universe *plain);

#endif
