/* Sums over games. Threads sum up a game each, and the sums are added as they are delivered. */
#ifndef STATS_TOTALS_H
#define STATS_TOTALS_H

#include "base/dictionary.h"
#include "common/pipeline.h"

struct player {
    const char *name;
    uint64_t games, wins, chances, mistakes;
};

/* Start with the arena of `by_name`. */
struct totals {
    uint64_t games, faulty;
    uint64_t wins[2];
    uint64_t plies, shortest, longest;
    uint64_t unjudged; /* moves */
    struct dictionary by_name;
    struct player **players;
    size_t player_count;
    size_t player_capacity;
};

/* The hooks of a plan whose context is the totals. */
void totals_sum_up_game(struct job *job);
bool totals_add(const struct delivery *delivery);

#endif
