/* Chooses the method for a header, and keeps the tables that its records share. */
#include "octal/solve/solver.h"

#include "octal/solve/lengths.h"
#include "octal/solve/misere.h"
#include "octal/solve/normal.h"
#include "octal/solve/theory.h"

#include <stdlib.h>

struct octal_solver {
    const struct octal_rules *rules;
    struct allowance *memory;
    struct shared_values *values;
    const struct theory *theory; /* misère play has this, or the next two */
    struct memo *memo;
    struct kinds kinds;
};

static void destroy(struct solver *common)
{
    struct octal_solver *solver = (struct octal_solver *)common;
    if (!solver)
        return;
    kinds_release(&solver->kinds);
    memo_destroy(solver->memo);
    values_destroy(solver->values);
    free(solver);
}

static struct solver *create(const struct rules *common, struct allowance *memory)
{
    struct octal_solver *solver = malloc(sizeof *solver);
    if (!solver)
        return NULL;
    const struct octal_rules *rules = octal_rules_of(common);
    struct shared_values *values = values_create(&rules->rule, memory);
    const struct theory *theory = common->misere ? theory_of(&rules->rule) : NULL;
    bool searches = common->misere && !theory;
    *solver = (struct octal_solver){.rules = rules,
                                    .memory = memory,
                                    .values = values,
                                    .theory = theory,
                                    .memo = searches ? memo_create(memory) : NULL,
                                    .kinds = {.rules = rules, .values = values, .memory = memory}};
    if (values && (solver->memo || !searches))
        return (struct solver *)solver;
    destroy((struct solver *)solver);
    return NULL;
}

static void solve(struct solver *common, const struct query *query, struct answer *answer)
{
    struct octal_solver *solver = (struct octal_solver *)common;
    struct task task = {.rule = &solver->rules->rule,
                        .query = query,
                        .answer = answer,
                        .memory = solver->memory,
                        .meter = {.budget = query->budget}};
    if (query->wants & ~(unsigned)WANT_LENGTHS) {
        if (solver->theory)
            solve_by_theory(&task, solver->theory, solver->values);
        else if (solver->memo)
            solve_misere(&task, &solver->kinds, solver->memo);
        else
            solve_normal(&task, solver->values);
    }
    enum stop stop = task.meter.stop;
    if (query->wants & WANT_LENGTHS) {
        task.meter = (struct meter){.budget = query->budget};
        solve_lengths(&task, solver->rules);
    }
    if (query->wants & ~answer->known)
        answer->stop = stop ? stop : task.meter.stop;
}

const struct solving octal_solving = {.create = create, .destroy = destroy, .solve = solve};
