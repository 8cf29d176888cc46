#include "octal/solve/winning.h"

#include "octal/nimbers/block.h"

#include <stdlib.h>

enum { FEW_HEAPS = 32 };

void answer_outcome(struct answer *answer, bool mover_wins)
{
    answer->mover_wins = mover_wins;
    answer->known |= mover_wins ? WANT_OUTCOME : WANT_OUTCOME | WANT_BEST | WANT_WINNING;
}

/* `sizes` is a binary min-heap. */
static void replace_least(uint64_t *sizes, size_t count, uint64_t size)
{
    size_t at = 0;
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && sizes[child + 1] < sizes[child];
        if (sizes[child] >= size)
            break;
        sizes[at] = sizes[child];
    }
    sizes[at] = size;
}

/* Finds the `count` largest heaps that have a winning move, without sorting the position; zeros
 * fill up. Starting from the larger end, nearly every heap costs one comparison. */
static void select_heaps(struct task *task, heap_finder *finder, void *context, uint64_t *sizes,
                         size_t count)
{
    const struct position *position = task->query->position;
    size_t last = position->count - 1;
    bool rising = position->slots[last / 4].key < position->slots[last - last / 4].key;
    memset(sizes, 0, count * sizeof *sizes);
    for (size_t i = 0; i <= last; i++) {
        uint64_t heap = position->slots[rising ? last - i : i].key;
        if (heap <= sizes[0])
            continue;
        struct move move;
        struct finds probe = {&move, 1, 0};
        finder(context, heap, &probe);
        if (!meter_step(&task->meter, 1))
            return;
        if (probe.count)
            replace_least(sizes, count, heap);
    }
}

static int compare_falling(const void *a, const void *b)
{
    uint64_t left = *(const uint64_t *)a;
    uint64_t right = *(const uint64_t *)b;
    return (left < right) - (left > right);
}

static void list_winning(struct task *task, heap_finder *finder, void *context, struct finds *finds)
{
    const struct position *position = task->query->position;
    bool all = position->count <= FEW_HEAPS || position->count <= finds->room;
    size_t count = all ? position->count : finds->room;
    uint64_t few[FEW_HEAPS];
    struct block many = {.memory = task->memory};
    if (count > FEW_HEAPS && !meter_pass(&task->meter, block_reserve(&many, count * sizeof *few)))
        return;
    uint64_t *sizes = many.bytes ? many.bytes : few;
    if (all) {
        for (size_t i = 0; i < count; i++)
            sizes[i] = position->slots[i].key;
    } else {
        select_heaps(task, finder, context, sizes, count);
    }
    qsort(sizes, count, sizeof *sizes, compare_falling);
    for (size_t i = 0; i < count && sizes[i] && !finds_full(finds) && !task->meter.stop; i++)
        finder(context, sizes[i], finds);
    if (many.bytes)
        block_release(&many);
}

static void count_winning(struct task *task, heap_finder *finder, void *context)
{
    const struct position *position = task->query->position;
    tally total = 0;
    for (size_t i = 0; i < position->count && meter_step(&task->meter, 1); i++) {
        struct finds finds = {0};
        finder(context, position->slots[i].key, &finds);
        total = tally_add(total, finds.count);
    }
    if (task->meter.stop)
        return;
    task->answer->winning = total;
    task->answer->known |= WANT_WINNING;
}

void answer_moves(struct task *task, heap_finder *finder, void *context)
{
    const struct query *query = task->query;
    struct answer *answer = task->answer;
    if (query->wants & WANT_BEST) {
        struct finds finds = {query->best, query->best_room, 0};
        if (finds.room)
            list_winning(task, finder, context, &finds);
        if (task->meter.stop)
            return;
        answer->best_count = (size_t)finds.count;
        answer->known |= WANT_BEST;
        if (finds.count < finds.room) {
            answer->winning = finds.count;
            answer->known |= WANT_WINNING;
        }
    }
    if (needs_moves(task))
        count_winning(task, finder, context);
}
