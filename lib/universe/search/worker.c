#include "universe/search/worker.h"

enum {
    FUEL = 40000,
    IDLE_SCRATCH = 256 << 10, /* more than this goes back to the allowance after a job */
    STACK_BYTES = 4 << 20
};

_Noreturn void worker_stop(struct worker *worker, enum stop stop)
{
    worker->stop = stop;
    longjmp(*worker->escape, 1);
}

static void enter_table(struct worker *worker)
{
    enum stop stop = table_enter(&worker->commons->table);
    if (stop)
        worker_stop(worker, stop);
    worker->in_table = true;
    worker->fuel = FUEL;
}

static void leave_table(struct worker *worker)
{
    if (worker->in_table)
        table_leave(&worker->commons->table, worker->added);
    worker->in_table = false;
    worker->added = 0;
}

void worker_report(struct worker *worker)
{
    leave_table(worker);
    uint64_t positions = worker->positions - worker->reported;
    worker->reported = worker->positions;
    if (!worker->report(worker->context, positions))
        worker_stop(worker, STOP_TIME);
    enter_table(worker);
}

struct task {
    struct worker *worker;
    worker_job *job;
    void *argument;
};

/* Leaves in the worker's `stop` how the task ended. */
static void *attempt(void *argument)
{
    const struct task *task = argument;
    struct worker *worker = task->worker;
    jmp_buf escape;
    jmp_buf *outer = worker->escape;
    unsigned depth = worker->depth;
    worker->escape = &escape;
    worker->depth = 0;
    if (!setjmp(escape)) {
        if (!worker->in_table)
            enter_table(worker);
        task->job(worker, task->argument);
    }
    worker->escape = outer;
    worker->depth = depth;
    return NULL;
}

static void forget_shapes(struct worker *worker)
{
    pile_release(&worker->store);
    worker->shapes = NULL;
    worker->store_full = false;
}

enum stop worker_run(struct worker *worker, worker_job *job, void *argument)
{
    worker->stop = STOP_NONE;
    worker->reported = worker->positions;
    attempt(&(struct task){worker, job, argument});
    leave_table(worker);
    worker->scratch.top = (struct pile_top){0};
    if (worker->scratch.bytes > IDLE_SCRATCH || worker->stop == STOP_MEMORY)
        pile_release(&worker->scratch);
    if (worker->store_full)
        forget_shapes(worker);
    return worker->stop;
}

void worker_release(struct worker *worker)
{
    pile_release(&worker->scratch);
    forget_shapes(worker);
}

/* A thread is the portable way to get another stack. This one waits for it. */
void worker_descend(struct worker *worker, worker_job *job, void *argument)
{
    if (!allowance_take(worker->scratch.memory, STACK_BYTES))
        worker_stop(worker, STOP_MEMORY);
    struct task task = {worker, job, argument};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    pthread_t thread;
    if (pthread_create(&thread, &attributes, attempt, &task))
        worker->stop = STOP_MEMORY;
    else
        pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
    allowance_give(worker->scratch.memory, STACK_BYTES);
    if (worker->stop)
        worker_stop(worker, worker->stop);
}
