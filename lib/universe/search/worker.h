/* One thread's share of a search: its memory, its shapes, and its account of the budget. */
#ifndef UNIVERSE_SEARCH_WORKER_H
#define UNIVERSE_SEARCH_WORKER_H

#include "universe/search/pile.h"
#include "universe/search/table.h"

#include <setjmp.h>

enum { CLAIM_SLOTS = 1024 };

/* What the workers of one solver have in common. */
struct commons {
    struct table table;
    const hash_key *cell_keys;            /* random, one for each cell of the board */
    _Atomic uint32_t claims[CLAIM_SLOTS]; /* hints at the questions that are being worked on */
};

struct worker {
    struct commons *commons;
    struct pile scratch; /* a search gives back what it took when it returns */
    struct pile store;   /* for shapes, which outlive the query */
    struct shape *shapes;
    bool store_full;

    /* Called every millisecond or so, with the positions since last time. False stops the work. */
    bool (*report)(void *context, uint64_t positions);
    void *context;
    bool in_company; /* other threads are at work on the same table */

    uint64_t positions; /* expanded so far */
    uint64_t reported;
    int64_t fuel; /* work left until the next report */
    size_t added; /* to the table, since the last report */
    unsigned depth;
    bool in_table;
    enum stop stop;
    jmp_buf *escape;
};

typedef void worker_job(struct worker *worker, void *argument);

/* Runs a job to its end, or until worker_stop. A job holds nothing but the worker's memory. */
enum stop worker_run(struct worker *worker, worker_job *job, void *argument);
_Noreturn void worker_stop(struct worker *worker, enum stop stop);

void worker_release(struct worker *worker);
void worker_report(struct worker *worker);

/* Runs the next level of a recursion on a fresh C stack. */
void worker_descend(struct worker *worker, worker_job *job, void *argument);

/* Whether a recursion, which counts its levels in `depth`, must call worker_descend. */
static inline bool worker_too_deep(const struct worker *worker)
{
    enum { LEVELS_PER_STACK = 2000 };
    return worker->depth >= LEVELS_PER_STACK;
}

/* Accounts for work, in units of one stack or link handled. */
static inline void worker_spend(struct worker *worker, size_t work)
{
    worker->fuel -= (int64_t)work;
    if (worker->fuel < 0)
        worker_report(worker);
}

/* Scratch memory, not zeroed. */
static inline void *worker_take(struct worker *worker, size_t size)
{
    enum stop stop = pile_reserve(&worker->scratch, size);
    if (stop)
        worker_stop(worker, stop);
    return pile_take(&worker->scratch, size);
}
#define WORKER_NEW(worker, type, count) ((type *)worker_take((worker), (count) * sizeof(type)))

static inline unsigned worker_recall(const struct worker *worker, hash_key key)
{
    return table_find(&worker->commons->table, key);
}

/* `since` is what `positions` was when the proof began. */
static inline void worker_remember(struct worker *worker, hash_key key, unsigned fact,
                                   uint64_t since)
{
    worker->added += table_store(&worker->commons->table, key, fact, worker->positions - since);
}

#endif
