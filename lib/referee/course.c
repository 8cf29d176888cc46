#include "referee/course.h"

/* Bounds on the search for the move that a wrong diagram hid. */
enum { GAP_SLOTS = 256, GAP_MOVES = 1024 };

static void forget_gap(struct table *table, struct course *course)
{
    reading_drop(&table->pool, course->before_gap);
    course->before_gap = NULL;
}

void course_drop(struct table *table, struct course *course)
{
    readings_drop(&table->pool, &course->readings);
    forget_gap(table, course);
}

/* If some move from before the gap makes the statement right, that becomes the only reading. */
static bool bridge_gap(struct table *table, struct course *course,
                       const struct statement *statement)
{
    const struct rules *rules = table->rules;
    struct arena *arena = table->pool.arena;
    struct reading *reading = reading_new(&table->pool, &course->before_gap->position);
    struct move *moves = arena_alloc(arena, GAP_MOVES * sizeof *moves);
    tally count = rules->game->list_moves(rules, &reading->position, arena, moves, GAP_MOVES);
    struct trial trial = {.legality = ILLEGAL};
    for (size_t i = 0; i < count && i < GAP_MOVES && trial.legality != LEGAL; i++) {
        struct effect undo;
        rules_play(rules, &reading->position, &moves[i], &undo);
        trial_run(&trial, rules, &reading->position, statement, &table->scratch);
        if (trial.legality != LEGAL)
            position_apply(&reading->position, &undo, NULL);
    }
    arena_discard(arena, moves, GAP_MOVES * sizeof *moves);
    if (trial.legality != LEGAL) {
        reading_drop(&table->pool, reading);
        return false;
    }
    course_drop(table, course);
    readings_add(&table->pool, &course->readings, reading);
    table->trials[0] = trial;
    return true;
}

const struct trial *course_try(struct table *table, struct course *course,
                               const struct statement *statement)
{
    const struct trial *best = table->trials;
    for (size_t i = 0; i < course->readings.count; i++) {
        struct trial *trial = &table->trials[i];
        trial_run(trial, table->rules, &course->readings.of[i]->position, statement,
                  &table->scratch);
        if (i && best->legality != LEGAL &&
            (trial->legality == LEGAL || trial_is_closer(trial, best)))
            best = trial;
    }
    if (best->legality != LEGAL && course->before_gap && bridge_gap(table, course, statement))
        return table->trials;
    return best;
}

static struct reading *as_stated(struct table *table, const struct statement *statement,
                                 const struct reading *known)
{
    return reading_new(&table->pool, rules_settle(table->rules, statement->position,
                                                  &known->position, &table->scratch));
}

static void keep_accepting(struct table *table, struct course *course,
                           const struct statement *statement)
{
    struct readings *readings = &course->readings;
    size_t count = readings->count;
    readings->count = 0;
    for (size_t i = 0; i < count; i++) {
        struct reading *reading = readings->of[i];
        if (table->trials[i].legality != LEGAL) {
            reading_drop(&table->pool, reading);
            continue;
        }
        reading_apply(&table->pool, reading, &table->trials[i].judgement.right);
        /* Comparing costs a pass over the position, so only where the entry paid for one. */
        if (statement->position)
            readings_add(&table->pool, readings, reading);
        else
            readings->of[readings->count++] = reading;
    }
}

static void fork_readings(struct table *table, struct course *course,
                          const struct statement *statement)
{
    struct readings old = course->readings;
    course->readings.count = 0;
    for (size_t i = 0; i < old.count; i++) {
        const struct trial *trial = &table->trials[i];
        struct reading *right = old.of[i];
        if (trial->legality == ILLEGAL) {
            reading_drop(&table->pool, right);
            continue;
        }
        struct reading *written = NULL;
        if (!statement->position) {
            written = reading_new(&table->pool, &right->position);
            reading_apply(&table->pool, written, &trial->judgement.written);
        }
        reading_apply(&table->pool, right, &trial->judgement.right);
        if (statement->position)
            written = as_stated(table, statement, right);
        readings_add(&table->pool, &course->readings, right);
        readings_add(&table->pool, &course->readings, written);
    }
}

/* Keeps track, as well as it can, of what a later position may leave unsaid. */
static void guess_effect(struct table *table, struct reading *reading,
                         const struct statement *statement)
{
    struct trial trial = {.legality = ILLEGAL};
    if (statement->position)
        trial_run(&trial, table->rules, &reading->position,
                  &(struct statement){.position = statement->position}, &table->scratch);
    if (trial.legality != LEGAL) {
        if (!statement->move || statement->move->partial)
            return;
        trial.legality = table->rules->game->judge(table->rules, &reading->position,
                                                   statement->move, &trial.judgement);
    }
    const struct judgement *judgement = &trial.judgement;
    reading_apply(&table->pool, reading,
                  trial.legality == LEGAL ? &judgement->right : &judgement->written);
}

void course_skip(struct table *table, struct course *course, const struct statement *statement)
{
    struct reading *kept = course->readings.of[--course->readings.count];
    course_drop(table, course);
    if (table->rules->game->settle) {
        guess_effect(table, kept, statement);
        course->guessed = true;
    }
    course->lost = !statement->position;
    readings_add(&table->pool, &course->readings,
                 course->lost ? kept : as_stated(table, statement, kept));
    if (!course->lost)
        reading_drop(&table->pool, kept);
}

void course_advance(struct table *table, struct course *course, const struct statement *statement,
                    const struct trial *best)
{
    if (course->before_gap)
        forget_gap(table, course);
    if (best->legality == LEGAL) {
        keep_accepting(table, course, statement);
    } else if (best->legality == ILLEGAL) {
        course_skip(table, course, statement);
    } else {
        const struct position *before = &course->readings.of[best - table->trials]->position;
        if (best->inferred && before->count <= GAP_SLOTS)
            course->before_gap = reading_new(&table->pool, before);
        fork_readings(table, course, statement);
    }
}

bool course_allows(const struct table *table, const struct course *course,
                   const struct typed_move *move)
{
    struct judgement judgement;
    for (size_t i = 0; i < course->readings.count; i++)
        if (table->rules->game->judge(table->rules, &course->readings.of[i]->position, move,
                                      &judgement) != LEGAL)
            return false;
    return true;
}
