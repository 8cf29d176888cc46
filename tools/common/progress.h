/* A line of progress on standard error, if that is a terminal and the run has lasted a second.
 * Any thread may call these. */
#ifndef COMMON_PROGRESS_H
#define COMMON_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

void progress_start(void);

void progress_records(uint64_t done);

/* A kifu_watcher and a budget_watcher. It needs no context, and never stops the search. */
bool progress_watcher(void *context, const char *unit, uint64_t done);

/* Call it before writing to the terminal. Output and messages do. */
void progress_clear(void);

#endif
