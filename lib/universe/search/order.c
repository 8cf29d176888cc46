#include "universe/search/order.h"

#include <limits.h>

static int part_cost(const struct part *part)
{
    const struct shape *shape = part->shape;
    uint64_t occupied = 0;
    for (size_t i = 0; i < part->stack_count; i++)
        occupied |= UINT64_C(1) << part->stacks[i].cell % 64;
    int cost = (int)(4 * shape->graph.size + shape->graph.starts[shape->graph.size]);
    for (size_t i = 0; i < part->stack_count; i++) {
        struct stack stack = part->stacks[i];
        uint64_t near = shape->near[stack.cell];
        int moves =
            !stack.metas ? 1 : __builtin_popcountll(stack.nebulas ? near & ~occupied : near);
        int metas = stack.metas < 8 ? (int)stack.metas : 8;
        cost += 6 * moves + 4 + (stack.nebulas ? stack.nebulas * (6 + metas * stack.nebulas) : 0);
    }
    return cost;
}

int child_cost(const struct child *child)
{
    if (child->out_of_reach)
        return INT_MAX;
    int cost = 0;
    for (size_t i = 0; i < child->sum.count; i++)
        cost += part_cost(&child->sum.parts[i]);
    return cost;
}

void pick_next(const struct worker *worker, struct candidate *candidates, size_t tried,
               size_t count)
{
    bool sharing = worker->in_company && tried;
    size_t best = tried;
    int64_t least = INT64_MAX;
    for (size_t i = tried; i < count; i++) {
        int64_t cost = candidates[i].cost;
        if (sharing && is_claimed(worker, candidates[i].key))
            cost += INT_MAX / 2;
        best = cost < least ? i : best;
        least = cost < least ? cost : least;
    }
    struct candidate first = candidates[tried];
    candidates[tried] = candidates[best];
    candidates[best] = first;
}
