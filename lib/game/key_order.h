/* A changing set of keys from 1 to 2^63 - 1, to be visited from the largest down. */
#ifndef GAME_KEY_ORDER_H
#define GAME_KEY_ORDER_H

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

struct key_order;

struct key_order *key_order_new(struct arena *arena);
void key_order_set(struct key_order *order, uint64_t key, bool present);

/* The largest key below `bound` that has one of the `bits`; 0 if there is none. */
uint64_t key_order_below(const struct key_order *order, uint64_t bound, uint64_t bits);

#endif
