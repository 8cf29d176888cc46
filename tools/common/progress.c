#include "common/progress.h"

#include "base/budget.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

static const double quiet_seconds = 1.0;
static const double refresh_seconds = 0.2;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static bool enabled;
static bool showing;
static double started;
static double next_refresh;
static uint64_t records;

void progress_start(void)
{
    enabled = isatty(STDERR_FILENO);
    started = clock_seconds();
    next_refresh = started + quiet_seconds;
}

static void refresh(const char *unit, uint64_t done)
{
    double now = clock_seconds();
    if (now < next_refresh)
        return;
    next_refresh = now + refresh_seconds;
    char records_part[48] = "";
    char search_part[64] = "";
    if (records)
        snprintf(records_part, sizeof records_part, ", %" PRIu64 " records done", records);
    if (unit)
        snprintf(search_part, sizeof search_part, ", %" PRIu64 " %s", done, unit);
    fprintf(stderr, "\r%.0f s%s%s\033[K", now - started, records_part, search_part);
    showing = true;
}

void progress_records(uint64_t done)
{
    if (!enabled)
        return;
    pthread_mutex_lock(&lock);
    records = done;
    refresh(NULL, 0);
    pthread_mutex_unlock(&lock);
}

bool progress_watcher(void *context, const char *unit, uint64_t done)
{
    (void)context;
    if (enabled && pthread_mutex_trylock(&lock) == 0) {
        refresh(unit, done);
        pthread_mutex_unlock(&lock);
    }
    return true;
}

void progress_clear(void)
{
    if (!enabled)
        return;
    pthread_mutex_lock(&lock);
    if (showing)
        fputs("\r\033[K", stderr);
    showing = false;
    /* While results are scrolling by, they are the progress. */
    next_refresh = clock_seconds() + quiet_seconds;
    pthread_mutex_unlock(&lock);
}
