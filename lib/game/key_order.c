/* A binary trie without nodes of one child. A key that leaves keeps its leaf, marked absent. */
#include "game/key_order.h"

struct key_order {
    struct arena *arena;
    uint64_t key;    /* all keys below agree with this one, */
    unsigned height; /* but for so many low bits; 0 for a leaf */
    uint64_t bits;   /* those of all the keys below that are present */
    struct key_order *children;
};

struct key_order *key_order_new(struct arena *arena)
{
    struct key_order *order = ARENA_NEW(arena, struct key_order, 1);
    order->arena = arena;
    return order;
}

void key_order_set(struct key_order *order, uint64_t key, bool present)
{
    uint64_t difference = order->key ^ key;
    if (difference >> order->height) {
        unsigned top = 63U - (unsigned)__builtin_clzll(difference);
        struct key_order *children = ARENA_NEW(order->arena, struct key_order, 2);
        children[key >> top & 1] = (struct key_order){.arena = order->arena, .key = key};
        children[order->key >> top & 1] = *order;
        order->height = top + 1;
        order->children = children;
    }
    if (!order->height) {
        order->bits = present ? key : 0;
        return;
    }
    key_order_set(&order->children[key >> (order->height - 1) & 1], key, present);
    order->bits = order->children[0].bits | order->children[1].bits;
}

uint64_t key_order_below(const struct key_order *order, uint64_t bound, uint64_t bits)
{
    if (!(order->bits & bits) || order->key >> order->height << order->height >= bound)
        return 0;
    if (!order->height)
        return order->key;
    uint64_t key = key_order_below(&order->children[1], bound, bits);
    return key ? key : key_order_below(&order->children[0], bound, bits);
}
