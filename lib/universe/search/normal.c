/* A part has value n exactly if it has no smaller value and no child has value n. Asking that,
 * and stopping at the first refutation, is from Lemoine and Viennot, "Nimbers are inevitable". */
#include "universe/search/normal.h"

#include "universe/search/order.h"

struct question {
    const struct part *part;
    unsigned value;
    unsigned least; /* smaller values are ruled out already */
    bool holds;
};

enum verdict { NO, YES, OPEN };

static bool part_has_value(struct worker *worker, const struct part *part, unsigned value,
                           unsigned least);

static enum verdict recall_sum(const struct worker *worker, struct sum sum, unsigned value)
{
    if (!sum.count)
        return value ? NO : YES;
    for (size_t i = 1; i < sum.count; i++) {
        unsigned fact = worker_recall(worker, sum.parts[i].key);
        if (!(fact & FACT_EXACT))
            return OPEN;
        value ^= fact ^ FACT_EXACT;
    }
    unsigned fact = worker_recall(worker, sum.parts[0].key);
    return fact_confirms(fact, value) ? YES : fact_decides(fact, value) ? NO : OPEN;
}

static bool has_smaller_value(struct worker *worker, const struct question *question)
{
    for (unsigned value = question->least; value < question->value; value++)
        if (part_has_value(worker, question->part, value, value))
            return true;
    return false;
}

static bool some_child_has_value(struct worker *worker, const struct question *question)
{
    unsigned value = question->value;
    struct children children = part_children(worker, question->part);
    struct candidate *open = WORKER_NEW(worker, struct candidate, children.count);
    size_t count = 0;
    for (size_t i = 0; i < children.count; i++) {
        const struct child *child = &children.items[i];
        enum verdict verdict = child->out_of_reach ? OPEN : recall_sum(worker, child->sum, value);
        if (verdict == YES)
            return true;
        open[count].child = child;
        count += verdict == OPEN;
    }
    for (size_t i = 0; i < count; i++)
        open[i].cost = child_cost(open[i].child);
    for (size_t i = 0; i < count; i++) {
        pick_cheapest(open + i, count - i);
        if (sum_has_value(worker, child_sum(worker, open[i].child), value))
            return true;
    }
    return false;
}

static void prove(struct worker *worker, void *argument)
{
    struct question *question = argument;
    struct pile_top top = worker->scratch.top;
    uint64_t since = worker->positions;
    worker->depth++;
    question->holds =
        !some_child_has_value(worker, question) && !has_smaller_value(worker, question);
    worker->depth--;
    worker->scratch.top = top;
    worker_remember(worker, question->part->key, fact_of(question->value, question->holds), since);
}

static bool part_has_value(struct worker *worker, const struct part *part, unsigned value,
                           unsigned least)
{
    unsigned fact = worker_recall(worker, part->key);
    if (fact_decides(fact, value))
        return fact_confirms(fact, value);
    struct question question = {part, value, least, false};
    if (worker_too_deep(worker))
        worker_descend(worker, prove, &question);
    else
        prove(worker, &question);
    return question.holds;
}

unsigned part_value(struct worker *worker, const struct part *part)
{
    for (unsigned value = 0; value < FACT_EXACT; value++)
        if (part_has_value(worker, part, value, value))
            return value;
    worker_stop(worker, STOP_MEMORY);
}

bool sum_has_value(struct worker *worker, struct sum sum, unsigned value)
{
    if (!sum.count)
        return !value;
    for (size_t i = 1; i < sum.count; i++)
        value ^= part_value(worker, &sum.parts[i]);
    return part_has_value(worker, &sum.parts[0], value, 0);
}
