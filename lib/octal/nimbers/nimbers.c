#include "octal/nimbers/nimbers.h"

#include "octal/nimbers/general.h"
#include "octal/nimbers/period.h"

#include <assert.h>
#include <stdlib.h>

/* Looking for a period is a pass over the table, so it waits until that has grown by a share. */
enum { FIRST_LOOK = 16, GROWTH_BETWEEN_LOOKS = 16 };

struct nimbers {
    struct takes takes;
    struct table table;
    struct general general;
    size_t next_look;
    bool periodic;
    struct period period;
};

struct nimbers *nimbers_create(const struct octal_rule *rule, struct allowance *memory)
{
    struct nimbers *nimbers = malloc(sizeof *nimbers);
    if (!nimbers)
        return NULL;
    *nimbers = (struct nimbers){.table = table_empty(memory), .next_look = FIRST_LOOK};
    if (!takes_open(&nimbers->takes, rule)) {
        free(nimbers);
        return NULL;
    }
    nimbers->general = general_start(&nimbers->takes, memory);
    return nimbers;
}

void nimbers_destroy(struct nimbers *nimbers)
{
    if (!nimbers)
        return;
    general_release(&nimbers->general);
    block_release(&nimbers->table.block);
    takes_close(&nimbers->takes);
    free(nimbers);
}

void nimbers_look_for_period(struct nimbers *nimbers)
{
    if (nimbers->periodic)
        return;
    size_t count = nimbers->table.count, enough;
    nimbers->periodic = period_prove(&nimbers->takes, &nimbers->table, &nimbers->period, &enough);
    nimbers->next_look = count + count / GROWTH_BETWEEN_LOOKS + FIRST_LOOK;
    if (enough > count && enough < nimbers->next_look)
        nimbers->next_look = enough;
}

enum stop nimbers_extend(struct nimbers *nimbers, uint64_t heap, const struct budget *budget)
{
    while (!nimbers->periodic && nimbers->table.count <= heap) {
        size_t end = heap < nimbers->next_look ? heap + 1 : nimbers->next_look;
        enum stop stop = general_extend(&nimbers->general, &nimbers->table, end, budget);
        if (stop == STOP_MEMORY || nimbers->table.count >= nimbers->next_look)
            nimbers_look_for_period(nimbers);
        if (heap < nimbers_known(nimbers) || nimbers->periodic)
            break;
        if (stop)
            return stop;
        if (!budget_tick(budget, "heaps", nimbers->table.count))
            return STOP_TIME;
    }
    return STOP_NONE;
}

uint64_t nimbers_known(const struct nimbers *nimbers)
{
    return nimbers->periodic ? UINT64_MAX : nimbers->table.count;
}

uint64_t nimbers_value(const struct nimbers *nimbers, uint64_t heap)
{
    if (heap < nimbers->table.count)
        return table_value(&nimbers->table, heap);
    assert(nimbers->periodic);
    const struct period *period = &nimbers->period;
    uint64_t past = heap - period->preperiod;
    return table_value(&nimbers->table, period->preperiod + past % period->period) +
           past / period->period * period->saltus;
}

const struct period *nimbers_period(const struct nimbers *nimbers)
{
    return nimbers->periodic ? &nimbers->period : NULL;
}
