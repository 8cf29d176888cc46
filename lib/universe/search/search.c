/* The caller's thread answers a query. If that takes a while, helpers set out on the same query.
 * They speak to it only through the table, and their own answers are thrown away. */
#include "universe/search/search.h"

#include "universe/search/answer.h"
#include "universe/search/packed.h"

#include <stdlib.h>

struct member {
    _Alignas(64) struct worker worker;
    struct crew *crew;
    struct member *next;
    pthread_t thread;
};

struct solver {
    const struct universe_rules *rules;
    struct allowance *memory;
    struct commons commons;
    pthread_mutex_t lock;
    struct member *idle; /* kept for the shapes they know */
    atomic_uint working;
    hash_key cell_keys[];
};

/* The threads on one query. */
struct crew {
    struct solver *solver;
    const struct query *query;
    struct member *helpers;
    unsigned helper_count, threads;
    _Atomic uint64_t positions;
    atomic_bool dismissed;
};

struct solver *universe_solver_create(const struct rules *rules, struct allowance *memory,
                                      struct search_settings settings)
{
    size_t cells = universe_rules_of(rules)->board.cell_count;
    struct solver *solver = calloc(1, sizeof *solver + cells * sizeof *solver->cell_keys);
    if (!solver)
        return NULL;
    solver->rules = universe_rules_of(rules);
    solver->memory = memory;
    pthread_mutex_init(&solver->lock, NULL);
    table_init(&solver->commons.table, memory);
    for (size_t cell = 0; cell < cells; cell++)
        solver->cell_keys[cell] = key_mix(~(hash_key)cell);
    solver->commons.cell_keys = solver->cell_keys;
    settings.vectors = settings.vectors && packed_available();
    solver->commons.settings = settings;
    return solver;
}

static struct solver *create(const struct rules *rules, struct allowance *memory)
{
    struct search_settings settings = {
        .vectors = true, .work_between_reports = 40000, .positions_before_help = 4000};
    return universe_solver_create(rules, memory, settings);
}

static void destroy(struct solver *solver)
{
    while (solver->idle) {
        struct member *member = solver->idle;
        solver->idle = member->next;
        worker_release(&member->worker);
        free(member);
    }
    table_release(&solver->commons.table);
    pthread_mutex_destroy(&solver->lock);
    free(solver);
}

static struct member *hire(struct crew *crew, bool (*report)(void *, uint64_t))
{
    struct solver *solver = crew->solver;
    pthread_mutex_lock(&solver->lock);
    struct member *member = solver->idle;
    if (member)
        solver->idle = member->next;
    pthread_mutex_unlock(&solver->lock);
    if (!member) {
        member = aligned_alloc(_Alignof(struct member), sizeof *member);
        if (!member)
            return NULL;
        member->worker = (struct worker){.commons = &solver->commons,
                                         .scratch.memory = solver->memory,
                                         .store.memory = solver->memory};
    }
    member->crew = crew;
    member->worker.report = report;
    member->worker.context = member;
    member->worker.in_company = false;
    solver->working++;
    return member;
}

static void retire(struct solver *solver, struct member *member)
{
    solver->working--;
    pthread_mutex_lock(&solver->lock);
    member->next = solver->idle;
    solver->idle = member;
    pthread_mutex_unlock(&solver->lock);
}

static bool helper_reports(void *context, uint64_t positions)
{
    struct crew *crew = ((struct member *)context)->crew;
    crew->positions += positions;
    return !crew->dismissed;
}

static void *help(void *argument)
{
    struct member *member = argument;
    struct query query = *member->crew->query;
    query.wants &= ~(unsigned)WANT_LENGTHS;
    query.best = NULL;
    member->worker.in_company = true;
    answer_query(&member->worker, member->crew->solver->rules, &query, &(struct answer){0});
    return NULL;
}

/* Without it, the query merely takes longer. */
static void add_helper(struct crew *crew)
{
    crew->helper_count++;
    struct member *member = hire(crew, helper_reports);
    if (!member)
        return;
    if (pthread_create(&member->thread, NULL, help, member)) {
        retire(crew->solver, member);
        return;
    }
    member->next = crew->helpers;
    crew->helpers = member;
}

static bool leader_reports(void *context, uint64_t positions)
{
    struct member *leader = context;
    struct crew *crew = leader->crew;
    uint64_t done = atomic_fetch_add(&crew->positions, positions) + positions;
    if (!budget_tick(crew->query->budget, "positions", done))
        return false;
    /* Threads that are busy with other queries count too: there are only so many cores. */
    if (done >= crew->solver->commons.settings.positions_before_help &&
        crew->helper_count + 1 < crew->threads && crew->solver->working < crew->threads)
        add_helper(crew);
    leader->worker.in_company = crew->solver->working > 1;
    return true;
}

/* Returns whether any helper was called. */
static bool answer_with(struct solver *solver, unsigned threads, const struct query *query,
                        struct answer *answer)
{
    struct crew crew = {.solver = solver, .query = query, .threads = threads};
    struct member *leader = hire(&crew, leader_reports);
    if (!leader) {
        answer->stop = STOP_ALLOCATION;
        return false;
    }
    answer_query(&leader->worker, solver->rules, query, answer);
    crew.dismissed = true;
    while (crew.helpers) {
        struct member *helper = crew.helpers;
        crew.helpers = helper->next;
        pthread_join(helper->thread, NULL);
        retire(solver, helper);
    }
    retire(solver, leader);
    return crew.helper_count;
}

static void solve(struct solver *solver, const struct query *query, struct answer *answer)
{
    if (solver->rules->keep_cells) {
        answer->stop = STOP_UNSOLVABLE;
        return;
    }
    /* In a very deep game each helper needs as much memory as the caller's own thread. */
    if (answer_with(solver, query->budget->threads, query, answer) && answer->stop == STOP_MEMORY) {
        *answer = (struct answer){0};
        answer_with(solver, 1, query, answer);
    }
}

const struct solving universe_solving = {.create = create, .destroy = destroy, .solve = solve};
