#include "universe/search/misere.h"

#include "universe/search/order.h"

#include <string.h>

/* The table holds a lost position as one of value 0. */
struct question {
    struct sum sum;
    hash_key key;
    bool lost;
};

static hash_key sum_key(struct sum sum)
{
    hash_key key = 0;
    for (size_t i = 0; i < sum.count; i++)
        key += key_mix(sum.parts[i].key);
    return key;
}

/* Lists the moves with the keys of the positions they lead to. */
static size_t list_moves(struct worker *worker, const struct question *question,
                         struct candidate **moves, hash_key **keys)
{
    struct sum sum = question->sum;
    struct children *all = WORKER_NEW(worker, struct children, sum.count);
    size_t count = 0;
    for (size_t origin = 0; origin < sum.count; origin++) {
        all[origin] = part_children(worker, &sum.parts[origin]);
        count += all[origin].count;
    }
    struct candidate *move = *moves = WORKER_NEW(worker, struct candidate, count);
    hash_key *key = *keys = WORKER_NEW(worker, hash_key, count);
    for (size_t origin = 0; origin < sum.count; origin++) {
        hash_key others = question->key - key_mix(sum.parts[origin].key);
        for (size_t i = 0; i < all[origin].count; i++) {
            *move++ = (struct candidate){&all[origin].items[i], origin, 0};
            *key = others + sum_key(all[origin].items[i].sum);
            table_prefetch(&worker->commons->table, *key++);
        }
    }
    return count;
}

static bool mover_wins(struct worker *worker, const struct question *question)
{
    struct candidate *open;
    hash_key *keys;
    size_t moves = list_moves(worker, question, &open, &keys);
    size_t count = 0;
    for (size_t i = 0; i < moves; i++) {
        unsigned fact = open[i].child->out_of_reach ? 0 : worker_recall(worker, keys[i]);
        if (fact_confirms(fact, 0))
            return true;
        if (!fact)
            open[count++] = open[i];
    }
    for (size_t i = 0; i < count; i++)
        open[i].cost = child_cost(open[i].child);
    for (size_t i = 0; i < count; i++) {
        pick_cheapest(open + i, count - i);
        if (misere_lost_after(worker, question->sum, open[i].origin, open[i].child))
            return true;
    }
    return !moves;
}

static void prove(struct worker *worker, void *argument)
{
    struct question *question = argument;
    struct pile_top top = worker->scratch.top;
    uint64_t since = worker->positions;
    worker->depth++;
    question->lost = !mover_wins(worker, question);
    worker->depth--;
    worker->scratch.top = top;
    worker_remember(worker, question->key, fact_of(0, question->lost), since);
}

bool misere_lost(struct worker *worker, struct sum sum)
{
    struct question question = {sum, sum_key(sum), false};
    unsigned fact = worker_recall(worker, question.key);
    if (fact)
        return fact_confirms(fact, 0);
    if (worker_too_deep(worker))
        worker_descend(worker, prove, &question);
    else
        prove(worker, &question);
    return question.lost;
}

bool misere_lost_after(struct worker *worker, struct sum sum, size_t origin,
                       const struct child *child)
{
    struct pile_top top = worker->scratch.top;
    struct sum left = child_sum(worker, child);
    worker_spend(worker, sum.count);
    struct sum next = {WORKER_NEW(worker, struct part, sum.count + left.count), 0};
    for (size_t i = 0; i < left.count; i++)
        next.parts[next.count++] = left.parts[i];
    for (size_t i = 0; i < sum.count; i++)
        if (i != origin)
            next.parts[next.count++] = sum.parts[i];
    bool lost = misere_lost(worker, next);
    worker->scratch.top = top;
    return lost;
}
